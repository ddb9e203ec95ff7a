import * as three from "three";
import { color } from "../../ui/theme.ts";

const capacity = 160;
const spacing = 0.16;

/** Beads along the way that the feet have taken. */
export class Trail {
  readonly object = new three.InstancedMesh(
    new three.SphereGeometry(0.035, 6, 4),
    new three.MeshBasicMaterial({ color: color.blue }),
    capacity,
  );
  readonly #last = new three.Vector3(Infinity, 0, 0);
  #added = 0;

  constructor() {
    this.object.count = 0;
    this.object.frustumCulled = false;
  }

  add(feet: three.Vector3Like): void {
    if (this.#last.distanceTo(feet) < spacing) return;
    this.#last.copy(feet);
    this.object.setMatrixAt(this.#added++ % capacity, new three.Matrix4().setPosition(feet.x, feet.y + 0.04, feet.z));
    this.object.count = Math.min(this.#added, capacity);
    this.object.instanceMatrix.needsUpdate = true;
  }
}
