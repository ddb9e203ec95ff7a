import { prefersStillness } from "../ui/clock.ts";
import { el } from "../ui/dom.ts";
import { count, messageOf, someOf } from "../ui/format.ts";
import { Readouts } from "../ui/panel.ts";
import { EventList } from "./event-list.ts";
import { folderOf } from "./finder.ts";
import { History } from "./history.ts";
import { Inspector } from "./inspector.ts";
import { LevelList } from "./level-list.ts";
import type { Picture } from "./picture.ts";
import { Picture2 } from "./picture2.ts";
import { Picture3 } from "./picture3.ts";
import { mostSteps, type Files, type Frame, type LevelRules, type Overview, type StepReport } from "./protocol.ts";
import { Scrubber } from "./scrubber.ts";
import { Session } from "./session.ts";
import { SolidChoice } from "./solid-choice.ts";
import { sourceOf } from "./source.ts";

/** Joins a scene's worker to its picture, its slider, its events and its inspector. */
export class Player {
  readonly summary = new Readouts(["File", "With", "World", "Hash"]);
  readonly scrubber = new Scrubber((step) => this.#session?.seek(step));
  readonly events = new EventList((step) => this.scrubber.jumpTo(step));
  readonly inspector = new Inspector((id) => this.#select(id));
  readonly level = new LevelList();
  readonly choice = new SolidChoice((rules) => this.#read(rules, false));
  readonly cut = el("p", { className: "note", hidden: true }, `Only the first ${count(mostSteps)} steps are played.`);
  readonly #error = el("p", { className: "error", role: "alert", hidden: true });
  readonly #pictures: Partial<Record<2 | 3, Picture>> = {};
  #session?: Session;
  #scene?: { overview: Overview; history: History; picture: Picture; frame?: Frame };
  #files: Files = new Map();
  #path = "";

  constructor(private readonly stage: HTMLElement) {
    stage.append(this.#error);
  }

  open(files: Files, path: string): void {
    this.#files = files;
    this.#path = path;
    this.#clear();
    this.choice.offer([]);
    this.#read(undefined, true);
  }

  /** A scene that is read again keeps its picture and its tick boxes. */
  #read(rules: LevelRules | undefined, isNew: boolean): void {
    this.#session?.close();
    this.scrubber.reset();
    this.summary.show({ File: this.#path, World: "reading…" });
    this.#session = new Session(sourceOf(this.#files, this.#path, rules), {
      opened: (overview, reports) => {
        try {
          this.#begin(overview, reports, isNew);
        } catch (error) {
          this.#fail(messageOf(error)); // as where there is no WebGL
        }
      },
      scouted: (reports) => this.#learn(reports),
      frame: (frame) => this.#show(frame),
      failed: (message) => this.#fail(message),
    });
  }

  /** In place of any scene. */
  complain(message: string): void {
    this.choice.offer([]);
    this.#fail(message);
  }

  #fail(message: string): void {
    this.#session?.close();
    this.#clear();
    this.summary.show({});
    this.#error.textContent = message;
    this.#error.hidden = false;
  }

  #clear(): void {
    if (this.#scene) this.#scene.picture.element.hidden = true;
    this.#scene = undefined;
    this.#error.hidden = this.cut.hidden = true;
    this.scrubber.reset();
    this.events.clear();
    this.level.clear();
    this.inspector.clear();
  }

  #begin(overview: Overview, reports: StepReport[], isNew: boolean): void {
    this.#clear();
    const Kind = overview.dim === 2 ? Picture2 : Picture3;
    const picture = (this.#pictures[overview.dim] ??= new Kind(this.stage, (id) => this.#select(id)));
    const history = new History(overview);
    this.#scene = { overview, history, picture };
    this.cut.hidden = overview.steps <= mostSteps;
    this.scrubber.reset(Math.min(overview.steps, mostSteps), overview.dt);
    this.level.show(overview);
    this.#learn(reports);
    picture.element.hidden = false;
    if (isNew) {
      this.choice.offer(overview.rulings);
      picture.begin(overview, history.bounds());
    } else {
      this.choice.check(overview.rulings);
    }
    this.scrubber.jumpTo(0);
    if (!prefersStillness) this.scrubber.toggle();
  }

  #learn(reports: StepReport[]): void {
    for (const report of reports) {
      this.#scene?.history.add(report);
      this.events.add(report);
    }
    if (reports.length > 0) this.scrubber.reach(reports[reports.length - 1].step);
  }

  #select(id: number): void {
    this.inspector.selected = id;
    if (this.#scene?.frame) this.#show(this.#scene.frame);
  }

  /** One that was opened before the scene may be left over from another project. */
  #labelOf(path: string): string {
    const home = `${folderOf(this.#path)}/`;
    const [batch, own] = [path, this.#path].map((each) => this.#files.get(each)?.batch ?? 0);
    return (path.startsWith(home) ? path.slice(home.length) : path) + (batch < own ? " (opened earlier)" : "");
  }

  #show(frame: Frame): void {
    if (!this.#scene) return;
    const { overview, history, picture } = this.#scene;
    this.#scene.frame = frame;
    const bodies = frame.bodies.length === 1 ? "1 body" : `${count(frame.bodies.length)} bodies`;
    this.summary.show({
      File: this.#path,
      With: someOf(overview.used.map((path) => this.#labelOf(path))) || undefined,
      World: `${overview.dim}D, ${bodies}`,
      Hash: frame.hash,
    });
    this.scrubber.showStep(frame.step);
    this.events.showUpTo(frame.step);
    this.inspector.show(frame);
    picture.show(frame, history.upTo(frame.step), this.inspector.selected);
  }
}
