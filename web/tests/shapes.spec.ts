import type { Page } from "@playwright/test";
import { drag, expect, expectShown, grip, handle, numbersOf, open, press, readout, slide, test } from "./playground.ts";

const kindOf = (page: Page, name: string) => page.getByRole("combobox", { name: `Kind of ${name}` });

/** The signed distance from a point to a box that is turned about z. */
function toBox(point: number[], center: number[], size: number[], degrees: number): number {
  const [x, y, z = 0] = point.map((value, i) => value - center[i]);
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const gaps = size.map((extent, i) => Math.abs([cos * x + sin * y, cos * y - sin * x, z][i]) - extent / 2);
  return Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) + Math.min(Math.max(...gaps), 0);
}

/** Every kind answers against B, with points that are as far apart as the distance says. */
async function tryEveryKind(page: Page): Promise<void> {
  const kinds = await kindOf(page, "A").locator("option").allTextContents();
  expect(kinds).toHaveLength(9);
  for (const kind of kinds) {
    await kindOf(page, "A").selectOption(kind);
    const [[distance], a, b] = await Promise.all(
      ["Distance", "Point on A", "Point on B"].map((label) => numbersOf(readout(page, label))),
    );
    const apart = Math.hypot(...a.map((value, i) => value - b[i]));
    expect(Math.abs(apart - Math.abs(distance)), kind).toBeLessThan(0.01 * Math.sqrt(3) + 0.0005);
  }
}

test("any two shapes in 2D", async ({ page }) => {
  await open(page, "shapes");
  await tryEveryKind(page);

  await kindOf(page, "A").selectOption("circle");
  await kindOf(page, "B").selectOption("box");
  await expectShown(readout(page, "Distance"), toBox([-2, 0], [2.5, 0.5], [3, 2], 30) - 1.5, 3);
  await drag(page, "Shape B", [-2.5, 1]);
  await slide(page, "Turn of B", 4);
  await expect(readout(page, "Relation")).toHaveText("overlapping");
  await expectShown(readout(page, "Distance"), toBox([-2, 0], [0, 1.5], [3, 2], 50) - 1.5, 3);

  await kindOf(page, "A").selectOption("plane");
  await kindOf(page, "B").selectOption("plane");
  await expect(page.getByRole("status")).toContainText("plane");
  await expect(readout(page, "Relation")).toHaveText("overlapping");
  await expect(readout(page, "Distance")).toHaveText("–");
});

test("any two shapes in 3D", async ({ page }) => {
  await open(page, "shapes");
  await page.getByRole("radio", { name: "3D" }).click();
  await expect(page.getByRole("slider", { name: "Depth of B" })).toBeVisible();
  await tryEveryKind(page);

  await kindOf(page, "A").selectOption("sphere");
  await kindOf(page, "B").selectOption("box");
  await slide(page, "Depth of B", 6);
  await handle(page, "Shape A").focus();
  await press(page, "ArrowRight", 3);
  await expectShown(readout(page, "Distance"), toBox([-1.25, 0, 0], [2.5, 0.5, 1.5], [3, 2, 2], 30) - 1.5, 3);

  await drag(page, "Shape A", [2.5, 0], 1);
  await expect(readout(page, "Relation")).toHaveText("overlapping");
});

test("a drag takes the shape that is under the pointer, out to its ends", async ({ page }) => {
  await open(page, "shapes");
  await kindOf(page, "A").selectOption("circle");
  await kindOf(page, "B").selectOption("capsule");
  await slide(page, "Turn of B", 12);
  await drag(page, "Shape B", [-3.5, -0.5]);
  const dragFrom = async (right: number, up: number, by: number) => {
    const { x, y, unit } = await grip(page, "Shape A");
    await page.mouse.move(x + right * unit, y - up * unit);
    await page.mouse.down();
    await page.mouse.move(x + (right + by) * unit, y - up * unit);
    await page.mouse.up();
  };
  // The capsule lies along x, from 1 left of the circle's centre to 3 right of it.
  await dragFrom(0.5, 1.3, -2);
  await expectShown(readout(page, "Distance"), 3 - 2 - 1.5, 1);
  await dragFrom(4.9, 0, 2);
  await expectShown(readout(page, "Distance"), 5 - 2 - 1.5, 1);
});

test("without WebGL there is one message, and 2D still works", async ({ page }) => {
  await page.addInitScript(() => {
    const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      },
    });
  });
  await open(page, "shapes");
  for (let round = 0; round < 2; ++round) {
    await page.getByRole("radio", { name: "3D" }).click();
    await expect(page.getByRole("alert")).toContainText("needs WebGL 2");
    await page.getByRole("radio", { name: "2D" }).click();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await drag(page, "Shape B", [-4, 0]);
  await expect(readout(page, "Relation")).toHaveText("overlapping");
});
