// Vectors, rotations and poses. Answers are plain objects; arguments, the types named `Like`, may also be arrays.

export type Dimension = 2 | 3;

export interface Vec2 {
  x: number;
  y: number;
}
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}
/** A rotation in 3D. It need not have unit length, but must not be zero. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export type Vec2Like = Readonly<Vec2> | readonly [number, number] | Float32Array;
export type Vec3Like = Readonly<Vec3> | readonly [number, number, number] | Float32Array;
export type QuatLike = Readonly<Quat> | readonly [number, number, number, number] | Float32Array;

export type Vec<D extends Dimension> = { 2: Vec2; 3: Vec3 }[D];
export type VecLike<D extends Dimension> = { 2: Vec2Like; 3: Vec3Like }[D];

/** In 2D an angle in radians, from +x towards +y. In 3D a quaternion. */
export type Rotation<D extends Dimension> = { 2: number; 3: Quat }[D];
export type RotationLike<D extends Dimension> = { 2: number; 3: QuatLike }[D];

/** A rate or an amount of turning. In 2D radians; in 3D the axis times radians. */
export type Turn<D extends Dimension> = { 2: number; 3: Vec3 }[D];
export type TurnLike<D extends Dimension> = { 2: number; 3: Vec3Like }[D];

/** Where something stands and how it is turned. */
export interface Pose<D extends Dimension> {
  position: Vec<D>;
  rotation: Rotation<D>;
}
export interface PoseLike<D extends Dimension> {
  /** The origin unless given. */
  position?: VecLike<D> | undefined;
  /** None unless given. */
  rotation?: RotationLike<D> | undefined;
}

/** An axis-aligned box, faces included. */
export interface Aabb<D extends Dimension> {
  min: Vec<D>;
  max: Vec<D>;
}
export interface AabbLike<D extends Dimension> {
  min: VecLike<D>;
  max: VecLike<D>;
}

export interface Ray<D extends Dimension> {
  origin: VecLike<D>;
  /** Of any length but zero. */
  direction: VecLike<D>;
  /** A length, which is included. There is no limit unless given. */
  maxDistance?: number;
}

/** A move at constant speed and a turn at a constant rate, about the shape's origin. */
export interface Move<D extends Dimension> {
  translation?: VecLike<D>;
  turn?: TurnLike<D>;
}

/** An array or a typed array. */
export type Numbers = ArrayLike<number>;
/** Vectors, or their coordinates in one flat list. */
export type Points<D extends Dimension> = readonly VecLike<D>[] | Numbers;
