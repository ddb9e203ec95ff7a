import { GrazeError } from "./error.js";
import { oneOrMany, refuse } from "./wasm/checks.js";
import type { Address } from "./wasm/exports.js";
import { getU32 } from "./wasm/memory.js";

/** One of a world's 64 layers, from `World.layer`, which gives the same object every time. */
export class Layer {
  declare private readonly nominal: never;
  /** 0 is the layer named "default". */
  readonly index: number;

  /** @internal */
  constructor(index: number) {
    this.index = index;
  }
}

/** A set of layers: `walls`, `[enemies, walls]`, or `{except: bullets}`. `{except: []}` is all of them. */
export type Layers = Layer | readonly Layer[] | { except: Layer | readonly Layer[] };

/** @internal One world's Layer objects. */
export class LayerTable {
  readonly #layers: Layer[] = [];

  get(at: Address): Layer {
    return (this.#layers[getU32(at)] ??= new Layer(getU32(at)));
  }

  index(layer: unknown): number {
    if (!(layer instanceof Layer)) refuse("a layer", "what World.layer returned", layer);
    if (this.#layers[layer.index] !== layer) throw new GrazeError("value", "the layer is of another world");
    return layer.index;
  }

  mask(layers: Layers): bigint {
    const except = (layers as { except?: Layers } | undefined)?.except;
    if (except) return BigInt.asUintN(64, ~this.mask(except));
    let mask = 0n;
    for (const layer of oneOrMany<unknown>(layers)) mask |= 1n << BigInt(this.index(layer));
    return mask;
  }
}
