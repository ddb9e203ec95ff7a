import { el } from "../ui/dom.ts";
import { someOf } from "../ui/format.ts";
import type { Overview, Ruling } from "./protocol.ts";

function subjectOf({ layer, things, alsoUnnamed }: Ruling): string {
  return [layer, someOf(things) + (alsoUnnamed ? ", and all with no class" : "")].filter(Boolean).join(": ");
}

/** What became of each layer of a level, and by which rule. */
export class LevelList {
  readonly element = el("ul", { className: "rulings", ariaLabel: "Layers of the level", hidden: true });

  clear(): void {
    this.element.replaceChildren();
    this.element.hidden = true;
  }

  show({ rulings, leftOut }: Overview): void {
    const line = (subject: string, outcome: string, rule: string) =>
      el("li", { className: outcome }, el("b", {}, subject), ` ${outcome}`, el("small", {}, rule));
    this.element.replaceChildren(
      ...rulings.map((ruling) =>
        line(subjectOf(ruling), ruling.outcome === "none" ? "no body" : ruling.outcome, ruling.rule),
      ),
      ...leftOut.map((what) => line("Left out", "", what)),
    );
    this.element.hidden = this.element.childElementCount === 0;
  }
}
