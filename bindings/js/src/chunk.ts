/// <reference lib="esnext.disposable" preserve="true" />
import { type BodyDef, passBodyDef } from "./definitions.js";
import { anyLayer } from "./layer.js";
import type { Dimension } from "./math.js";
import { asArray, asInteger, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getU32, heap } from "./wasm/memory.js";
import { Owned } from "./wasm/owned.js";
import { reserve, scoped } from "./wasm/scope.js";
import { output } from "./wasm/status.js";

/** Bodies that are checked, weighed and ready for `World.addChunk`, any number of times. */
export class BodyChunk<D extends Dimension> {
  readonly dimension: D;
  readonly length: number;
  readonly #chunk: Owned;

  constructor(dimension: D, defs: readonly BodyDef<NoInfer<D>>[]) {
    this.dimension = asInteger(dimension, "dimension", 2, 3) as D;
    this.length = asArray(defs, "defs").length;
    const address = scoped(() => {
      const all = reserve(defs.length * C.BodyDef.bytes);
      for (const [i, def] of defs.entries()) {
        const one = passBodyDef(def, dimension, anyLayer);
        heap.u8.copyWithin(all + i * C.BodyDef.bytes, one, one + C.BodyDef.bytes);
      }
      return output(4, getU32, (out) => wasm.graze_chunk_create(dimension, all, defs.length, out));
    });
    this.#chunk = new Owned("chunk", address, wasm.graze_chunk_destroy);
  }

  /** @internal */
  static address(chunk: unknown): Address {
    return chunk instanceof BodyChunk ? chunk.#chunk.address : refuse("a chunk", "a BodyChunk", chunk);
  }

  /** Frees it now, ahead of the garbage collector. The bodies that were added from it stay. */
  dispose(): void {
    this.#chunk.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
