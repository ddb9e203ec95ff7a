import * as three from "three";
import { addCameraInput } from "../stage/camera-input.ts";
import { onTap } from "../stage/input.ts";
import { bead, discard, ink, rod } from "../stage/solids.ts";
import { Space } from "../stage/space.ts";
import { clamp } from "../stage/view.ts";
import { el } from "../ui/dom.ts";
import { color } from "../ui/theme.ts";
import { Cut } from "./cut.ts";
import { figureOf } from "./figure3.ts";
import type { Traces } from "./history.ts";
import { seenAt } from "./picking3.ts";
import { hueOf, keepGeometry, leewayOf, smallest, type Picture } from "./picture.ts";
import type { BodyState, Frame, Geometry3, Overview, Vector } from "./protocol.ts";

const lens = { fov: 20, aspect: 1.8 };
const mostContacts = 100;
const vectorOf = (numbers: Vector) => new three.Vector3(...numbers);

export class Picture3 implements Picture {
  readonly element = el("div");
  readonly #view: Space;
  readonly #cut = new Cut(() => this.#view.redraw());
  /** The scene's own frame, turned so that its `up` is the view's. */
  readonly #root = new three.Group();
  readonly #bodies = new three.Group();
  readonly #marks = new three.Group();
  readonly #geometries = new Map<string, Geometry3>();
  /** By look. Bodies that look alike are clones of one figure, and share its buffers. */
  readonly #figures = new Map<string, three.Object3D>();
  readonly #clones = new Map<number, { look: string; object: three.Object3D }>();
  readonly #orbit = new three.Spherical();
  readonly #target = new three.Vector3();
  readonly #tag: HTMLElement;
  #tagged?: three.Vector3;
  #radius = 1;

