// The pages on which bodies press on each other.
import { button, expect, expectShown, handle, numbersOf, open, press, readout, slide, test } from "./playground.ts";

test("a thrown ball hits the heap", async ({ page }) => {
  await open(page, "heap");
  await expect(readout(page, "Bodies")).toHaveText("144");
  await handle(page, "Heap").press("Space");
  await expect(readout(page, "Hardest hit")).toContainText("N·s");
  await button(page, "Pause").click();
  await expect(readout(page, "Bodies")).toHaveText("145");
  // No hit can take more than the ball's momentum, with what the heap falls at it.
  const [impulse, speed] = await numbersOf(readout(page, "Hardest hit"));
  expect(impulse).toBeGreaterThan(0);
  expect(impulse).toBeLessThan(60 * (speed + 20));
});

test("the drum turns by its motor and by hand, and keeps its load", async ({ page }) => {
  await open(page, "drum");
  await slide(page, "Turns", 9);
  await button(page, "Step").click({ clickCount: 10 });
  await expectShown(readout(page, "Angle"), (15 * 360 * 10) / 3600, 0);
  await expectShown(readout(page, "Pull at the rim"), ((Math.PI / 2) ** 2 * 4) / 9.81, 2);

  await slide(page, "Turns", -15);
  await handle(page, "Drum").focus();
  await press(page, "ArrowLeft", 6);
  await expect(readout(page, "Angle")).toHaveText("105°");
  await expect(readout(page, "Inside")).toHaveText("240 of 240");
});

test("a soft shot slides, rolls and stops where it should, and a hard one breaks the rack", async ({ page }) => {
  await open(page, "pool");
  await page.getByRole("slider", { name: "Speed" }).fill("0.5");
  await button(page, "Shoot").click();
  await expect(readout(page, "Since the shot")).not.toHaveText("0.0 s");
  await expect(button(page, "Shoot")).toBeEnabled();
  await expect(readout(page, "Hits")).toHaveText("0");
  // It slides until it has 5/7 of its speed, and then its rolling is resisted.
  const [gravity, friction, resistance] = [9.81, Math.sqrt(0.8 * 0.05), 0.02];
  const way = (12 * 0.5 ** 2) / (49 * friction * gravity) + (1.4 * ((5 / 7) * 0.5) ** 2) / (2 * resistance * gravity);
  expect((await numbersOf(readout(page, "Cue ball")))[0] + 0.635).toBeCloseTo(way, 1);

  await page.getByRole("slider", { name: "Speed" }).fill("9");
  await handle(page, "Aim").press("Space");
  await expect.poll(async () => (await numbersOf(readout(page, "Moving")))[0]).toBeGreaterThan(10);
});

test("a crowd gets through a door", async ({ page }) => {
  await open(page, "door");
  await expect(readout(page, "Through")).toHaveText("0 of 150");
  await page.getByRole("slider", { name: "Door" }).fill("4");
  await expect(readout(page, "Through")).toHaveText("150 of 150");
  // The last starts over 11 m away, and none is faster than 2.4 m/s unless it gives way.
  expect((await numbersOf(readout(page, "Empty after")))[0]).toBeGreaterThan(11 / 3);
});
