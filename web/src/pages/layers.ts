import { circle, World2, type BodyContact, type Layer } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { dt, Transport } from "../ui/clock.ts";
import { el } from "../ui/dom.ts";
import { count } from "../ui/format.ts";
import { Sparkline } from "../ui/sparkline.ts";
import { color, faded } from "../ui/theme.ts";
import code from "./layers.ts?shown";
import { placesOf, teams } from "./layers/crowd.ts";

const world = new World2({ sleep: false });
const hues = [color.blue, color.purple, color.orange, "#a9b0bb"];
const groups = teams.map((team, index) => {
  const shape = circle(team.radius);
  // #region shown
  const layer = world.layer(team.name);
  const spawn = () => world.add({ shape, layer, motion: "kinematic" });
  // #endregion
  return { team, layer, hue: hues[index], bodies: Array.from({ length: team.count }, spawn), places: [] as number[] };
});
type Group = (typeof groups)[number];

function setMeeting(a: Layer, b: Layer, ticked: boolean): void {
  // #region shown
  world.ignore(a, b, !ticked); // two layers
  // #endregion
}

function detect(seconds: number): number {
  for (const group of groups) world.setPositions(group.bodies, (group.places = placesOf(group.team, seconds)));
  // #region shown
  world.step(dt);
  const { pairsTested } = world.stats();
  // #endregion
  return pairsTested;
}

function matrix(onChange: () => void): HTMLElement {
  const cell = (a: Group, b: Group) => {
    const input = el("input", { type: "checkbox", checked: true, ariaLabel: `${a.team.name} meets ${b.team.name}` });
    input.onchange = () => {
      setMeeting(a.layer, b.layer, input.checked);
      onChange();
    };
    return el("label", {}, input);
  };
  const rows = groups.map((a, row) => {
    const swatch = el("span", { className: "swatch" });
    swatch.style.background = a.hue;
    const cells = groups.map((b, column) => el("td", {}, column <= row && cell(a, b)));
    return el("tr", {}, el("th", { scope: "row" }, swatch, a.team.name), ...cells);
  });
  const heads = groups.map(({ team }) => el("th", { scope: "col" }, team.name));
  return el("table", { className: "matrix" }, el("tr", {}, el("th"), ...heads), ...rows);
}

export const page: Page = {
  lesson:
    "Most pairs of bodies are too far apart to need a test, and the broad phase drops them. Of the rest, most are of " +
    "no interest to the game: bullets beside bullets, debris on debris. Untick a pair of layers, and its bodies are " +
    "never tested against each other, however closely they are packed.",
  hint: "Each black dot is a contact. Untick bullet against bullet, and then debris against debris.",
  code,

  mount(stage, panel) {
    let steps = 0;
    let contacts: BodyContact<2>[] = [];
    const view = new Flat(stage, "Players, enemies, bullets and debris", centered(31, 17.5), (pen) => {
      for (const { places, team, hue } of groups.toReversed()) pen.discs(places, team.radius, faded(hue, 0.8));
      const points = contacts.flatMap(({ pointA, pointB }) => [(pointA.x + pointB.x) / 2, (pointA.y + pointB.y) / 2]);
      pen.discs(points, 0.042, color.ink);
    });

    const history = new Sparkline();
    const update = () => {
      const tested = detect(steps * dt);
      const bodies = world.bodyCount();
      contacts = world.contacts();
      history.add(tested);
      work.show({
        "Pairs tested": count(tested),
        "Pairs touching": count(contacts.length),
        "All pairs": count((bodies * (bodies - 1)) / 2),
        Step: String(steps),
      });
      view.redraw();
    };
    const advance = () => {
      ++steps;
      update();
    };
    panel.section("Which layers meet", matrix(update));
    const work = panel.readouts(
      "Work",
      ["Pairs tested", "Pairs touching", "All pairs", "Step"],
      history.element,
      new Transport(advance).element,
    );
    update();
  },
};
