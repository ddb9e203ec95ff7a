import { cameraOf, dot, minus, plus, unit } from "./camera.ts";
import { button, expect, expectShown, open, press, readout, test } from "./playground.ts";

const eye = [-10, 12, 40];

function onSphere(direction: number[], center: number[], radius: number) {
  const to = minus(center, eye);
  const along = dot(to, direction);
  const distance = along - Math.sqrt(radius ** 2 - dot(to, to) + along ** 2);
  return { distance, normal: unit(minus(plus(eye, direction, distance), center)) };
}

const onFront = (direction: number[], z: number) => ({ distance: (z - eye[2]) / direction[2], normal: [0, 0, 1] });

test("a shot reports what it hit, and leaves a decal", async ({ page }) => {
  await open(page, "sniper");
  const camera = await cameraOf(page, eye, [0.15, 1.05, 0], 7.6, 2.16);
  const check = async (body: string, direction: number[], hit: { distance: number; normal: number[] }) => {
    await expect(readout(page, "Body")).toHaveText(body);
    await expectShown(readout(page, "Distance"), hit.distance, 3);
    await expectShown(readout(page, "Point"), plus(eye, direction, hit.distance), 2);
    await expectShown(readout(page, "Normal"), hit.normal, 2);
  };
  const shootAt = async (point: number[]) => {
    await page.mouse.click(...camera.pixelOf(point));
    return camera.directionOf(camera.pixelOf(point));
  };
  await button(page, "Clear the decals").click();

  let direction = await shootAt([2.1, 0.9, 1]);
  await check("ball", direction, onSphere(direction, [1.9, 0.7, 1], 0.7));
  await expect(readout(page, "Material")).toHaveText("4: rubber");

  direction = await shootAt([0, 1.5, 0.68]);
  await check("dummy", direction, onFront(direction, 0.5 + 0.18));
  await expect(readout(page, "Part")).toHaveText("1: chest");

  direction = await shootAt([0, 2.3, 0.5]);
  await check("dummy", direction, onSphere(direction, [0, 2.28, 0.5], 0.26));
  await expect(readout(page, "Part")).toHaveText("0: head");

  await press(page, "ArrowRight", 8);
  await page.keyboard.press("Space");
  direction = camera.directionOf(plus(camera.pixelOf([0, 2.3, 0.5]), [80, 0]));
  await check("wall", direction, onFront(direction, -2.4));
  await expect(readout(page, "Decals")).toHaveText("4");

  await shootAt([0, 3.4, -2.4]);
  await expect(readout(page, "Body")).toHaveText("nothing");

  await page.getByLabel("Piercing round").check();
  direction = await shootAt([-2, 1.8, -0.58]);
  await check("board", direction, onFront(direction, -0.58));
  await expect(readout(page, "Marked")).toHaveText("board, wall");
  await expect(readout(page, "Decals")).toHaveText("6");
  await expect(page.getByRole("region", { name: "Shot" }).locator(".tag:visible")).toHaveText(["1", "2"]);
});
