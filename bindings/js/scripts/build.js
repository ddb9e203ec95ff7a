// Builds the module in <root>/build-wasm, and the package in dist/. `--target NAME` builds only that CMake target.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";

const here = join(import.meta.dirname, "..");
const root = join(here, "../..");
const build = join(root, "build-wasm");
const { target } = parseArgs({ options: { target: { type: "string" } } }).values;

// Debian's Emscripten keeps its modules where only Debian's own Node looks.
const env = { ...process.env, NODE_PATH: [process.env.NODE_PATH, "/usr/share/nodejs"].filter(Boolean).join(delimiter) };

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => {
  try {
    execFileSync(program, args, { cwd: here, env, stdio: "inherit" });
  } catch (error) {
    const isMissing = error instanceof Error && "code" in error && error.code === "ENOENT";
    console.error(isMissing ? `${program} is missing: install Emscripten, CMake and Ninja` : `${program} failed`);
    process.exit(1);
  }
};

if (!existsSync(join(build, "build.ninja")))
  run(
    "emcmake",
    "cmake",
    "-G",
    "Ninja",
    "-S",
    here,
    "-B",
    build,
    "-DCMAKE_BUILD_TYPE=Release",
    `-DGRAZE_WERROR=${process.env.GRAZE_WERROR ?? "OFF"}`,
  );
const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
run("cmake", "--build", build, "--parallel", jobs, "--target", target ?? "graze_module");

if (!target) {
  rmSync(join(here, "dist"), { recursive: true, force: true });
  run(process.execPath, "node_modules/typescript/bin/tsc");
  copyFileSync(join(build, "graze.wasm"), join(here, "dist/wasm/graze.wasm"));
  copyFileSync(join(root, "LICENSE"), join(here, "LICENSE"));
}
