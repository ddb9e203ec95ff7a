import { box, sphere, World3 } from "graze";
import { boxOf, button, eventLines, expect, expectShown, numbersOf, press, readout, test } from "./playground.ts";
import { drop, expectStep, goToEnd, openPlayer, pick } from "./scenes.ts";

const corridor = {
  steps: 200,
  dt: 0.01,
  bodies: [
    { name: "gate", trigger: true, position: [4, 0, 0], shape: { type: "box", size: [2, 4, 4] } },
    { name: "wall", position: [8.55, 0, 0], shape: { type: "box", size: [1, 4, 4] } },
    { name: "ball", motion: "dynamic", velocity: [6, 0, 0], bounce: 1, shape: { type: "sphere", radius: 0.5 } },
  ],
};

/** The same world, built by hand in the npm package. */
function corridorHash(steps: number): string {
  const world = new World3();
  world.add({ shape: box(2, 4, 4), position: [4, 0, 0], trigger: true });
  world.add({ shape: box(1, 4, 4), position: [8.55, 0, 0] });
  world.add({ shape: sphere(0.5), motion: "dynamic", velocity: [6, 0, 0], bounce: 1 });
  for (let step = 0; step < steps; ++step) world.step(0.01);
  return world.hash().toString(16).padStart(16, "0");
}

test("a dropped 3D scene lists its events, and can be scrubbed and inspected", async ({ page }) => {
  await openPlayer(page);
  await drop(page, { "corridor.json": corridor });
  await goToEnd(page, 200);
  await expect(readout(page, "Hash")).toHaveText(corridorHash(200));

  // The ball goes 0.06 in a step. It meets the gate at 2.5, leaves it at 5.5, and turns round at 7.55.
  // It is in the gate once it is half a millimetre in.
  const stepAt = (travel: number) => Math.ceil(travel / 0.06);
  expect(await eventLines(page)).toEqual([
    `${stepAt(2.5)} trigger_enter gate · ball`,
    `${stepAt(5.5)} trigger_exit gate · ball`,
    `${stepAt(7.55)} collision_enter wall · ball`,
    `${stepAt(7.55)} impact wall · ball`,
    `${stepAt(7.55 + 0.01)} collision_exit wall · ball`,
    `${stepAt(7.55 + 2.0505)} trigger_enter gate · ball`,
  ]);
  await expect(page.getByRole("button", { name: "impact" })).toContainText("at 8.05, 0.00, 0.00 · speed 6.00");
  await expect(page.getByRole("button", { name: "trigger_enter" }).first()).toContainText("speed 6.00");
  await expectShown(readout(page, "Velocity"), [-6, 0, 0], 2);

  // Back to between two snapshots.
  await page.getByRole("button", { name: "trigger_exit" }).click();
  await expectStep(page, 92, 200);
  await expectShown(readout(page, "Position"), [92 * 0.06, 0, 0], 2);
  await expect(readout(page, "Hash")).toHaveText(corridorHash(92));

  const slider = await boxOf(page.getByRole("slider", { name: "Step" }));
  await page.mouse.click(slider.x + slider.width * 0.7, slider.y + slider.height / 2);
  await press(page, "ArrowLeft", 2);
  const step = Number(await page.getByRole("slider", { name: "Step" }).inputValue());
  await expectStep(page, step, 200);
  await expect(readout(page, "Hash")).toHaveText(corridorHash(step));

  // The gate is in the middle of the picture.
  await page.getByRole("application", { name: "Scene view" }).click();
  await expect(readout(page, "State")).toHaveText("static, trigger");
  await page.getByRole("combobox", { name: "Body" }).selectOption("wall");
  await expectShown(readout(page, "Position"), [8.55, 0, 0], 2);
});

test("a 2D scene plays and pauses, and its names stay text", async ({ page }) => {
  await openPlayer(page);
  const name = "<b>bold</b> & <i>é</i>";
  const mover = { name, motion: "kinematic", velocity: [3, 0], shape: { type: "circle", radius: 1 } };
  const script = [{ step: 1, note: "<u>note</u>", raycast: { origin: [0, 5], direction: [0, -1] } }];
  await pick(page, { "<s>.json": { steps: 100_000, bodies: [mover], script } });
  await expect(readout(page, "World")).toHaveText("2D, 1 body");
  await expect(page.getByText("Only the first 36,000 steps are played.")).toBeVisible();
  await expect(readout(page, "File")).toHaveText("<s>.json");
  await expect(page.getByRole("combobox", { name: "Body" })).toHaveText(name);
  expect(await eventLines(page)).toEqual(["1 note <u>note</u>", `1 raycast ${name}`]);
  await expect(page.locator("main :is(b, i, u, s)")).toHaveCount(0);

  await button(page, "Play").click();
  await expect.poll(async () => (await numbersOf(readout(page, "Position")))[0]).toBeGreaterThan(0);
  await button(page, "Pause").click();
  const step = Number(await page.getByRole("slider", { name: "Step" }).inputValue());
  await expectStep(page, step, 36_000);
  await expectShown(readout(page, "Position"), [(3 * step) / 60, 0], 2);

  const misspelt = `{\n"bodies": [\n{"shape": {"type": "circle", "<b>r</b>": 1}}]}`;
  await pick(page, { "bad.json": misspelt });
  await expect(page.getByRole("alert")).toContainText(/^bad\.json:3: bodies\[0\]\.shape.*unknown key "<b>r<\/b>"/);
  await expect(page.locator("main b")).toHaveCount(0);
  await expect(button(page, "Play")).toBeDisabled();

  await pick(page, { "empty.json": "" });
  await expect(page.getByRole("alert")).toHaveText("empty.json: the file is empty");
});

test("the samples play to their goals", async ({ page }) => {
  await openPlayer(page);
  await goToEnd(page, 420);
  expect(await eventLines(page)).toContainEqual(expect.stringMatching(/trigger_enter goal · hero/));
  // The bullet starts 18 m from the plate, before step 290, and goes 15 m in a step.
  expect(await eventLines(page)).toContain("291 impact plate · bullet");

  await button(page, "Cave").click();
  await goToEnd(page, 400);
  await expect(readout(page, "State")).toContainText("grounded");
  // The hero walks 5 m/s from x = 2.5 until step 345, and ends on a ledge that is 7 high.
  await expectShown(readout(page, "Position"), [2.5 + (5 * 344) / 60, 7 + 0.8], 2);
});

test("a seek beyond what has been worked out says so, and gets there", async ({ page }) => {
  await openPlayer(page);
  const ball = { motion: "dynamic", bounce: 1, friction: 0, shape: { type: "circle", radius: 0.4 } };
  const balls = Array.from({ length: 400 }, (_, i) => ({
    ...ball,
    position: [i % 20, Math.floor(i / 20)],
    velocity: [i % 7, i % 5],
  }));
  const room = {
    shape: {
      type: "chain",
      loop: true,
      points: [
        [-1, -1],
        [20, -1],
        [20, 20],
        [-1, 20],
      ],
    },
  };
  await drop(page, { "gas.json": { steps: 30_000, bodies: [room, ...balls] } });
  await expectStep(page, 0, 30_000);
  const [slider, progress] = [
    page.getByRole("slider", { name: "Step" }),
    page.getByRole("status", { name: "Progress" }),
  ];
  await slider.press("End");
  await expect(progress).toContainText("Working out the way to step 30,000");
  const wanted = (await numbersOf(progress))[1] + 300;
  await slider.fill(String(wanted));
  await expectStep(page, wanted, 30_000);
  await expect(progress).toBeHidden();
});
