// Many rays in one call, with no object for any ray or hit.
import type { Body } from "./body.js";
import type { Dimension, Numbers } from "./math.js";
import { asNumbers, groupsIn } from "./wasm/arrays.js";
import { asLimit, asObject, isList, refuse, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { heap } from "./wasm/memory.js";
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

function store<D extends Dimension>(
  hits: RayHits,
  first: number,
  size: number,
  found: Address,
  core: WorldCore<D>,
): void {
  const { bodies, users, distances, points, normals, parts, elements, materials, inside } = hits;
  const { dimension } = core;
  const { f32, u32, u8 } = heap;
  for (let i = first, at = found; i < first + size; ++i, at += C.RayHit.bytes) {
    const body = core.bodies.getOrNull(at + C.RayHit.body);
    bodies[i] = body;
    users[i] = getUser(at + C.RayHit.user);
    distances[i] = body ? f32[(at + C.RayHit.distance) >> 2] : Infinity;
    for (let axis = 0; axis < dimension; ++axis) {
      points[i * dimension + axis] = f32[((at + C.RayHit.point) >> 2) + axis];
      normals[i * dimension + axis] = f32[((at + C.RayHit.normal) >> 2) + axis];
    }
    parts[i] = u32[(at + C.RayHit.piece + C.Piece.part) >> 2];
    elements[i] = u32[(at + C.RayHit.piece + C.Piece.element) >> 2];
    materials[i] = u32[(at + C.RayHit.piece + C.Piece.material) >> 2];
    inside[i] = u8[at + C.RayHit.inside];
  }
}

// Enough for the engine to interleave, and few enough for the copies to stay in the cache.
const raysInBlock = 256;

/** @internal */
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

  const block = reserve(raysInBlock * C.Ray.bytes);
  const found = reserve(raysInBlock * C.RayHit.bytes);
  const limitOfAll = limits ? 0 : asLimit(maxDistance, "maxDistance");
  for (let first = 0; first < count; first += raysInBlock) {
    const size = Math.min(raysInBlock, count - first);
    const { f32 } = heap;
    for (let i = first, ray = block; i < first + size; ++i, ray += C.Ray.bytes) {
      for (let axis = 0; axis < dimension; ++axis) {
        f32[((ray + C.Ray.origin) >> 2) + axis] = origins[i * dimension + axis];
        f32[((ray + C.Ray.direction) >> 2) + axis] = directions[i * dimension + axis];
      }
      f32[(ray + C.Ray.maxDistance) >> 2] = limits ? asLimit(limits[i], "maxDistance") : limitOfAll;
    }
    const status = wasm.graze_world_raycast_batch(world, block, size, filter, found);
    // The engine would number a refused ray within its block.
    for (let i = 0; status < 0 && i < size; ++i)
      check(wasm.graze_world_raycast(world, block + i * C.Ray.bytes, filter, found), `raycastBatch: ray ${first + i}`);
    check(status);
    store(hits, first, size, found, core);
  }
  return hits;
}
