import { drag, expect, expectShown, handle, open, press, readout, slide, test } from "./playground.ts";

test("two circles give their relation, distance, contact point and octant", async ({ page }) => {
  await open(page, "circles");
  const check = async (a: number[], b: number[], radiusA: number, radiusB: number) => {
    const [x, y] = [b[0] - a[0], b[1] - a[1]];
    const gap = Math.hypot(x, y) - radiusA - radiusB;
    const share = radiusA / (radiusA + radiusB);
    const degrees = ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360;
    await expectShown(readout(page, "Centre of B"), b, 2);
    await expect(readout(page, "Relation")).toHaveText(gap > 0 ? "separate" : gap < 0 ? "overlapping" : "touching");
    await expectShown(readout(page, "Distance"), gap, 3);
    await expectShown(readout(page, "Contact point"), [a[0] + x * share, a[1] + y * share], 3);
    await expect(readout(page, "Octant")).toHaveText(
      x === 0 && y === 0 ? "none" : String(Math.floor(degrees / 45) + 1),
    );
  };
  await check([-2, -1], [3, 2], 3, 2);

  await drag(page, "Circle B", [-1, 0]);
  await check([-2, -1], [2, 2], 3, 2);
  await expect(readout(page, "Relation")).toHaveText("touching");

  await drag(page, "Circle B", [-7, -4]);
  await check([-2, -1], [-5, -2], 3, 2);

  await handle(page, "Circle A").focus();
  await press(page, "ArrowUp", 6);
  await press(page, "ArrowLeft", 8);
  await slide(page, "Radius of B", -3);
  await check([-4, 0.5], [-5, -2], 3, 1.25);

  await drag(page, "Circle B", [1, 2.5]);
  await check([-4, 0.5], [-4, 0.5], 3, 1.25);
});
