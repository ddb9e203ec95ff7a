export { instructionSet, type MemoryUsage, memoryUsage, version } from "./about.js";
export type * from "./answers.js";
export type { Body, BodyId } from "./body.js";
export type { CharacterState, Surface } from "./character.js";
export type { Checkpoint } from "./checkpoint.js";
export { BodyChunk } from "./chunk.js";
export { type Ball, type Circle, collisionPoint, octant, type Sphere } from "./classic.js";
export type { BodyDef, CharacterDef, Motion, WorldDef } from "./definitions.js";
export { draw, type DrawOptions, type LineKind, type Lines } from "./draw.js";
export {
  addPart,
  heightAt,
  isHole,
  removePart,
  setHeight,
  setHole,
  setPartPoses,
  setPartRole,
  setTile,
  tileAt,
} from "./edits.js";
export { type Cell, cellOf, type Grid, gridOf } from "./grid.js";
export { type ErrorCode, GrazeError } from "./error.js";
export type { EventKind, WorldEvent } from "./event.js";
export type { Filter } from "./filter.js";
export * from "./geometry.js";
export type { Layer, Layers, PartRole } from "./layer.js";
export * from "./level.js";
export type * from "./math.js";
export type { PastWorld, TickRange } from "./past-world.js";
export type { Placed, PlacedLike } from "./placed.js";
export type { Profiler, StepTimes, WorldStats } from "./profile.js";
export * from "./query.js";
export type { Axes, Combine, MaterialDef } from "./response.js";
export type { RayBatch, RayHits } from "./ray-batch.js";
export { axisAngle, blend, inverse, multiply, rotate, slerp } from "./rotation.js";
export type { Capsule, Shape, Shape2, Shape3, ShapeKind, ShapeLike } from "./shape.js";
export * from "./shapes.js";
export { snapshotDimension } from "./snapshot.js";
export * from "./vector.js";
export type { Bytes } from "./wasm/arrays.js";
export { type MovedBody, World, World2, World3 } from "./world.js";
export type { Poses } from "./world-bodies.js";
export type { WorldView } from "./world-view.js";
