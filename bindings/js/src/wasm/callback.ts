// Calls from the engine. An exception must not pass through it, so one waits here until the engine has returned.
import { host } from "./engine.js";
import type { Address } from "./exports.js";
import { onLeave } from "./scope.js";

type Listener = (subject: Address, topic: number) => boolean;

let listener: Listener | undefined;
let thrown: { error: unknown } | undefined;

host.callBack = (subject, topic) => {
  if (thrown || !listener) return true;
  try {
    return listener(subject, topic);
  } catch (error) {
    thrown = { error };
    return true;
  }
};

/** Hears the engine's callbacks until the present scope ends. */
export function listen(next: Listener): void {
  const outer = listener;
  listener = next;
  onLeave(() => (listener = outer));
}

export function rethrowFromCallback(): void {
  if (!thrown) return;
  const { error } = thrown;
  thrown = undefined;
  throw error;
}
