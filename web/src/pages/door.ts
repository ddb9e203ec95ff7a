import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { stone, tinted, type Pen } from "../stage/pen.ts";
import type { Point } from "../stage/view.ts";
import { Transport } from "../ui/clock.ts";
import { button, row, slider, tickBox } from "../ui/controls.ts";
import { fixed } from "../ui/format.ts";
import { color, faded } from "../ui/theme.ts";
import { exitX, Hall, pillarRadius, room } from "./door/hall.ts";
import code from "./door/hall.ts?shown";

function paint(pen: Pen, { world, people, jambs, pillar }: Hall, pillarGoal: Point): void {
  pen.rect(room, { fill: color.white });
  const { min, max } = room;
  pen.paths([[{ x: max.x, y: min.y }, min, { x: min.x, y: max.y }, max]], { stroke: color.faint });
  for (const jamb of jambs) pen.rect(jamb, stone);
  for (const { body, radius, isHeavy, isThrough } of people) {
    const hue = isHeavy ? color.orange : isThrough ? color.teal : color.blue;
    pen.circle(world.position(body), radius, { fill: faded(hue, isHeavy ? 0.8 : 0.4), stroke: hue, width: 1 });
  }
  pen.circle(world.position(pillar), pillarRadius, tinted(color.purple));
  pen.circle(pillarGoal, pillarRadius, { stroke: color.purple, dashed: true });
}

export const page: Page = {
  lesson:
    "Each of these characters walks straight for the door, and knows nothing of the others. Rigid discs would lock in " +
    "an arch. But the one ahead has the right of way, the one behind backs off for it, and one that is wedged steps " +
    "back. So a crowd drains through a door that two cannot share. The heavy ones shoulder past those ahead.",
  hint: "Drag the pillar through the crowd, or Tab to it and use the arrow keys.",
  code,

  mount(stage, panel) {
    const setup = { door: 1.2, hasHeavies: true };
    let pillarGoal: Point = { x: -1.6, y: 3 };
    let hall = new Hall(setup.door, pillarGoal, setup.hasHeavies);
    const frame = { min: { x: room.min.x - 0.4, y: room.min.y - 0.4 }, max: { x: exitX - 0.4, y: room.max.y + 0.4 } };
    const view = new Flat(stage, "A crowd that leaves a room by one door", frame, (pen) =>
      paint(pen, hall, pillarGoal),
    );

    const show = () => {
      const { passages, headcount, seconds } = hall;
      const isEmpty = passages.length === headcount;
      const span = (isEmpty ? passages[headcount - 1] : seconds) - passages[0];
      state.show({
        Through: `${passages.length} of ${headcount}`,
        Flow: span > 1 ? `${fixed(passages.length / span, 1)} a second` : undefined,
        "Empty after": isEmpty ? `${fixed(passages[headcount - 1], 1)} s` : undefined,
        "Time per step": hall.stopwatch.text,
      });
      view.redraw();
    };
    const transport = new Transport((steps) => {
      for (let i = 0; i < steps; ++i) hall.step(pillarGoal);
      if (hall.people.size === 0) transport.setPlaying(false);
      show();
    }, 6);
    const startAgain = (change: Partial<typeof setup> = {}) => {
      Object.assign(setup, change);
      hall.world.dispose();
      hall = new Hall(setup.door, pillarGoal, setup.hasHeavies);
      transport.setPlaying(true);
    };

    const widths = { min: 0.7, max: 4, step: 0.1, value: setup.door, text: (width: number) => `${fixed(width, 1)} m` };
    panel.section(
      "Room",
      row(button("Start again", () => startAgain())),
      slider("Door", widths, (door) => startAgain({ door })),
      tickBox("Three heavy ones at the back", setup.hasHeavies, (hasHeavies) => startAgain({ hasHeavies })),
    );
    const state = panel.readouts("Crowd", ["Through", "Flow", "Empty after", "Time per step"], transport.element);

    // It stays a person's width from the walls, so that it crushes nobody.
    const margin = 2 * (pillarRadius + 0.7);
    addHandle(view, {
      label: "Pillar",
      position: () => pillarGoal,
      size: () => ({ x: 2 * pillarRadius, y: 2 * pillarRadius }),
      round: true,
      within: centered(-room.min.x - margin, 2 * room.max.y - margin, { x: room.min.x / 2, y: 0 }),
      stride: 0.5,
      onMove: (goal) => {
        pillarGoal = goal;
        transport.setPlaying(true);
      },
    });
    show();
  },
};
