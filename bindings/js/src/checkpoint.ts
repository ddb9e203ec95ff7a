/// <reference lib="esnext.disposable" preserve="true" />
import { refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import { Owned } from "./wasm/owned.js";

/** What `World.save` gives. It is good for any number of restores, in any order and into any world of its dimension. */
export class Checkpoint {
  readonly #saved = new Owned("checkpoint", wasm.graze_checkpoint_create(), wasm.graze_checkpoint_destroy);

  /** @internal */
  static address(checkpoint: unknown): Address {
    if (!(checkpoint instanceof Checkpoint)) refuse("a checkpoint", "what World.save returned", checkpoint);
    return checkpoint.#saved.address;
  }

  /** Frees it now, ahead of the garbage collector. */
  dispose(): void {
    this.#saved.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
