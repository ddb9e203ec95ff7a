import { applyEdits, modify, parse } from "jsonc-parser";
import { nameOf } from "./finder.ts";
import type { Files, Source } from "./protocol.ts";

function withSolid(scene: string, solid: string[]): string {
  const { level } = parse(scene) as { level: string | object };
  return applyEdits(
    scene,
    modify(scene, ["level"], { ...(typeof level === "string" ? { file: level } : level), solid }, {}),
  );
}

/** A level is given a scene of no steps. With `solid`, the scene's level is read with that option. */
export function sourceOf(files: Files, path: string, solid?: string[]): Source {
  const file = files.get(path);
  const isLevel = file?.kind === "level";
  const text = isLevel ? JSON.stringify({ level: nameOf(path), steps: 0 }) : file?.text;
  if (text === undefined || !(isLevel || solid)) return { files, path };
  return { files, path, text: solid ? withSolid(text, solid) : text };
}
