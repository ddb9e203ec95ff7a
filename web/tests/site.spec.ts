import { contents } from "../src/contents.ts";
import { button, expect, grip, open, readout, test } from "./playground.ts";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the links lead through every page, and each fits", async ({ page, requests }) => {
    await page.goto("");
    for (const { id, title } of contents) {
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
      await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false");
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(page.getByRole("region", { name: "Code" })).toContainText(";");
      expect(await page.evaluate(() => document.documentElement.scrollWidth), id).toBe(360);
      if (id === "scene") break;
      expect(requests.filter((url) => url.includes("player"))).toEqual([]);
      await page.getByRole("link", { name: "Next:" }).tap();
    }
    await expect(readout(page, "World")).toContainText("3D");
    expect(requests.filter((url) => /player.*\.wasm$/.test(url))).toHaveLength(1);
  });

  test("the bullet's button and its picture share a screen", async ({ page }) => {
    await open(page, "bullet");
    await button(page, "Fire in slow motion").scrollIntoViewIfNeeded();
    await expect(page.locator(".stage")).toBeInViewport({ ratio: 1 });
  });

  test("a finger drags a circle", async ({ page, context }) => {
    await open(page, "circles");
    const { x, y, unit } = await grip(page, "Circle B");
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y + 3 * unit }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(readout(page, "Centre of B")).toHaveText("3.00, -1.00");
    await expect(readout(page, "Relation")).toHaveText("touching");
  });
});

test("in a narrow window every page is in sight in the navigation", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 700 });
  await open(page, "circles");
  for (const { title } of contents)
    await expect(page.getByRole("navigation").getByText(title)).toBeInViewport({ ratio: 1 });
});
