import { el, oncePerFrame } from "../ui/dom.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Rect {
  min: Point;
  max: Point;
}

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

/** A canvas that fills the stage, and is drawn only when something has changed. */
export abstract class View {
  readonly canvas = el("canvas", { role: "img" });
  readonly element = el("div", { className: "view" }, this.canvas);
  /** Whatever lies over the canvas adds here how it finds its place. */
  readonly overlays = new Set<() => void>();
  readonly redraw = oncePerFrame(() => {
    if (this.width === 0 || this.height === 0) return;
    this.render();
    for (const place of this.overlays) place();
    this.element.style.setProperty("--unit", String(this.unit));
  });
  width = 0;
  height = 0;

  constructor(stage: HTMLElement, description: string) {
    this.canvas.ariaLabel = description;
    stage.append(this.element);
    const measure = () => ({ width: this.width, height: this.height } = this.element.getBoundingClientRect());
    measure();
    new ResizeObserver(() => {
      measure();
      this.redraw();
    }).observe(this.element);
  }

  /** Pixels to a unit of length. In 3D, this and the next two are about the plane z = 0. */
  abstract get unit(): number;
  abstract toScreen(point: Point): Point;
  abstract toWorld(pixel: Point): Point;
  protected abstract render(): void;

  pixelOf(event: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** Lets the view itself take keys and touches. */
  takeInput(label: string): HTMLElement {
    return Object.assign(this.element, { tabIndex: 0, role: "application", ariaLabel: label });
  }
}

export function placeAt(element: HTMLElement, pixel: Point): void {
  element.style.left = `${pixel.x}px`;
  element.style.top = `${pixel.y}px`;
}
