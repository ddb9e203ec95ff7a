// The C structs that queries fill, as objects.
import type { ClosestPoint, Contact, Face, Manifold, Piece, RayCrossing, RayHit, SweepHit } from "../answers.js";
import type { Dimension } from "../math.js";
import type { Address } from "./exports.js";
import * as C from "./layout.js";
import { getBool, getF32, getU32, getU64 } from "./memory.js";
import { readArray } from "./status.js";
import { getVec } from "./values.js";

export function getUser(at: Address): number {
  return getU32(at) + getU32(at + 4) * 2 ** 32;
}

export function getPiece(at: Address): Piece {
  return {
    part: getU32(at + C.Piece.part),
    element: getU32(at + C.Piece.element),
    material: getU32(at + C.Piece.material),
  };
}

export function getContact<D extends Dimension>(at: Address, dimension: D): Contact<D> {
  return {
    distance: getF32(at + C.Contact.distance),
    normal: getVec(at + C.Contact.normal, dimension),
    pointA: getVec(at + C.Contact.pointA, dimension),
    pointB: getVec(at + C.Contact.pointB, dimension),
    pieceA: getPiece(at + C.Contact.pieceA),
    pieceB: getPiece(at + C.Contact.pieceB),
  };
}

export function getManifold<D extends Dimension>(at: Address, dimension: D): Manifold<D> {
  return {
    normal: getVec(at + C.Manifold.normal, dimension),
    points: readArray(at + C.Manifold.points, getU32(at + C.Manifold.count), C.ManifoldPoint.bytes, (point) => ({
      pointA: getVec(point + C.ManifoldPoint.pointA, dimension),
      pointB: getVec(point + C.ManifoldPoint.pointB, dimension),
      distance: getF32(point + C.ManifoldPoint.distance),
      id: getU64(point + C.ManifoldPoint.id),
    })),
    pieceA: getPiece(at + C.Manifold.pieceA),
    pieceB: getPiece(at + C.Manifold.pieceB),
  };
}

export function getClosestPoint<D extends Dimension>(at: Address, dimension: D): ClosestPoint<D> {
  const { part, element, material } = getPiece(at + C.ClosestPoint.piece);
  return {
    point: getVec(at + C.ClosestPoint.point, dimension),
    normal: getVec(at + C.ClosestPoint.normal, dimension),
    distance: getF32(at + C.ClosestPoint.distance),
    part,
    element,
    material,
  };
}

export function getRayHit<D extends Dimension>(at: Address, dimension: D): RayHit<D> {
  const { part, element, material } = getPiece(at + C.RayHit.piece);
  return {
    distance: getF32(at + C.RayHit.distance),
    point: getVec(at + C.RayHit.point, dimension),
    normal: getVec(at + C.RayHit.normal, dimension),
    inside: getBool(at + C.RayHit.inside),
    part,
    element,
    material,
  };
}

export function getRayCrossing<D extends Dimension>(at: Address, dimension: D): RayCrossing<D> {
  return Object.assign(getRayHit(at, dimension), {
    exitDistance: getF32(at + C.RayHit.exitDistance),
    exitNormal: getVec(at + C.RayHit.exitNormal, dimension),
  });
}

export function getSweepHit<D extends Dimension>(at: Address, dimension: D): SweepHit<D> {
  const { part, element, material } = getPiece(at + C.SweepHit.piece);
  return {
    fraction: getF32(at + C.SweepHit.fraction),
    point: getVec(at + C.SweepHit.point, dimension),
    normal: getVec(at + C.SweepHit.normal, dimension),
    inside: getBool(at + C.SweepHit.inside),
    depth: getF32(at + C.SweepHit.depth),
    movingPiece: getPiece(at + C.SweepHit.movingPiece),
    part,
    element,
    material,
  };
}

export function getFace<D extends Dimension>(at: Address, dimension: D): Face<D> {
  return {
    corners: readArray(at + C.Face.corners, 3, C.Vec.bytes, (corner) => getVec(corner, dimension)),
    oneWay: getBool(at + C.Face.oneWay),
    ...getPiece(at + C.Face.piece),
  };
}
