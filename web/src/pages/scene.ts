import arena from "../../../examples/arena/arena.json?raw";
import arenaModel from "../../../examples/arena/arena.obj?raw";
import cave from "../../../examples/cave.json?raw";
import yard from "../../samples/yard.json?raw";
import type { Page } from "../page.ts";
import { Opener } from "../scene/opener.ts";
import { Player } from "../scene/player.ts";
import { button, row } from "../ui/controls.ts";

const samples = {
  Yard: { "yard.json": yard },
  Arena: { "arena.json": arena, "arena.obj": arenaModel },
  Cave: { "cave.json": cave },
};

export const page: Page = {
  lesson:
    "A scene is a world, its bodies and a script, in JSON. Drop one on this page, or a Tiled, LDtk, glTF, OBJ or " +
    "baked level, or the whole folder that holds them. The command's own reader plays it, so the events " +
    "and the hash are those of `graze run`. Nothing leaves your machine.",
  hint: "Click a body to inspect it, or an event to go there. Drag or use the arrows to look around; scroll or + and - to zoom.",
  code: `// The same in C++, with graze::io
auto scene = graze::io::read_scene("yard.json");
if (!scene) return complain(scene.error());
graze::io::Playback<3> playback(std::get<graze::io::Scene3>(*scene));
while (playback.steps_done() < playback.scene().steps)
    for (const auto& event : playback.step())
        list(event.kind, playback.name(event.user_a));`,

  mount(stage, panel) {
    const player = new Player(stage);
    const opener = new Opener(stage, player);
    stage.addEventListener("keydown", (event) => {
      if (event.code !== "Space") return;
      event.preventDefault();
      player.scrubber.toggle();
    });

    const sampleButtons = Object.entries(samples).map(([name, files]) => button(name, () => opener.openSample(files)));
    stage.after(player.scrubber.element);
    panel.section(
      "Scene",
      row(...sampleButtons),
      ...opener.elements,
      player.choice.element,
      player.summary.element,
      player.cut,
      player.level.element,
    );
    panel.section("Events", player.events.list, player.events.cut);
    panel.section("Body", player.inspector.menu, player.inspector.readouts.element);
    opener.openSample(samples.Yard);
  },
};
