import * as three from "three";
import { el } from "../ui/dom.ts";

const notches = 200;

/** A slider that takes away what is static above a height, to look under a roof. */
export class Cut {
  /** In the view's frame, where y is up. */
  readonly plane = new three.Plane(new three.Vector3(0, -1, 0));
  readonly #slider = el("input", { type: "range", ariaLabel: "Cut away above", min: "0", max: String(notches) });
  readonly element = el("label", { className: "cut" }, "Cut away", this.#slider);
  #bounds = new three.Box3();

  constructor(redraw: () => void) {
    this.#slider.oninput = () => {
      this.#place();
      redraw();
    };
  }

  /** Cuts nothing, for a start. */
  reset(bounds: three.Box3): void {
    this.#bounds = bounds;
    this.#slider.valueAsNumber = notches;
    this.#place();
  }

  applyTo(figure: three.Object3D): void {
    figure.traverse((part) => {
      const { material } = part as Partial<three.Mesh<three.BufferGeometry, three.Material>>;
      material?.setValues({ clippingPlanes: [this.plane], clipShadows: true });
    });
  }

  #place(): void {
    const share = this.#slider.valueAsNumber / notches;
    this.plane.constant = share === 1 ? 1e30 : three.MathUtils.lerp(this.#bounds.min.y, this.#bounds.max.y, share);
  }
}
