// Many rays in one call, with no object for any ray or hit.
import type { Body } from "./body.js";
import type { Dimension, Numbers } from "./math.js";
import { asNumbers, groupsIn } from "./wasm/arrays.js";
import { asLimit, asObject, isList, refuse, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32, getU32, setF32 } from "./wasm/memory.js";
import { getUser } from "./wasm/readers.js";
import { reserve } from "./wasm/scope.js";
import { check } from "./wasm/status.js";
import type { WorldCore } from "./world-core.js";

/** Rays as flat lists, with two numbers for each in 2D and three in 3D. */
export interface RayBatch {
  origins: Numbers;
  directions: Numbers;
  /** One for all, or one for each. There is no limit unless given. */
  maxDistance?: number | Numbers;
}

/** The fields of a RayHit, with a place for each ray. A miss has no body, a distance of Infinity and zeros. */
export class RayHits {
  readonly bodies: (Body | null)[];
  readonly users: Float64Array;
  readonly distances: Float32Array;
  /** Two numbers for each ray in 2D, and three in 3D. */
  readonly points: Float32Array;
  readonly normals: Float32Array;
  readonly parts: Uint32Array;
  readonly elements: Uint32Array;
  readonly materials: Uint32Array;
  readonly inside: Uint8Array;

  /** @internal */
  constructor(count: number, dimension: Dimension) {
    this.bodies = new Array<Body | null>(count).fill(null);
    this.users = new Float64Array(count);
    this.distances = new Float32Array(count);
    this.points = new Float32Array(count * dimension);
    this.normals = new Float32Array(count * dimension);
    this.parts = new Uint32Array(count);
    this.elements = new Uint32Array(count);
    this.materials = new Uint32Array(count);
    this.inside = new Uint8Array(count);
  }
}

function store(hits: RayHits, i: number, at: Address, body: Body | null, dimension: Dimension): void {
  hits.bodies[i] = body;
  hits.users[i] = getUser(at + C.RayHit.user);
  hits.distances[i] = body ? getF32(at + C.RayHit.distance) : Infinity;
  for (let axis = 0; axis < dimension; ++axis) {
    hits.points[i * dimension + axis] = getF32(at + C.RayHit.point + 4 * axis);
    hits.normals[i * dimension + axis] = getF32(at + C.RayHit.normal + 4 * axis);
  }
  hits.parts[i] = getU32(at + C.RayHit.piece + C.Piece.part);
  hits.elements[i] = getU32(at + C.RayHit.piece + C.Piece.element);
  hits.materials[i] = getU32(at + C.RayHit.piece + C.Piece.material);
  hits.inside[i] = getBool(at + C.RayHit.inside) ? 1 : 0;
}

/** @internal Ray by ray: with one thread, the engine's own batch would only add copies of all rays and hits. */
export function castBatch<D extends Dimension>(
  core: WorldCore<D>,
  rays: RayBatch,
  filter: Address,
  into?: RayHits,
): RayHits {
  const { dimension, address: world } = core;
  const { origins, directions, maxDistance } = asObject(rays, "rays");
  refuseSnakeCase(rays, ["max_distance"]);
  const count = groupsIn(asNumbers(origins, "origins"), dimension, "origins");
  asNumbers(directions, "directions", origins.length);
  const limits = isList(maxDistance) ? asNumbers(maxDistance, "maxDistance", count) : undefined;
  const hits = into ?? new RayHits(count, dimension);
  if (!(hits instanceof RayHits) || hits.distances.length !== count || hits.points.length !== origins.length)
    refuse("into", `the hits of an earlier batch of ${count} rays`, into);

  const ray = reserve(C.Ray.bytes);
  const hit = reserve(C.RayHit.bytes);
  for (let i = 0; i < count; ++i) {
    for (let axis = 0; axis < dimension; ++axis) {
      setF32(ray + C.Ray.origin + 4 * axis, origins[i * dimension + axis]);
      setF32(ray + C.Ray.direction + 4 * axis, directions[i * dimension + axis]);
    }
    setF32(ray + C.Ray.maxDistance, asLimit(limits ? limits[i] : maxDistance, "maxDistance"));
    const status = wasm.graze_world_raycast(world, ray, filter, hit);
    check(status, status < 0 ? `raycastBatch: ray ${i}` : undefined);
    store(hits, i, hit, core.bodies.getOrNull(hit + C.RayHit.body), dimension);
  }
  return hits;
}
