import { GrazeError } from "./error.js";
import { asBoolean, asObject, oneOrMany, refuse } from "./wasm/checks.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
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

/** What sets a part of a compound apart from its body. */
export interface PartRole {
  /** That of its body unless given. */
  layer?: Layer;
  trigger?: boolean;
}

/** @internal For what belongs to no world yet. */
export const anyLayer = {
  index: (layer: unknown): number =>
    layer instanceof Layer ? layer.index : refuse("a layer", "what World.layer returned", layer),
};

/** @internal */
export function passRole(role: PartRole, layers: typeof anyLayer): [layer: number, trigger: boolean] {
  const { layer, trigger = false } = asObject(role, "a role");
  return [layer === undefined ? C.BODY_LAYER : layers.index(layer), asBoolean(trigger, "trigger")];
}

/** @internal One world's Layer objects. */
export class LayerTable {
  readonly #layers: Layer[] = [];

  get(at: Address): Layer {
    return (this.#layers[getU32(at)] ??= new Layer(getU32(at)));
  }

  index(layer: unknown): number {
    const index = anyLayer.index(layer);
    if (this.#layers[index] !== layer) throw new GrazeError("value", "the layer is of another world");
    return index;
  }

  mask(layers: Layers): bigint {
    const except = (layers as { except?: Layers } | undefined)?.except;
    if (except) return BigInt.asUintN(64, ~this.mask(except));
    let mask = 0n;
    for (const layer of oneOrMany<unknown>(layers)) mask |= 1n << BigInt(this.index(layer));
    return mask;
  }
}
