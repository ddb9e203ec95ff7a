import { drag, expect, expectShown, handle, open, press, readout, test } from "./playground.ts";

test("boxes overlap only if they do on both axes", async ({ page }) => {
  await open(page, "boxes");
  const check = async (x: string, y: string, both: string, distance: number) => {
    await expect(readout(page, "Along x")).toHaveText(x);
    await expect(readout(page, "Along y")).toHaveText(y);
    await expect(readout(page, "Boxes")).toHaveText(both);
    await expectShown(readout(page, "Distance"), distance, 3);
  };

  // A spans 2 to 7 and 1.5 to 5; B spans 5 to 10 and 4 to 7.
  await check("overlapping", "overlapping", "overlapping", 4 - 5);
  await expectShown(readout(page, "Push on B"), [0, 5 - 4], 2);

  await drag(page, "Box B", [1.5, 0]);
  await check("overlapping", "overlapping", "overlapping", 6.5 - 7);
  await expectShown(readout(page, "Push on B"), [7 - 6.5, 0], 2);

  await handle(page, "Box B").focus();
  await press(page, "ArrowRight", 2);
  await check("touching", "overlapping", "touching", 0);
  await press(page, "ArrowRight", 3);
  await check("separate", "overlapping", "separate", 7.75 - 7);

  await drag(page, "Corner of A", [-1, -2]);
  await check("separate", "separate", "separate", Math.hypot(7.75 - 6, 4 - 3));
  await expect(readout(page, "Push on B")).toHaveText("–");
});
