import { axisAngle, raycast, type Contact } from "graze";
import * as three from "three";
import * as model from "../../stage/models.ts";
import { bead, discard, floor, rod, solid } from "../../stage/solids.ts";
import { Space } from "../../stage/space.ts";
import type { Point } from "../../stage/view.ts";
import { color } from "../../ui/theme.ts";
import type { Choice, Pair } from "./pair.ts";

const models: Record<string, model.Model> = {
  sphere: model.sphere(1.5),
  box: model.box(3, 2, 2),
  capsule: model.capsule(0.8, 4),
  cylinder: model.cylinder(1.2, 2.6),
  convex: model.convex([
    [0, 2, 0],
    [1.6, 0.3, 0.9],
    [-1.4, 0.2, 1.1],
    [0.2, 0.4, -1.6],
    [0.9, -1.5, 0],
    [-1, -1.2, -0.3],
  ]),
  mesh: model.mesh(new three.TorusGeometry(1.6, 0.55, 8, 20).rotateX(-0.6)),
  heightfield: model.heightfield(8, 0.55, (x, z) => 0.6 * Math.sin(1.5 * x) * Math.cos(1.2 * z)),
  compound: model.compound([
    [model.box(2, 0.5, 0.5), [0, 0, 0]],
    [model.sphere(0.8), [-1.8, 0, 0]],
    [model.cylinder(0.5, 2), [1.5, 0, 0]],
  ]),
  plane: model.plane(11),
};

const rotationOf = ({ degrees }: Choice) => axisAngle([0, 0, 1], (degrees * Math.PI) / 180);

export function pair3(stage: HTMLElement, choices: Choice[]): Pair<3> {
  const viewpoint = { eye: { x: 4, y: 7, z: 20 }, target: { x: 0, y: -0.5, z: 0 }, fov: 20, aspect: 1.6 };
  const view = new Space(stage, "Two solids, and their closest points", viewpoint);
  const figures = choices.map((choice) => {
    view.tag(() => choice.position, choice.name, choice.hue);
    const meshes = Object.entries(models).map(([name, { geometry }]) =>
      Object.assign(solid(geometry, choice.hue, name === "plane" ? 0.3 : 0.55), { name, castShadow: name !== "plane" }),
    );
    for (const { name, material } of meshes)
      if (name === "heightfield") Object.assign(material, { side: three.DoubleSide });
    return new three.Group().add(...meshes);
  });
  const marks = new three.Group();
  // Only for the shadows, which tell the depth.
  const ground = floor(40, 40).translateY(-2.6);
  view.light(viewpoint.target, 9);
  view.scene.add(ground, ...figures, marks);

  const show = (gap: Contact<3> | null) => {
    choices.forEach((choice, i) => {
      for (const mesh of figures[i].children) mesh.visible = mesh.name === choice.kind;
      figures[i].position.copy(choice.position);
      figures[i].quaternion.copy(rotationOf(choice));
    });
    discard(...marks.children);
    if (gap) {
      marks.add(rod(gap.pointA, gap.pointB, 0.025, gap.distance < 0 ? color.red : color.ink));
      marks.add(bead(gap.pointA, 0.1, choices[0].hue), bead(gap.pointB, 0.1, choices[1].hue));
    }
    view.redraw();
  };
  const placed = (choice: Choice) => ({
    shape: models[choice.kind].shape,
    position: choice.position,
    rotation: rotationOf(choice),
  });
  const covers = (choice: Choice, pixel: Point) => raycast(view.rayThrough(pixel), placed(choice)) !== null;
  return { view, kinds: Object.keys(models), placed, covers, show };
}
