import { applyEdits, modify, parse } from "jsonc-parser";
import { nameOf } from "./finder.ts";
import type { Files, LevelRules, Source } from "./protocol.ts";

function withRules(scene: string, { solid, ignore = [] }: LevelRules): string {
  const { level } = parse(scene) as { level: string | { ignore?: string | string[] } };
  const own = typeof level === "string" ? { file: level, ignore: [] } : level;
  return applyEdits(scene, modify(scene, ["level"], { ...own, solid, ignore: [own.ignore ?? [], ignore].flat() }, {}));
}

/** A level is given a scene of no steps. */
export function sourceOf(files: Files, path: string, rules?: LevelRules): Source {
  const file = files.get(path);
  const isLevel = file?.kind === "level";
  const text = isLevel ? JSON.stringify({ level: nameOf(path), steps: 0 }) : file?.text;
  if (text === undefined || !(isLevel || rules)) return { files, path };
  return { files, path, text: rules ? withRules(text, rules) : text };
}
