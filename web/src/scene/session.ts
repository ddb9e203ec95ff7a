import type { Frame, Overview, Reply, Request, Source, StepReport } from "./protocol.ts";

export interface Listener {
  opened(overview: Overview, reports: StepReport[]): void;
  scouted(reports: StepReport[]): void;
  frame(frame: Frame): void;
  failed(message: string): void;
}

/** The page's end of the worker that plays one scene. */
export class Session {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #wanted = 0;
  #waiting = false;

  constructor(source: Source, listener: Listener) {
    this.#worker.onerror = () => listener.failed("the scene reader could not start");
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "opened") listener.opened(data.overview, data.reports);
      if (data.kind === "scouted") listener.scouted(data.reports);
      if (data.kind === "error") listener.failed(data.message);
      if (data.kind !== "frame") return;
      this.#waiting = false;
      if (data.frame.step !== this.#wanted) this.seek(this.#wanted);
      listener.frame(data.frame);
    };
    this.#send({ kind: "open", source });
  }

  /** Only one seek is under way at a time, so a quick scrub skips to where it ended. */
  seek(step: number): void {
    this.#wanted = step;
    if (this.#waiting) return;
    this.#waiting = true;
    this.#send({ kind: "seek", step });
  }

  close(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #send(request: Request): void {
    this.#worker.postMessage(request);
  }
}
