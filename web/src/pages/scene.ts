import cave from "../../../examples/cave.json?raw";
import yard from "../../samples/yard.json?raw";
import type { Page } from "../page.ts";
import { readFiles } from "../scene/files.ts";
import { Player } from "../scene/player.ts";
import { button, row } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { messageOf } from "../ui/format.ts";

function onFilesDropped(stage: HTMLElement, open: (files: File[]) => void): void {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    stage.classList.add("receiving");
  });
  document.addEventListener("dragleave", () => stage.classList.remove("receiving"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    stage.classList.remove("receiving");
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

export const page: Page = {
  lesson:
    "A scene is a world, its bodies and a script, in JSON. Drop one on this page, with any Tiled, LDtk, glTF, " +
    "OBJ or baked level that it names. The command's own reader plays it, so the events " +
    "and the hash are those of `graze run`. Nothing leaves your machine.",
  hint: "Click a body to inspect it, or an event to go there. Drag or use the arrows to look around; scroll or + and - to zoom.",
  code: `// The same in C++, with graze::io
auto scene = graze::io::read_scene("yard.json");
if (!scene) return complain(scene.error());
graze::io::Playback<3> playback(std::get<graze::io::Scene3>(*scene));
while (playback.steps_done() < playback.scene().steps)
    for (const auto& event : playback.step()) list(event.kind, playback.name(event.user_a));`,

  mount(stage, panel) {
    const player = new Player(stage);
    const open = (files: File[]) => {
      if (files.length === 0) return;
      readFiles(files).then(
        (read) => player.open(read),
        (error: unknown) => player.fail(`The files could not be read: ${messageOf(error)}`),
      );
    };
    const sample = (name: string, text: string) => () => open([new File([text], name)]);
    const picker = el("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => {
      open([...(picker.files ?? [])]);
      picker.value = ""; // so that the same file can be picked again once it is mended
    };
    onFilesDropped(stage, open);
    stage.addEventListener("keydown", (event) => {
      if (event.code !== "Space") return;
      event.preventDefault();
      player.scrubber.toggle();
    });

    const openYard = sample("yard.json", yard);
    const choices = row(
      button("Yard", openYard),
      button("Cave", sample("cave.json", cave)),
      button("Open…", () => picker.click()),
    );
    stage.after(player.scrubber.element);
    panel.section("Scene", choices, picker, player.summary.element, player.cut, player.level.element);
    panel.section("Events", player.events.list, player.events.cut);
    panel.section("Body", player.inspector.menu, player.inspector.readouts.element);
    openYard();
  },
};
