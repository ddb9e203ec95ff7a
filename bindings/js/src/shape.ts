/// <reference lib="esnext.disposable" preserve="true" />
import { GrazeError } from "./error.js";
import type { Aabb, Dimension, PoseLike, VecLike } from "./math.js";
import { asU32, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getText } from "./wasm/memory.js";
import { Owned } from "./wasm/owned.js";
import { onLeave, scoped } from "./wasm/scope.js";
import { output } from "./wasm/status.js";
import { getAabb, passPose, passVec } from "./wasm/values.js";

/** A ball is a circle or a sphere, and a cone is a tapered cylinder. */
export type ShapeKind = Exclude<keyof typeof C.ShapeKind, "invalid">;

/** @internal */
export const shapeKinds = Object.keys(C.ShapeKind) as ShapeKind[];

type Recipe = (dimension: Dimension) => Address;

/** A shape. Any number of bodies and worlds may share one, and it needs no freeing. */
export class Shape<D extends Dimension> {
  readonly kind: ShapeKind;
  readonly dimension: D;
  // A shape that is only a few numbers is made anew for each call, which leaves the garbage collector nothing to free.
  #source: Owned | Recipe | null;

  private constructor(kind: ShapeKind, dimension: D, source: Owned | Recipe) {
    this.kind = kind;
    this.dimension = dimension;
    this.#source = source;
  }

  /** @internal Takes over what a C constructor returned. */
  static adopt<D extends Dimension>(handle: Address): Shape<D> {
    const kind = kindOf(handle);
    const dimension = wasm.graze_shape_dimension(handle) as D;
    return new Shape(kind, dimension, new Owned("shape", handle, wasm.graze_shape_destroy));
  }

  /** @internal With no dimension, it is a Capsule. */
  static fromRecipe<D extends Dimension>(dimension: D | undefined, recipe: Recipe): Shape<D> {
    const trial = recipe(dimension ?? 3);
    const kind = kindOf(trial);
    wasm.graze_shape_destroy(trial);
    return new Shape(kind, dimension as D, recipe);
  }

  /** @internal A handle that lasts until the present scope ends. */
  static pass(shape: unknown, dimension: Dimension): Address {
    if (!(shape instanceof Shape)) refuse("shape", "a shape, such as box(1, 1, 1)", shape);
    const source = shape.#source;
    if (!source) throw new GrazeError("disposed", "the shape has been disposed");
    if (source instanceof Owned) return source.address;
    const handle = source(dimension);
    onLeave(() => wasm.graze_shape_destroy(handle));
    return handle;
  }

  /**
   * The smallest axis-aligned box around the shape; larger for a turned concave shape, and the whole grid for tiles.
   */
  bounds(pose: PoseLike<D> = {}): Aabb<D> {
    const dimension = (this.dimension as D | undefined) ?? (3 as D);
    return scoped(() =>
      output(
        C.Aabb.bytes,
        (at) => getAabb(at, dimension),
        (out) => wasm.graze_shape_bounds(Shape.pass(this, dimension), passPose(pose, dimension), out),
      ),
    );
  }

  /**
   * The same shape with a material id, which hits report. Parts, triangles and cells with an id other than 0 keep it.
   */
  withMaterial(material: number): Shape<D> {
    asU32(material, "material");
    return this.#derive((handle) => wasm.graze_shape_with_material(handle, material));
  }

  /** The shape stretched along its own axes. What is round must stay round. A negative factor mirrors it. */
  scaled(scale: VecLike<D>): Shape<D> {
    const { dimension } = this;
    return scoped(() =>
      Shape.adopt(wasm.graze_shape_scaled(Shape.pass(this, dimension), passVec(scale, dimension, "scale"))),
    );
  }

  /** A hollow mesh, a heightfield or a chain that is there only for what is in front of it. */
  oneSided(): Shape<D> {
    return this.#derive(wasm.graze_shape_one_sided);
  }

  /** A copy that later edits of this one do not reach. It shares the geometry. */
  copy(): Shape<D> {
    return this.#derive(wasm.graze_shape_copy);
  }

  /** Lets go of large geometry now, ahead of the garbage collector. Bodies that have the shape keep it. */
  dispose(): void {
    if (this.#source instanceof Owned) this.#source.dispose();
    this.#source = null;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #derive(change: (handle: Address) => Address): Shape<D> {
    const source = this.#source;
    if (typeof source !== "function") return Shape.adopt(change(Shape.pass(this, this.dimension)));
    return Shape.fromRecipe(this.dimension, (dimension) => {
      const plain = source(dimension);
      const changed = change(plain);
      wasm.graze_shape_destroy(plain);
      return changed;
    });
  }
}

/** Frees an invalid shape, and throws its reason. */
function kindOf(handle: Address): ShapeKind {
  const kind = wasm.graze_shape_kind(handle);
  if (kind !== C.ShapeKind.invalid) return shapeKinds[kind];
  const reason = getText(wasm.graze_shape_error(handle));
  wasm.graze_shape_destroy(handle);
  throw new GrazeError("shape", reason);
}

export type Shape2 = Shape<2>;
export type Shape3 = Shape<3>;

/** What `capsule(radius, height)` and `taperedCapsule` give: it is 2D or 3D to suit where it is used. */
export interface Capsule {
  readonly kind: "capsule" | "taperedCapsule";
  withMaterial(material: number): Capsule;
}

export type ShapeLike<D extends Dimension> = Shape<D> | Capsule;
