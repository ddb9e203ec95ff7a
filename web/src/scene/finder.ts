import type { Files } from "./protocol.ts";

export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function joined(folder: string, name: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${name}`.split(/[/\\]/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Whether the shorter of two paths is how the longer ends. */
function endAlike(a: string, b: string): boolean {
  return `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
}

export const notOpened = "it has not been opened";

/**
 * Finds the files that one scene asks for. Within the scene's own folder, paths are exact. Of what was opened apart
 * from that, a browser tells only how the path ends, so that has to fit, and to fit only once.
 */
export class Finder {
  /** From each file that was found to the path by which it was asked for. */
  readonly found = new Map<string, string>();
  readonly missing = new Set<string>();
  readonly #apart: string[];

  constructor(
    private readonly files: Files,
    private readonly scene: string,
  ) {
    const home = scene.slice(0, scene.indexOf("/") + 1);
    this.#apart = [...files.keys()].filter((path) => home === "" || !path.startsWith(home));
  }

  /** It throws if there is no such file, or if it would have to guess. */
  find(asked: string): string {
    const wanted = joined("", asked.normalize());
    const ending = wanted.replace(/^(\.\.\/)+/, "");
    const fits = this.files.has(wanted) ? [wanted] : this.#apart.filter((path) => endAlike(path, ending));
    if (fits.length === 0) {
      this.missing.add(wanted);
      throw new Error(notOpened);
    }
    const advice = "Open the folder that holds them all";
    if (fits.length > 1) throw new Error(`it could be ${fits.join(" or ")}. ${advice}`);
    const rival = this.found.get(fits[0]) ?? wanted;
    if (rival !== wanted)
      throw new Error(`the ${fits[0]} that was opened could be this file, or ${rival}, which has its name. ${advice}`);
    this.found.set(fits[0], wanted);
    return fits[0];
  }

  namesIn(folder: string): string[] {
    const wanted = joined("", folder.normalize());
    return [...this.files.keys()].filter((path) => folderOf(path) === wanted).map(nameOf);
  }

  /** Looks for all that the scene names, and for all that those name. */
  findAll(): this {
    const wanted = new Set([this.scene]);
    for (const path of wanted) {
      try {
        const file = this.files.get(this.find(path));
        const maps = file?.hasPatterns ? this.namesIn(folderOf(path)).filter((name) => /\.(tmx|tmj)$/i.test(name)) : [];
        for (const name of [...(file?.names ?? []), ...maps]) wanted.add(joined(folderOf(path), name));
      } catch {
        // A missing one has been noted, and the reader will come upon one that is in doubt.
      }
    }
    return this;
  }
}
