/// <reference lib="esnext.disposable" preserve="true" />
import type { BodyContact } from "./answers.js";
import type { Body, BodyId } from "./body.js";
import { readPositions, readRotations, readVelocities, teleport, teleportAndTurn } from "./body-batch.js";
import { addTouches, type CharacterState, characterStateBytes, getCharacterState } from "./character.js";
import { Checkpoint } from "./checkpoint.js";
import {
  type BodyDef,
  type CharacterDef,
  type Motion,
  motions,
  passBodyDef,
  passCharacterDef,
  type WorldDef,
} from "./definitions.js";
import { asCell } from "./edits.js";
import { WorldEvent } from "./event.js";
import { Layer, type Layers } from "./layer.js";
import type {
  Aabb,
  Dimension,
  Numbers,
  Pose,
  PoseLike,
  Rotation,
  RotationLike,
  Turn,
  TurnLike,
  Vec,
  VecLike,
} from "./math.js";
import { PastWorld, type TickRange } from "./past-world.js";
import type { Placed } from "./placed.js";
import { type Axes, getAxes, getMaterial, type MaterialDef, passAxes, passMaterial } from "./response.js";
import { Shape, type ShapeLike } from "./shape.js";
import { type Bytes, passLeftOut, passSnapshot } from "./snapshot.js";
import { passPoses, passText } from "./wasm/arrays.js";
import { asBoolean, asChoice, asInteger, asNumber, asObject, asU16, asU32, asU64 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32, getF64, getU32, getU64, heap, setU32 } from "./wasm/memory.js";
import { getUser } from "./wasm/readers.js";
import { onLeave, reserve, scoped } from "./wasm/scope.js";
import { answer, check, list, output, readArray, text } from "./wasm/status.js";
import { getAabb, getRotation, getTurn, getVec, passPose, passRotation, passTurn, passVec } from "./wasm/values.js";
import { WorldCore } from "./world-core.js";
import { WorldView } from "./world-view.js";

/** How much work a world has. */
export interface WorldStats {
  bodies: number;
  asleep: number;
  /** The pairs that the last step looked at closely. It is for profiling, and may differ in another release. */
  pairsTested: number;
}

type Reader<D extends Dimension, T> = (at: Address, dimension: D) => T;

/** Room for any one property of a body or a world. */
const propertyBytes = characterStateBytes;

/**
 * A world of bodies: it moves them, keeps solids apart, reports what happened and answers queries. A refused call (a
 * stale handle, a NaN) changes nothing and throws a GrazeError.
 */
export class World<D extends Dimension> extends WorldView<D> {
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
    return world.#core;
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

  /** How many steps it has taken. */
  stepCount(): number {
    return this.#read(wasm.graze_world_step_count, getU32);
  }

