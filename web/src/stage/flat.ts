import { Pen } from "./pen.ts";
import { View, type Point, type Rect } from "./view.ts";

export function centered(width: number, height: number, center: Point = { x: 0, y: 0 }): Rect {
  return {
    min: { x: center.x - width / 2, y: center.y - height / 2 },
    max: { x: center.x + width / 2, y: center.y + height / 2 },
  };
}

export function middleOf({ min, max }: Rect): Point {
  return { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
}

export function sizeOf({ min, max }: Rect): Point {
  return { x: max.x - min.x, y: max.y - min.y };
}

/** A 2D view. It shows all of `frame`, and more where the stage is of another shape. */
export class Flat extends View {
  /** 1 if y points up the screen, and -1 if down. */
  upward = 1;

  constructor(
    stage: HTMLElement,
    description: string,
    public frame: Rect,
    private readonly paint: (pen: Pen) => void,
  ) {
    super(stage, description);
  }

  get unit(): number {
    const size = sizeOf(this.frame);
    return Math.min(this.width / size.x, this.height / size.y);
  }

  get visible(): Rect {
    return centered(this.width / this.unit, this.height / this.unit, middleOf(this.frame));
  }

  toScreen(point: Point): Point {
    const { unit, width, height, upward } = this;
    const middle = middleOf(this.frame);
    return { x: width / 2 + (point.x - middle.x) * unit, y: height / 2 - (point.y - middle.y) * unit * upward };
  }

  toWorld(pixel: Point): Point {
    const { unit, width, height, upward } = this;
    const middle = middleOf(this.frame);
    return { x: middle.x + (pixel.x - width / 2) / unit, y: middle.y - ((pixel.y - height / 2) / unit) * upward };
  }

  protected render(): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    this.paint(new Pen(this, context));
  }
}
