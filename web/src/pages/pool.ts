import * as three from "three";
import type { Page } from "../page.ts";
import { centered } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { keepKeysIn, onAction, onTap } from "../stage/input.ts";
import { rod, solid } from "../stage/solids.ts";
import { Space } from "../stage/space.ts";
import type { Point } from "../stage/view.ts";
import { Clock, dt } from "../ui/clock.ts";
import { button, row, slider } from "../ui/controls.ts";
import { fixed, tuple } from "../ui/format.ts";
import { color } from "../ui/theme.ts";
import { ballFigure, tableFigure } from "./pool/figures.ts";
import { footSpot, half, radius, Table } from "./pool/table.ts";
import code from "./pool/table.ts?shown";

const viewpoint = { eye: { x: 0, y: -2.4, z: 5.6 }, target: { x: 0, y: -0.03, z: 0 }, fov: 14.6, aspect: 1.95 };

export const page: Page = {
  lesson:
    "A hit travels through balls that touch, so one shot scatters the rack. Nothing here is scripted: a struck ball " +
    "slides until the cloth makes it roll, and its spin outlasts a hit. Strike low, and the cue ball comes back. Strike " +
    "high, and it follows on.",
  hint: "Click or drag the ring to aim, or Tab to it and use the arrow keys. Space shoots.",
  code,

  mount(stage, panel) {
    const view = new Space(stage, "A pool table", viewpoint);
    const balls = Array.from({ length: 16 }, (_, number) => ballFigure(number));
    const ghost = solid(new three.SphereGeometry(radius, 20, 12), color.white, 0.45);
    const line = rod({ x: 0, y: 0, z: 0 }, { x: 0, y: 1, z: 0 }, 0.002, color.white);
    view.light({ x: 0, y: 0, z: 0 }, 1.7, { x: -0.3, y: 0.3, z: 0.9 });
    view.scene.add(tableFigure(), ...balls, ghost, line);
    let table = new Table();
    const shot = { target: footSpot as Point, speed: 11, height: 0, seconds: 0 };

    const show = () => {
      const { world, cue } = table;
      balls.forEach((figure, number) => {
        const body = table.balls.get(number);
        figure.visible = body !== undefined;
        if (!body) return;
        figure.position.copy(world.position(body));
        figure.quaternion.copy(world.rotation(body));
      });
      ghost.visible = line.visible = !clock.running;
      shootButton.ariaDisabled = String(clock.running); // if it were disabled, it would lose the focus
      if (!clock.running) {
        const aim = table.aimAt(shot.target);
        ghost.position.copy(table.ghost(aim));
        line.position.copy(balls[0].position);
        line.rotation.set(0, 0, Math.atan2(-aim.x, aim.y));
        line.scale.y = ghost.position.distanceTo(line.position);
      }
      const { x, y } = world.position(cue);
      state.show({
        "Cue ball": table.balls.has(0) ? tuple([x, y]) : "pocketed",
        Moving: String(table.moving),
        Hits: String(table.hits),
        Pocketed: table.pocketed.map((number) => `no. ${number}`).join(", ") || "none",
        "Since the shot": `${fixed(shot.seconds, 1)} s`,
      });
      view.redraw();
    };
    const clock = new Clock((steps) => {
      for (let i = 0; i < steps && clock.running; ++i) {
        table.step();
        shot.seconds += dt;
        if (table.world.moved().length === 0 && table.balls.has(0)) clock.stop();
      }
      show();
    }, 10);
    const shoot = () => {
      if (clock.running) return;
      table.shoot(table.aimAt(shot.target), shot.speed, shot.height);
      shot.seconds = 0;
      clock.start();
    };
    const rackAgain = () => {
      clock.stop();
      table.world.dispose();
      table = new Table();
      Object.assign(shot, { target: footSpot, seconds: 0 });
      show();
    };
    const aimAt = (target: Point) => {
      shot.target = target;
      show();
    };

    const shootButton = button("Shoot", shoot);
    const speeds = {
      min: 0.5,
      max: 12,
      step: 0.5,
      value: shot.speed,
      text: (speed: number) => `${fixed(speed, 1)} m/s`,
    };
    const heightText = (share: number) =>
      share ? `${fixed(1000 * radius * Math.abs(share), 0)} mm ${share > 0 ? "high" : "low"}` : "centre";
    panel.section(
      "Cue",
      row(shootButton, button("Rack again", rackAgain)),
      slider("Speed", speeds, (speed) => (shot.speed = speed)),
      slider(
        "Strike",
        { min: -0.6, max: 0.6, step: 0.1, value: 0, text: heightText },
        (share) => (shot.height = share),
      ),
    );
    const state = panel.readouts("Table", ["Cue ball", "Moving", "Hits", "Pocketed", "Since the shot"]);

    const within = centered(2 * half.x, 2 * half.y);
    const ring = addHandle(view, {
      label: "Aim",
      position: () => shot.target,
      round: true,
      within,
      stride: 0.01,
      onMove: aimAt,
    });
    ring.classList.add("sight");
    onTap(view.canvas, (event) => aimAt(view.toWorld(view.pixelOf(event))));
    view.canvas.onclick = () => ring.focus({ preventScroll: true });
    keepKeysIn(ring, panel.element);
    onAction(ring, shoot);
    show();
  },
};
