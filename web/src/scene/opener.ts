import { button, row } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { messageOf } from "../ui/format.ts";
import { droppedFiles, pickedFiles, type Dropped } from "./dropped.ts";
import { readFiles } from "./files.ts";
import type { Player } from "./player.ts";
import { Shelf } from "./shelf.ts";

/** Takes the reader's files, by a drop or a picker, and has the player open the one that is meant. */
export class Opener {
  readonly #menu = el("select", { ariaLabel: "Your files", onchange: () => this.#play(this.#menu.value) });
  readonly #kept = el(
    "div",
    { className: "row kept", hidden: true },
    this.#menu,
    button("Forget", () => this.#forget()),
  );
  readonly elements = [row(...this.#picker("Open files…", false), ...this.#picker("Open a folder…", true)), this.#kept];
  #shelf = new Shelf();
  #playing?: string;
  /** A large folder must not overtake what is opened after it. */
  #reading = Promise.resolve();

  constructor(
    stage: HTMLElement,
    private readonly player: Player,
  ) {
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      stage.classList.add("receiving");
    });
    document.addEventListener("dragleave", () => stage.classList.remove("receiving"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      stage.classList.remove("receiving");
      if (event.dataTransfer?.types.includes("Files")) this.#add(droppedFiles(event.dataTransfer));
    });
  }

  /** The first of the files is the scene. They do not mix with the reader's own. */
  openSample(texts: Record<string, string>): void {
    const files = Object.entries(texts).map(([name, text]) => new File([text], name));
    this.#inTurn(async () => {
      this.#menu.value = "";
      this.#playing = undefined;
      this.player.open(await readFiles(pickedFiles(files)), files[0].name);
    });
  }

  #picker(label: string, webkitdirectory: boolean): HTMLElement[] {
    const input = el("input", { type: "file", multiple: true, webkitdirectory, hidden: true });
    input.onchange = () => {
      this.#add(Promise.resolve(pickedFiles(input.files ?? [])));
      input.value = ""; // so that the same file can be picked again once it is mended
    };
    return [button(label, () => input.click()), input];
  }

  #inTurn(work: () => Promise<void>): void {
    this.#reading = this.#reading
      .then(work)
      .catch((error: unknown) => this.player.complain(`The files could not be read: ${messageOf(error)}`));
  }

  #add(dropped: Promise<Dropped[]>): void {
    this.#inTurn(async () => {
      const path = this.#shelf.add(await readFiles(await dropped), this.#playing);
      this.#menu.replaceChildren(...this.#shelf.playable.map((value) => el("option", { value }, value)));
      this.#kept.hidden = this.#shelf.files.size === 0;
      this.#menu.value = "";
      if (path) this.#play(path);
      else this.player.complain("There is no scene or level among these files. Open one too, and it will find them.");
    });
  }

  #play(path: string): void {
    this.#menu.value = this.#playing = path;
    this.player.open(this.#shelf.files, path);
  }

  /** What is on show stays. */
  #forget(): void {
    this.#shelf = new Shelf();
    this.#playing = undefined;
    this.#kept.hidden = true;
  }
}
