// Four ways up to one deck. Each runs along -z.
import { box, compound, convex, type Model, type Triple } from "../../stage/models.ts";
import type { Prop } from "../../stage/props.ts";

const height = 1.6;
const width = 2.2;
const edge = -2;

function stairs(rise: number, tread: number): Model {
  const count = Math.round(height / rise);
  return compound(
    Array.from({ length: count }, (_, i): [Model, Triple] => {
      const top = height - i * rise;
      return [box(width, top, tread), [0, top / 2, (i + 0.5) * tread]];
    }),
  );
}

function ramp(degrees: number): Model {
  const run = height / Math.tan((degrees * Math.PI) / 180);
  return convex(
    [-width / 2, width / 2].flatMap((x): Triple[] => [
      [x, 0, 0],
      [x, height, 0],
      [x, 0, run],
    ]),
  );
}

export const ways: Prop[] = [
  { name: "20 cm stairs", model: stairs(0.2, 0.4), position: [-4.5, 0, edge], material: 3 },
  { name: "40 cm stairs", model: stairs(0.4, 0.8), position: [-1.5, 0, edge], material: 5 },
  { name: "25° ramp", model: ramp(25), position: [1.5, 0, edge], material: 3 },
  { name: "55° ramp", model: ramp(55), position: [4.5, 0, edge], material: 5 },
];

export const props: Prop[] = [
  ...ways,
  { name: "floor", model: box(14, 0.3, 9.5), position: [0, -0.15, 0], material: 1 },
  { name: "deck", model: box(11.2, height, 2), position: [0, height / 2, edge - 1], material: 0 },
  {
    name: "parapet",
    model: box(11.2, height + 0.8, 0.25),
    position: [0, (height + 0.8) / 2, edge - 2.125],
    material: 2,
  },
];
