// What every test uses: a page that may neither fail nor reach outside, and ways to work it as a reader would.
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const test = base.extend<{ requests: string[] }>({
  requests: [
    async ({ context, page, baseURL }, use) => {
      const requests: string[] = [];
      const faults: string[] = [];
      context.on("request", (request) => requests.push(request.url()));
      context.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await use(requests);
      expect(faults).toEqual([]);
      expect(requests.length).toBeGreaterThan(0);
      expect(requests.filter((url) => !url.startsWith(String(baseURL)))).toEqual([]);
    },
    { auto: true },
  ],
});

export async function open(page: Page, id: string): Promise<void> {
  await page.goto(`?page=${id}`);
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  await expect(page.getByRole("alert")).toHaveCount(0);
}

export function readout(scope: Page | Locator, label: string): Locator {
  return scope.locator(`dt:text-is("${label}") + dd`).filter({ visible: true });
}

export async function numbersOf(locator: Locator): Promise<number[]> {
  const text = (await locator.textContent()) ?? "";
  return (text.replace(/,(?=\d)/g, "").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

/** Waits until the readout shows these numbers, as closely as its decimals allow. */
export async function expectShown(locator: Locator, expected: number | number[], decimals: number): Promise<void> {
  const wanted = [expected].flat();
  const floatError = 2e-5;
  await expect(async () => {
    const shown = await numbersOf(locator);
    const errors = wanted.map((value, i) => Math.abs(value - shown[i]));
    const message = `${shown.join(", ")} for ${wanted.join(", ")}`;
    expect(Math.max(...errors), message).toBeLessThanOrEqual(0.5 * 10 ** -decimals + floatError);
  }).toPass({ intervals: [30], timeout: 60_000 });
}

export function handle(page: Page, name: string): Locator {
  return page.getByRole("application", { name, exact: true });
}

export async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("the element is not shown");
  return box;
}

/** Handles find their places when the view is next drawn. */
export async function drawn(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Where a handle is, and how many pixels make a unit of length. */
export async function grip(page: Page, name: string) {
  await drawn(page);
  const { x, y, width, height } = await boxOf(handle(page, name));
  const unit = await handle(page, name).evaluate((element) => getComputedStyle(element).getPropertyValue("--unit"));
  return { x: x + width / 2, y: y + height / 2, unit: Number(unit) };
}

/** Drags a handle by so many world units, in so many moves of the mouse. */
export async function drag(page: Page, name: string, [right, up]: number[], steps = 3): Promise<void> {
  const { x, y, unit } = await grip(page, name);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right * unit, y - up * unit, { steps });
  await page.mouse.up();
}

export async function press(page: Page, key: string, times: number): Promise<void> {
  for (let i = 0; i < times; ++i) await page.keyboard.press(key);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Moves a slider by its own keys: so many notches up, or down if negative. */
export async function slide(page: Page, name: string, notches: number): Promise<void> {
  await page.getByRole("slider", { name }).focus();
  await press(page, notches > 0 ? "ArrowRight" : "ArrowLeft", Math.abs(notches));
}

/** Each line of the list of events, with its cells parted by spaces. */
export function eventLines(page: Page): Promise<string[]> {
  return page
    .locator(".log li > *")
    .evaluateAll((lines) =>
      lines.map((line) => [...line.querySelectorAll("span")].map((cell) => cell.textContent).join(" ")),
    );
}
