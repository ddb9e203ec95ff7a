/** The address of graze.wasm, its bytes, or the module that was compiled from them. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export const loading: { source?: WasmSource | Promise<WasmSource>; hasBegun?: boolean } = {};