  constructor(stage: HTMLElement, select: (id: number) => void) {
    const view = (this.#view = new Space(this.element, "The scene", {
      ...lens,
      eye: vectorOf([0, 0, 1]),
      target: this.#target,
    }));
    stage.append(this.element);
    this.element.append(this.#cut.element);
    view.scene.add(this.#root.add(this.#bodies, this.#marks));
    this.#tag = view.tag(() => this.#tagged, "", color.ink);
    this.#tag.style.marginTop = "-34px";

    addCameraInput(view, "Scene view", {
      drag: ({ x, y }, pan) => {
        const pixel = (2 * this.#orbit.radius * Math.tan((lens.fov * Math.PI) / 360)) / view.height;
        if (pan) this.#target.add(new three.Vector3(-x * pixel, y * pixel, 0).applyQuaternion(view.camera.quaternion));
        else
          this.#orbit.set(
            this.#orbit.radius,
            clamp(this.#orbit.phi - y / 200, 0.02, 3.12),
            this.#orbit.theta - x / 200,
          );
        this.#aim();
      },
      zoom: (factor) => {
        this.#orbit.radius = clamp(this.#orbit.radius / factor, this.#radius / 100, this.#radius * 50);
        this.#aim();
      },
    });
    onTap(view.element, (event) => {
      const figures = new Map([...this.#clones].map(([id, { object }]) => [id, object]));
      const id = smallest(seenAt(view, figures, view.pixelOf(event), leewayOf(event)));
      if (id !== undefined) select(id);
    });
  }

  begin({ up }: Overview, { min, max }: { min: Vector; max: Vector }): void {
    this.show({ step: 0, hash: "", bodies: [], geometries: {}, contacts: [] }, { paths: [], impacts: [], rays: [] });
    this.#root.quaternion.setFromUnitVectors(vectorOf(up).normalize(), three.Object3D.DEFAULT_UP);
    this.#root.updateMatrixWorld();
    this.#root.localToWorld(this.#target.lerpVectors(vectorOf(min), vectorOf(max), 0.5));
    this.#radius = vectorOf(min).distanceTo(vectorOf(max)) / 2;
    this.#orbit.set(1, 1.08, 0.32);
    const bounds = new three.Box3(vectorOf(min), vectorOf(max)).applyMatrix4(this.#root.matrixWorld);
    this.#fit(bounds);
    this.#cut.reset(bounds);
    this.#view.light(this.#target, this.#radius * 1.1);
    this.#aim();
  }

  show(frame: Frame, traces: Traces, selected?: number): void {
    keepGeometry(this.#geometries, frame);
    this.#placeBodies(frame.bodies);
    this.#placeMarks(frame, traces);
    const chosen = frame.bodies.find(({ id }) => id === selected);
    this.#tag.textContent = chosen?.name ?? "";
    this.#tagged = chosen && this.#root.localToWorld(vectorOf(chosen.position));
    this.#view.redraw();
  }

  /** Backs away from the target until the whole box is in sight. */
  #fit({ min, max }: three.Box3): void {
    this.#aim();
    const toCamera = this.#view.camera.quaternion.clone().invert();
    const slope = Math.tan((lens.fov * Math.PI) / 360);
    const distances = Array.from({ length: 8 }, (_, i) => {
      const corner = new three.Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
      const { x, y, z } = corner.sub(this.#target).applyQuaternion(toCamera);
      return z + Math.max(Math.abs(x) / lens.aspect, Math.abs(y)) / slope;
    });
    this.#orbit.radius = Math.max(...distances);
  }

  #aim(): void {
    this.#view.look({
      ...lens,
      eye: new three.Vector3().setFromSpherical(this.#orbit).add(this.#target),
      target: this.#target,
    });
  }

  #placeBodies(bodies: BodyState[]): void {
    const lookOf = (body: BodyState) => [body.geometry, hueOf(body), body.enabled, body.motion].join();
    const looks = new Map(bodies.map((body) => [body.id, lookOf(body)]));
    for (const [id, { look, object }] of this.#clones) {
      if (looks.get(id) === look) continue;
      object.removeFromParent();
      this.#clones.delete(id);
    }
    const used = new Set(looks.values());
    for (const [look, figure] of this.#figures) {
      if (used.has(look)) continue;
      discard(figure);
      this.#figures.delete(look);
    }
    for (const body of bodies) {
      const object = this.#clones.get(body.id)?.object ?? this.#addClone(body, lookOf(body));
      object.position.fromArray(body.position);
      object.quaternion.fromArray(body.rotation as number[]).normalize();
    }
  }

  #addClone(body: BodyState, look: string): three.Object3D {
    const geometry = this.#geometries.get(body.geometry) ?? { planes: [], rounds: [], surfaces: [] };
    const figure = this.#figures.get(look) ?? figureOf(body, geometry, 2 * this.#radius);
    if (body.motion === "static") this.#cut.applyTo(figure);
    const object = figure.clone();
    this.#figures.set(look, figure);
    this.#clones.set(body.id, { look, object });
    this.#bodies.add(object);
    return object;
  }

  #placeMarks(frame: Frame, { paths, rays, impacts }: Traces): void {
    // Freed only after the new ones are drawn, or their shaders would be compiled again for every frame.
    const old = [...this.#marks.children];
    this.#marks.clear();
    requestAnimationFrame(() => requestAnimationFrame(() => discard(...old)));

    const size = this.#radius / 110;
    for (const { id, points } of paths) {
      const body = frame.bodies.find((each) => each.id === id);
      if (!body || points.length < 2) continue;
      const path = new three.BufferGeometry().setFromPoints(points.map(vectorOf));
      this.#marks.add(new three.Line(path, ink(hueOf(body) ?? color.faint)));
    }
    for (const [from, to] of rays) this.#marks.add(rod(vectorOf(from), vectorOf(to), size / 4, color.ray));
    for (const point of impacts) this.#marks.add(bead(vectorOf(point), size, color.red));
    for (const { point } of frame.contacts.slice(0, mostContacts))
      this.#marks.add(bead(vectorOf(point), size * 0.8, color.ink));
  }
}
