import type { Page } from "@playwright/test";
import { button, expect, open, readout } from "./playground.ts";

/** By name: bytes, text, or a value to be written as JSON. */
export type Files = Record<string, Uint8Array | string | object>;

function bytesOf(content: Files[string]): Buffer {
  if (content instanceof Uint8Array) return Buffer.from(content);
  return Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
}

/** Opens the page, and waits for its first sample. */
export async function openPlayer(page: Page): Promise<void> {
  await open(page, "scene");
  await expect(readout(page, "World")).toContainText("3D");
}

export async function pick(page: Page, files: Files): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open…").click();
  const list = Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: bytesOf(content) }));
  await (await chooser).setFiles(list);
}

export async function drop(page: Page, files: Files): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (list) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => ({ name, bytes: [...bytesOf(content)] })),
  );
  await page.locator(".stage").dispatchEvent("drop", { dataTransfer });
}

export async function expectStep(page: Page, step: number, last: number): Promise<void> {
  await expect(page.locator(".scrubber .value")).toHaveText(`step ${step} / ${last}`);
}

/** The slider stops at what has been scouted, so on a slow machine the key may be needed again. */
export async function goToEnd(page: Page, last: number): Promise<void> {
  await expectStep(page, 0, last);
  await expect(async () => {
    await page.getByRole("slider", { name: "Step" }).press("End");
    await expect(page.getByRole("slider", { name: "Step" })).toHaveValue(String(last), { timeout: 100 });
  }).toPass({ timeout: 60_000 });
  await expectStep(page, last, last);
}
