import { Clock, dt } from "../ui/clock.ts";
import { button } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { count } from "../ui/format.ts";

/** The play button and the slider under the stage. */
export class Scrubber {
  readonly #play = button("Play", () => this.toggle());
  readonly #slider = el("input", { type: "range", ariaLabel: "Step", min: "0", max: "0", value: "0" });
  readonly #place = el("span", { className: "value" });
  readonly #progress = el("p", { className: "note", role: "status", ariaLabel: "Progress", hidden: true });
  readonly element = el(
    "div",
    {},
    el("div", { className: "row scrubber" }, this.#play, this.#slider, this.#place),
    this.#progress,
  );
  readonly #clock = new Clock((steps) => this.#advance(steps), 1000);
  #stepSeconds = dt;
  #last = 0;
  #reached = 0;

  constructor(private readonly onSeek: (step: number) => void) {
    this.#slider.oninput = () => this.jumpTo(this.#slider.valueAsNumber);
  }

  /** With no steps, it is switched off. */
  reset(last = 0, stepSeconds = 0): void {
    this.#setPlaying(false);
    this.#last = last;
    this.#reached = 0;
    this.#stepSeconds = stepSeconds || dt;
    this.#slider.max = String(last);
    this.#slider.value = "0";
    this.#slider.disabled = this.#play.disabled = last === 0;
    this.#place.textContent = "";
    this.#showProgress();
  }

  /** The scene has been worked out up to this step. A seek beyond it waits. */
  reach(step: number): void {
    const wanted = this.#slider.valueAsNumber;
    if (this.#reached < wanted && wanted <= step) this.onSeek(wanted);
    this.#reached = step;
    this.#showProgress();
  }

  /** The step on show, which may lag behind the slider. */
  showStep(step: number): void {
    this.#place.textContent = `step ${String(step).padStart(String(this.#last).length, "\u00a0")} / ${this.#last}`;
  }

  toggle(): void {
    if (this.#last === 0) return;
    if (!this.#clock.running && this.#slider.valueAsNumber === this.#last) this.#seek(0);
    this.#setPlaying(!this.#clock.running);
  }

  jumpTo(step: number): void {
    this.#setPlaying(false);
    this.#seek(step);
  }

  #advance(steps: number): void {
    if (this.#slider.valueAsNumber < this.#reached)
      this.#seek(Math.min(this.#slider.valueAsNumber + steps, this.#reached));
    if (this.#slider.valueAsNumber === this.#last) this.#setPlaying(false);
  }

  #seek(step: number): void {
    this.#slider.valueAsNumber = step;
    this.onSeek(Math.min(step, this.#reached));
    this.#showProgress();
  }

  #showProgress(): void {
    const wanted = this.#slider.valueAsNumber;
    this.#progress.hidden = wanted <= this.#reached;
    this.#progress.textContent = `Working out the way to step ${count(wanted)}: at ${count(this.#reached)}`;
  }

  #setPlaying(playing: boolean): void {
    if (playing) this.#clock.start(this.#stepSeconds);
    else this.#clock.stop();
    this.#play.textContent = playing ? "Pause" : "Play";
  }
}
