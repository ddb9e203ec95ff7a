import type { Point } from "./view.ts";

const directions: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyD: { x: 1, y: 0 },
  KeyW: { x: 0, y: 1 },
  KeyS: { x: 0, y: -1 },
};

/** Where an arrow or one of WASD points, with y up. The browser's own shortcuts are left alone. */
export function directionOf(event: KeyboardEvent): Point | undefined {
  return event.ctrlKey || event.metaKey || event.altKey ? undefined : directions[event.code];
}

export function onDirection(element: HTMLElement, act: (direction: Point) => void): void {
  element.addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    act(direction);
  });
}

/** `begin` hears the press, and returns what hears each move until the release. */
export function onDrag(element: HTMLElement, begin: (press: PointerEvent) => (move: PointerEvent) => void): void {
  element.addEventListener("pointerdown", (press) => {
    if (press.button !== 0 || !press.isPrimary) return;
    element.setPointerCapture(press.pointerId);
    const follow = begin(press);
    element.onpointermove = (move) => {
      if (move.pointerId === press.pointerId) follow(move);
    };
    element.addEventListener("lostpointercapture", () => (element.onpointermove = null), { once: true });
  });
}

/** A press and a release in one place, as opposed to a drag. */
export function onTap(element: HTMLElement, act: (event: PointerEvent) => void): void {
  let press: PointerEvent | undefined;
  element.addEventListener("pointerdown", (event) => (press = event.button === 0 ? event : undefined));
  element.addEventListener("pointerup", (event) => {
    if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < 5) act(event);
  });
}

/** A control that is clicked gives the focus back to a view that is played by keys. One that is tabbed to keeps it. */
export function keepKeysIn(view: HTMLElement, controls: HTMLElement): void {
  let isByPointer = false;
  addEventListener("keydown", () => (isByPointer = false), { capture: true });
  controls.addEventListener("pointerdown", () => (isByPointer = true));
  for (const type of ["pointerup", "click", "change"])
    controls.addEventListener(type, ({ target }) => {
      const isOpenMenu = type !== "change" && target instanceof Element && target.closest(".menu");
      if (isByPointer && !isOpenMenu) view.focus({ preventScroll: true });
    });
}

/** Space or Enter. */
export function onAction(element: HTMLElement, act: () => void): void {
  element.addEventListener("keydown", (event) => {
    if (event.code !== "Space" && event.code !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}
