import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import * as graze from "graze";
import { setWasmSource } from "graze/setup";
import { execute, inBothDimensions, near, packageFolder, refused, root, temporaryFolder } from "./support.js";

inBothDimensions(({ d, vec, world: newWorld }) => {
  for (const version of [1, 2])
    test(`a baked level of version ${version} opens whole`, () => {
      const bytes = readFileSync(join(root, `tests/level/baked/version${version}-${d}d.graze`));
      const level = new graze.Level(d, bytes);
      assert.deepEqual(Object.fromEntries(level.properties), {
        dark: true,
        far: 1e300,
        music: "cave",
        wind: { x: 1, y: -2 },
      });
      assert.deepEqual(level.materialNames, ["", "ice", "gravier concassé"]);
      const [spawn] = level.findAll("Point");
      assert.ok(level.find("7") === spawn && spawn.parent === level.objects[0] && level.objects[0].parent === null);
      near(spawn, { name: "spawn", position: { x: 1, y: 2 }, points: [{ x: 1 }, { x: 2 }] });
      assert.equal(spawn.properties.get("lives"), 3);

      const world = newWorld({ up: level.up, unit: level.unit });
      const crate = level.addTo(world, { offset: vec(100, 0), prefix: "east " })[9];
      assert.ok(level.bodyOf(spawn, world, "east ") === crate && level.objectOf(crate, world, "east ") === spawn);
      assert.equal(world.position(crate).x, 99);
      refused(() => new graze.Level(d, bytes.subarray(0, -1)), "level", /cut/);
      refused(() => new graze.Level(d === 2 ? 3 : 2, bytes), "dimension", /the level is/);
    });
});

test("arrays of another realm are accepted", () => {
  const world = new graze.World2();
  const body = world.add({ shape: graze.circle(1), position: [1, 2] });
  const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes: world.snapshot() }) as Uint8Array<ArrayBuffer>;
  assert.notEqual(foreign.constructor, Uint8Array);
  for (const bytes of [foreign, foreign.buffer]) assert.equal(graze.snapshotDimension(bytes), 2);
  assert.deepEqual([...world.positions([body], runInNewContext("new Float32Array(2)") as Float32Array)], [1, 2]);
});

test("the engine comes from where setWasmSource says, if it says so in time", (t) => {
  const file = join(temporaryFolder(t), "elsewhere.wasm");
  copyFileSync(join(packageFolder, "dist/wasm/graze.wasm"), file);
  const [url, bytes] = [JSON.stringify(pathToFileURL(file)), `fs.promises.readFile(${JSON.stringify(file)})`];
  const load = (source: string) => {
    const code = `import fs from "node:fs"; import { setWasmSource } from "graze/setup"; setWasmSource(${source});
      console.log(await import("graze").then((graze) => graze.version(), (error) => error.message));`;
    return execute(packageFolder, process.execPath, "--input-type=module", "-e", code).trim();
  };
  for (const source of [url, bytes, `${bytes}.then(WebAssembly.compile)`]) assert.equal(load(source), graze.version());
  assert.match(load(url.replace("elsewhere", "nowhere")), /nowhere\.wasm/);
  assert.throws(() => setWasmSource("late.wasm"), /before "graze" is imported/);
});
