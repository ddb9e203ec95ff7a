import type { Body } from "./body.js";
import type { Layers } from "./layer.js";
import type { Dimension } from "./math.js";
import { asFunction, asObject, oneOrMany, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { setBool, setF64, setU32, setU64 } from "./wasm/memory.js";
import { reserve } from "./wasm/scope.js";
import { setOptionalBoolean } from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";

/** Which bodies a world query may find. */
export interface Filter {
  /** All of them unless given. */
  layers?: Layers;
  /** Whether triggers count too. */
  triggers?: boolean;
  ignore?: Body | readonly Body[];
  /** Asked about candidates in no set order, perhaps twice; false skips the body. It may not change the world. */
  accept?: (body: Body) => boolean;
  /** Takes every hollow mesh, heightfield and chain to be one-sided. */
  skipBackFaces?: boolean;
  /** A ray or a sweep goes on through what it starts in, to the next hit. */
  skipInside?: boolean;
}

const snakeCaseKeys = ["skip_back_faces", "skip_inside"];

/** @internal With no tick, it asks about the present. */
export function passFilter<D extends Dimension>(core: WorldCore<D>, filter?: Filter, tick?: number): Address {
  if (filter === undefined && tick === undefined) return 0;
  const { layers, triggers, ignore, accept, skipBackFaces, skipInside }: Filter =
    filter === undefined ? {} : asObject(filter, "a filter");
  const at = reserve(C.Filter.bytes);
  wasm.graze_filter_init(at, C.Filter.bytes);
  setOptionalBoolean(at + C.Filter.triggers, triggers, "triggers");
  if (filter) refuseSnakeCase(filter, snakeCaseKeys);
  setOptionalBoolean(at + C.Filter.skipBackFaces, skipBackFaces, "skipBackFaces");
  setOptionalBoolean(at + C.Filter.skipInside, skipInside, "skipInside");
  setBool(at + C.Filter.rewind, tick !== undefined);
  setF64(at + C.Filter.tick, tick ?? 0);
  if (layers !== undefined) setU64(at + C.Filter.layers, core.layers.mask(layers));
  if (ignore !== undefined) {
    const ignored = oneOrMany(ignore);
    setU32(at + C.Filter.ignore, core.bodies.pass(ignored));
    setU32(at + C.Filter.ignoreCount, ignored.length);
  }
  if (accept !== undefined) {
    asFunction(accept, "accept");
    core.ask("accept", (body) => accept(core.bodies.get(body)));
    setU32(at + C.Filter.accept, wasm.graze_js_accept());
  }
  return at;
}
