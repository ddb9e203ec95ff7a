import * as three from "three";
import { el } from "../ui/dom.ts";
import { color } from "../ui/theme.ts";
import { placeAt, View, type Point } from "./view.ts";

export interface Viewpoint {
  eye: three.Vector3Like;
  target: three.Vector3Like;
  /** Vertical, in degrees. A stage narrower than `aspect` widens it, so that the sides stay in sight. */
  fov: number;
  aspect: number;
}

/** A 3D view, lit by one sun. */
export class Space extends View {
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera();
  readonly #renderer: three.WebGLRenderer;
  readonly #sky = new three.HemisphereLight(0xffffff, 0xcfccc8, 2.15);
  readonly #sun = new three.DirectionalLight(0xffffff, 1.35);

  constructor(
    stage: HTMLElement,
    description: string,
    private viewpoint: Viewpoint,
  ) {
    super(stage, description);
    const context = this.canvas.getContext("webgl2", { alpha: false });
    if (!context) {
      this.element.remove();
      throw new Error("a 3D picture needs WebGL 2, which this browser lacks or has turned off");
    }
    this.#renderer = new three.WebGLRenderer({ canvas: this.canvas, context });
    this.#renderer.localClippingEnabled = true;
    this.#renderer.setClearColor(color.paper);
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(1024, 1024);
    this.#sun.shadow.radius = 2;
    this.scene.add(this.#sky, this.#sun, this.#sun.target);
    this.canvas.addEventListener("webglcontextrestored", this.redraw);
    this.look(viewpoint);
  }

  look(viewpoint: Viewpoint): void {
    this.viewpoint = viewpoint;
    const target = new three.Vector3().copy(viewpoint.target);
    const distance = this.camera.position.copy(viewpoint.eye).distanceTo(target);
    this.camera.near = distance / 50;
    this.camera.far = distance * 50;
    this.camera.lookAt(target);
    this.redraw();
  }

  /** Shadows fall within this ball. `sun` is a unit vector. */
  light(center: three.Vector3Like, radius: number, sun: three.Vector3Like = { x: -0.38, y: 0.76, z: 0.53 }): void {
    const { shadow, position, target } = this.#sun;
    target.position.copy(center);
    position
      .copy(sun)
      .multiplyScalar(2 * radius)
      .add(center);
    Object.assign(shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius });
    Object.assign(shadow.camera, { near: radius / 2, far: 4 * radius });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = radius / 250;
  }

  rayThrough(pixel: Point): three.Ray {
    const caster = new three.Raycaster();
    const place = new three.Vector2((2 * pixel.x) / this.width - 1, 1 - (2 * pixel.y) / this.height);
    caster.setFromCamera(place, this.#fittedCamera());
    return caster.ray;
  }

  get unit(): number {
    return this.toScreen({ x: 0, y: 0 }).y - this.toScreen({ x: 0, y: 1 }).y;
  }

  toScreen(point: Point & { z?: number }): Point & { behind: boolean } {
    const { x, y, z } = new three.Vector3(point.x, point.y, point.z).project(this.#fittedCamera());
    return { x: ((x + 1) / 2) * this.width, y: ((1 - y) / 2) * this.height, behind: z > 1 };
  }

  toWorld(pixel: Point): Point {
    const { origin, direction } = this.rayThrough(pixel);
    return origin.addScaledVector(direction, -origin.z / Math.min(direction.z, -0.01));
  }

  /** Text that stays over a point, or is hidden while there is none. */
  tag(position: () => three.Vector3Like | undefined, text = "", hue = color.faint): HTMLElement {
    const tag = this.element.appendChild(el("span", { className: "tag", hidden: true }, text));
    tag.style.color = hue;
    this.overlays.add(() => {
      const point = position();
      const pixel = point && this.toScreen(point);
      tag.hidden = !pixel || pixel.behind;
      if (pixel) placeAt(tag, pixel);
    });
    return tag;
  }

  protected render(): void {
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#renderer.render(this.scene, this.#fittedCamera());
  }

  #fittedCamera(): three.PerspectiveCamera {
    const { camera } = this;
    camera.fov = this.viewpoint.fov;
    camera.aspect = this.width / this.height;
    camera.zoom = Math.min(camera.aspect / this.viewpoint.aspect, 1);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }
}
