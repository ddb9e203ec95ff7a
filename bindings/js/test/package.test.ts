import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { version } from "graze";
import { codeBlocks, execute, packageFolder, root, temporaryFolder } from "./support.js";

test("the package has the engine's version", () => {
  const manifest = JSON.parse(readFileSync(join(packageFolder, "package.json"), "utf8")) as { version: string };
  assert.equal(version(), manifest.version);
});

test("packed and installed elsewhere, it runs and type-checks the code in its README and its manual", (t) => {
  const game = temporaryFolder(t);
  const tarball = execute(packageFolder, "npm", "pack", "--silent", "--pack-destination", game).trim();
  writeFileSync(join(game, "package.json"), '{"type": "module"}');
  execute(game, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  assert.ok(existsSync(join(game, "node_modules/graze/LICENSE")));

  const [first] = codeBlocks(join(game, "node_modules/graze/README.md"));
  assert.ok(first.trim().split("\n").length <= 15);
  const programs = [first, ...codeBlocks(join(root, "docs/javascript.md"))];
  assert.ok(programs.length > 1);
  const printed = programs.map((code, i) => {
    for (const ending of ["js", "ts"]) writeFileSync(join(game, `${i}.${ending}`), code);
    return execute(game, process.execPath, `${i}.js`);
  });
  assert.equal(printed[0], "Took the coin\nShot the hero from 8.6 m\n");
  // In the manual, a comment after console.log is what it prints.
  for (let i = 1; i < programs.length; ++i) {
    const promised = [...programs[i].matchAll(/console\.log\(.*\); \/\/ (.*\n)/g)].map((match) => match[1]).join("");
    assert.notEqual(promised, "");
    assert.equal(printed[i], promised);
  }

  const tsc = join(packageFolder, "node_modules/typescript/bin/tsc");
  const options = "--noEmit --strict --target es2022 --module nodenext --lib es2022,dom --skipDefaultLibCheck".split(
    " ",
  );
  assert.equal(execute(game, process.execPath, tsc, ...options, ...programs.map((_, i) => `${i}.ts`)), "");
});
