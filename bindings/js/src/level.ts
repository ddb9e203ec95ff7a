/// <reference lib="esnext.disposable" preserve="true" />
import type { Body } from "./body.js";
import { GrazeError } from "./error.js";
import type { Aabb, Dimension, Pose, Vec, Vec2, VecLike } from "./math.js";
import { type Bytes, passFile, passText } from "./wasm/arrays.js";
import { asObject, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32, getF64, getText, getU32 } from "./wasm/memory.js";
import { Owned } from "./wasm/owned.js";
import { reserve, scoped } from "./wasm/scope.js";
import { answer, check, list, output, readArray } from "./wasm/status.js";
import { getAabb, getPose, getVec, passVec } from "./wasm/values.js";
import { World } from "./world.js";

/** What the designer set. A member of a nested value is named "stats.health", and an item of a list "path[0]". */
export type Properties = Map<string, boolean | number | string | Vec2>;

/** Something that the designer placed, whether or not it is a body. The pose is that of its pivot. */
export interface LevelObject<D extends Dimension> extends Pose<D> {
  name: string;
  /** A Tiled class, or the kind of an LDtk entity. */
  type: string;
  /** The editor's, as properties that refer to the object give it. */
  id: string;
  /** The layer or node that holds it. */
  parent: LevelObject<D> | null;
  isLayer: boolean;
  bounds: Aabb<D>;
  /** The corners of a polygon or a polyline. */
  points: Vec<D>[];
  properties: Properties;
}

export interface LevelPlacement<D extends Dimension> {
  offset?: VecLike<D>;
  /** Goes before every body's name, so that one world can hold a level twice. */
  prefix?: string;
}

const getLabel = (at: Address) => getText(getU32(at + C.Text.data), getU32(at + C.Text.length));

function getProperty(at: Address): [string, boolean | number | string | Vec2] {
  const { name, kind, flag, number, text, point } = C.Property;
  const values = [getBool(at + flag), getF64(at + number), getLabel(at + text), getVec(at + point, 2)];
  return [getLabel(at + name), values[getU32(at + kind)]];
}

function propertiesOf(level: Address, object: number): Properties {
  const all = scoped(() =>
    list(C.Property.bytes, getProperty, (...out) => wasm.graze_level_properties(level, object, ...out)),
  );
  const properties: Properties = new Map();
  for (const [name, value] of all) if (!properties.has(name)) properties.set(name, value);
  return properties;
}

function objectsOf<D extends Dimension>(level: Address, d: D): LevelObject<D>[] {
  const objects: LevelObject<D>[] = [];
  const read = (at: Address) =>
    objects.push({
      name: getLabel(at + C.LevelObject.name),
      type: getLabel(at + C.LevelObject.type),
      id: getLabel(at + C.LevelObject.id),
      parent: objects.at(getU32(at + C.LevelObject.parent)) ?? null,
      isLayer: getBool(at + C.LevelObject.isLayer),
      ...getPose(at + C.LevelObject.pose, d),
      bounds: getAabb(at + C.LevelObject.bounds, d),
      points: scoped(() =>
        list(
          C.Vec.bytes,
          (point) => getVec(point, d),
          (...out) => wasm.graze_level_points(level, objects.length, ...out),
        ),
      ),
      properties: propertiesOf(level, objects.length),
    });
  scoped(() => list(C.LevelObject.bytes, read, (...out) => wasm.graze_level_objects(level, ...out)));
  return objects;
}

/** A level as `graze bake` writes it: bodies for a world, and what else the designer placed. */
export class Level<D extends Dimension> {
  readonly dimension: D;
  /** For the world's definition, as is `unit`. */
  readonly up: Vec<D>;
  readonly unit: number;
  readonly objects: readonly LevelObject<D>[];
  readonly properties: Properties;
  /** By the id that hits report. */
  readonly materialNames: readonly string[];
  readonly #level: Owned;
  readonly #bodyCount: number;

  constructor(dimension: D, baked: Bytes) {
    const level = scoped(() =>
      output(4, getU32, (out) => wasm.graze_level_load(...passFile(baked, "a baked level"), out)),
    );
    this.#level = new Owned("level", level, wasm.graze_level_destroy);
    const read = (at: Address) => ({
      dimension: getU32(at + C.LevelInfo.dimension),
      up: getVec(at + C.LevelInfo.up, dimension),
      unit: getF32(at + C.LevelInfo.unit),
      bodyCount: getU32(at + C.LevelInfo.bodyCount),
    });
    const info = scoped(() => output(C.LevelInfo.bytes, read, (out) => wasm.graze_level_info(level, out)));
    if (info.dimension !== dimension) throw new GrazeError("dimension", `the level is ${info.dimension}D`);
    [this.dimension, this.up, this.unit, this.#bodyCount] = [dimension, info.up, info.unit, info.bodyCount];
    this.objects = objectsOf(level, dimension);
    this.properties = propertiesOf(level, C.NO_OBJECT);
    this.materialNames = scoped(() =>
      list(C.Text.bytes, getLabel, (...out) => wasm.graze_level_material_names(level, ...out)),
    );
  }

  /** Adds every body, and sets the ignored layers and the materials; or does none of that. */
  addTo(world: World<D>, placement: LevelPlacement<D> = {}): Body[] {
    const core = World.core(world);
    const { offset = new Float32Array(this.dimension), prefix = "" } = asObject(placement, "a placement");
    return core.change((address) => {
      const [shift, out] = [passVec(offset, this.dimension, "offset"), reserve(8 * this.#bodyCount)];
      check(wasm.graze_level_add_to(this.#level.address, address, shift, passText(prefix, "prefix"), out));
      return readArray(out, this.#bodyCount, 8, (at) => core.bodies.get(at));
    });
  }

  /** The first object of this name; failing that, of this type, then of this id, then a layer of this name. */
  find(name: string): LevelObject<D> | null {
    return this.#object((out) => wasm.graze_level_find(this.#level.address, passText(name, "name"), out));
  }

  /** Every object, but for layers, whose name or type this is. */
  findAll(name: string): LevelObject<D>[] {
    return this.objects.filter((object) => !object.isLayer && (object.name === name || object.type === name));
  }

  /** The first body that `addTo` made of an object, given the same prefix, if it is in the world. */
  bodyOf(object: LevelObject<D>, world: World<D>, prefix = ""): Body | null {
    const { address, bodies } = World.core(world);
    const number = this.objects.indexOf(object);
    if (number < 0) refuse("the object", "one of this level's", object);
    return scoped(() =>
      answer(
        8,
        (at) => bodies.get(at),
        (out) => wasm.graze_level_body_of(this.#level.address, number, address, passText(prefix, "prefix"), out),
      ),
    );
  }

  /** The object that a body was made of. */
  objectOf(body: Body, world: World<D>, prefix = ""): LevelObject<D> | null {
    const { address, bodies } = World.core(world);
    return this.#object((out) =>
      wasm.graze_level_object_of(this.#level.address, bodies.handle(body), address, passText(prefix, "prefix"), out),
    );
  }

  /** Frees it now, ahead of the garbage collector. The bodies that were added from it stay. */
  dispose(): void {
    this.#level.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #object(call: (out: Address) => number): LevelObject<D> | null {
    return scoped(() => answer(4, (at) => this.objects[getU32(at)], call));
  }
}
