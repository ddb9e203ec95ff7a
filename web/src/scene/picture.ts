import { color } from "../ui/theme.ts";
import type { Traces } from "./history.ts";
import type { BodyState, Frame, Overview, Vector } from "./protocol.ts";

/** A scene on the stage, in 2D or in 3D. */
export interface Picture {
  readonly element: HTMLElement;
  begin(overview: Overview, bounds: { min: Vector; max: Vector }): void;
  show(frame: Frame, traces: Traces, selected: number | undefined): void;
}

/** None for plain static geometry, which goes by its materials. */
export function hueOf(body: BodyState): string | undefined {
  if (!body.enabled && body.layer === "undecided") return color.pink;
  if (body.trigger) return color.teal;
  if (body.oneWay) return color.yellow;
  return { static: undefined, kinematic: color.purple, dynamic: color.orange, character: color.blue }[body.motion];
}

/** A power of ten that gives from 6 to 60 cells. */
export function gridSpacing(extent: number): number {
  return 10 ** Math.ceil(Math.log10(extent / 60));
}

/** Takes in a frame's new geometry, and drops what it no longer uses. */
export function keepGeometry<Geometry>(kept: Map<string, Geometry>, frame: Frame): void {
  const used = new Set(frame.bodies.map((body) => body.geometry));
  for (const key of kept.keys()) if (!used.has(key)) kept.delete(key);
  for (const [key, geometry] of Object.entries(frame.geometries)) kept.set(key, geometry as Geometry);
}

/** How many pixels a click may miss by. */
export const leewayOf = ({ pointerType }: PointerEvent) => (pointerType === "touch" ? 12 : 5);

/** Of the bodies under a click, the smallest is meant: any other can be clicked somewhere else. */
export function smallest(bodies: { id: number; size: number }[]): number | undefined {
  return bodies.toSorted((a, b) => a.size - b.size).at(0)?.id;
}