  /** Counts for a profiler or an overlay. */
  stats(): WorldStats {
    return this.#read(wasm.graze_world_stats, (at) => ({
      bodies: getU32(at + C.WorldStats.bodies),
      asleep: getU32(at + C.WorldStats.asleep),
      pairsTested: getU32(at + C.WorldStats.pairsTested),
    }));
  }

  /** A hash of the state, for spotting a desync: the same as in C++. Compare only hashes from one release of graze. */
  hash(): bigint {
    return this.#read(wasm.graze_world_hash, getU64);
  }

  /** As in the world's definition, or in what it was restored from, with a length of 1. */
  up(): Vec<D> {
    return this.#read(wasm.graze_world_up, getVec);
  }

  /** Length units per metre. */
  unit(): number {
    return this.#read(wasm.graze_world_unit, getF32);
  }

  /** The acceleration of dynamic bodies and characters. */
  gravity(): Vec<D> {
    return this.#read(wasm.graze_world_gravity, getVec);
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
    return this.#read((world, out) => wasm.graze_world_material(world, asU32(id, "id"), out, out + 4), getMaterial);
  }

  // Layers

  /** The layer of this name, made on first use, or the layer that a body is on. A new layer meets all layers. */
  layer(nameOrBody: string | Body): Layer {
    const read = (at: Address) => this.#core.layers.get(at);
    if (typeof nameOrBody !== "string") return this.#get(wasm.graze_world_layer_of, nameOrBody, read);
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
    return this.#read(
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
    this.#edit(body, wasm.graze_world_remove);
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
    return this.#read(wasm.graze_world_body_count, getU32);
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

  /** Where its origin is. */
  position(body: Body): Vec<D> {
    return this.#get(wasm.graze_world_position, body, getVec);
  }

  /** Radians in 2D, and a quaternion in 3D. */
  rotation(body: Body): Rotation<D> {
    return this.#get(wasm.graze_world_rotation, body, getRotation);
  }

  /** Its position and rotation. */
  pose(body: Body): Pose<D> {
    return { position: this.position(body), rotation: this.rotation(body) };
  }

  /** Its shape and pose, for the queries that need no world. */
  placed(body: Body): Placed<D> {
    return { shape: this.shape(body), ...this.pose(body) };
  }

  /** Of a character, this leaves out the walk and the ground's velocity. */
  velocity(body: Body): Vec<D> {
    return this.#get(wasm.graze_world_velocity, body, getVec);
  }

  /** Radians a second; in 3D, times the axis. */
  angularVelocity(body: Body): Turn<D> {
    return this.#get(wasm.graze_world_angular_velocity, body, getTurn);
  }

  /** A copy, which shares the geometry. */
  shape(body: Body): Shape<D> {
    return this.#get(wasm.graze_world_shape, body, (at) => Shape.adopt<D>(getU32(at)));
  }

  /** The axis-aligned box around it. */
  bounds(body: Body): Aabb<D> {
    return this.#get(wasm.graze_world_bounds, body, getAabb);
  }

  /** What moves it. */
  motion(body: Body): Motion {
    return this.#get(wasm.graze_world_motion, body, (at) => motions[getU32(at)]);
  }

  /** It decides how dynamic bodies share a hit. */
  mass(body: Body): number {
    return this.#get(wasm.graze_world_mass, body, getF32);
  }

  /** Its share of the world's gravity. */
  gravityScale(body: Body): number {
    return this.#get(wasm.graze_world_gravity_scale, body, getF32);
  }

  /** The share of closing speed that a hit gives back. */
  bounce(body: Body): number {
    return this.#get(wasm.graze_world_bounce, body, getF32);
  }

  /** Coulomb's coefficient. */
  friction(body: Body): number {
    return this.#get(wasm.graze_world_friction, body, getF32);
  }

  /** Whether contacts and impulses never turn it. */
  isRotationLocked(body: Body): boolean {
    return this.#get(wasm.graze_world_is_rotation_locked, body, getBool);
  }

  /** The world's axes about which they never turn it. */
  lockedAxes(body: Body): Required<Axes> {
    return this.#get(wasm.graze_world_locked_axes, body, getAxes);
  }

  /** In its own frame. */
  centerOfMass(body: Body): Vec<D> {
    return this.#get(wasm.graze_world_center_of_mass, body, getVec);
  }

  /** About its centre of mass; in 3D, for each of its own axes. */
  inertia(body: Body): Turn<D> {
    return this.#get(wasm.graze_world_inertia, body, getTurn);
  }

  /** The rate at which its velocity fades. */
  linearDamping(body: Body): number {
    return this.#get(wasm.graze_world_linear_damping, body, getF32);
  }

  /** The rate at which its angular velocity fades. */
  angularDamping(body: Body): number {
    return this.#get(wasm.graze_world_angular_damping, body, getF32);
  }

  /** The force that resists rolling, as a share of the load. */
  rollingResistance(body: Body): number {
    return this.#get(wasm.graze_world_rolling_resistance, body, getF32);
  }

  /** In its own frame. */
  surfaceVelocity(body: Body): Vec<D> {
    return this.#get(wasm.graze_world_surface_velocity, body, getVec);
  }

  /** As in hits and events, it is exact up to 2 ** 53. */
  user(body: Body): number {
    return this.#get(wasm.graze_world_user, body, getUser);
  }

  /** All 64 bits of the user data. */
  userBigInt(body: Body): bigint {
    return this.#get(wasm.graze_world_user, body, getU64);
  }

  /** Whether it only reports. */
  isTrigger(body: Body): boolean {
    return this.#get(wasm.graze_world_is_trigger, body, getBool);
  }

  /** Whether it is solid only from its upper side. */
  isOneWay(body: Body): boolean {
    return this.#get(wasm.graze_world_is_one_way, body, getBool);
  }

  /** A disabled body stays where it is and meets nothing. */
  isEnabled(body: Body): boolean {
    return this.#get(wasm.graze_world_is_enabled, body, getBool);
  }

  /** Whether it rests, and costs a step nothing. */
  isAsleep(body: Body): boolean {
    return this.#get(wasm.graze_world_is_asleep, body, getBool);
  }

  /** Whether its solid contacts are put to `allowContact` first. */
  vetoes(body: Body): boolean {
    return this.#get(wasm.graze_world_vetoes, body, getBool);
  }

  /** Teleports: nothing on the way is met. */
  setPosition(body: Body, position: VecLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_position(world, handle, passVec(position, this.dimension, "position")),
    );
  }

  /** Teleports. */
  setRotation(body: Body, rotation: RotationLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_rotation(world, handle, passRotation(rotation, this.dimension)),
    );
  }

  /** Teleports. */
  setPose(body: Body, pose: PoseLike<D>): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_pose(world, handle, passPose(pose, this.dimension)));
  }

  /** Has the next step sweep a kinematic body there, pushing and carrying what it meets, in place of its velocity. */
  moveTo(body: Body, position: VecLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_move_to(world, handle, passVec(position, this.dimension, "position")),
    );
  }

  /** The same, turning it on the way. As in `setPose`, what the pose leaves out is the origin, or no rotation. */
  moveToPose(body: Body, pose: PoseLike<D>): void {
    this.#edit(body, (world, handle) => wasm.graze_world_move_to_pose(world, handle, passPose(pose, this.dimension)));
  }

  /** On a character this is a jump or a knock-back; see `setWalk`. */
  setVelocity(body: Body, velocity: VecLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_velocity(world, handle, passVec(velocity, this.dimension, "velocity")),
    );
  }

  /** Changes {@link BodyDef.angularVelocity}. */
  setAngularVelocity(body: Body, angularVelocity: TurnLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_angular_velocity(
        world,
        handle,
        passTurn(angularVelocity, this.dimension, "angularVelocity"),
      ),
    );
  }

  /** Changes {@link BodyDef.shape}. */
  setShape(body: Body, shape: ShapeLike<D>): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_shape(world, handle, Shape.pass(shape, this.dimension)));
  }

  /** Changes {@link BodyDef.motion}. */
  setMotion(body: Body, motion: Motion): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_motion(world, handle, asChoice(motion, "motion", motions)),
    );
  }

  /** Changes {@link BodyDef.layer}. */
  setLayer(body: Body, layer: Layer): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_layer(world, handle, this.#core.layers.index(layer)));
  }

  /** Changes {@link BodyDef.trigger}. */
  setTrigger(body: Body, trigger: boolean): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_trigger(world, handle, asBoolean(trigger, "trigger")));
  }

  /** Changes {@link BodyDef.oneWay}. */
  setOneWay(body: Body, oneWay: boolean): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_one_way(world, handle, asBoolean(oneWay, "oneWay")));
  }

  /** Changes {@link BodyDef.enabled}. */
  setEnabled(body: Body, enabled: boolean): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_enabled(world, handle, asBoolean(enabled, "enabled")));
  }

  /** Changes {@link BodyDef.vetoes}. */
  setVetoes(body: Body, vetoes: boolean): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_vetoes(world, handle, asBoolean(vetoes, "vetoes")));
  }

  /** Changes {@link BodyDef.mass}. */
  setMass(body: Body, mass: number): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_mass(world, handle, asNumber(mass, "mass")));
  }

  /** Changes {@link BodyDef.gravityScale}. */
  setGravityScale(body: Body, gravityScale: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_gravity_scale(world, handle, asNumber(gravityScale, "gravityScale")),
    );
  }

  /** Changes {@link BodyDef.bounce}. */
  setBounce(body: Body, bounce: number): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_bounce(world, handle, asNumber(bounce, "bounce")));
  }

  /** Changes {@link BodyDef.friction}. */
  setFriction(body: Body, friction: number): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_friction(world, handle, asNumber(friction, "friction")));
  }

  /** Changes {@link BodyDef.lockRotation}. Locking stops its spin. */
  setLockRotation(body: Body, locked: boolean): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_lock_rotation(world, handle, asBoolean(locked, "locked")));
  }

  /** Changes {@link BodyDef.lockAxes}. Locking an axis stops the spin about it. */
  setLockAxes(body: Body, axes: Axes): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_lock_axes(world, handle, passAxes(axes)));
  }

  /** Changes {@link BodyDef.centerOfMass}. Null goes back to that of its shape. */
  setCenterOfMass(body: Body, center: VecLike<D> | null): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_center_of_mass(
        world,
        handle,
        center === null ? 0 : passVec(center, this.dimension, "center"),
      ),
    );
  }

  /** Changes {@link BodyDef.inertia}. Null goes back to that of its shape. */
  setInertia(body: Body, inertia: TurnLike<D> | null): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_inertia(world, handle, inertia === null ? 0 : passTurn(inertia, this.dimension, "inertia")),
    );
  }

  /** Changes {@link BodyDef.linearDamping}. */
  setLinearDamping(body: Body, damping: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_linear_damping(world, handle, asNumber(damping, "damping")),
    );
  }

  /** Changes {@link BodyDef.angularDamping}. */
  setAngularDamping(body: Body, damping: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_angular_damping(world, handle, asNumber(damping, "damping")),
    );
  }

  /** Changes {@link BodyDef.rollingResistance}. */
  setRollingResistance(body: Body, resistance: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_rolling_resistance(world, handle, asNumber(resistance, "resistance")),
    );
  }

  /** Changes {@link BodyDef.surfaceVelocity}. */
  setSurfaceVelocity(body: Body, velocity: VecLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_surface_velocity(world, handle, passVec(velocity, this.dimension, "velocity")),
    );
  }

  /** Changes {@link BodyDef.user}. */
  setUser(body: Body, user: number | bigint): void {
    this.#edit(body, (world, handle) => wasm.graze_world_set_user(world, handle, asU64(user, "user")));
  }

  /** Ends its sleep. Every change that could move a body does so by itself. */
  wake(body: Body): void {
    this.#edit(body, wasm.graze_world_wake);
  }

  /** Changes a dynamic body's velocities at once: at its centre of mass, or at a point of the world. */
  applyImpulse(body: Body, impulse: VecLike<D>, point?: VecLike<D>): void {
    this.#edit(body, (world, handle) => {
      const passed = passVec(impulse, this.dimension, "impulse");
      if (point === undefined) return wasm.graze_world_apply_impulse(world, handle, passed);
      return wasm.graze_world_apply_impulse_at(world, handle, passed, passVec(point, this.dimension, "point"));
    });
  }

  /** The same, only in turning. */
  applyAngularImpulse(body: Body, impulse: TurnLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_apply_angular_impulse(world, handle, passTurn(impulse, this.dimension, "impulse")),
    );
  }

  /** Forces add up, and act on a dynamic body throughout the next step that takes time. */
  applyForce(body: Body, force: VecLike<D>, point?: VecLike<D>): void {
    this.#edit(body, (world, handle) => {
      const passed = passVec(force, this.dimension, "force");
      if (point === undefined) return wasm.graze_world_apply_force(world, handle, passed);
      return wasm.graze_world_apply_force_at(world, handle, passed, passVec(point, this.dimension, "point"));
    });
  }

  /** The same, only in turning. */
  applyTorque(body: Body, torque: TurnLike<D>): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_apply_torque(world, handle, passTurn(torque, this.dimension, "torque")),
    );
  }

  /** Puts a tile of this kind into one cell of the body's grid; 0 empties it. Only bodies near the edit wake. */
  setTile(body: Body, column: number, row: number, kind: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_tile(world, handle, ...asCell(column, row), asU16(kind, "kind")),
    );
  }

  /** Moves one point of the body's heightfield. */
  setHeight(body: Body, column: number, row: number, height: number): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_height(world, handle, ...asCell(column, row), asNumber(height, "height")),
    );
  }

  /** Gives each part of the body's compound a new pose in the body's frame. */
  setPartPoses(body: Body, poses: readonly PoseLike<D>[]): void {
    this.#edit(body, (world, handle) =>
      wasm.graze_world_set_part_poses(world, handle, passPoses(poses, this.dimension), poses.length),
    );
  }

  // Many bodies in one call. A vector is two numbers in 2D and three in 3D; a rotation is one or four.

  /** Fills `into` from its start, or a new array. */
  positions(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readPositions(this.#core, bodies, into);
  }

  /** The same for rotations. */
  rotations(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readRotations(this.#core, bodies, into);
  }

  /** The same for velocities. */
  velocities(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readVelocities(this.#core, bodies, into);
  }

  /** Many teleports. If one is refused, none is made. */
  setPositions(bodies: readonly Body[], positions: Numbers): void {
    teleport(this.#core, bodies, positions);
  }

  /** The same, with rotations. */
  setPoses(bodies: readonly Body[], positions: Numbers, rotations: Numbers): void {
    teleportAndTurn(this.#core, bodies, positions, rotations);
  }

  // Characters

  /** Sets the wanted horizontal velocity, and has the step move the character from now on. */
  setWalk(character: Body, walk: VecLike<D>): void {
    this.#edit(character, (world, handle) =>
      wasm.graze_world_set_walk(world, handle, passVec(walk, this.dimension, "walk")),
    );
  }

  /** What `setWalk` or the definition last gave it. */
  walk(character: Body): Vec<D> {
    return this.#get(wasm.graze_world_walk, character, getVec);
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
    return this.#get(
      (world, handle, out) => addTouches(wasm.graze_world_character(world, handle, out), world, handle, out),
      character,
      (at) => getCharacterState(at, this.dimension, this.#core.bodies),
    );
  }

  /** What `def` leaves out goes back to its default. */
  setCharacter(character: Body, def: CharacterDef<D>): void {
    this.#edit(character, (world, handle) =>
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
    this.#edit(character, wasm.graze_world_drop_through);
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
    return this.#read(
      (world, out) => wasm.graze_world_snapshot(world, ...passLeftOut(leftOut, this.dimension), out, out + 4),
      copy,
    );
  }

  /** Becomes the world of a snapshot, given the same `leftOut`, and forgets the recorded ticks. */
  load(snapshot: Bytes, leftOut: readonly ShapeLike<D>[] = []): void {
    this.#core.edit((world) =>
      wasm.graze_world_load(world, ...passSnapshot(snapshot), ...passLeftOut(leftOut, this.dimension)),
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

  #read<T>(call: (world: Address, out: Address) => Status, read: Reader<D, T>): T {
    return scoped(() => {
      const out = reserve(propertyBytes);
      check(call(this.#core.address, out));
      return read(out, this.dimension);
    });
  }

  #get<T>(call: (world: Address, body: bigint, out: Address) => Status, body: Body, read: Reader<D, T>): T {
    return this.#read((world, out) => call(world, this.#core.bodies.handle(body), out), read);
  }

  #edit(body: Body, call: (world: Address, body: bigint) => Status): void {
    this.#core.edit((world) => call(world, this.#core.bodies.handle(body)));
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
