import { el } from "./dom.ts";

/** Labelled values, in the order of their labels. */
export class Readouts<Label extends string> {
  readonly element = el("dl");
  readonly #values = new Map<string, HTMLElement>();

  constructor(labels: Label[]) {
    for (const label of labels) {
      const value = el("dd", {}, "–");
      this.#values.set(label, value);
      this.element.append(el("div", {}, el("dt", {}, label), value));
    }
  }

  /** A label that is left out shows a dash. */
  show(values: Partial<Record<Label, string>>): void {
    for (const [label, element] of this.#values) {
      const text = values[label as Label] ?? "–";
      if (element.textContent !== text) element.textContent = element.dataset.value = text;
    }
  }
}

/** The column beside the stage. */
export class Panel {
  readonly element = el("aside");

  section(title: string, ...children: Node[]): HTMLElement {
    return this.element.appendChild(el("section", { ariaLabel: title }, el("h2", {}, title), ...children));
  }

  readouts<const Label extends string>(title: string, labels: Label[], ...more: Node[]): Readouts<Label> {
    const readouts = new Readouts(labels);
    this.section(title, readouts.element, ...more);
    return readouts;
  }
}
