// Turns the C API's statuses into answers, lists and exceptions.
import { GrazeError } from "../error.js";
import { rethrowFromCallback } from "./callback.js";
import { camelCase } from "./checks.js";
import { wasm } from "./engine.js";
import type { Address, Status } from "./exports.js";
import * as C from "./layout.js";
import { getText, getU32 } from "./memory.js";
import { reserve } from "./scope.js";

const codes = ["argument", "dimension", "shape", "body", "snapshot", "value", "level"] as const;

/** Throws if the call was refused, and otherwise says whether it has a whole answer. */
export function check(status: Status, subject?: string): boolean {
  rethrowFromCallback();
  if (status < 0) throw refusal(status, subject);
  return status === C.Status.ok;
}

/** Where C has two names for one method. */
const methods: Partial<Record<string, string>> = {
  allContacts: "contacts",
  ignoreBodies: "ignore",
  ignoreLayers: "ignore",
  ignoresBodies: "ignores",
  ignoresLayers: "ignores",
  layerName: "name",
  layerOf: "layer",
  shapeBounds: "bounds",
};

function refusal(status: Status, subject?: string): GrazeError {
  const [call, ...cause] = camelCase(getText(wasm.graze_error()).replace(/^graze_(world_|level_)?/, "")).split(": ");
  if (cause[0] === call) cause.shift();
  return new GrazeError(codes[-status - 1], [subject ?? methods[call] ?? call, ...cause].join(": "));
}

/** Reads what `call` writes, which has `bytes`. */
export function output<T>(bytes: number, read: (at: Address) => T, call: (out: Address) => Status): T {
  const out = reserve(bytes);
  check(call(out));
  return read(out);
}

/** The same where there may be no answer. */
export function answer<T>(bytes: number, read: (at: Address) => T, call: (out: Address) => Status): T | null {
  const out = reserve(bytes);
  return check(call(out)) ? read(out) : null;
}

export function text(call: (start: Address, length: Address) => Status): string {
  return output(
    8,
    (at) => getText(getU32(at), getU32(at + 4)),
    (out) => call(out, out + 4),
  );
}

export function readArray<T>(at: Address, count: number, itemBytes: number, read: (at: Address) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; ++i) items.push(read(at + i * itemBytes));
  return items;
}

/** Asks again, with more room, if the list is longer than expected. */
export function list<T>(
  itemBytes: number,
  read: (at: Address) => T,
  call: (items: Address, capacity: number, count: Address) => Status,
  expected = 0,
): T[] {
  const count = reserve(4);
  for (let capacity = 128 + 2 * expected; ; capacity = getU32(count)) {
    const items = reserve(capacity * itemBytes);
    if (check(call(items, capacity, count))) return readArray(items, getU32(count), itemBytes, read);
  }
}
