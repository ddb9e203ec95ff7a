import type { Contact, Dimension, PlacedLike } from "graze";
import type { Point, View } from "../../stage/view.ts";

/** One of the two shapes, as the reader has set it. */
export interface Choice {
  name: string;
  hue: string;
  kind: string;
  position: { x: number; y: number; z: number };
  degrees: number;
}

/** The pair in one dimension. */
export interface Pair<D extends Dimension> {
  view: View;
  kinds: string[];
  placed(choice: Choice): PlacedLike<D>;
  /** Whether a shape is drawn at a pixel. */
  covers(choice: Choice, pixel: Point): boolean;
  show(gap: Contact<D> | null): void;
}
