// From ticks on what a level leaves undecided to the rules that say so. The option `solid` replaces all of the file's
// own word, so the rules have to restate the rest of that too.
import type { LevelRules, Ruling } from "./protocol.ts";

/** A ruling, or one of its things if it names them all. */
export interface Subject {
  label: string;
  layer: string;
  outcome: Ruling["outcome"];
  rule: string;
  /** Of the things that have names. */
  selectors: string[];
  /** It has things that only their layer can select. */
  hasUnnamed: boolean;
}

export function subjectsOf(rulings: Ruling[]): Subject[] {
  return rulings.flatMap(({ layer, things, alsoUnnamed, outcome, rule }): Subject[] => {
    const common = { layer, outcome, rule };
    if (things.length === 0 || alsoUnnamed) return [{ ...common, label: layer, selectors: things, hasUnnamed: true }];
    return things.map((thing) => {
      const [label, selector] = layer ? [`${layer}: ${thing}`, thing] : [thing, `name:${thing}`];
      return { ...common, label, selectors: [selector], hasUnnamed: false };
    });
  });
}

const markOf = ({ rule }: Subject) => /^it is marked "(.*)"$/.exec(rule)?.[1];
const denialOf = ({ rule }: Subject) => /^"(.*)" is false$/.exec(rule)?.[1];
const isLeftOut = ({ outcome }: Subject) => outcome === "none" || outcome === "undecided";

export function rulesFor(subjects: Subject[], ticked: Set<Subject>): LevelRules {
  const [solid, ignore] = [new Set<string>(), new Set<string>()];
  for (const subject of subjects) {
    if (subject.outcome !== "solid" && !ticked.has(subject)) continue;
    const mark = markOf(subject);
    if (mark ?? !subject.hasUnnamed) {
      for (const selector of mark ? [mark] : subject.selectors) solid.add(selector);
      continue;
    }
    solid.add(`layer:${subject.layer}`);
    for (const other of subjects.filter(
      (each) => each.layer === subject.layer && isLeftOut(each) && !ticked.has(each),
    )) {
      const denial = denialOf(other);
      if (denial) solid.add(denial);
      else for (const selector of other.selectors) ignore.add(selector);
    }
  }
  return { solid: [...solid], ...(ignore.size > 0 && { ignore: [...ignore] }) };
}

/** Selectors cannot say everything. These are the subjects that did not come out as they were meant to. */
export function sideEffects(subjects: Subject[], ticked: Set<Subject>, rulings: Ruling[]): string[] {
  const after = subjectsOf(rulings);
  const changed = subjects.filter((subject) => {
    const meant = ticked.has(subject) ? "solid" : isLeftOut(subject) ? "none" : subject.outcome;
    const holds = ({ layer, outcome, selectors, hasUnnamed }: Subject) =>
      layer === subject.layer &&
      outcome === meant &&
      (hasUnnamed || (!subject.hasUnnamed && selectors[0] === subject.selectors[0]));
    return !after.some(holds);
  });
  return [...new Set(changed.map(({ label }) => label))];
}
