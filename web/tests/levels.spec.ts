import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, expectShown, readout, test } from "./playground.ts";
import { drop, goToEnd, openPlayer, type Files } from "./scenes.ts";

const fromRoot = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

// Two columns and four rows of 16 pixels, with the lowest row full.
const cells = [0, 0, 0, 0, 0, 0, 1, 1];
const cellBytes = Buffer.from(new Uint32Array(cells).buffer);
/** One frame of one raw block. */
const asZstd = (bytes: Buffer) =>
  Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    bytes.length,
    ((bytes.length << 3) | 1) & 0xff,
    bytes.length >> 5,
    0,
    ...bytes,
  ]);

const tileset = `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>`;
const tmx = (compression: string, packed: Buffer) => `<?xml version="1.0" encoding="UTF-8"?>
<!-- éé€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€ -->
<map orientation="orthogonal" width="2" height="4" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../art/rock.tsx"/>
  <layer name="ground" width="2" height="4">
    <data encoding="base64" compression="${compression}">${packed.toString("base64")}</data>
  </layer>
</map>`;
const ldtk = {
  jsonVersion: "1.5.3",
  defs: { layers: [{ uid: 1, identifier: "ground", intGridValues: [{ value: 1 }] }], entities: [], tilesets: [] },
  levels: [
    {
      identifier: "pit",
      iid: "a",
      worldX: 0,
      worldY: 0,
      pxWid: 32,
      pxHei: 64,
      layerInstances: [
        {
          __identifier: "ground",
          __type: "IntGrid",
          __cWid: 2,
          __cHei: 4,
          __gridSize: 16,
          layerDefUid: 1,
          intGridCsv: cells,
        },
      ],
    },
  ],
};

const sceneOn = (file: string) => ({
  level: { file, solid: "ground" },
  gravity: [0, 400],
  bodies: [{ name: "ball", motion: "dynamic", position: [16, 8], shape: { type: "circle", radius: 4 } }],
});

test("a scene finds the level that is dropped with it", async ({ page }) => {
  await openPlayer(page);
  const levels: [string, Files[string]][] = [
    ["zlib.tmx", tmx("zlib", deflateSync(cellBytes))],
    ["gzip.tmx", tmx("gzip", gzipSync(cellBytes))],
    ["zstd.tmx", tmx("zstd", asZstd(cellBytes))],
    ["pit.ldtk", ldtk],
  ];
  for (const [name, content] of levels) {
    const extras: Files = name.endsWith(".tmx") ? { "rock.tsx": tileset } : {};
    await drop(page, { [name]: content, ...extras, [`on ${name}.json`]: sceneOn(`maps/${name}`) });
    await expect(readout(page, "File")).toHaveText(`on ${name}.json`);
    await goToEnd(page, 60);
    await expectShown(readout(page, "Position"), [16, 3 * 16 - 4], 1);
  }

  await drop(page, { "baked.graze": fromRoot("tests/level/baked/version1-3d.graze") });
  await expect(readout(page, "File")).toHaveText("baked.graze");
  await expect(readout(page, "World")).toContainText("3D");
});

test("a level that cannot be read says why", async ({ page }) => {
  await openPlayer(page);
  const refuses = async (files: Files, message: RegExp) => {
    await drop(page, files);
    await expect(page.getByRole("alert")).toHaveText(message);
  };
  const scene = { "scene.json": sceneOn("pit.tmx") };
  await refuses(scene, /^scene\.json needs this file too.*\s+pit\.tmx$/);

  const damaged = tmx("zlib", deflateSync(cellBytes).fill(0xff, 2));
  await refuses({ ...scene, "pit.tmx": damaged, "rock.tsx": tileset }, /pit\.tmx:6: .*compressed tiles are damaged/);
  await refuses({ ...scene, "pit.tmx": damaged.replace("</layer>", "</lair>") }, /pit\.tmx:7:\d+: not valid XML/);

  await refuses({ "a.stl": "solid a\nendsolid a\n" }, /a\.stl: of models, the browser reads only glTF 2 and OBJ/);
});

test("models open, and a level says what became of each layer", async ({ page }) => {
  await openPlayer(page);
  const sample = (name: string) => ({ [name]: fromRoot(`tests/io/files/${name}`) });
  const layers = page.getByRole("list", { name: "Layers of the level" });

  await drop(page, sample("object-then-group.obj"));
  await expect(readout(page, "World")).toHaveText("3D, 1 body");
  await drop(page, sample("physics-extension-ignored.gltf"));
  await expect(layers).toContainText("Pickup trigger");
  await drop(page, sample("meshopt.glb"));
  await expect(readout(page, "File")).toHaveText("meshopt.glb");
  await expect(readout(page, "World")).toHaveText("3D, 2 bodies");
  await drop(page, {
    ...sample("two-maps.world"),
    ...sample("class-default.tmx"),
    ...sample("class-default.tiled-project"),
  });
  await expect(readout(page, "World")).toHaveText("2D, 4 bodies");
  await drop(page, sample("col-word-removes-floor.gltf"));
  await expect(layers).toContainText("Floor undecided");
});
