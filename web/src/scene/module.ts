import address from "../../build-player/player.wasm?url";
import { Finder, notOpened } from "./finder.ts";
import { hostImports } from "./host.ts";
import type { Frame, Overview, SceneEvent, Source, StepReport } from "./protocol.ts";
import { unpackersReady } from "./unpack.ts";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  open_scene(): number;
  scout_step(): number;
  frame_at(step: number): number;
}

export interface SceneModule {
  overview: Overview;
  scout(): StepReport;
  frameAt(step: number): Frame;
}

/** The reader stops at the first file that is missing, and the page names them all. */
function complaintOf(message: string, { files, path }: Source, finder: Finder): string {
  if (!message.includes(notOpened))
    return files.get(path)?.kind === "level" ? message.replace(`${path}:1: level: `, "") : message;
  const missing = new Set([...new Finder(files, path).findAll().missing, ...finder.missing]);
  const [these, them] = missing.size === 1 ? ["this file", "it"] : ["these files", "them"];
  return [`${path} needs ${these} too. Open ${them} now, or the folder that holds everything:`, ...missing].join(
    "\n  ",
  );
}

/** Reads a scene with the engine's own reader. It throws the message that the command would print. */
export async function openScene(source: Source): Promise<SceneModule> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the scene reader could not be fetched (${response.status})`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const memory = (): Uint8Array => new Uint8Array(exports.memory.buffer);
  const finder = new Finder(source.files, source.path);
  const imports = { ...systemImports(module), host: hostImports(memory, source, finder) };
  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  exports._initialize();
  await unpackersReady;

  const answerAt = (start: number): unknown => {
    const text = new TextDecoder().decode(memory().subarray(start, memory().indexOf(0, start)));
    const answer = JSON.parse(text) as { error?: string };
    if (answer.error !== undefined) throw new Error(complaintOf(answer.error, source, finder));
    return answer;
  };
  const overview = answerAt(exports.open_scene()) as Overview;
  return {
    overview: { ...overview, used: [...finder.found.keys()].filter((path) => path !== source.path) },
    scout: () => {
      const answer = answerAt(exports.scout_step()) as StepReport & { eventLines: string; speeds: number[] };
      const { eventLines, speeds, ...report } = answer;
      const events = eventLines.split("\n").flatMap((line) => (line ? (JSON.parse(line) as SceneEvent) : []));
      // The world's events come after those of the script.
      events.slice(events.length - speeds.length).forEach((event, i) => event.point && (event.speed = speeds[i]));
      return { ...report, events };
    },
    frameAt: (step) => answerAt(exports.frame_at(step)) as Frame,
  };
}

/** The C library asks for a system that is not there. Its environment is empty, and any other call is a fault. */
function systemImports(module: WebAssembly.Module): WebAssembly.Imports {
  const harmless = ["environ_sizes_get", "environ_get", "emscripten_notify_memory_growth"];
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module))
    (imports[group] ??= {})[name] = () => {
      if (harmless.includes(name)) return 0;
      throw new Error(`the scene reader stopped at ${name}`);
    };
  return imports;
}
