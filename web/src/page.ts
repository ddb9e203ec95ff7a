import type { Panel } from "./ui/panel.ts";

export interface Page {
  /** The few sentences that teach. */
  lesson: string;
  /** How to work the stage. */
  hint: string;
  code: string;
  mount(stage: HTMLElement, panel: Panel): void | Promise<void>;
}
