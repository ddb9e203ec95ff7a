// "graze/setup", which does not load the engine.
import { loading, type WasmSource } from "./wasm/source.js";

export type { WasmSource };

/** Says where the engine is, if not beside the package's own files. Call it before "graze" is first imported. */
export function setWasmSource(source: WasmSource | Promise<WasmSource>): void {
  if (loading.hasBegun) throw new Error('graze: setWasmSource must run before "graze" is imported');
  loading.source = source;
}
