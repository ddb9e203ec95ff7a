import address from "../../build-player/player.wasm?url";
import { hostImports } from "./host.ts";
import type { Files, Frame, Overview, SceneEvent, StepReport } from "./protocol.ts";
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

/** Reads a scene with the engine's own reader. It throws the message that the command would print. */
export async function openScene(scene: string, files: Files): Promise<SceneModule> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the scene reader could not be fetched (${response.status})`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const memory = (): Uint8Array => new Uint8Array(exports.memory.buffer);
  const imports = { ...systemImports(module), host: hostImports(memory, scene, files) };
  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  exports._initialize();
  await unpackersReady;

  const answerAt = (start: number): unknown => {
    const text = new TextDecoder().decode(memory().subarray(start, memory().indexOf(0, start)));
    const answer = JSON.parse(text) as { error?: string };
    if (answer.error !== undefined) throw new Error(answer.error);
    return answer;
  };
  return {
    overview: answerAt(exports.open_scene()) as Overview,
    scout: () => {
      const { eventLines, ...report } = answerAt(exports.scout_step()) as StepReport & { eventLines: string };
      return {
        ...report,
        events: eventLines.split("\n").flatMap((line) => (line ? (JSON.parse(line) as SceneEvent) : [])),
      };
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
