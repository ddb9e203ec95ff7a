import type { Body } from "./body.js";
import { readEach, teleport, teleportAndTurn } from "./body-batch.js";
import { type Motion, motions } from "./definitions.js";
import { asCell } from "./edits.js";
import { Layer, type PartRole, passRole } from "./layer.js";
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
import { passPlaced, type Placed, type PlacedLike } from "./placed.js";
import { type Axes, getAxes, passAxes } from "./response.js";
import { Shape, type ShapeLike } from "./shape.js";
import { passPoses } from "./wasm/arrays.js";
import { asBoolean, asChoice, asNumber, asU16, asU32, asU64 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import { getBool, getF32, getU32, getU64 } from "./wasm/memory.js";
import { getUser } from "./wasm/readers.js";
import { output } from "./wasm/status.js";
import {
  getAabb,
  getPose,
  getRotation,
  getTurn,
  getVec,
  passPose,
  passRotation,
  passTurn,
  passVec,
} from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";
import { WorldView } from "./world-view.js";

/** Flat lists, as `positions` and `rotations` give them. */
export interface Poses {
  positions: Float32Array;
  rotations: Float32Array;
}

/** The part of a World that reads and changes its bodies. */
export abstract class WorldBodies<D extends Dimension> extends WorldView<D> {
  readonly #core: WorldCore<D>;

  /** @internal */
  constructor(core: WorldCore<D>) {
    super(core);
    this.#core = core;
  }

  /** Where its origin is. */
  position(body: Body): Vec<D> {
    return this.#core.readBody(wasm.graze_world_position, body, getVec);
  }

  /** Radians in 2D, and a quaternion in 3D. */
  rotation(body: Body): Rotation<D> {
    return this.#core.readBody(wasm.graze_world_rotation, body, getRotation);
  }

  /** Its position and rotation. */
  pose(body: Body): Pose<D> {
    return this.#core.readBody(wasm.graze_world_pose, body, getPose);
  }

  /** Its shape and pose, for the queries that need no world. */
  placed(body: Body): Placed<D> {
    return { shape: this.shape(body), ...this.pose(body) };
  }

  /** Of a character, this leaves out the walk and the ground's velocity. */
  velocity(body: Body): Vec<D> {
    return this.#core.readBody(wasm.graze_world_velocity, body, getVec);
  }

  /** Radians a second; in 3D, times the axis. */
  angularVelocity(body: Body): Turn<D> {
    return this.#core.readBody(wasm.graze_world_angular_velocity, body, getTurn);
  }

  /** A copy, which shares the geometry. */
  shape(body: Body): Shape<D> {
    return this.#core.readBody(wasm.graze_world_shape, body, (at) => Shape.adopt<D>(getU32(at)));
  }

  /** The axis-aligned box around it. */
  bounds(body: Body): Aabb<D> {
    return this.#core.readBody(wasm.graze_world_bounds, body, getAabb);
  }

  /** What moves it. */
  motion(body: Body): Motion {
    return this.#core.readBody(wasm.graze_world_motion, body, (at) => motions[getU32(at)]);
  }

  /** It decides how dynamic bodies share a hit. */
  mass(body: Body): number {
    return this.#core.readBody(wasm.graze_world_mass, body, getF32);
  }

  /** Its share of the world's gravity. */
  gravityScale(body: Body): number {
    return this.#core.readBody(wasm.graze_world_gravity_scale, body, getF32);
  }

  /** The share of closing speed that a hit gives back. */
  bounce(body: Body): number {
    return this.#core.readBody(wasm.graze_world_bounce, body, getF32);
  }

  /** Coulomb's coefficient. */
  friction(body: Body): number {
    return this.#core.readBody(wasm.graze_world_friction, body, getF32);
  }

  /** Whether contacts and impulses never turn it. */
  isRotationLocked(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_is_rotation_locked, body, getBool);
  }

  /** The world's axes about which they never turn it. */
  lockedAxes(body: Body): Required<Axes> {
    return this.#core.readBody(wasm.graze_world_locked_axes, body, getAxes);
  }

  /** In its own frame. */
  centerOfMass(body: Body): Vec<D> {
    return this.#core.readBody(wasm.graze_world_center_of_mass, body, getVec);
  }

  /** About its centre of mass; in 3D, for each of its own axes. */
  inertia(body: Body): Turn<D> {
    return this.#core.readBody(wasm.graze_world_inertia, body, getTurn);
  }

  /** The rate at which its velocity fades. */
  linearDamping(body: Body): number {
    return this.#core.readBody(wasm.graze_world_linear_damping, body, getF32);
  }

  /** The rate at which its angular velocity fades. */
  angularDamping(body: Body): number {
    return this.#core.readBody(wasm.graze_world_angular_damping, body, getF32);
  }

  /** The force that resists rolling, as a share of the load. */
  rollingResistance(body: Body): number {
    return this.#core.readBody(wasm.graze_world_rolling_resistance, body, getF32);
  }

  /** In its own frame. */
  surfaceVelocity(body: Body): Vec<D> {
    return this.#core.readBody(wasm.graze_world_surface_velocity, body, getVec);
  }

  /** As in hits and events, it is exact up to 2 ** 53. */
  user(body: Body): number {
    return this.#core.readBody(wasm.graze_world_user, body, getUser);
  }

  /** All 64 bits of the user data. */
  userBigInt(body: Body): bigint {
    return this.#core.readBody(wasm.graze_world_user, body, getU64);
  }

  /** Whether it only reports. */
  isTrigger(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_is_trigger, body, getBool);
  }

  /** Whether it is solid only from its upper side. */
  isOneWay(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_is_one_way, body, getBool);
  }

  /** A disabled body stays where it is and meets nothing. */
  isEnabled(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_is_enabled, body, getBool);
  }

  /** Whether it rests, and costs a step nothing. */
  isAsleep(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_is_asleep, body, getBool);
  }

  /** Whether its solid contacts are put to `allowContact` first. */
  vetoes(body: Body): boolean {
    return this.#core.readBody(wasm.graze_world_vetoes, body, getBool);
  }

  /** Teleports: nothing on the way is met. */
  setPosition(body: Body, position: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_position(world, handle, passVec(position, this.dimension, "position")),
    );
  }

  /** Teleports. */
  setRotation(body: Body, rotation: RotationLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_rotation(world, handle, passRotation(rotation, this.dimension)),
    );
  }

  /** Teleports. */
  setPose(body: Body, pose: PoseLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_pose(world, handle, passPose(pose, this.dimension)),
    );
  }

  /** Has the next step sweep a kinematic body there, pushing and carrying what it meets, in place of its velocity. */
  moveTo(body: Body, position: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_move_to(world, handle, passVec(position, this.dimension, "position")),
    );
  }

  /** The same, turning it on the way. As in `setPose`, what the pose leaves out is the origin, or no rotation. */
  moveToPose(body: Body, pose: PoseLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_move_to_pose(world, handle, passPose(pose, this.dimension)),
    );
  }

  /** On a character this is a jump or a knock-back; see `setWalk`. */
  setVelocity(body: Body, velocity: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_velocity(world, handle, passVec(velocity, this.dimension, "velocity")),
    );
  }

  /** Changes {@link BodyDef.angularVelocity}. */
  setAngularVelocity(body: Body, angularVelocity: TurnLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_angular_velocity(
        world,
        handle,
        passTurn(angularVelocity, this.dimension, "angularVelocity"),
      ),
    );
  }

  /** Changes {@link BodyDef.shape}. */
  setShape(body: Body, shape: ShapeLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_shape(world, handle, Shape.pass(shape, this.dimension)),
    );
  }

  /** Changes {@link BodyDef.motion}. */
  setMotion(body: Body, motion: Motion): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_motion(world, handle, asChoice(motion, "motion", motions)),
    );
  }

  /** Changes {@link BodyDef.layer}. */
  setLayer(body: Body, layer: Layer): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_layer(world, handle, this.#core.layers.index(layer)),
    );
  }

  /** Changes {@link BodyDef.trigger}. */
  setTrigger(body: Body, trigger: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_trigger(world, handle, asBoolean(trigger, "trigger")),
    );
  }

  /** Changes {@link BodyDef.oneWay}. */
  setOneWay(body: Body, oneWay: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_one_way(world, handle, asBoolean(oneWay, "oneWay")),
    );
  }

  /** Changes {@link BodyDef.enabled}. */
  setEnabled(body: Body, enabled: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_enabled(world, handle, asBoolean(enabled, "enabled")),
    );
  }

  /** Changes {@link BodyDef.vetoes}. */
  setVetoes(body: Body, vetoes: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_vetoes(world, handle, asBoolean(vetoes, "vetoes")),
    );
  }

  /** Changes {@link BodyDef.mass}. */
  setMass(body: Body, mass: number): void {
    this.#core.editBody(body, (world, handle) => wasm.graze_world_set_mass(world, handle, asNumber(mass, "mass")));
  }

  /** Changes {@link BodyDef.gravityScale}. */
  setGravityScale(body: Body, gravityScale: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_gravity_scale(world, handle, asNumber(gravityScale, "gravityScale")),
    );
  }

  /** Changes {@link BodyDef.bounce}. */
  setBounce(body: Body, bounce: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_bounce(world, handle, asNumber(bounce, "bounce")),
    );
  }

  /** Changes {@link BodyDef.friction}. */
  setFriction(body: Body, friction: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_friction(world, handle, asNumber(friction, "friction")),
    );
  }

  /** Changes {@link BodyDef.lockRotation}. Locking stops its spin. */
  setLockRotation(body: Body, locked: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_lock_rotation(world, handle, asBoolean(locked, "locked")),
    );
  }

  /** Changes {@link BodyDef.lockAxes}. Locking an axis stops the spin about it. */
  setLockAxes(body: Body, axes: Axes): void {
    this.#core.editBody(body, (world, handle) => wasm.graze_world_set_lock_axes(world, handle, passAxes(axes)));
  }

  /** Changes {@link BodyDef.centerOfMass}. Null goes back to that of its shape. */
  setCenterOfMass(body: Body, center: VecLike<D> | null): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_center_of_mass(
        world,
        handle,
        center === null ? 0 : passVec(center, this.dimension, "center"),
      ),
    );
  }

  /** Changes {@link BodyDef.inertia}. Null goes back to that of its shape. */
  setInertia(body: Body, inertia: TurnLike<D> | null): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_inertia(world, handle, inertia === null ? 0 : passTurn(inertia, this.dimension, "inertia")),
    );
  }

  /** Changes {@link BodyDef.linearDamping}. */
  setLinearDamping(body: Body, damping: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_linear_damping(world, handle, asNumber(damping, "damping")),
    );
  }

  /** Changes {@link BodyDef.angularDamping}. */
  setAngularDamping(body: Body, damping: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_angular_damping(world, handle, asNumber(damping, "damping")),
    );
  }

  /** Changes {@link BodyDef.rollingResistance}. */
  setRollingResistance(body: Body, resistance: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_rolling_resistance(world, handle, asNumber(resistance, "resistance")),
    );
  }

  /** Changes {@link BodyDef.surfaceVelocity}. */
  setSurfaceVelocity(body: Body, velocity: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_surface_velocity(world, handle, passVec(velocity, this.dimension, "velocity")),
    );
  }

  /** Changes {@link BodyDef.user}. */
  setUser(body: Body, user: number | bigint): void {
    this.#core.editBody(body, (world, handle) => wasm.graze_world_set_user(world, handle, asU64(user, "user")));
  }

  /** Ends its sleep. Every change that could move a body does so by itself. */
  wake(body: Body): void {
    this.#core.editBody(body, wasm.graze_world_wake);
  }

  /** Changes a dynamic body's velocities at once: at its centre of mass, or at a point of the world. */
  applyImpulse(body: Body, impulse: VecLike<D>, point?: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) => {
      const passed = passVec(impulse, this.dimension, "impulse");
      if (point === undefined) return wasm.graze_world_apply_impulse(world, handle, passed);
      return wasm.graze_world_apply_impulse_at(world, handle, passed, passVec(point, this.dimension, "point"));
    });
  }

  /** The same, only in turning. */
  applyAngularImpulse(body: Body, impulse: TurnLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_apply_angular_impulse(world, handle, passTurn(impulse, this.dimension, "impulse")),
    );
  }

  /** Forces add up, and act on a dynamic body throughout the next step that takes time. */
  applyForce(body: Body, force: VecLike<D>, point?: VecLike<D>): void {
    this.#core.editBody(body, (world, handle) => {
      const passed = passVec(force, this.dimension, "force");
      if (point === undefined) return wasm.graze_world_apply_force(world, handle, passed);
      return wasm.graze_world_apply_force_at(world, handle, passed, passVec(point, this.dimension, "point"));
    });
  }

  /** The same, only in turning. */
  applyTorque(body: Body, torque: TurnLike<D>): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_apply_torque(world, handle, passTurn(torque, this.dimension, "torque")),
    );
  }

  /** Puts a tile of this kind into one cell of the body's grid; 0 empties it. Only bodies near the edit wake. */
  setTile(body: Body, column: number, row: number, kind: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_tile(world, handle, ...asCell(column, row), asU16(kind, "kind")),
    );
  }

  /** Moves one point of the body's heightfield. */
  setHeight(body: Body, column: number, row: number, height: number): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_height(world, handle, ...asCell(column, row), asNumber(height, "height")),
    );
  }

  /** Gives each part of the body's compound a new pose in the body's frame. */
  setPartPoses(body: Body, poses: readonly PoseLike<D>[]): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_part_poses(world, handle, passPoses(poses, this.dimension), poses.length),
    );
  }

  /** Has the next step sweep each part of a kinematic compound to a pose in the body's frame. */
  movePartsTo(body: Body, poses: readonly PoseLike<D>[]): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_move_parts_to(world, handle, passPoses(poses, this.dimension), poses.length),
    );
  }

  /** Opens or closes one cell of the body's heightfield. */
  setHole(body: Body, column: number, row: number, hole: boolean): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_hole(world, handle, ...asCell(column, row), asBoolean(hole, "hole")),
    );
  }

  /** Adds a part after the last of the body's compound, and returns its number. */
  addPart(body: Body, part: PlacedLike<D>): number {
    const { bodies, dimension } = this.#core;
    return this.#core.change((world) =>
      output(4, getU32, (out) =>
        wasm.graze_world_add_part(world, bodies.handle(body), passPlaced(part, dimension), out),
      ),
    );
  }

  /** The numbers of later parts go down by one. */
  removePart(body: Body, part: number): void {
    this.#core.editBody(body, (world, handle) => wasm.graze_world_remove_part(world, handle, asU32(part, "part")));
  }

  /** Gives a part a layer of its own, or makes it a trigger. */
  setPartRole(body: Body, part: number, role: PartRole): void {
    this.#core.editBody(body, (world, handle) =>
      wasm.graze_world_set_part_role(world, handle, asU32(part, "part"), ...passRole(role, this.#core.layers)),
    );
  }

  // Many bodies in one call. A vector is two numbers in 2D and three in 3D; a rotation is one or four.

  /** Fills `into` from its start, or a new array. */
  positions(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readEach(this.#core, bodies, wasm.graze_world_positions, [this.dimension, into])[0];
  }

  /** The same for rotations. */
  rotations(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readEach(this.#core, bodies, wasm.graze_world_rotations, [this.dimension === 2 ? 1 : 4, into])[0];
  }

  /** The same for velocities. */
  velocities(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readEach(this.#core, bodies, wasm.graze_world_velocities, [this.dimension, into])[0];
  }

  /** The same for angular velocities: one number each in 2D, and three in 3D. */
  angularVelocities(bodies: readonly Body[], into?: Float32Array): Float32Array {
    return readEach(this.#core, bodies, wasm.graze_world_angular_velocities, [this.dimension === 2 ? 1 : 3, into])[0];
  }

  /** Positions and rotations at once. */
  poses(bodies: readonly Body[], into?: Poses): Poses {
    const d = this.dimension;
    const [positions, rotations] = readEach(
      this.#core,
      bodies,
      wasm.graze_world_poses,
      [d, into?.positions],
      [d === 2 ? 1 : 4, into?.rotations],
    );
    return { positions, rotations };
  }

  /** Many teleports. If one is refused, none is made. */
  setPositions(bodies: readonly Body[], positions: Numbers): void {
    teleport(this.#core, bodies, positions);
  }

  /** The same, with rotations. */
  setPoses(bodies: readonly Body[], positions: Numbers, rotations: Numbers): void {
    teleportAndTurn(this.#core, bodies, positions, rotations);
  }
}
