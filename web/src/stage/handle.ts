import { el } from "../ui/dom.ts";
import { onDirection, onDrag } from "./input.ts";
import { clamp, placeAt, type Point, type Rect, type View } from "./view.ts";

export interface HandleOptions {
  label: string;
  position: () => Point;
  /** Of the area that can be grabbed, in world units. It is never smaller than a fingertip. */
  size?: () => Point;
  round?: boolean;
  within: Rect;
  /** How far a key moves it. */
  stride: number;
  /** The grid that it snaps to. */
  snap?: number;
  onMove: (position: Point) => void;
}

/** The element takes the arrow keys. `grab` hears a press, and returns what follows the pointer from there. */
function makeHandle(view: View, options: HandleOptions) {
  const { label, position, size, within, stride, snap, onMove } = options;
  const className = options.round ? "handle round" : "handle";
  const handle = el("div", { className, tabIndex: 0, role: "application", ariaLabel: label });
  handle.ariaRoleDescription = "handle, moved by the arrow keys";
  view.element.append(handle);
  view.overlays.add(() => {
    placeAt(handle, view.toScreen(position()));
    if (!size) return;
    handle.style.width = `${size().x * view.unit}px`;
    handle.style.height = `${size().y * view.unit}px`;
    handle.style.zIndex = String(Math.round(1000 / (1 + size().x * size().y))); // a small one is never buried
  });

  const snapped = (value: number) => (snap ? Math.round(value / snap) * snap : value);
  const moveTo = (x: number, y: number) => {
    onMove({ x: clamp(snapped(x), within.min.x, within.max.x), y: clamp(snapped(y), within.min.y, within.max.y) });
    view.redraw();
  };
  onDirection(handle, ({ x, y }) => moveTo(position().x + x * stride, position().y + y * stride));
  const grab = (press: PointerEvent) => {
    const grabbed = view.toWorld(view.pixelOf(press));
    const start = { ...position() };
    return (move: PointerEvent) => {
      const pointer = view.toWorld(view.pixelOf(move));
      moveTo(start.x + pointer.x - grabbed.x, start.y + pointer.y - grabbed.y);
    };
  };
  return { handle, grab };
}

/** Makes something in a view movable by pointer, and by the arrow keys once it has the focus. */
export function addHandle(view: View, options: HandleOptions): HTMLElement {
  const { handle, grab } = makeHandle(view, options);
  onDrag(handle, grab);
  return handle;
}

/** The same for things of any outline. `pick` tells which of them is at a pixel, or gives -1. */
export function addPickedHandles(view: View, options: HandleOptions[], pick: (pixel: Point) => number): void {
  const handles = options.map((each) => makeHandle(view, each));
  const at = (event: PointerEvent) => handles[pick(view.pixelOf(event))] as (typeof handles)[number] | undefined;
  view.element.classList.add("picking");
  view.element.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) view.element.style.cursor = at(event) ? "grab" : "";
  });
  view.element.addEventListener("mousedown", (event) => event.preventDefault()); // it would take the focus away
  onDrag(view.element, (press) => {
    const picked = at(press);
    picked?.handle.focus({ preventScroll: true });
    return picked?.grab(press) ?? (() => undefined);
  });
}
