import { box, capsule, compound, convex, cylinder, sphere } from "../../stage/models.ts";
import type { Prop } from "../../stage/props.ts";

export const materials = ["stone", "sand", "concrete", "wood", "rubber", "cloth", "steel"];
export const dummyParts = ["head", "chest", "right arm", "left arm", "right leg", "left leg"];

const dummy = compound([
  [sphere(0.26), [0, 2.28, 0]],
  [box(0.72, 0.95, 0.36), [0, 1.53, 0]],
  [capsule(0.115, 1), [-0.5, 1.5, 0]],
  [capsule(0.115, 1), [0.5, 1.5, 0]],
  [capsule(0.15, 1.1), [-0.19, 0.55, 0]],
  [capsule(0.15, 1.1), [0.19, 0.55, 0]],
]);
const board = compound([
  [box(1.5, 1.2, 0.04), [0, 1.6, 0]],
  [box(0.08, 1, 0.04), [-0.6, 0.5, 0]],
  [box(0.08, 1, 0.04), [0.6, 0.5, 0]],
]);
const rock = convex([
  [-0.6, 0, 0.4],
  [0.5, 0, 0.55],
  [0.7, 0, -0.3],
  [-0.4, 0, -0.5],
  [-0.45, 0.5, 0.25],
  [0.25, 0.72, 0.15],
  [0.55, 0.35, 0.4],
  [0, 0.6, -0.35],
]);

export const props: Prop[] = [
  { name: "ground", model: box(10.4, 0.2, 5.4), position: [0, -0.1, 0], material: 1 },
  { name: "wall", model: box(10.4, 3, 0.3), position: [0, 1.5, -2.55], material: 2 },
  { name: "dummy", model: dummy, position: [0, 0, 0.5], material: 5 },
  { name: "board", model: board, position: [-2, 0, -0.6], material: 3 },
  { name: "barrel", model: cylinder(0.55, 1.5), position: [-4, 0.75, 0], material: 6 },
  { name: "ball", model: sphere(0.7), position: [1.9, 0.7, 1], material: 4 },
  { name: "crate", model: box(1.3, 1.3, 1.3), position: [3.8, 0.65, -0.5], turn: 0.5, material: 3 },
  { name: "rock", model: rock, position: [-2.2, 0, 1.7], material: 0 },
];
