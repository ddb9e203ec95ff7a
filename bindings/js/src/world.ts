/// <reference lib="esnext.disposable" preserve="true" />
import type { BodyContact } from "./answers.js";
import type { Body, BodyId } from "./body.js";
import { addTouches, type CharacterState, characterStateBytes, getCharacterState } from "./character.js";
import { Checkpoint } from "./checkpoint.js";
import { BodyChunk } from "./chunk.js";
import { type BodyDef, type CharacterDef, passBodyDef, passCharacterDef, type WorldDef } from "./definitions.js";
import { WorldEvent } from "./event.js";
import { Layer, type Layers } from "./layer.js";
import type { Dimension, Pose, Vec, VecLike } from "./math.js";
import { PastWorld, type TickRange } from "./past-world.js";
import { getStats, type Profiler, type WorldStats } from "./profile.js";
import { getMaterial, type MaterialDef, passMaterial } from "./response.js";
import { Shape, type ShapeLike } from "./shape.js";
import { passLeftOut } from "./snapshot.js";
import { type Bytes, passFile, passText } from "./wasm/arrays.js";
import { asBoolean, asFunction, asInteger, asNumber, asObject, asU32, refuse, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32, getF64, getU32, getU64, heap, setU32 } from "./wasm/memory.js";
import { onLeave, reserve, scoped } from "./wasm/scope.js";
import { answer, check, list, output, readArray, text } from "./wasm/status.js";
import { getPose, getVec, passVec } from "./wasm/values.js";
import { WorldBodies } from "./world-bodies.js";
import { WorldCore } from "./world-core.js";

/** A body that a step moved or turned. */
export interface MovedBody<D extends Dimension> {
  body: Body;
  user: number;
  /** As the step began. */
  previous: Pose<D>;
  pose: Pose<D>;
}

/**
 * A world of bodies: it moves them, keeps solids apart, reports what happened and answers queries. A refused call (a
 * stale handle, a NaN) changes nothing and throws a GrazeError.
 */
export class World<D extends Dimension> extends WorldBodies<D> {
  readonly #core: WorldCore<D>;
  #lastContactCount = 0;

  /** For code that serves both dimensions; otherwise make a World2 or a World3. */
  constructor(dimension: D, def: WorldDef<D> = {}) {
    const core = new WorldCore(asInteger(dimension, "dimension", 2, 3) as D, def);
    super(core);
    this.#core = core;
  }

  /** @internal */
  static core<D extends Dimension>(world: World<D>): WorldCore<D> {
    return world instanceof World ? world.#core : refuse("a world", "a World", world);
  }

