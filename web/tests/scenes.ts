import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { boxOf, button, expect, open, readout, test } from "./playground.ts";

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
  await button(page, "Open files…").click();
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

/** Writes a folder of the test's own, and returns its path. The names of the files may have folders in them. */
export function folderOf(name: string, files: Files): string {
  const folder = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytesOf(content));
  }
  return folder;
}

/** As from a file manager: a drop that the page makes up cannot hold a folder. */
export async function dropFromDisk(page: Page, ...files: string[]): Promise<void> {
  const { x, y } = await boxOf(page.locator(".stage"));
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: x + 50,
      y: y + 50,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export async function expectStep(page: Page, step: number, last: number): Promise<void> {
  await expect(page.locator(".scrubber .value")).toHaveText(`step ${step} / ${last}`);
}

export async function goToEnd(page: Page, last: number): Promise<void> {
  await expectStep(page, 0, last);
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expectStep(page, last, last);
}
