// Debug drawing: shapes and worlds as lines, for any renderer.
import type { Body } from "./body.js";
import type { Layers } from "./layer.js";
import type { AabbLike, Dimension } from "./math.js";
import { dimensionAmong, passPlaced, type PlacedLike } from "./placed.js";
import { listen } from "./wasm/callback.js";
import { asInteger, asObject, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getF32, getU32, setU32, setU64 } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";
import { passAabb, setOptionalAmount, setOptionalBoolean } from "./wasm/values.js";
import { World } from "./world.js";

const lineKinds = Object.keys(C.LineKind) as LineKind[];

/** What a line shows. A seam lies between flush pieces of one shape. Later releases may add kinds. */
export type LineKind = keyof typeof C.LineKind;

export interface Lines {
  count: number;
  /** The two ends of each line: four numbers in 2D, and six in 3D. */
  points: Float32Array;
  /** A suggestion for each line, as 0xRRGGBBAA. */
  colors: Uint32Array;
  kinds: LineKind[];
  /** Null where there is no world. For a contact, its `a`. */
  bodies: (Body | null)[];
}

/** Solids, triggers, seams and contacts are drawn unless turned off. */
export interface DrawOptions<D extends Dimension> {
  solids?: boolean;
  triggers?: boolean;
  seams?: boolean;
  /** A cross at each solid contact, with its normal. */
  contacts?: boolean;
  bounds?: boolean;
  /** How far each body goes in a quarter of a second. */
  velocities?: boolean;
  /** Whether disabled bodies are drawn too. */
  disabled?: boolean;
  /** Of a world. A contact is drawn if either of its bodies is on one of these. */
  layers?: Layers;
  /** Lines are cut to this box, and what is outside it is not visited. */
  region?: AabbLike<D>;
  /** In a full circle, 4 to 4096 (32). */
  segments?: number;
  /** The length of a contact's normal (0.25 m). */
  markSize?: number;
  /** The width of the patch that stands for a plane (40 m). */
  planeSize?: number;
}

const switches = ["solids", "triggers", "seams", "contacts", "bounds", "velocities", "disabled"] as const;

function passOptions<D extends Dimension>(options: DrawOptions<D>, dimension: D): Address {
  const { region, segments, markSize, planeSize } = asObject(options, "options");
  refuseSnakeCase(options, ["mark_size", "plane_size"]);
  const at = reserve(C.DrawOptions.bytes);
  wasm.graze_draw_options_init(at, C.DrawOptions.bytes);
  for (const name of switches) setOptionalBoolean(at + C.DrawOptions[name], options[name], name);
  setOptionalAmount(at + C.DrawOptions.markSize, markSize, "markSize");
  setOptionalAmount(at + C.DrawOptions.planeSize, planeSize, "planeSize");
  if (segments !== undefined) setU32(at + C.DrawOptions.segments, asInteger(segments, "segments"));
  if (region !== undefined) setU32(at + C.DrawOptions.region, passAabb(region, dimension));
  return at;
}

function collect(dimension: Dimension, bodyAt: (at: Address) => Body | null, run: (sink: Address) => number): Lines {
  const points: number[] = [];
  const colors: number[] = [];
  const kinds: LineKind[] = [];
  const bodies: (Body | null)[] = [];
  listen((line) => {
    for (let axis = 0; axis < dimension; ++axis) points.push(getF32(line + C.Line.from + 4 * axis));
    for (let axis = 0; axis < dimension; ++axis) points.push(getF32(line + C.Line.to + 4 * axis));
    colors.push(getU32(line + C.Line.color));
    kinds.push(lineKinds[getU32(line + C.Line.kind)]);
    bodies.push(bodyAt(line + C.Line.body));
    return true;
  });
  check(run(wasm.graze_js_line_sink()));
  return { count: kinds.length, points: new Float32Array(points), colors: new Uint32Array(colors), kinds, bodies };
}

/** One shape; or a world's bodies in order of index, then its contacts as of the last step. */
export function draw<D extends Dimension = 3>(subject: World<D> | PlacedLike<D>, options: DrawOptions<D> = {}): Lines {
  return scoped(() => {
    if (!(subject instanceof World)) {
      const d = dimensionAmong([subject]);
      return collect(
        d,
        () => null,
        (sink) => wasm.graze_draw(passPlaced(subject, d), passOptions(options, d), sink, 0),
      );
    }
    const { address, dimension, bodies, layers } = World.core(subject);
    const chosen = passOptions(options, dimension);
    if (options.layers !== undefined) setU64(chosen + C.DrawOptions.layers, layers.mask(options.layers));
    return collect(
      dimension,
      (at) => bodies.getOrNull(at),
      (sink) => wasm.graze_world_draw(address, chosen, sink, 0),
    );
  });
}