  /** Frees the world's memory now, ahead of the garbage collector. Every later call is refused. */
  dispose(): void {
    this.#core.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  // Stepping

  /** Advances by `dt` seconds and returns the events in order of time. A `dt` of 0 moves nothing and only detects. */
  step(dt: number): WorldEvent<D>[] {
    const { dimension, bodies } = this.#core;
    return this.#core.change((world) => {
      const out = reserve(8);
      check(wasm.graze_world_step(world, asNumber(dt, "dt"), out, out + 4));
      return readArray(getU32(out), getU32(out + 4), C.WorldEvent.bytes, (at) => new WorldEvent(at, dimension, bodies));
    });
  }

  /** The events of the last step again. */
  events(): WorldEvent<D>[] {
    const { address, dimension, bodies } = this.#core;
    return scoped(() =>
      list(
        C.WorldEvent.bytes,
        (at) => new WorldEvent(at, dimension, bodies),
        (...out) => wasm.graze_world_events(address, ...out),
      ),
    );
  }

  /** The bodies that the last step moved or turned. */
  moved(): MovedBody<D>[] {
    const { address, dimension } = this.#core;
    const read = (at: Address) => ({
      previous: getPose(at + C.MovedBody.previous, dimension),
      pose: getPose(at + C.MovedBody.pose, dimension),
    });
    return scoped(() =>
      list(
        C.MovedBody.bytes,
        (at) => this.#core.onBody(at, read),
        (...out) => wasm.graze_world_moved(address, ...out),
      ),
    );
  }

  /** How many steps it has taken. */
  stepCount(): number {
    return this.#core.read(wasm.graze_world_step_count, getU32);
  }

  /** Counts for a profiler or an overlay. */
  stats(): WorldStats {
    return this.#core.read(wasm.graze_world_stats, getStats);
  }

  /** Changes what is measured from now on. */
  setProfiler(profiler: Profiler): void {
    const { times = false, beginZone, endZone } = asObject(profiler, "a profiler");
    refuseSnakeCase(profiler, ["begin_zone", "end_zone"]);
    for (const zone of [beginZone, endZone]) if (zone !== undefined) asFunction(zone, "a zone");
    const [begin, end] = [beginZone ? wasm.graze_js_zone(true) : 0, endZone ? wasm.graze_js_zone(false) : 0];
    this.#core.edit((world) => wasm.graze_world_set_profiler(world, asBoolean(times, "times"), begin, end, 0));
    this.#core.zones = (beginZone ?? endZone) && { beginZone, endZone };
  }

  /** A hash of the state, for spotting a desync: the same as in C++. Compare only hashes from one release of graze. */
  hash(): bigint {
    return this.#core.read(wasm.graze_world_hash, getU64);
  }

  /** As in the world's definition, or in what it was restored from, with a length of 1. */
  up(): Vec<D> {
    return this.#core.read(wasm.graze_world_up, getVec);
  }

  /** Length units per metre. */
  unit(): number {
    return this.#core.read(wasm.graze_world_unit, getF32);
  }

  /** The acceleration of dynamic bodies and characters. */
  gravity(): Vec<D> {
    return this.#core.read(wasm.graze_world_gravity, getVec);
  }

  /** It leaves `up` as it is. */
  setGravity(gravity: VecLike<D>): void {
    this.#core.edit((world) => wasm.graze_world_set_gravity(world, passVec(gravity, this.dimension, "gravity")));
  }

  /** Makes `origin` the new origin: it is taken from every position. Nothing wakes and no event follows. */
  shiftOrigin(origin: VecLike<D>): void {
    this.#core.edit((world) => wasm.graze_world_shift_origin(world, passVec(origin, this.dimension, "origin")));
  }

  /** Gives every piece with this material id a friction or a bounce in place of its body's. Sleepers wake. */
  setMaterial(id: number, def: MaterialDef): void {
    this.#core.edit((world) => wasm.graze_world_set_material(world, asU32(id, "id"), ...passMaterial(def)));
  }

  /** What `setMaterial` has given. */
  material(id: number): MaterialDef {
    return this.#core.read(
      (world, out) => wasm.graze_world_material(world, asU32(id, "id"), out, out + 4),
      getMaterial,
    );
  }

  // Layers

  /** The layer of this name, made on first use, or the layer that a body is on. A new layer meets all layers. */
  layer(nameOrBody: string | Body): Layer {
    const read = (at: Address) => this.#core.layers.get(at);
    if (typeof nameOrBody !== "string") return this.#core.readBody(wasm.graze_world_layer_of, nameOrBody, read);
    return this.#core.change((world) =>
      output(4, read, (out) => wasm.graze_world_layer(world, passText(nameOrBody, "name"), out)),
    );
  }

  /** The name of a layer or a body; empty for a body that has none. */
  name(named: Layer | Body): string {
    const { address, layers, bodies } = this.#core;
    return scoped(() =>
      text((...out) =>
        named instanceof Layer
          ? wasm.graze_world_layer_name(address, layers.index(named), ...out)
          : wasm.graze_world_name(address, bodies.handle(named), ...out),
      ),
    );
  }

  /** Makes two layers, or two bodies, pass through each other with no events; or, with false, meet again. */
  ignore(a: Layer, b: Layer, ignored?: boolean): void;
  ignore(a: Body, b: Body, ignored?: boolean): void;
  ignore(a: Layer | Body, b: Layer | Body, ignored = true): void {
    const { layers, bodies } = this.#core;
    asBoolean(ignored, "ignored");
    this.#core.edit((world) =>
      a instanceof Layer
        ? wasm.graze_world_ignore_layers(world, layers.index(a), layers.index(b), ignored)
        : wasm.graze_world_ignore_bodies(world, bodies.handle(a), bodies.handle(b as Body), ignored),
    );
  }

  /** What `ignore` has set for these two. */
  ignores(a: Layer, b: Layer): boolean;
  ignores(a: Body, b: Body): boolean;
  ignores(a: Layer | Body, b: Layer | Body): boolean {
    const { layers, bodies } = this.#core;
    return this.#core.read(
      (world, out) =>
        a instanceof Layer
          ? wasm.graze_world_ignores_layers(world, layers.index(a), layers.index(b), out)
          : wasm.graze_world_ignores_bodies(world, bodies.handle(a), bodies.handle(b as Body), out),
      getBool,
    );
  }

  // Bodies

  /** Adds a body, and returns its handle. */
  add(def: BodyDef<D>): Body {
    const { dimension, bodies, layers } = this.#core;
    return this.#core.change((world) =>
      output(
        8,
        (at) => bodies.get(at),
        (out) => wasm.graze_world_add(world, passBodyDef(def, dimension, layers), out),
      ),
    );
  }

  /** The exits that this causes come with the next step. */
  remove(body: Body): void {
    this.#core.editBody(body, wasm.graze_world_remove);
  }

  /** Adds every body of a chunk, or none. */
  addChunk(chunk: BodyChunk<D>): Body[] {
    return this.#core.change((world) => {
      const [address, out] = [BodyChunk.address(chunk), reserve(8 * chunk.length)];
      check(wasm.graze_world_add_chunk(world, address, out));
      return readArray(out, chunk.length, 8, (at) => this.#core.bodies.get(at));
    });
  }

  /** Removes every one of these, or none. */
  removeBodies(bodies: readonly Body[]): void {
    this.#core.edit((world) => wasm.graze_world_remove_bodies(world, this.#core.bodies.pass(bodies), bodies.length));
  }

  /** Makes room for this many bodies at once. */
  reserve(bodies: number): void {
    this.#core.edit((world) => wasm.graze_world_reserve(world, asU32(bodies, "bodies")));
  }

  /** False for a body that has been removed, or is of another world. */
  contains(body: Body): boolean {
    const { address, bodies } = this.#core;
    return bodies.has(body) && wasm.graze_world_contains(address, bodies.handle(body)) !== 0;
  }

  /** The body of this name. */
  find(name: string): Body | null {
    const { address, bodies } = this.#core;
    return scoped(() =>
      answer(
        8,
        (at) => bodies.get(at),
        (out) => wasm.graze_world_find(address, passText(name, "name"), out),
      ),
    );
  }

  /** This world's body for a handle that came over the network, or from the world of a snapshot. */
  body(id: BodyId): Body | null {
    return scoped(() => {
      const at = reserve(8);
      setU32(at, asU32(asObject(id, "id").index, "index"));
      setU32(at + 4, asU32(id.generation, "generation"));
      return wasm.graze_world_contains(this.#core.address, getU64(at)) ? this.#core.bodies.get(at) : null;
    });
  }

  /** With disabled bodies. */
  bodyCount(): number {
    return this.#core.read(wasm.graze_world_body_count, getU32);
  }

  /** Every body, in order of index. */
  bodies(): Body[] {
    const { address, bodies } = this.#core;
    return scoped(() =>
      list(
        8,
        (at) => bodies.get(at),
        (...out) => wasm.graze_world_bodies(address, ...out),
        this.bodyCount(),
      ),
    );
  }

  // Characters

  /** Sets the velocity at which it wants to walk, and has the step move the character from now on. */
  setWalk(character: Body, walk: VecLike<D>): void {
    this.#core.editBody(character, (world, handle) =>
      wasm.graze_world_set_walk(world, handle, passVec(walk, this.dimension, "walk")),
    );
  }

  /** What `setWalk` or the definition last gave it. */
  walk(character: Body): Vec<D> {
    return this.#core.readBody(wasm.graze_world_walk, character, getVec);
  }

  /** Moves one character now, as a step of `dt` would. From then on the step only shows its path to triggers. */
  move(character: Body, walk: VecLike<D>, dt: number): CharacterState<D> {
    const { dimension, bodies } = this.#core;
    return this.#core.change((world) =>
      output(
        characterStateBytes,
        (at) => getCharacterState(at, dimension, bodies),
        (out) => {
          const handle = bodies.handle(character);
          const way = passVec(walk, dimension, "walk");
          return addTouches(wasm.graze_world_move(world, handle, way, asNumber(dt, "dt"), out), world, handle, out);
        },
      ),
    );
  }

  /** What its last move met, by the step or by hand. */
  character(character: Body): CharacterState<D> {
    return this.#core.readBody(
      (world, handle, out) => addTouches(wasm.graze_world_character(world, handle, out), world, handle, out),
      character,
      (at) => getCharacterState(at, this.dimension, this.#core.bodies),
    );
  }

  /** What `def` leaves out goes back to its default. */
  setCharacter(character: Body, def: CharacterDef<D>): void {
    this.#core.editBody(character, (world, handle) =>
      wasm.graze_world_set_character(world, handle, passCharacterDef(def, this.dimension)),
    );
  }

  /** Crouches or stands up: a new shape with the feet where they are. It returns false where there is no room. */
  resize(character: Body, shape: ShapeLike<D>): boolean {
    const { dimension, bodies } = this.#core;
    return this.#core.change((world) =>
      output(4, getBool, (out) =>
        wasm.graze_world_resize(world, bodies.handle(character), Shape.pass(shape, dimension), out),
      ),
    );
  }

  /** Lets the character fall through the one-way platform that it stands on. */
  dropThrough(character: Body): void {
    this.#core.editBody(character, wasm.graze_world_drop_through);
  }

  // What touches what, as of the last step. Each list is in order of body.

  /** The bodies inside a trigger. */
  inside(trigger: Body): Body[] {
    const { address, bodies } = this.#core;
    return scoped(() =>
      list(
        8,
        (at) => bodies.get(at),
        (...out) => wasm.graze_world_inside(address, bodies.handle(trigger), ...out),
      ),
    );
  }

  /** Every solid contact in the world. */
  contacts(): BodyContact<D>[];
  /** A body's solid contacts, with that body as `a`. */
  contacts(body: Body): BodyContact<D>[];
  contacts(...of: Body[]): BodyContact<D>[] {
    const { address, bodies } = this.#core;
    const read = (at: Address) => this.#core.getContact(at);
    return scoped(() => {
      if (of.length > 0)
        return list(C.Contact.bytes, read, (...out) =>
          wasm.graze_world_contacts(address, bodies.handle(of[0]), ...out),
        );
      const all = list(
        C.Contact.bytes,
        read,
        (...out) => wasm.graze_world_all_contacts(address, ...out),
        this.#lastContactCount,
      );
      this.#lastContactCount = all.length;
      return all;
    });
  }

  // Rollback

  /** Everything but the history and the callback. Passing an earlier checkpoint reuses its memory. */
  save(into = new Checkpoint()): Checkpoint {
    check(wasm.graze_world_save(this.#core.address, Checkpoint.address(into)));
    return into;
  }

  /**
   * The same calls from here on give what they gave after the save, bit for bit, handles and events included. Drop the
   * handles of bodies that were added since: they are stale, and will be given out again.
   */
  restore(checkpoint: Checkpoint): void {
    this.#core.edit((world) => wasm.graze_world_restore(world, Checkpoint.address(checkpoint)));
  }

  // Snapshots

  /**
   * What `save` keeps, as bytes that open on every platform and in every later release. The geometry of `leftOut` is
   * only referred to: list there what the reader already has, such as the level.
   */
  snapshot(leftOut: readonly ShapeLike<D>[] = []): Uint8Array {
    const copy = (at: Address) => {
      const bytes = getU32(at);
      onLeave(() => wasm.graze_free(bytes));
      return heap.u8.slice(bytes, bytes + getU32(at + 4));
    };
    return this.#core.read(
      (world, out) => wasm.graze_world_snapshot(world, ...passLeftOut(leftOut, this.dimension), out, out + 4),
      copy,
    );
  }

  /** Becomes the world of a snapshot, given the same `leftOut`, and forgets the recorded ticks. */
  load(snapshot: Bytes, leftOut: readonly ShapeLike<D>[] = []): void {
    this.#core.edit((world) =>
      wasm.graze_world_load(world, ...passFile(snapshot, "a snapshot"), ...passLeftOut(leftOut, this.dimension)),
    );
  }

  // History

  /** Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none. */
  keepHistory(layers: Layers, ticks: number): void {
    this.#core.edit((world) =>
      wasm.graze_world_keep_history(world, this.#core.layers.mask(layers), asInteger(ticks, "ticks")),
    );
  }

  /** Records the present as `tick`, in place of any records of that tick or later. */
  record(tick: number): void {
    asInteger(tick, "tick", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    this.#core.edit((world) => wasm.graze_world_record(world, BigInt(tick)));
  }

  /** Null if nothing is recorded. */
  recordedTicks(): TickRange | null {
    const read = (at: Address) => ({ oldest: getF64(at), newest: getF64(at + 8) });
    return scoped(() => answer(16, read, (out) => wasm.graze_world_recorded_ticks(this.#core.address, out, out + 8)));
  }

  /** The world at a recorded tick, which may be fractional: `world.at(viewTick).raycast(shot)`. */
  at(tick: number): PastWorld<D> {
    return new PastWorld(this.#core, tick);
  }
}

/** A 2D world. */
export class World2 extends World<2> {
  constructor(def?: WorldDef<2>) {
    super(2, def);
  }
}

/** A 3D world. */
export class World3 extends World<3> {
  constructor(def?: WorldDef<3>) {
    super(3, def);
  }
}
