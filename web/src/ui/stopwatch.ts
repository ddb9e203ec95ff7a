import { fixed } from "./format.ts";

/** The recent mean of how long something takes. Browsers blur their clocks, so a single reading says little. */
export class Stopwatch {
  readonly #readings: number[] = [];

  time<Result>(work: () => Result): Result {
    const before = performance.now();
    const result = work();
    if (this.#readings.push(performance.now() - before) > 30) this.#readings.shift();
    return result;
  }

  get text(): string | undefined {
    const { length } = this.#readings;
    return length > 0 ? `${fixed(this.#readings.reduce((sum, each) => sum + each) / length)} ms` : undefined;
  }
}
