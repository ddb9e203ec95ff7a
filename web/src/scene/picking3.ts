import * as three from "three";
import type { Space } from "../stage/space.ts";
import type { Point } from "../stage/view.ts";

type Solid = three.Mesh<three.BufferGeometry, three.Material>;

function meshesOf(figure: three.Object3D): Solid[] {
  return figure.getObjectsByProperty("isMesh", true).filter((object): object is Solid => object instanceof three.Mesh);
}

/** A plane is drawn as a patch, and counts as endless. */
function sizeOf(figure: three.Object3D): number {
  if (meshesOf(figure).some(({ material }) => material instanceof three.ShadowMaterial)) return Number.MAX_VALUE;
  return new three.Box3().setFromObject(figure).getSize(new three.Vector3()).length();
}

/** The bodies that can be seen at a pixel or within `leeway` of it, also through those that are see-through. */
export function seenAt(view: Space, figures: Map<number, three.Object3D>, pixel: Point, leeway: number) {
  const owners = new Map([...figures].flatMap(([id, figure]) => meshesOf(figure).map((mesh) => [mesh, id] as const)));
  const seen = new Set<number | undefined>();
  const caster = new three.Raycaster();
  for (const x of [-leeway, 0, leeway])
    for (const y of x === 0 ? [-leeway, 0, leeway] : [0]) {
      caster.ray = view.rayThrough({ x: pixel.x + x, y: pixel.y + y });
      for (const { object, point } of caster.intersectObjects<Solid>([...owners.keys()], false)) {
        if (object.material.clippingPlanes?.some((plane) => plane.distanceToPoint(point) < 0)) continue;
        seen.add(owners.get(object));
        if (!object.material.transparent) break;
      }
    }
  return [...figures].filter(([id]) => seen.has(id)).map(([id, figure]) => ({ id, size: sizeOf(figure) }));
}
