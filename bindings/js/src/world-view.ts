import type { ClosestPoint, Contact, Face, OnBody, RayCrossing, RayHit, SweepHit } from "./answers.js";
import type { Body } from "./body.js";
import { type Filter, passFilter } from "./filter.js";
import type { AabbLike, Dimension, Move, Ray, VecLike } from "./math.js";
import { passAllPlaced, passPlaced, type PlacedLike } from "./placed.js";
import { castBatch, type RayBatch, type RayHits } from "./ray-batch.js";
import { asArray, asInteger, asLimit, asNumber, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getU32 } from "./wasm/memory.js";
import {
  getClosestPoint,
  getContact,
  getFace,
  getRayCrossing,
  getRayHit,
  getSweepHit,
  getUser,
} from "./wasm/readers.js";
import { reserve, scoped } from "./wasm/scope.js";
import { answer, check, list, output, readArray } from "./wasm/status.js";
import { passAabb, passMove, passRay, passVec, setVec } from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";

/**
 * The queries that a World and a PastWorld have in common. They see every change at once, and give null where there is
 * no answer. Ties go to the body of the lowest index.
 */
export abstract class WorldView<D extends Dimension> {
  readonly dimension: D;
  readonly #core: WorldCore<D>;
  readonly #tick: number | undefined;

  /** @internal */
  constructor(core: WorldCore<D>, tick?: number) {
    this.dimension = core.dimension;
    this.#core = core;
    this.#tick = tick;
  }

  /** The closest hit. */
  raycast(ray: Ray<D>, filter?: Filter): OnBody<RayHit<D>> | null {
    return scoped(() => {
      const out = reserve(C.RayHit.bytes);
      const status = wasm.graze_world_raycast(
        this.#core.address,
        passRay(ray, this.dimension),
        this.#pass(filter),
        out,
      );
      return check(status) ? this.#core.onBody(out, getRayHit) : null;
    });
  }

