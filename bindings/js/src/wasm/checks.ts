// What C's types would have checked. WebAssembly would quietly turn a wrong value into a number.
import { GrazeError } from "../error.js";

export function refuse(name: string, wanted: string, given: unknown): never {
  throw new GrazeError("argument", `${name} must be ${wanted}, not ${describe(given)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (isList(value)) return `a list of ${value.length}`;
  const fields = Object.entries(value).slice(0, 4);
  return `{${fields.map(([key, field]) => `${key}: ${typeof field === "object" ? "..." : describe(field)}`).join(", ")}}`;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function asArray<T>(value: readonly T[], name: string): readonly T[] {
  return Array.isArray(value) ? (value as readonly T[]) : refuse(name, "an array", value);
}

export function oneOrMany<T>(value: T | readonly T[]): readonly T[] {
  return Array.isArray(value) ? (value as readonly T[]) : [value as T];
}

export function asObject<T extends object>(value: T, name: string): T {
  return typeof value === "object" && (value as unknown) !== null ? value : refuse(name, "an object", value);
}

/** What stands in quotes is the game's own text, and stays as it is. */
export function camelCase(text: string): string {
  return text.replace(/".*"|_([a-z])/g, (quoted, letter?: string) => letter?.toUpperCase() ?? quoted);
}

/** A key that is spelled as in the C++ manual would be passed over with no word. */
export function refuseSnakeCase(value: object, keys: readonly string[]): void {
  for (const key of keys)
    if (key in value) throw new GrazeError("argument", `${key} is spelled ${camelCase(key)} here`);
}

export function asFunction<T>(value: T, name: string): T {
  return typeof value === "function" ? value : refuse(name, "a function", value);
}

export function asNumber(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function asBoolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function asInteger(value: unknown, name: string, least = -(2 ** 31), most = 2 ** 31 - 1): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(name, `a whole number from ${least} to ${most}`, value);
}

export const asU16 = (value: unknown, name: string): number => asInteger(value, name, 0, 2 ** 16 - 1);
export const asU32 = (value: unknown, name: string): number => asInteger(value, name, 0, 2 ** 32 - 1);

export function asU64(value: unknown, name: string): bigint {
  if (typeof value !== "bigint") return BigInt(asInteger(value, name, 0, Number.MAX_SAFE_INTEGER));
  return BigInt.asUintN(64, value) === value ? value : refuse(name, "from 0 to 2 ** 64 - 1", value);
}

const largestFloat = 3.4028234663852886e38;

/** A distance, where none and Infinity mean no limit. */
export function asLimit(value: unknown, name: string): number {
  return value === undefined ? largestFloat : Math.min(asNumber(value, name), largestFloat);
}

/** The place of `value` among the names of a C enumeration. */
export function asChoice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuse(name, `one of "${choices.join('", "')}"`, value);
}

/** Unlike `instanceof`, this also holds for an object of another realm, such as a frame or a test runner's sandbox. */
export function isBuiltIn(value: unknown, type: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}
