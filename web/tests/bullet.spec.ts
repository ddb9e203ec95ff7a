import { drag, expect, expectShown, handle, open, press, readout, slide, test } from "./playground.ts";

const reach = 0.2 + 0.0001 / 2;

test("the swept test always finds the paper, and the overlap test only by luck", async ({ page }) => {
  await open(page, "bullet");
  const overlap = page.getByRole("region", { name: "Overlap test" });
  const swept = page.getByRole("region", { name: "Swept test" });
  const check = async (speed: number, paper: number) => {
    const stride = speed / 60;
    const landsOn = (x: number) => Math.abs(x - Math.round(x / stride) * stride) <= reach;
    const papers = Array.from({ length: 100 }, (_, i) => 1 + (stride * (i + 0.5)) / 100);
    await expectShown(readout(swept, "Stopped at"), paper - reach, 3);
    await expect(readout(swept, "In step")).toHaveText(String(Math.ceil((paper - reach) / stride)));
    await expect(readout(swept, "Catches")).toHaveText("100 of 100 papers");
    await expect(readout(overlap, "Result")).toHaveText(landsOn(paper) ? "hit" : "missed");
    await expect(readout(overlap, "Catches")).toHaveText(`${papers.filter(landsOn).length} of 100 papers`);
  };
  await check(180, 10.5);
  await expect(readout(overlap, "Result")).toHaveText("missed");

  await drag(page, "Paper", [1.4, 0]);
  await check(180, 11.9);
  await expectShown(readout(overlap, "Stopped at"), 4 * 3, 3);

  await handle(page, "Paper").focus();
  await press(page, "ArrowLeft", 2);
  await slide(page, "Speed", 5);
  await check(240, 11.4);

  await page.keyboard.press("End");
  await check(900, 11.4);
  await page.keyboard.press("Home");
  await check(12, 11.4);
});
