import * as three from "three";
import { floor, pointAlong, solid } from "../stage/solids.ts";
import { materialTint } from "../ui/theme.ts";
import { gridSpacing, hueOf } from "./picture.ts";
import type { BodyState, Geometry3 } from "./protocol.ts";

function roundGeometry({ core, radius, flatEnds }: Geometry3["rounds"][number]): three.BufferGeometry {
  const points = Array.from({ length: core.length / 3 }, (_, i) => new three.Vector3().fromArray(core, 3 * i));
  const [from, to = from] = points;
  const length = from.distanceTo(to);
  const geometry = flatEnds
    ? new three.CylinderGeometry(radius, radius, length, 32)
    : new three.CapsuleGeometry(radius, length, 8, 24);
  if (length > 0) geometry.applyQuaternion(pointAlong(new three.Object3D(), to.clone().sub(from)).quaternion);
  return geometry.translate(...from.clone().lerp(to, 0.5).toArray());
}

/** A body's shape in its own frame. `extent` is the size of the scene, which a plane must cover. */
export function figureOf(body: BodyState, geometry: Geometry3, extent: number): three.Object3D {
  const figure = new three.Group();
  const add = (part: three.BufferGeometry, material: number) =>
    figure.add(solid(part, hueOf(body) ?? materialTint(material), !body.enabled ? 0.1 : body.trigger ? 0.25 : 1));

  for (const round of geometry.rounds) add(roundGeometry(round), round.material);
  for (const { material, triangles } of geometry.surfaces) {
    const part = new three.BufferGeometry().setAttribute("position", new three.Float32BufferAttribute(triangles, 3));
    part.computeVertexNormals();
    add(part, material);
  }
  for (const { point, normal } of geometry.planes) {
    const cells = 2 * Math.ceil(extent / gridSpacing(extent));
    const patch = pointAlong(floor(cells * gridSpacing(extent), cells), new three.Vector3(...normal));
    patch.position.fromArray(point);
    figure.add(patch);
  }
  return figure;
}
