import { button, row } from "./controls.ts";

export const dt = 1 / 60;
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Turns real time into whole steps of a fixed length, so that no result depends on the frame rate. */
export class Clock {
  #request = 0;

  /** A frame takes at most `mostSteps`; on a machine too slow for that, time slows down. */
  constructor(
    private readonly advance: (steps: number) => void,
    private readonly mostSteps: number,
  ) {}

  get running(): boolean {
    return this.#request !== 0;
  }

  start(stepSeconds = dt): void {
    if (this.running) return;
    let last = performance.now();
    let owed = 0.5; // so that jitter on a display of the step's own rate still gives one step a frame
    const frame = (now: number) => {
      this.#request = requestAnimationFrame(frame);
      owed += Math.max(now - last, 0) / 1000 / stepSeconds;
      last = now;
      const steps = Math.floor(owed);
      owed -= steps;
      if (steps > 0) this.advance(Math.min(steps, this.mostSteps));
    };
    this.#request = requestAnimationFrame(frame);
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}

/** Buttons that play, pause and single-step an animation. It starts by itself unless the reader prefers stillness. */
export class Transport {
  readonly #clock: Clock;
  readonly #play = button("", () => this.setPlaying(!this.#clock.running));
  readonly element: HTMLElement;

  constructor(advance: (steps: number) => void, mostSteps = 1) {
    this.#clock = new Clock(advance, mostSteps);
    const once = button("Step", () => {
      this.setPlaying(false);
      advance(1);
    });
    this.element = row(this.#play, once);
    this.setPlaying(!prefersStillness);
  }

  setPlaying(playing: boolean): void {
    if (playing) this.#clock.start();
    else this.#clock.stop();
    this.#play.textContent = playing ? "Pause" : "Play";
  }
}
