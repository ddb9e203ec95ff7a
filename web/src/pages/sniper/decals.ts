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

/** It shows through whatever is in front. */
function ring(radius: number): three.Mesh {
  const material = new three.MeshBasicMaterial({ color: color.ray, depthTest: false, transparent: true });
  return new three.Mesh(new three.RingGeometry(radius, radius + 0.03, 32).rotateX(-Math.PI / 2), material);
}

const rings = [0.15, 0.22, 0.29, 0.36].map(ring);

/** Bullet holes, of which the oldest go. The normal of a shot's first hole is drawn as a pin. */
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

  /** `order` counts the hits before it in the same shot. As those hide it, it gets a ring that is wider than they are. */
  add(point: three.Vector3Like, normal: three.Vector3Like, order: number): void {
    const hole = this.#hole.clone();
    if (order > 0) hole.add(rings[Math.min(order, rings.length) - 1].clone());
    for (const object of order > 0 ? [hole] : [hole, this.#pin]) pointAlong(object, normal).position.copy(point);
    this.#pin.visible = true;
    if (this.#holes.add(hole).children.length > most) this.#holes.children[0].removeFromParent();
  }

  clear(): void {
    this.#holes.clear();
    this.#pin.visible = false;
  }
}
