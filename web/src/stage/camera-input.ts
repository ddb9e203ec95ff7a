import { onDirection } from "./input.ts";
import type { Point, View } from "./view.ts";

export interface CameraMoves {
  /** In pixels. `other` is for the right button, Shift, or two fingers. */
  drag(by: Point, other: boolean): void;
  zoom(factor: number, about: Point): void;
}

/** Turns drags, the wheel, pinches, the arrows, + and - into moves of a camera. */
export function addCameraInput(view: View, label: string, moves: CameraMoves): void {
  const element = view.takeInput(label);
  const pointers = new Map<number, Point>();
  const distance = (a: Point, b: Point) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, view.pixelOf(event));
  });
  element.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = view.pixelOf(event);
    const partner = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    const by = { x: (to.x - from.x) / pointers.size, y: (to.y - from.y) / pointers.size };
    moves.drag(by, partner !== undefined || event.shiftKey || event.buttons !== 1);
    if (partner) moves.zoom(distance(to, partner) / distance(from, partner), partner);
    view.redraw();
  });
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      moves.zoom(Math.exp(-event.deltaY / 600), view.pixelOf(event));
      view.redraw();
    },
    { passive: false },
  );

  onDirection(element, ({ x, y }) => {
    moves.drag({ x: -40 * x, y: 40 * y }, false);
    view.redraw();
  });
  element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey || !["+", "=", "-"].includes(key)) return;
    moves.zoom(key === "-" ? 0.8 : 1.25, { x: view.width / 2, y: view.height / 2 });
    view.redraw();
  });
}
