// Times graze beside its peers, prints a Markdown table, and fails if their answers disagree.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { workloads } from "./workloads.js";

const engines = {
  graze: { driver: "graze" },
  rapier: { driver: "rapier", module: "@dimforge/rapier3d-compat" },
  "rapier-simd": { driver: "rapier", module: "@dimforge/rapier3d-simd-compat" },
  jolt: { driver: "jolt", module: "jolt-physics" },
  "jolt-simd": { driver: "jolt", module: "jolt-physics/wasm-compat-multithread" },
};

/** As a share of graze's count. No two solvers heap bodies alike, so a pile's height only shows that it is one. */
const tolerances = { hits: 0.001, distance: 0.001, overlaps: 0.01, entered: 0.01, escaped: 0, height: 0.1 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    rounds: { type: "string", default: "3" },
    engine: { type: "string", multiple: true, default: Object.keys(engines) },
    cpu: { type: "boolean", default: false },
  },
});
const [scale, rounds] = [Number(options.scale), Number(options.rounds)];
const names = positionals.length > 0 ? positionals : Object.keys(workloads);
const peers = options.engine.filter((name) => name !== "graze");
if (
  !names.every((name) => name in workloads) ||
  !peers.every((name) => name in engines) ||
  !(scale > 0 && scale <= 1 && rounds >= 1)
) {
  console.error(
    `usage: npm run bench -- [--scale 0..1] [--rounds N] [--cpu] [--engine ${Object.keys(engines).join("|")}]...`,
  );
  console.error(`         [${Object.keys(workloads).join("|")}]...`);
  process.exit(2);
}

function measure(engine, chosen) {
  const job = JSON.stringify({ ...engines[engine], names: [...new Set(chosen)], scale, rounds, cpu: options.cpu });
  const output = execFileSync(process.execPath, [join(import.meta.dirname, "measure.js"), job], { encoding: "utf8" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

// The peers have no batch call, so a batch stands beside their single rays.
const peerName = (name) => workloads[name].batchOf ?? name;
const ours = measure("graze", names);
const theirs = peers.map((peer) => measure(peer, names.map(peerName)));

const show = (ms) => (ms < 0.1 ? `${Math.round(ms * 1e6).toLocaleString("en")} ns` : `${ms.toPrecision(3)} ms`);
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const { dependencies } = JSON.parse(readFileSync(join(import.meta.dirname, "package.json"), "utf8"));
const versions = `Rapier ${dependencies["@dimforge/rapier3d-compat"]} and jolt-physics ${dependencies["jolt-physics"]}`;
console.log(`Measured on ${cpus()[0].model} with Node ${process.versions.node}, ${versions}.\n`);
row(["workload", "graze", ...peers.map((peer) => `\`${peer}\``)]);
row(["---", "--:", ...peers.map(() => "--:")]);
for (const name of names) {
  const times = theirs.map((results) => results[peerName(name)].time);
  row([
    `\`${name}\``,
    show(ours[name].time),
    ...times.map((time) => `${show(time)} (${(time / ours[name].time).toFixed(1)})`),
  ]);
}

for (const name of names)
  for (const [count, expected] of Object.entries(ours[name].counts))
    for (const [i, peer] of peers.entries()) {
      const found = theirs[i][peerName(name)].counts[count];
      if (Math.abs(found - expected) <= tolerances[count] * expected) continue;
      console.error(`${name}: ${peer} has ${found} for ${count}, and graze has ${expected}`);
      process.exitCode = 1;
    }
