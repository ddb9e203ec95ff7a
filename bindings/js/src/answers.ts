// What queries answer, with a world or without.
import type { Body } from "./body.js";
import type { Dimension, Vec } from "./math.js";

/** Which piece of a shape an answer is about. */
export interface Piece {
  /** The part of a compound. */
  part: number;
  /** The triangle, the segment, or the cell (row * columns of cells + column). */
  element: number;
  material: number;
}

/** Where two shapes are closest, or overlap most: `pointB = pointA + distance * normal`. */
export interface Contact<D extends Dimension> {
  /** Negative in an overlap: the depth. */
  distance: number;
  /** From a towards b. */
  normal: Vec<D>;
  pointA: Vec<D>;
  pointB: Vec<D>;
  pieceA: Piece;
  pieceB: Piece;
}

/** A place where two bodies touch. */
export interface BodyContact<D extends Dimension> extends Contact<D> {
  a: Body;
  b: Body;
  /** With which the two pressed on each other in the last step, along the normal. */
  impulse: number;
}

export interface ManifoldPoint<D extends Dimension> {
  pointA: Vec<D>;
  pointB: Vec<D>;
  distance: number;
  /** Names the two features that meet, and stays the same while they do. */
  id: bigint;
}

/** The patch over which two convex pieces meet, for a solver of your own. */
export interface Manifold<D extends Dimension> {
  /** From a towards b. */
  normal: Vec<D>;
  /** Up to two in 2D, and four in 3D. */
  points: ManifoldPoint<D>[];
  pieceA: Piece;
  pieceB: Piece;
}

/** The point of a shape that is closest to another point. */
export interface ClosestPoint<D extends Dimension> extends Piece {
  /** On the surface. */
  point: Vec<D>;
  /** Out of the shape. */
  normal: Vec<D>;
  /** Negative inside a solid. */
  distance: number;
}

export interface RayHit<D extends Dimension> extends Piece {
  distance: number;
  point: Vec<D>;
  /** Faces the ray. */
  normal: Vec<D>;
  /** The ray starts strictly inside a solid; the distance is 0. */
  inside: boolean;
}

/** A stretch of a ray that lies in a solid, or a point where it crosses a surface. */
export interface RayCrossing<D extends Dimension> extends RayHit<D> {
  /** At most the ray's `maxDistance`. */
  exitDistance: number;
  /** Out of the shape, where the ray leaves it. Zero if the ray ends inside. */
  exitNormal: Vec<D>;
}

/** The first touch of a moving shape. The Piece is that of the shape that was hit. */
export interface SweepHit<D extends Dimension> extends Piece {
  /** Of the move, from 0 to 1. */
  fraction: number;
  point: Vec<D>;
  /** Towards the moving shape. */
  normal: Vec<D>;
  /** The shapes overlap from the start; the fraction is 0. */
  inside: boolean;
  /** Of that overlap. */
  depth: number;
  movingPiece: Piece;
}

/** A triangle of a shape's surface in 3D, or of its area in 2D. */
export interface Face<D extends Dimension> extends Piece {
  /** Anticlockwise: in 3D as seen from outside, or from the front. */
  corners: Vec<D>[];
  /** It is of a one-way tile. */
  oneWay: boolean;
}

/** A query's answer together with the body that it is about. */
export type OnBody<Answer> = Answer & { body: Body; user: number };
