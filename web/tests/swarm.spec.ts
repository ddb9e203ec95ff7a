import { button, drag, expect, expectShown, numbersOf, open, readout, slide, test } from "./playground.ts";

test("a swarm keeps its energy and its members, and is timed", async ({ page }) => {
  await open(page, "swarm");
  await slide(page, "Bodies", -2);
  await expect(page.getByRole("slider", { name: "Bodies" })).toHaveAttribute("aria-valuetext", "1,000");
  const value = async (label: string) => (await numbersOf(readout(page, label)))[0];

  await button(page, "Step").click({ clickCount: 30 });
  await expect(readout(page, "Step")).toHaveText("30");
  await expectShown(readout(page, "Energy"), 100, 0);
  expect(await value("Time per step")).toBeGreaterThan(0);
  // Milliseconds to two decimals, over 1,000 bodies, are nanoseconds to within 5.
  expect(Math.abs((await value("Per body")) - 1000 * (await value("Time per step")))).toBeLessThanOrEqual(5.5);
  expect(await value("Events")).toBeGreaterThan(0);
  expect(await value("Pairs tested")).toBeGreaterThan(0);
  expect(await value("Pairs tested")).toBeLessThan(3 * 1000);

  // The paddle is faster than the discs, so it heats them. Once it rests, they cool to below 110%.
  await drag(page, "Paddle", [13, 5]);
  await button(page, "Step").click({ clickCount: 60 });
  await expect(readout(page, "Step")).toHaveText("90");
  expect(await value("Energy")).toBeGreaterThan(110);
  await button(page, "Step").click({ clickCount: 150 });
  await expect(readout(page, "Step")).toHaveText("240");
  expect(await value("Energy")).toBeLessThanOrEqual(110);
  await expect(readout(page, "Escaped")).toHaveText("0");
});
