// Opening several files: in a folder, or in several goes.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { button, expect, expectShown, readout, test } from "./playground.ts";
import { drop, dropFromDisk, folderOf, goToEnd, openPlayer } from "./scenes.ts";

const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Its one tile is solid below this many pixels from its top. */
const tileset = (top: number) => `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="t.png" width="16" height="16"/>
  <tile id="0"><objectgroup><object x="0" y="${top}" width="16" height="${16 - top}"/></objectgroup></tile>
</tileset>`;
const map = (layers: Record<string, string>, objects = "") => `
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../cave/tiles.tsx"/>
  <tileset firstgid="2" source="../town/tiles.tsx"/>
  ${Object.entries(layers)
    .map(([name, cells]) => `<layer name="${name}" width="2" height="2"><data encoding="csv">${cells}</data></layer>`)
    .join("")}
  <objectgroup name="things">${objects}</objectgroup>
</map>`;
const ball = (name: string, x: number) => ({
  name,
  motion: "dynamic",
  position: [x, 0],
  shape: { type: "circle", radius: 2 },
});
const game = {
  "game.tiled-session": { activeFile: "maps/pit.tmx", project: "game.tiled-project" },
  "package.json": { name: "game" },
  "pit.json": { level: "maps/pit.tmx", gravity: [0, 400], bodies: [ball("left", 8), ball("right", 24)] },
  "maps/pit.tmx": map({ ground: "0,0,1,2" }, `<object id="1" template="kinds/start.tx" x="0" y="0"/>`),
  "maps/kinds/start.tx": `<template><object name="start"><point/></object></template>`,
  "cave/tiles.tsx": tileset(4),
  "town/tiles.tsx": tileset(10),
  "town/t.png": new Uint8Array(8),
};

test("the README's arena gives the hash of the command", async ({ page }) => {
  const scene = fromRoot("examples/arena/arena.json");
  const lines = execFileSync(fromRoot("build/bin/graze"), ["run", "--json", scene], { encoding: "utf8" });
  const { step, hash } = JSON.parse(lines.trimEnd().split("\n").at(-1) ?? "") as { step: number; hash: string };
  await openPlayer(page);
  await dropFromDisk(page, fromRoot("examples/arena/arena.obj"), scene);
  await expect(readout(page, "With")).toHaveText("arena.obj");
  await goToEnd(page, step);
  await expect(readout(page, "Hash")).toHaveText(hash);
});

for (const way of ["dropped", "picked"])
  test(`a folder that is ${way} keeps its paths, and its scene is found`, async ({ page }) => {
    await openPlayer(page);
    const folder = folderOf("game", game);
    if (way === "dropped") {
      await dropFromDisk(page, folder);
    } else {
      const chooser = page.waitForEvent("filechooser");
      await button(page, "Open a folder…").click();
      await (await chooser).setFiles(folder);
    }
    await expect(readout(page, "File")).toHaveText("game/pit.json");
    await goToEnd(page, 60);
    await expectShown(readout(page, "Position"), [8, 16 + 4 - 2], 1);
    await page.getByRole("combobox", { name: "Body" }).selectOption("right");
    await expectShown(readout(page, "Position"), [24, 16 + 10 - 2], 1);

    const files = page.getByRole("combobox", { name: "Your files" });
    await expect(files.locator("option")).toHaveText(["game/pit.json", "game/maps/pit.tmx"]);
    await files.selectOption("game/maps/pit.tmx");
    await expect(readout(page, "World")).toHaveText("2D, 1 body");
  });

test("later files join earlier ones, and no file is guessed", async ({ page }) => {
  await openPlayer(page);
  const alert = page.getByRole("alert");
  await drop(page, { "start.tx": game["maps/kinds/start.tx"], "game.tiled-session": game["game.tiled-session"] });
  await expect(alert).toContainText("There is no scene or level among these files");
  await button(page, "Forget").click();

  await drop(page, { "pit.json": game["pit.json"], "pit.tmx": game["maps/pit.tmx"] });
  await expect(alert).toHaveText(
    /needs these files too.*:\s+cave\/tiles.tsx\s+town\/tiles.tsx\s+maps\/kinds\/start.tx$/,
  );
  await drop(page, { "start.tx": game["maps/kinds/start.tx"], "tiles.tsx": tileset(4) });
  await expect(alert).toContainText(
    "town/tiles.tsx: cannot open the file: the tiles.tsx that was opened could be this file, or cave/tiles.tsx",
  );

  await dropFromDisk(
    page,
    folderOf("cave", { "tiles.tsx": tileset(4) }),
    folderOf("town", { "tiles.tsx": tileset(10) }),
  );
  await expect(readout(page, "With")).toHaveText("pit.tmx, cave/tiles.tsx, town/tiles.tsx, start.tx");
  await expect(readout(page, "World")).toHaveText("2D, 3 bodies");
});

