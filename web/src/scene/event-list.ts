import { el } from "../ui/dom.ts";
import { count, fixed, tuple } from "../ui/format.ts";
import { logCells } from "../ui/log.ts";
import { mostEvents, type SceneEvent, type StepReport } from "./protocol.ts";

function whoOf({ event, a, b, body, hits, contacts }: SceneEvent): string {
  const found = hits ?? contacts;
  if (found) return found.map((one) => one.body).join(" · ") || "no hit";
  return event === "raycast" ? (body ?? "no hit") : [a, b].join(" · ");
}

function detailOf({ point, speed }: SceneEvent): string | undefined {
  return point && `at ${tuple(point)}${speed === undefined ? "" : ` · speed ${fixed(speed)}`}`;
}

/** A scene's events and the notes of its script. Each line seeks to its step. */
export class EventList {
  readonly list = el("ol", { className: "log" });
  readonly cut = el("p", { className: "note", hidden: true }, `Only the first ${count(mostEvents)} are listed.`);
  #lines: { step: number; element: HTMLElement }[] = [];
  #passed = 0;

  constructor(private readonly seek: (step: number) => void) {}

  clear(): void {
    this.list.replaceChildren();
    this.#lines = [];
    this.#passed = 0;
    this.cut.hidden = true;
  }

  add({ step, notes, events }: StepReport): void {
    for (const note of notes) this.#addLine(step, "note", note);
    for (const event of events) this.#addLine(step, event.event, whoOf(event), detailOf(event));
  }

  /** Dims what has yet to happen, and keeps the latest line in sight. */
  showUpTo(step: number): void {
    const passed = this.#lines.findLastIndex((line) => line.step <= step) + 1;
    if (passed === this.#passed) return;
    for (const line of this.#lines.slice(Math.min(passed, this.#passed), Math.max(passed, this.#passed)))
      line.element.classList.toggle("ahead", line.step > step);
    this.#passed = passed;
    if (!this.list.matches(":hover, :focus-within"))
      this.list.scrollTop = this.#lines[Math.max(passed - 1, 0)].element.offsetTop - this.list.clientHeight / 2;
  }

  #addLine(step: number, kind: string, who: string, detail?: string): void {
    if (this.#lines.length === mostEvents) {
      this.cut.hidden = false;
      return;
    }
    const line = el("button", { type: "button", onclick: () => this.seek(step) }, ...logCells(step, kind, who));
    if (detail) line.append(el("small", {}, detail));
    this.#lines.push({ step, element: this.list.appendChild(el("li", { className: "ahead" }, line)) });
  }
}
