import * as three from "three";
import { pointAlong, rod } from "../../stage/solids.ts";
import { color } from "../../ui/theme.ts";

const most = 200;
const disc = new three.CircleGeometry(1, 20).rotateX(-Math.PI / 2);

function layer(radius: number, lift: number, hue: string): three.Mesh {
  const mesh = new three.Mesh(disc, new three.MeshBasicMaterial({ color: hue }));
  mesh.scale.setScalar(radius);
  mesh.position.y = lift;
  return mesh;
}

/** Bullet holes, of which the oldest go. The normal of the latest is drawn as a pin. */
export class Decals {
  readonly #holes = new three.Group();
  readonly #hole = new three.Group().add(layer(0.1, 0.004, color.white), layer(0.065, 0.008, color.ink));
  readonly #pin = rod({ x: 0, y: 0, z: 0 }, { x: 0, y: 0.7, z: 0 }, 0.014, color.ray);

  constructor(scene: three.Scene) {
    scene.add(this.#holes, this.#pin);
    this.clear();
  }

  get count(): number {
    return this.#holes.children.length;
  }

  add(point: three.Vector3Like, normal: three.Vector3Like): void {
    const hole = this.#hole.clone();
    for (const object of [hole, this.#pin]) pointAlong(object, normal).position.copy(point);
    this.#pin.visible = true;
    if (this.#holes.add(hole).children.length > most) this.#holes.children[0].removeFromParent();
  }

  clear(): void {
    this.#holes.clear();
    this.#pin.visible = false;
  }
}
