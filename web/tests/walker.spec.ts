import type { Page } from "@playwright/test";
import { cameraOf, plus } from "./camera.ts";
import { button, drawn, expect, expectShown, open, readout, slide, test } from "./playground.ts";

// A key is held until a wall stops the capsule, so where it ends does not depend on how long that takes.

const eye = [8, 14, 28];
const radius = 0.4;
const gap = 0.002;
const deck = { y: 1.6 + gap, z: -4 + radius + gap };

async function walkInto(page: Page, wall: string, feet: number[]): Promise<void> {
  await page.keyboard.down("KeyW");
  await expectShown(readout(page, "Feet"), feet, 2);
  await page.keyboard.up("KeyW");
  await drawn(page);
  await expect(readout(page, "Wall")).toHaveText(wall);
}

/** Clicks the floor in front of a lane, and returns the x that was hit. */
async function goToLane(page: Page, x: number): Promise<number> {
  const camera = await cameraOf(page, eye, [-0.35, 0.55, 0], 15.5, 2);
  const pixel = camera.pixelOf([x, 0, 2.5]);
  const direction = camera.directionOf(pixel);
  const goal = plus(eye, direction, -eye[1] / direction[1]);
  await page.mouse.click(...pixel);
  await expectShown(readout(page, "Feet"), [goal[0], gap, goal[2]], 2);
  return goal[0];
}

test("the capsule climbs steps up to its step height, and jumps", async ({ page }) => {
  await open(page, "walker");
  await page.keyboard.press("Space");
  await expectShown(readout(page, "Last jump"), 6 ** 2 / (2 * 20), 2);
  await expect(readout(page, "Ground")).toHaveText("floor");

  const x = await goToLane(page, -1.5);
  // The lowest riser is at z = 1.2, and its top edge as high as the middle of the round foot.
  await walkInto(page, "40 cm stairs", [x, gap, 1.2 + radius + gap]);
  await slide(page, "Step height", 3);
  await walkInto(page, "parapet", [x, deck.y, deck.z]);
  await expect(readout(page, "Ground")).toHaveText("deck");
});

test("the capsule climbs ramps up to its steepest slope", async ({ page }) => {
  await open(page, "walker");
  const x = await goToLane(page, 4.5);
  const slope = (55 * Math.PI) / 180;
  const foot = -2 + 1.6 / Math.tan(slope);
  await walkInto(page, "55° ramp", [x, gap, foot + (radius + gap) * Math.tan(slope / 2)]);
  await slide(page, "Steepest slope", 3);
  await walkInto(page, "parapet", [x, deck.y, deck.z]);
});

test("after a click on a control, the keys still walk and jump", async ({ page }) => {
  await open(page, "walker");
  const slope = page.getByRole("slider", { name: "Steepest slope" });
  await slope.click();
  const limit = await slope.inputValue();
  await page.keyboard.down("ArrowUp");
  await expect(readout(page, "Wall")).toHaveText("parapet");
  await page.keyboard.up("ArrowUp");
  await expect(slope).toHaveValue(limit);

  await button(page, "Start again").click();
  await expect(readout(page, "Ground")).toHaveText("floor");
  await page.keyboard.press("Space");
  await expectShown(readout(page, "Last jump"), 6 ** 2 / (2 * 20), 2);
});
