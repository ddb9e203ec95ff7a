import { color, faded } from "../ui/theme.ts";
import type { Flat } from "./flat.ts";
import type { Point, Rect } from "./view.ts";

export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  dashed?: boolean;
}

export interface TextStyle {
  fill?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
  /** In pixels, with y down. */
  shift?: [number, number];
  /** Puts it on a white plate, so that it can be read over lines. */
  plate?: boolean;
}

/** The usual look of a body. */
export function tinted(hue: string): Style {
  return { fill: faded(hue, 0.16), stroke: hue };
}

export const stone: Style = { fill: color.stone, stroke: color.faint };

/** Draws in world coordinates, with widths and text in pixels. */
export class Pen {
  constructor(
    private readonly view: Flat,
    private readonly context: CanvasRenderingContext2D,
  ) {
    context.lineJoin = "round";
    context.textBaseline = "middle";
  }

  grid(spacing: number): void {
    const { min, max } = this.view.visible;
    const lines: Point[][] = [];
    const multiples = (from: number, to: number) =>
      Array.from({ length: Math.ceil((to - from) / spacing) }, (_, i) => (Math.ceil(from / spacing) + i) * spacing);
    for (const x of multiples(min.x, max.x)) lines.push([min.y, max.y].map((y) => ({ x, y })));
    for (const y of multiples(min.y, max.y)) lines.push([min.x, max.x].map((x) => ({ x, y })));
    this.paths(lines, { stroke: faded(color.ink, 0.055), width: 1 });
  }

  /** Several paths as one figure, so that no seam shows between flush ones. */
  paths(paths: Point[][], style: Style, closed = false): void {
    this.context.beginPath();
    for (const path of paths) {
      path.forEach((point, index) => {
        const { x, y } = this.view.toScreen(point);
        if (index === 0) this.context.moveTo(x, y);
        else this.context.lineTo(x, y);
      });
      if (closed && style.stroke) this.context.closePath();
    }
    this.#finish(style);
  }

  line(from: Point, to: Point, style: Style): void {
    this.paths([[from, to]], style);
  }

  rect({ min, max }: Rect, style: Style): void {
    this.paths([[min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }]], style, true);
  }

  circle(center: Point, radius: number, style: Style, [from, to] = [0, 2 * Math.PI]): void {
    const { x, y } = this.view.toScreen(center);
    this.context.beginPath();
    if (to - from < 2 * Math.PI) this.context.moveTo(x, y);
    this.context.arc(x, y, radius * this.view.unit, -to, -from);
    this.#finish(style);
  }

  /** Many filled circles, from pairs of numbers. */
  discs(centers: ArrayLike<number>, radius: number, fill: string): void {
    const { context } = this;
    const { unit, upward } = this.view;
    const origin = this.view.toScreen({ x: 0, y: 0 });
    const pixels = radius * unit;
    // A square of the same area is far quicker, and at this size looks the same.
    const side = pixels < 1.6 ? pixels * Math.sqrt(Math.PI) : 0;
    context.fillStyle = fill;
    for (let i = 0; i < centers.length; i += 2) {
      const x = origin.x + centers[i] * unit;
      const y = origin.y - centers[i + 1] * unit * upward;
      if (side) {
        context.fillRect(x - side / 2, y - side / 2, side, side);
      } else {
        context.beginPath();
        context.arc(x, y, pixels, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }

  dot(center: Point, fill: string, pixels = 4.5): void {
    this.circle(center, pixels / this.view.unit, { fill, stroke: color.white });
  }

  /** A letter on a disc, which names a shape. */
  badge(letter: string, at: Point, hue: string): void {
    this.dot(at, hue, 11);
    this.text(letter, at, { fill: color.white, bold: true });
  }

  arrow(from: Point, to: Point, stroke: string): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) return;
    const share = Math.min(9 / this.view.unit / length, 1);
    const back = { x: (from.x - to.x) * share, y: (from.y - to.y) * share };
    const barb = (side: number) => ({ x: to.x + back.x - back.y * side, y: to.y + back.y + back.x * side });
    this.line(from, barb(0), { stroke });
    this.paths([[to, barb(0.42), barb(-0.42)]], { fill: stroke });
  }

  text(text: string, at: Point, { fill = color.faint, align = "center", bold, shift, plate }: TextStyle = {}): void {
    const { context } = this;
    const pixel = this.view.toScreen(at);
    context.font = `${bold ? "600 13px" : "500 12px"} Inter, sans-serif`;
    const { width } = context.measureText(text);
    const left = pixel.x + (shift?.[0] ?? 0) - { left: 0, start: 0, center: 0.5, right: 1, end: 1 }[align] * width;
    const y = pixel.y + (shift?.[1] ?? 0);
    if (plate) {
      context.beginPath();
      context.roundRect(left - 6, y - 10, width + 12, 20, 5);
      this.#finish({ fill: faded(color.white, 0.9) });
    }
    context.fillStyle = fill;
    context.fillText(text, left, y + 0.5);
  }

  #finish({ fill, stroke, width = 1.5, dashed }: Style): void {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dashed ? [5, 4] : []);
      context.stroke();
    }
  }
}
