import { World3, type Vec3 } from "graze";
import type { Page } from "../page.ts";
import { keepKeysIn, onAction, onDirection } from "../stage/input.ts";
import { addProp } from "../stage/props.ts";
import { Space } from "../stage/space.ts";
import { clamp, placeAt, type Point } from "../stage/view.ts";
import { button, row, tickBox } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { fixed, tuple } from "../ui/format.ts";
import code from "./sniper.ts?shown";
import { Decals } from "./sniper/decals.ts";
import { dummyParts, materials, props } from "./sniper/range.ts";
import { SideView } from "./sniper/side-view.ts";

const scope = { eye: { x: -10, y: 12, z: 40 }, target: { x: 0.15, y: 1.05, z: 0 }, fov: 7.6, aspect: 2.16 };
const world = new World3();
let piercing = false;

function shoot(eye: Vec3, aim: Vec3, decals: Decals) {
  // #region shown
  const ray = { origin: eye, direction: aim, maxDistance: 1000 };
  const first = world.raycast(ray); // null for a miss
  const hits = piercing ? world.raycastAll(ray) : first ? [first] : [];
  // A hit also has its body, part and material.
  hits.forEach((hit, i) => decals.add(hit.point, hit.normal, i));
  // #endregion
  return hits;
}

export const page: Page = {
  lesson:
    "A rifle shot is a ray. Its hit has all that a game needs: the point and the normal place the decal, the material " +
    "picks the sound, and the part of a compound tells a head from a leg. A piercing round asks for every crossing, " +
    "nearest first.",
  hint: "Click to fire. Or Tab to the range, aim with the arrow keys and fire with Space.",
  code,

  mount(stage, panel) {
    const view = new Space(stage, "A shooting range, seen through a scope", scope);
    view.light({ x: 0, y: 1, z: 0 }, 6.5);
    for (const prop of props) addProp(world, view.scene, prop);
    const decals = new Decals(view.scene);

    const side = new SideView();

    const clear = () => {
      decals.clear();
      side.show(scope.eye, []);
      first.show({});
      shot.show({ Decals: "0" });
      view.redraw();
    };
    const pierce = tickBox("Piercing round", piercing, (ticked) => (piercing = ticked));
    const shot = panel.readouts(
      "Shot",
      ["Marked", "Decals"],
      pierce,
      side.element,
      row(button("Clear the decals", clear)),
    );
    const first = panel.readouts("First hit", ["Body", "Part", "Material", "Distance", "Point", "Normal"]);

    // As shares of the view, so that it keeps its place through a resize.
    let sight = { x: 0.5, y: 0.5 };
    const sightPixel = () => ({ x: sight.x * view.width, y: sight.y * view.height });
    const reticle = view.element.appendChild(el("div", { className: "reticle" }));
    const placeReticle = () => placeAt(reticle, sightPixel());
    const aimAt = ({ x, y }: Point) => {
      sight = { x: clamp(x / view.width, 0, 1), y: clamp(y / view.height, 0, 1) };
      placeReticle();
    };
    const fire = () => {
      const { origin, direction } = view.rayThrough(sightPixel());
      const hits = shoot(origin, direction, decals);
      side.show(
        origin,
        hits.map(({ point }) => point),
      );
      const hit = hits.at(0);
      const name = hit ? world.name(hit.body) : "nothing";
      first.show({
        Body: name,
        ...(hit && {
          Part: name === "dummy" ? `${hit.part}: ${dummyParts[hit.part]}` : String(hit.part),
          Material: `${hit.material}: ${materials[hit.material]}`,
          Distance: `${fixed(hit.distance, 3)} m`,
          Point: tuple(hit.point),
          Normal: tuple(hit.normal),
        }),
      });
      shot.show({
        Marked: hits.map(({ body }) => world.name(body)).join(", ") || "nothing",
        Decals: String(decals.count),
      });
      view.redraw();
    };

    const range = view.takeInput("Range");
    range.classList.add("aiming");
    view.overlays.add(placeReticle);
    range.onpointermove = (event) => aimAt(view.pixelOf(event));
    range.onpointerdown = (event) => {
      aimAt(view.pixelOf(event));
      if (event.button === 0) fire();
    };
    onDirection(range, ({ x, y }) => aimAt({ x: sightPixel().x + 10 * x, y: sightPixel().y - 10 * y }));
    onAction(range, fire);
    keepKeysIn(range, panel.element);
    fire();
  },
};
