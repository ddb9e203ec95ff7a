import * as three from "three";
import { color } from "../../ui/theme.ts";
import { kinds, mostThings, type Yard } from "./yard.ts";

const hues = [color.orange, color.yellow, color.teal, "#8a93a1", color.red, color.purple, color.blue, "#4a5361"];
const dusk = new three.Color(color.stone);
const unscaled = new three.Vector3(1, 1, 1);

/** One draw for each kind of thing. Those that sleep are pale. */
export class Figures {
  readonly meshes = kinds.map(({ model }) => {
    const mesh = new three.InstancedMesh(model.geometry, new three.MeshLambertMaterial(), mostThings);
    mesh.setColorAt(0, dusk); // the shader has colours only if there is one when it is first drawn
    return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
  });

  show({ world, things }: Yard): void {
    const [matrix, place, turn, hue] = [
      new three.Matrix4(),
      new three.Vector3(),
      new three.Quaternion(),
      new three.Color(),
    ];
    const { positions, rotations } = world.poses([...things.keys()]);
    for (const mesh of this.meshes) mesh.count = 0;
    [...things].forEach(([body, kind], i) => {
      const index = kinds.indexOf(kind);
      const mesh = this.meshes[index];
      matrix.compose(place.fromArray(positions, 3 * i), turn.fromArray(rotations, 4 * i), unscaled);
      mesh.setMatrixAt(mesh.count, matrix);
      mesh.setColorAt(mesh.count++, hue.set(hues[index]).lerp(dusk, world.isAsleep(body) ? 0.55 : 0.1));
    });
    for (const { instanceMatrix, instanceColor } of this.meshes)
      for (const attribute of [instanceMatrix, instanceColor]) if (attribute) attribute.needsUpdate = true;
  }
}
