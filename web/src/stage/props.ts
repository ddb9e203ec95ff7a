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

export function figureOf({ model, position, turn = 0, material }: Prop, opacity = 1): three.Mesh {
  const mesh = solid(model.geometry, materialTint(material), opacity);
  mesh.position.set(...position);
  return mesh.rotateY(turn);
}

export function addProp(world: World3, scene: three.Scene, prop: Prop): Body {
  const { name, model, position, turn = 0, material } = prop;
  const rotation = axisAngle([0, 1, 0], turn);
  scene.add(figureOf(prop));
  return world.add({ name, shape: model.shape.withMaterial(material), position, rotation });
}
