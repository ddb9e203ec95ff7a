import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { packageFolder, root } from "./support.js";

test("TypeScript has the C structs as the compiler lays them out", async () => {
  const file = pathToFileURL(join(packageFolder, "dist/wasm/layout.js"));
  const structs = (await import(file.href)) as Record<string, Record<string, number>>;
  const claims = Object.entries(structs).flatMap(([struct, fields]) =>
    Object.entries(fields).map(([field, number]) => {
      const cName = field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      const measure = field === "bytes" ? `sizeof(Graze${struct})` : `offsetof(Graze${struct}, ${cName})`;
      return `_Static_assert(${measure} == ${number}, "");`;
    }),
  );
  assert.ok(claims.length > 100);
  const input = ["#include <graze/graze.h>", ...claims].join("\n");
  const compiled = spawnSync("emcc", ["-I", join(root, "include"), "-fsyntax-only", "-c", "-x", "c", "-"], {
    input,
    encoding: "utf8",
  });
  assert.equal(compiled.status, 0, compiled.stderr);
});
