import { tickBox } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import type { Ruling } from "./protocol.ts";

interface Choice {
  label: string;
  selector: string;
}

function choicesOf({ layer, things }: Ruling): Choice[] {
  if (things.length === 0) return [{ label: layer, selector: `layer:${layer}` }];
  return things.map((thing) =>
    layer ? { label: `${layer}: ${thing}`, selector: thing } : { label: thing, selector: `name:${thing}` },
  );
}

/** The option `solid` replaces the file's own word, so it has to name what was solid already. */
function selectorsOf(ruling: Ruling): string[] {
  const mark = /^it is marked "(.*)"$/.exec(ruling.rule)?.[1];
  return mark ? [mark] : choicesOf(ruling).map(({ selector }) => selector);
}

/** A tick box for each thing that a level leaves undecided, and the option that the ticks amount to. */
export class SolidChoice {
  readonly element = el("fieldset", { className: "choice", hidden: true });

  /** `choose` hears the option `solid`, or nothing once no box is ticked. */
  constructor(private readonly choose: (solid: string[] | undefined) => void) {}

  offer(rulings: Ruling[]): void {
    const having = (outcome: string) => rulings.filter((ruling) => ruling.outcome === outcome);
    const choices = new Map(
      having("undecided")
        .flatMap(choicesOf)
        .map((choice) => [choice.selector, choice.label]),
    );
    const ticked = new Set<string>();
    const option = el("p", { className: "note", role: "status", ariaLabel: "Option" });
    const boxes = [...choices].map(([selector, label]) =>
      tickBox(label, false, (isTicked) => {
        if (isTicked) ticked.add(selector);
        else ticked.delete(selector);
        const solid = ticked.size > 0 ? [...new Set([...having("solid").flatMap(selectorsOf), ...ticked])] : undefined;
        option.replaceChildren(
          ...(solid ? ["In your scene's level: ", el("code", {}, `"solid": ${JSON.stringify(solid)}`)] : []),
        );
        this.choose(solid);
      }),
    );
    this.element.replaceChildren(
      el("legend", {}, "The file leaves these open. Tick what is solid."),
      el("div", {}, ...boxes),
      option,
    );
    this.element.hidden = boxes.length === 0;
  }
}
