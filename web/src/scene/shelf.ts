import { Finder } from "./finder.ts";
import type { Files } from "./protocol.ts";

/** All that the reader has opened so far. A later file replaces an earlier one of the same path. */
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
  add(added: Files, playing?: string): string | undefined {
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
}
