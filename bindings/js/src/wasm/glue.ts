import type { Address } from "./exports.js";

/** What the module exports besides the C API; see glue/module.cpp. */
export interface Glue {
  memory: { buffer: ArrayBuffer };
  _initialize: () => void;
  malloc: (bytes: number) => Address;
  free: (block: Address) => void;

  graze_js_accept: () => Address;
  graze_js_allow_contact: () => Address;
  graze_js_line_sink: () => Address;
  graze_js_zone: (begins: boolean) => Address;
  graze_js_bytes_in_use: () => number;
}

/** Why the module calls back. */
export const Topic = { subject: 0, zoneBegins: 1, zoneEnds: 2 } as const;
