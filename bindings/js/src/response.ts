// How bodies answer contacts: locked axes, materials, and the rules that combine two surfaces.
import { asBoolean, asChoice, asNumber, asObject, isList, refuse } from "./wasm/checks.js";
import type { Address } from "./wasm/exports.js";
import { getF32, heap } from "./wasm/memory.js";
import { defaultAmount, notTheDefault } from "./wasm/values.js";

/** Some of the world's axes. */
export interface Axes {
  x?: boolean;
  y?: boolean;
  z?: boolean;
}

/** How the values of two surfaces make the one that their contact uses. */
export type Combine = "geometricMean" | "mean" | "least" | "greatest" | "product";

/** How the pieces of one material behave in contacts. What is left out is their body's. */
export interface MaterialDef {
  friction?: number;
  bounce?: number;
}

const rules: readonly Combine[] = ["geometricMean", "mean", "least", "greatest", "product"];

/** @internal In C, 0 is the default. */
export function passRule(rule: Combine | undefined, name: string): number {
  return rule === undefined ? 0 : 1 + asChoice(rule, name, rules);
}

/** @internal */
export function passAxes(axes: Axes): number {
  if (isList(asObject(axes, "lockAxes"))) refuse("lockAxes", "{x, y, z}, each true or false", axes);
  const { x = false, y = false, z = false } = axes;
  return [x, y, z].reduce((bits, locked, axis) => bits | (Number(asBoolean(locked, "a locked axis")) << axis), 0);
}

/** @internal */
export function getAxes(at: Address): Required<Axes> {
  const bits = heap.u8[at];
  return { x: (bits & 1) !== 0, y: (bits & 2) !== 0, z: (bits & 4) !== 0 };
}

/** @internal */
export function passMaterial(def: MaterialDef): [friction: number, bounce: number] {
  const pass = (name: keyof MaterialDef) =>
    def[name] === undefined ? defaultAmount : notTheDefault(asNumber(def[name], name));
  asObject(def, "a material");
  return [pass("friction"), pass("bounce")];
}

/** @internal From a friction and a bounce, one after the other. */
export function getMaterial(at: Address): MaterialDef {
  const [friction, bounce] = [getF32(at), getF32(at + 4)];
  return { ...(friction !== defaultAmount && { friction }), ...(bounce !== defaultAmount && { bounce }) };
}
