import * as three from "three";
import { figureOf } from "../../stage/props.ts";
import { bead, discard, rod } from "../../stage/solids.ts";
import { Space } from "../../stage/space.ts";
import { el } from "../../ui/dom.ts";
import { color } from "../../ui/theme.ts";
import { props } from "./range.ts";

const viewpoint = { eye: { x: 30, y: 26, z: 12 }, target: { x: 0, y: 0.9, z: 0 }, fov: 12.5, aspect: 1.7 };
const mostHits = 8;

/** Through the scope, each further hit of a shot is behind the first. This shows them all, with the props as glass. */
export class SideView {
  readonly element = el("div", { className: "stage small" });
  readonly #view = new Space(this.element, "The last shot, seen from the side", viewpoint);
  readonly #marks = new three.Group();
  #points: three.Vector3Like[] = [];

  constructor() {
    this.#view.light(viewpoint.target, 6.5);
    this.#view.scene.add(this.#marks, ...props.map((prop) => figureOf(prop, 0.5)));
    for (let i = 0; i < mostHits; ++i)
      this.#view.tag(() => this.#points.at(i), String(i + 1), color.ink).style.marginTop = "-17px";
  }

  show(from: three.Vector3Like, points: three.Vector3Like[]): void {
    this.#points = points;
    discard(...this.#marks.children);
    for (const point of points) this.#marks.add(bead(point, 0.14, color.ink));
    if (points.length > 0) this.#marks.add(rod(from, points[points.length - 1], 0.03, color.ray));
    this.#view.redraw();
  }
}
