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
export function transport(step: () => void): HTMLElement {
  const clock = new Clock(step, 1);
  const setPlaying = (playing: boolean) => {
    if (playing) clock.start();
    else clock.stop();
    play.textContent = playing ? "Pause" : "Play";
  };
  const play = button("", () => setPlaying(!clock.running));
  const once = button("Step", () => {
    setPlaying(false);
    step();
  });
  setPlaying(!prefersStillness);
  return row(play, once);
}
