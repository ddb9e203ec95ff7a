import { el } from "./dom.ts";

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return el("button", { type: "button", onclick }, label);
}

export function row(...children: Node[]): HTMLElement {
  return el("div", { className: "row" }, ...children);
}

export interface Range {
  min: number;
  max: number;
  step: number;
  value: number;
  text: (value: number) => string;
}

export function slider(label: string, range: Range, onChange: (value: number) => void): HTMLElement {
  const input = el("input", { type: "range", ariaLabel: label });
  Object.assign(input, { min: range.min, max: range.max, step: range.step, value: range.value });
  const shown = el("span", { className: "value" });
  const showValue = () => (shown.textContent = input.ariaValueText = range.text(input.valueAsNumber));
  input.oninput = () => {
    showValue();
    onChange(input.valueAsNumber);
  };
  showValue();
  return el("label", { className: "slider" }, el("span", {}, label), shown, input);
}

export function tickBox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = el("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return el("label", { className: "tick" }, input, label);
}

export function menu(label: string, names: string[], chosen: string, onChange: (name: string) => void): HTMLElement {
  const options = names.map((name) => el("option", { selected: name === chosen }, name));
  const select = el("select", { ariaLabel: label, onchange: () => onChange(select.value) }, ...options);
  return el("label", { className: "menu" }, el("span", {}, label), select);
}

export function tabs(label: string, names: string[], onChange: (index: number) => void): HTMLElement {
  const choices = names.map((name, index) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name: label, checked: index === 0, onchange: () => onChange(index) }),
      name,
    ),
  );
  return el("div", { className: "tabs", role: "radiogroup", ariaLabel: label }, ...choices);
}