  /** The closest hit of each ray. `into`, the result of an earlier batch of as many rays, is filled again. */
  raycastBatch(rays: RayBatch, filter?: Filter, into?: RayHits): RayHits {
    return scoped(() => castBatch(this.#core, rays, this.#pass(filter), into));
  }

  /** Whether the ray hits anything: the quickest test of a line of sight. */
  raycastAny(ray: Ray<D>, filter?: Filter): boolean {
    return scoped(() =>
      output(4, getBool, (out) =>
        wasm.graze_world_raycast_any(this.#core.address, passRay(ray, this.dimension), this.#pass(filter), out),
      ),
    );
  }

  /** Every crossing, nearest first. */
  raycastAll(ray: Ray<D>, filter?: Filter): OnBody<RayCrossing<D>>[] {
    return scoped(() =>
      list(
        C.RayHit.bytes,
        (at) => this.#core.onBody(at, getRayCrossing),
        (...out) =>
          wasm.graze_world_raycast_all(this.#core.address, passRay(ray, this.dimension), this.#pass(filter), ...out),
      ),
    );
  }

  /** The first body that a moving shape presses into. */
  sweep(shape: PlacedLike<D>, translation: VecLike<D>, filter?: Filter): OnBody<SweepHit<D>> | null {
    const d = this.dimension;
    return this.#first(C.SweepHit.bytes, getSweepHit, (world, out) =>
      wasm.graze_world_sweep(
        world,
        passPlaced(shape, d),
        passVec(translation, d, "translation"),
        this.#pass(filter),
        out,
      ),
    );
  }

  /** `sweep` for each shape and its translation. If one is refused, all are. */
  sweepBatch(
    shapes: readonly PlacedLike<D>[],
    translations: readonly VecLike<D>[],
    filter?: Filter,
  ): (OnBody<SweepHit<D>> | null)[] {
    const { address, dimension, bodies } = this.#core;
    return scoped(() => {
      const [placed, count] = [passAllPlaced(shapes, dimension, "shapes"), shapes.length];
      if (asArray(translations, "translations").length !== count)
        refuse("translations", `a list of ${count}`, translations);
      const [moves, hits] = [reserve(count * C.Vec.bytes), reserve(count * C.SweepHit.bytes)];
      for (const [i, move] of translations.entries()) setVec(moves + i * C.Vec.bytes, move, dimension, "a translation");
      check(wasm.graze_world_sweep_batch(address, placed, moves, count, this.#pass(filter), hits));
      return readArray(
        hits,
        count,
        C.SweepHit.bytes,
        (at) => bodies.getOrNull(at) && this.#core.onBody(at, getSweepHit),
      );
    });
  }

  /** The first hit on each body, and on each part of a compound, in order. */
  sweepAll(shape: PlacedLike<D>, move: Move<D>, filter?: Filter): OnBody<SweepHit<D>>[] {
    const { address, dimension } = this.#core;
    return scoped(() =>
      list(
        C.SweepHit.bytes,
        (at) => this.#core.onBody(at, getSweepHit),
        (...out) =>
          wasm.graze_world_sweep_all(
            address,
            passPlaced(shape, dimension),
            passMove(move, dimension),
            this.#pass(filter),
            ...out,
          ),
      ),
    );
  }

  /** A sweep in which the shape also turns. */
  timeOfImpact(shape: PlacedLike<D>, move: Move<D>, filter?: Filter): OnBody<SweepHit<D>> | null {
    const d = this.dimension;
    return this.#first(C.SweepHit.bytes, getSweepHit, (world, out) =>
      wasm.graze_world_time_of_impact(world, passPlaced(shape, d), passMove(move, d), this.#pass(filter), out),
    );
  }

  /** The bodies that touch or overlap a shape, in order of index. */
  overlap(shape: PlacedLike<D>, filter?: Filter): Body[] {
    return scoped(() => this.#overlapping(wasm.graze_world_overlap, passPlaced(shape, this.dimension), filter));
  }

  /** The same for an axis-aligned box. */
  overlapBox(box: AabbLike<D>, filter?: Filter): Body[] {
    return scoped(() => this.#overlapping(wasm.graze_world_overlap_box, passAabb(box, this.dimension), filter));
  }

  /** The same for a point. */
  overlapPoint(point: VecLike<D>, filter?: Filter): Body[] {
    return scoped(() =>
      this.#overlapping(wasm.graze_world_overlap_point, passVec(point, this.dimension, "point"), filter),
    );
  }

  /** `overlap` for each shape. */
  overlapBatch(shapes: readonly PlacedLike<D>[], filter?: Filter): Body[][] {
    const { address, dimension, bodies } = this.#core;
    return scoped(() => {
      const [placed, only, count] = [passAllPlaced(shapes, dimension, "shapes"), this.#pass(filter), shapes.length];
      const out = reserve(4 * count);
      for (let capacity = 8 * count; ; capacity = getU32(out + 4 * (count - 1))) {
        const found = reserve(8 * capacity);
        if (!check(wasm.graze_world_overlap_batch(address, placed, count, only, found, capacity, out))) continue;
        const ends = [0, ...readArray(out, count, 4, getU32)];
        return shapes.map((_, i) => readArray(found + 8 * ends[i], ends[i + 1] - ends[i], 8, (at) => bodies.get(at)));
      }
    });
  }

  /** A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`. */
  overlapContacts(shape: PlacedLike<D>, margin = 0, filter?: Filter): OnBody<Contact<D>>[] {
    const { address, dimension } = this.#core;
    return scoped(() =>
      list(
        C.Contact.bytes,
        (at) => this.#contactWithBody(at),
        (...out) =>
          wasm.graze_world_overlap_contacts(
            address,
            passPlaced(shape, dimension),
            asNumber(margin, "margin"),
            this.#pass(filter),
            ...out,
          ),
      ),
    );
  }

  /** The triangles that meet a box, in order of body and piece, with `segments` in a full circle. */
  triangles(box: AabbLike<D>, filter?: Filter, segments = 16): OnBody<Face<D>>[] {
    const { address, dimension } = this.#core;
    return scoped(() =>
      list(
        C.Face.bytes,
        (at) => this.#core.onBody(at, getFace),
        (...out) =>
          wasm.graze_world_triangles(
            address,
            passAabb(box, dimension),
            asInteger(segments, "segments"),
            this.#pass(filter),
            ...out,
          ),
      ),
    );
  }

  /** The nearest body to a shape. In the contact the shape is `a`, and the body `b`. */
  nearest(shape: PlacedLike<D>, maxDistance?: number, filter?: Filter): OnBody<Contact<D>> | null {
    const { address, dimension } = this.#core;
    const read = (at: Address) => this.#contactWithBody(at);
    return scoped(() =>
      answer(C.Contact.bytes, read, (out) =>
        wasm.graze_world_nearest(
          address,
          passPlaced(shape, dimension),
          asLimit(maxDistance, "maxDistance"),
          this.#pass(filter),
          out,
        ),
      ),
    );
  }

  /** The nearest body to a point. */
  closestPoint(point: VecLike<D>, maxDistance?: number, filter?: Filter): OnBody<ClosestPoint<D>> | null {
    return this.#first(C.ClosestPoint.bytes, getClosestPoint, (world, out) =>
      wasm.graze_world_closest_point(
        world,
        passVec(point, this.dimension, "point"),
        asLimit(maxDistance, "maxDistance"),
        this.#pass(filter),
        out,
      ),
    );
  }

  #contactWithBody(at: Address): OnBody<Contact<D>> {
    const body = this.#core.bodies.get(at + C.Contact.b);
    return { ...getContact(at, this.dimension), body, user: getUser(at + C.Contact.user) };
  }

  #pass(filter: Filter | undefined): Address {
    return passFilter(this.#core, filter, this.#tick);
  }

  #first<T>(
    bytes: number,
    read: (at: Address, dimension: D) => T,
    call: (world: Address, out: Address) => Status,
  ): OnBody<T> | null {
    return scoped(() =>
      answer(
        bytes,
        (at) => this.#core.onBody(at, read),
        (out) => call(this.#core.address, out),
      ),
    );
  }

  #overlapping(query: typeof wasm.graze_world_overlap, subject: Address, filter: Filter | undefined): Body[] {
    const only = this.#pass(filter);
    return list(
      8,
      (at) => this.#core.bodies.get(at),
      (...out) => query(this.#core.address, subject, only, ...out),
    );
  }
}
