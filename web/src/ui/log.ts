import { el } from "./dom.ts";

/** The three cells of a line in a list of events. */
export function logCells(step: number, kind: string, who: string): HTMLElement[] {
  const what = el("span", {}, kind);
  what.dataset.kind = kind;
  return [el("span", { className: "when" }, String(step)), what, el("span", { className: "who" }, who)];
}
