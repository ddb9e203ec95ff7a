import { Finder, nameOf } from "./finder.ts";
import type { Files } from "./protocol.ts";

const topOf = (path: string) => path.slice(0, path.indexOf("/") + 1);

/** All that the reader has opened so far. A later file or folder replaces an earlier one of the same path. */
export class Shelf {
  readonly files: Files = new Map();

  /** The scenes, and then the levels. */
  get playable(): string[] {
    const ofKind = (kind: string) =>
      [...this.files.keys()]
        .filter((path) => this.files.get(path)?.kind === kind)
        .sort((a, b) => a.split("/").length - b.split("/").length || a.localeCompare(b, "en", { numeric: true }));
    return [...ofKind("scene"), ...ofKind("level")];
  }

  /** Returns what to play now, if anything: of the files that use a new one, one that no other uses. */
  add(opened: Files, playing?: string): string | undefined {
    const added = this.#withFolders(opened, playing);
    const folders = new Set([...opened.keys()].map(topOf).filter(Boolean));
    for (const path of this.files.keys()) if (folders.has(topOf(path))) this.files.delete(path);
    for (const [path, file] of added) this.files.set(path, file);

    const uses = this.playable.map((path) => ({
      path,
      used: [...new Finder(this.files, path).findAll().found.keys()],
    }));
    const parts = new Set(uses.flatMap(({ path, used }) => used.filter((each) => each !== path)));
    const concerned = uses.filter(({ used }) => used.some((each) => added.has(each))).map(({ path }) => path);
    const tops = concerned.filter((path) => !parts.has(path));
    const best = tops.find((path) => added.has(path)) ?? concerned.find((path) => path === playing) ?? tops.at(0);
    if (best ?? concerned.length > 0) return best ?? concerned[0];

    // The scene reader says best what is wrong with a file that came alone.
    const [path, { kind }] = added.size === 1 ? [...added][0] : ["", { kind: "part" }];
    if (kind === "other" && !path.includes("/")) return path;
    return [...added.values()].some((file) => file.kind === "part") ? playing : undefined;
  }

  /** A file that comes alone, with the name of one that is in use, is that file after an edit. */
  #withFolders(opened: Files, playing?: string): Files {
    if (!playing || (opened.size > 1 && [...opened.values()].some(({ kind }) => kind === "scene"))) return opened;
    const inUse = [...new Finder(this.files, playing).findAll().found.keys()];
    return new Map(
      [...opened].map(([path, file]) => {
        const namesakes = inUse.filter((each) => nameOf(each) === path);
        if (namesakes.length > 1) throw new Error(`${path} could be ${namesakes.join(" or ")}. Open the folder again`);
        return [namesakes.at(0) ?? path, file];
      }),
    );
  }
}
