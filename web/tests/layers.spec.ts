import { teams } from "../src/pages/layers/crowd.ts";
import { button, expect, numbersOf, open, readout, test } from "./playground.ts";

/** By brute force: the pairs whose circles, or whose boxes, are within `margin`. */
function countPairs(step: number, ignored: string[], by: "circles" | "boxes", margin: number): number {
  const bodies = teams.flatMap((team) =>
    Array.from({ length: team.count }, (_, index) => ({ team, at: team.place(index, step / 60) })),
  );
  let count = 0;
  bodies.forEach((a, index) => {
    for (const b of bodies.slice(0, index)) {
      const [x, y] = [Math.abs(a.at[0] - b.at[0]), Math.abs(a.at[1] - b.at[1])];
      const apart = by === "circles" ? Math.hypot(x, y) : Math.max(x, y);
      if (apart <= a.team.radius + b.team.radius + margin && !ignored.includes(`${a.team.name} meets ${b.team.name}`))
        ++count;
    }
  });
  return count;
}

test("an unticked pair of layers is not tested", async ({ page }) => {
  await open(page, "layers");
  const ignored: string[] = [];
  const check = async (step: number) => {
    await expect(readout(page, "Step")).toHaveText(String(step));
    const [touching] = await numbersOf(readout(page, "Pairs touching"));
    const [tested] = await numbersOf(readout(page, "Pairs tested"));
    // A pair enters on touching, and leaves at 4 mm.
    expect(touching).toBeGreaterThanOrEqual(countPairs(step, ignored, "circles", 0));
    expect(touching).toBeLessThanOrEqual(countPairs(step, ignored, "circles", step === 0 ? 1e-6 : 0.004));
    // The broad phase goes by boxes, each grown by 10.01 mm and by 4e-6 of its coordinates, which are under 20.
    expect(tested).toBeGreaterThanOrEqual(touching);
    expect(tested).toBeLessThanOrEqual(countPairs(step, ignored, "boxes", 2 * (0.01001 + 4e-6 * 20)));
    return tested;
  };
  const all = await check(0);

  ignored.push("bullet meets bullet");
  await page.getByLabel("bullet meets bullet").click();
  expect(await check(0)).toBeLessThan(all / 2);

  ignored.push("debris meets debris");
  await page.getByLabel("debris meets debris").press("Space");
  await button(page, "Step").click({ clickCount: 3 });
  expect(await check(3)).toBeGreaterThan(0);

  for (const box of await page.getByRole("checkbox").all()) await box.uncheck();
  await expect(readout(page, "Pairs tested")).toHaveText("0");

  ignored.length = 0;
  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await check(3);
  await button(page, "Play").click();
  await expect(readout(page, "Step")).not.toHaveText("3");
});
