import { axisAngle, type Body, type World3 } from "graze";
import type * as three from "three";
import { materialTint } from "../ui/theme.ts";
import type { Model, Triple } from "./models.ts";
import { solid } from "./solids.ts";

/** A piece of static scenery. */
export interface Prop {
  name: string;
  model: Model;
  position: Triple;
  /** About y, in radians. */
  turn?: number;
  material: number;
}

export function addProp(world: World3, scene: three.Scene, { name, model, position, turn = 0, material }: Prop): Body {
  const rotation = axisAngle([0, 1, 0], turn);
  const mesh = solid(model.geometry, materialTint(material));
  mesh.position.set(...position);
  mesh.quaternion.copy(rotation);
  scene.add(mesh);
  return world.add({ name, shape: model.shape.withMaterial(material), position, rotation });
}
