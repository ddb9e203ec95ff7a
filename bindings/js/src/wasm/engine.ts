// Loads the module, once, when the package is imported.
import type { Address, Exports } from "./exports.js";
import type { Glue } from "./glue.js";
import { loading, type WasmSource } from "./source.js";

/** What the module calls; the files that know the answers fill it in. */
export const host: { memoryGrew?: () => void; callBack?: (subject: Address, topic: number) => boolean } = {};

const notSupported = 52;
const imports = {
  graze: { call_back: (subject: Address, topic: number) => host.callBack?.(subject, topic) },
  env: { emscripten_notify_memory_growth: () => host.memoryGrew?.() },
  // The C library asks for these. The engine prints nothing, and has no environment.
  wasi_snapshot_preview1: {
    fd_close: () => notSupported,
    fd_seek: () => notSupported,
    fd_write: () => notSupported,
    environ_get: () => notSupported,
    environ_sizes_get: () => notSupported,
    clock_time_get: (_clock: number, _precision: bigint, nanoseconds: Address) => {
      new DataView(wasm.memory.buffer).setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    proc_exit: () => {
      throw new Error("graze has run out of memory, and cannot go on");
    },
  },
};

interface Node {
  process?: { getBuiltinModule?: (name: "fs") => { readFileSync: (file: URL) => BufferSource } };
}

async function fetchAndInstantiate(url: URL): Promise<WebAssembly.WebAssemblyInstantiatedSource> {
  // With no import of a Node module, a bundler has nothing to resolve.
  const files = url.protocol === "file:" ? (globalThis as Node).process?.getBuiltinModule?.("fs") : undefined;
  if (files) return WebAssembly.instantiate(files.readFileSync(url), imports);
  const response = await fetch(url);
  const type = response.headers.get("Content-Type");
  if (!response.ok || type?.startsWith("text/html")) throw new Error(`graze: the engine is not at ${url.href}`);
  if (type === "application/wasm") return WebAssembly.instantiateStreaming(response, imports);
  return WebAssembly.instantiate(await response.arrayBuffer(), imports);
}

async function instantiate(source: WasmSource): Promise<WebAssembly.Instance> {
  // A relative address is the page's, as it is for fetch.
  const page = (globalThis as { location?: Location }).location?.href;
  if (typeof source === "string") return instantiate(new URL(source, page));
  if (source instanceof URL) return (await fetchAndInstantiate(source)).instance;
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  return WebAssembly.instantiate(module, imports);
}

loading.hasBegun = true;
const instance = await instantiate((await loading.source) ?? new URL("./graze.wasm", import.meta.url));

export const wasm = instance.exports as unknown as Exports & Glue;
wasm._initialize();