test("ticks decide the layers that a level leaves open", async ({ page }) => {
  await openPlayer(page);
  const scene = `// A comment\n${JSON.stringify(game["pit.json"])}`;
  const open = { ...game, "pit.json": scene, "maps/pit.tmx": map({ Left: "0,0,1,0", Right: "0,0,0,2" }) };
  await dropFromDisk(page, folderOf("game", open));
  const layers = page.getByRole("list", { name: "Layers of the level" });
  await expect(layers).toContainText("Left undecided");

  await page.getByRole("checkbox", { name: "Left" }).check();
  await expect(layers).toContainText("Left solid");
  await expect(layers).toContainText("Right no body");
  await expect(page.getByRole("status", { name: "Rules" })).toHaveText(`In your scene's level: "solid":["layer:Left"]`);
  await goToEnd(page, 60);
  await expectShown(readout(page, "Position"), [8, 16 + 4 - 2], 1);

  await page.getByRole("checkbox", { name: "Left" }).uncheck();
  await expect(layers).toContainText("Right undecided");
});

test("a tick leaves the ladders in other layers as they were", async ({ page }) => {
  await openPlayer(page);
  const layer = (name: string, cells: string) =>
    `<layer name="${name}" width="3" height="1"><data encoding="csv">${cells}</data></layer>`;
  await drop(page, {
    "tower.tmx": `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
        <tile id="1" type="ladder"/><tile id="2" type="grass"/>
      </tileset>
      ${layer("Collision", "1,2,3")}${layer("Enemy collision", "1,0,0")}
    </map>`,
  });
  await page.getByRole("checkbox", { name: "Enemy collision" }).check();
  const layers = page.getByRole("list", { name: "Layers of the level" });
  await expect(layers).toContainText("Enemy collision solid");
  await expect(layers).toContainText("Collision: grass, and all with no class solid");
  await expect(layers).toContainText("Collision: ladder no body");
  await expect(page.getByRole("status", { name: "Rules" })).not.toContainText("also changes");
});

test("what is opened again replaces what was there", async ({ page }) => {
  await openPlayer(page);
  const plain = (source: string) =>
    map({ ground: "0,0,1,0" })
      .replace(/<tileset firstgid="2".*/, "")
      .replace("../cave/tiles.tsx", source);
  const world = { patterns: [{ regexp: "at_(\\d+)_(\\d+)\\.tmx", multiplierX: 32, multiplierY: 32 }] };
  const scene = { level: "all.world", gravity: [0, 400], bodies: [ball("left", 8)] };
  const files = { "play.json": scene, "all.world": world, "at_0_0.tmx": plain("art/t.tsx"), "art/t.tsx": tileset(4) };
  await dropFromDisk(page, folderOf("old/game", { ...files, "at_1_0.tmx": plain("art/t.tsx") }));
  await expect(readout(page, "World")).toHaveText("2D, 3 bodies");
  await dropFromDisk(page, folderOf("new/game", files));
  await expect(readout(page, "World")).toHaveText("2D, 2 bodies");

  const hash = (await readout(page, "Hash").textContent()) ?? "";
  await drop(page, { "t.tsx": tileset(10) });
  await expect(readout(page, "Hash")).not.toHaveText(hash);
  await goToEnd(page, 60);
  await expectShown(readout(page, "Position"), [8, 16 + 10 - 2], 1);

  await drop(page, { "other.json": { level: "at_0_0.tmx" } });
  await expect(readout(page, "With")).toContainText("game/at_0_0.tmx (opened earlier)");
});
