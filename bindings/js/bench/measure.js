// Times one engine, in a process of its own, and prints a line of JSON: for each workload a time and some counts.
import { workloads } from "./workloads.js";

const { driver, module, names, scale, rounds, cpu } = JSON.parse(process.argv[2]);
const engine = await (await import(`./engines/${driver}.js`)).load(module);

function milliseconds(work) {
  const now = () => (cpu ? (process.cpuUsage().user + process.cpuUsage().system) / 1000 : performance.now());
  const start = now();
  work();
  return now() - start;
}

/** The first round also lets the compilers warm up. */
function best(round) {
  return Array.from({ length: rounds }, round).reduce((a, b) => (b.time < a.time ? b : a));
}

const sum = (values) => values.reduce((a, b) => a + b, 0);

const kinds = {
  rays(input, isBatch) {
    const { cast } = engine.rays(input, isBatch);
    const distances = new Float32Array(input.rays.count);
    return best(() => {
      const time = milliseconds(() => cast(distances)) / distances.length;
      const found = distances.filter(Number.isFinite);
      return { time, counts: { hits: found.length, distance: sum(found) } };
    });
  },

  swarm: (input) =>
    best(() => {
      const { step, free } = engine.swarm(input);
      const [first, ...frames] = input.frames;
      const overlaps = step(first);
      let entered = 0;
      const time = milliseconds(() => (entered = sum(frames.map(step)))) / frames.length;
      free();
      return { time, counts: { overlaps, entered } };
    }),

  pile: (input) =>
    best(() => {
      const { step, free } = engine.pile(input);
      const positions = new Float32Array(3 * input.bodies.count);
      const run = () => {
        for (let i = 0; i < input.steps; ++i) step(positions);
      };
      const time = milliseconds(run) / input.steps;
      free();
      const escaped = positions.filter((part, i) => !(part > 0 && (i % 3 === 1 || part < input.side))).length;
      return { time, counts: { escaped, height: sum(positions.filter((_, i) => i % 3 === 1)) / input.bodies.count } };
    }),
};

const results = {};
for (const name of names) {
  const { kind, make, batchOf } = workloads[name];
  results[name] = kinds[kind](make(scale), batchOf !== undefined);
}
// A build for threads keeps idle workers, which would keep the process too.
process.stdout.write(`${JSON.stringify(results)}\n`, () => process.exit(0));
