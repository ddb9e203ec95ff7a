import { drag, eventLines, expect, expectShown, handle, open, press, readout, test } from "./playground.ts";

// The ball has a radius of 0.5 and starts at x = -5.5. The pond spans -3.5 to -0.5, and the crate 1.5 to 4.5.

test("one step crosses the trigger and stops at the solid", async ({ page }) => {
  await open(page, "triggers");
  await drag(page, "Ball", [11.5, 0], 1);
  await expectShown(readout(page, "Position"), [1.5 - 0.5, 0], 2);
  await expect(readout(page, "Touching")).toHaveText("crate");
  expect(await eventLines(page)).toEqual(["1 triggerEnter pond", "1 triggerExit pond", "1 collisionEnter crate"]);

  await page.getByLabel("The crate is a trigger").check();
  await expect(readout(page, "Touching")).toHaveText("nothing");
  await drag(page, "Ball", [2, 0], 1);
  await expect(readout(page, "Inside")).toHaveText("crate");
  const later = (await eventLines(page)).slice(3).map((line) => line.replace(/^\d+ /, ""));
  expect(later).toEqual(["collisionExit crate", "triggerEnter crate"]);
});

test("a trigger that turns solid pushes the ball out by the nearest side", async ({ page }) => {
  await open(page, "triggers");
  await handle(page, "Ball").focus();
  await press(page, "ArrowRight", 5);
  await expectShown(readout(page, "Position"), [-3, 0], 2);
  await expect(readout(page, "Inside")).toHaveText("pond");

  await page.getByLabel("The pond is a trigger").uncheck();
  await expectShown(readout(page, "Position"), [-3.5 - 0.5, 0], 2);
  await expect(readout(page, "Inside")).toHaveText("nothing");
  await expect(readout(page, "Touching")).toHaveText("pond");
});
