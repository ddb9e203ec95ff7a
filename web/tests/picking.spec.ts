// Clicking on the bodies of a scene.
import type { Page } from "@playwright/test";
import { boxOf, drawn, expect, readout, test } from "./playground.ts";
import { drop, openPlayer } from "./scenes.ts";

const box = (name: string, position: number[], size: number[], more = {}) => ({
  name,
  position,
  shape: { type: "box", size },
  ...more,
});
const selected = (page: Page) => page.getByRole("combobox", { name: "Body" }).locator(":checked");

/** From the middle of the picture, with y up. */
async function clickAt(page: Page, x: number, y: number): Promise<void> {
  await drawn(page);
  const stage = await boxOf(page.locator(".stage"));
  await page.mouse.click(stage.x + stage.width / 2 + x, stage.y + stage.height / 2 - y);
}

test("in 2D every kind of body can be clicked, also in a trigger", async ({ page }) => {
  await openPlayer(page);
  const bodies = [
    box("crate", [0, 0], [1, 1]),
    box("paper", [2, 0], [0.001, 4]),
    {
      name: "rope",
      shape: {
        type: "chain",
        points: [
          [-3, -2],
          [-3, 2],
        ],
      },
    },
    { name: "ground", position: [0, -4.5], shape: { type: "plane", normal: [0, 1] } },
    box("zone", [0, 0], [12, 9], { trigger: true }),
  ];
  await drop(page, { "flat.json": { bodies } });
  await expect(readout(page, "World")).toHaveText("2D, 5 bodies");
  await drawn(page);
  const unit = Number(
    await page
      .getByRole("application", { name: "Scene view" })
      .evaluate((view) => view.style.getPropertyValue("--unit")),
  );
  const clicks: [string, number, number][] = [
    ["zone", 4, 3],
    ["crate", 0.2, 0],
    ["paper", 2.05, 1],
    ["rope", -3.05, 0],
    ["ground", 3, -5],
  ];
  for (const [name, x, y] of clicks) {
    await clickAt(page, x * unit, y * unit);
    await expect(selected(page)).toHaveText(name);
  }
});

test("in 3D a click goes through a trigger, and through a roof once that is cut away", async ({ page }) => {
  await openPlayer(page);
  const bodies = [
    box("floor", [0, -2, 0], [20, 0.2, 20]),
    box("roof", [0, 2, 0], [20, 0.2, 20]),
    box("zone", [0, 0, 0], [6, 3, 6], { trigger: true }),
    box("crate", [0, 0, 0], [1, 1, 1]),
  ];
  await drop(page, { "house.json": { bodies } });
  await expect(readout(page, "World")).toHaveText("3D, 4 bodies");
  await clickAt(page, 0, 0);
  await expect(selected(page)).toHaveText("roof");
  await page.getByRole("slider", { name: "Cut away above" }).fill("165");
  await clickAt(page, 0, 0);
  await expect(selected(page)).toHaveText("crate");
  await clickAt(page, 40, 0);
  await expect(selected(page)).toHaveText("zone");
});
