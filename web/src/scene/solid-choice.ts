import { tickBox } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { someOf } from "../ui/format.ts";
import { rulesFor, sideEffects, subjectsOf, type Subject } from "./level-rules.ts";
import type { LevelRules, Ruling } from "./protocol.ts";

/** A tick box for each thing that a level leaves undecided, and the rules that the ticks amount to. */
export class SolidChoice {
  readonly element = el("fieldset", { className: "choice", hidden: true });
  readonly #rules = el("p", { className: "note", role: "status", ariaLabel: "Rules" });
  readonly #ticked = new Set<Subject>();
  #subjects: Subject[] = [];

  /** `choose` hears no rules once no box is ticked. */
  constructor(private readonly choose: (rules: LevelRules | undefined) => void) {}

  offer(rulings: Ruling[]): void {
    this.#subjects = subjectsOf(rulings);
    this.#ticked.clear();
    this.#rules.replaceChildren();
    const boxes = this.#subjects
      .filter(({ outcome }) => outcome === "undecided")
      .map((subject) => tickBox(subject.label, false, (isTicked) => this.#tick(subject, isTicked)));
    this.element.replaceChildren(
      el("legend", {}, "The file leaves these open. Tick what is solid."),
      el("div", {}, ...boxes),
      this.#rules,
    );
    this.element.hidden = boxes.length === 0;
  }

  /** With what the level gave under the rules. */
  check(rulings: Ruling[]): void {
    const changed = this.#ticked.size > 0 ? sideEffects(this.#subjects, this.#ticked, rulings) : [];
    if (changed.length > 0)
      this.#rules.append(el("strong", {}, ` That also changes ${someOf(changed)}: see the list below.`));
  }

  #tick(subject: Subject, isTicked: boolean): void {
    if (isTicked) this.#ticked.add(subject);
    else this.#ticked.delete(subject);
    const rules = this.#ticked.size > 0 ? rulesFor(this.#subjects, this.#ticked) : undefined;
    this.#rules.replaceChildren(
      ...(rules ? ["In your scene's level: ", el("code", {}, JSON.stringify(rules).slice(1, -1))] : []),
    );
    this.choose(rules);
  }
}
