import { el } from "../ui/dom.ts";
import { fixed, tuple } from "../ui/format.ts";
import { Readouts } from "../ui/panel.ts";
import type { BodyState, Frame } from "./protocol.ts";

function statesOf(body: BodyState): string {
  const { trigger, oneWay, enabled, asleep, grounded } = body;
  const states = {
    trigger,
    "one-way": oneWay,
    disabled: !enabled,
    asleep: asleep && body.motion !== "static",
    grounded,
  };
  return [body.motion, ...Object.entries(states).flatMap(([state, holds]) => (holds ? state : []))].join(", ");
}

/** One body of the scene, as it is in the frame on show. */
export class Inspector {
  readonly menu = el("select", { ariaLabel: "Body" });
  readonly readouts = new Readouts(["Shape", "State", "Layer", "Position", "Rotation", "Velocity", "Touches"]);
  selected?: number;
  readonly #listed = new Set<number>();

  constructor(onSelect: (id: number) => void) {
    this.menu.onchange = () => onSelect(Number(this.menu.value));
  }

  clear(): void {
    this.selected = undefined;
    this.#listed.clear();
    this.menu.replaceChildren();
    this.readouts.show({});
  }

  show({ bodies, contacts }: Frame): void {
    for (const { id, name } of bodies) {
      if (!this.#listed.has(id)) this.menu.append(el("option", { value: String(id) }, name));
      this.#listed.add(id);
    }
    const moving = (motion: string) => bodies.find((body) => body.motion === motion);
    this.selected ??= (moving("character") ?? moving("dynamic") ?? bodies.at(0))?.id;
    if (this.menu.value !== String(this.selected)) this.menu.value = String(this.selected);

    const body = bodies.find(({ id }) => id === this.selected);
    if (!body) {
      this.readouts.show({ State: "not in the world" });
      return;
    }
    const others = new Set(contacts.flatMap(({ a, b }) => (a === body.id ? b : b === body.id ? a : [])));
    this.readouts.show({
      Shape: body.shape,
      State: statesOf(body),
      Layer: body.layer,
      Position: tuple(body.position),
      Rotation:
        typeof body.rotation === "number" ? `${fixed((body.rotation * 180) / Math.PI, 1)}°` : tuple(body.rotation),
      Velocity: tuple(body.velocity),
      Touches: bodies.flatMap(({ id, name }) => (others.has(id) ? name : [])).join(", ") || "nothing",
    });
  }
}
