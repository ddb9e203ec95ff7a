"""view, inspect and bake, as a user runs them."""

from __future__ import annotations

import json
import struct
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from built import ARENA, ROOT, graze, json_lines

CAVE = ROOT / "examples/cave.json"
SVG = "{http://www.w3.org/2000/svg}"
MAP = {
    "type": "map",
    "orientation": "orthogonal",
    "width": 4,
    "height": 4,
    "tilewidth": 16,
    "tileheight": 16,
    "tilesets": [],
    "layers": [
        {
            "type": "objectgroup",
            "name": "things",
            "objects": [
                {"id": 1, "name": "floor", "type": "solid", "x": 0, "y": 48, "width": 64, "height": 16},
                {"id": 2, "name": "spawn", "point": True, "x": 8, "y": 8},
                {"id": 3, "name": "pond", "x": 16, "y": 32, "width": 16, "height": 16},
            ],
        }
    ],
}
# A floor of 3 by 3 without its middle.
HOLED = "".join(f"v {x} 0 {z}\n" for z in range(4) for x in range(4)) + "".join(
    f"f {i} {i + 4} {i + 5} {i + 1}\n" for i in (1, 2, 3, 5, 7, 9, 10, 11)
)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def succeed(self, *arguments: str | Path) -> str:
        result = graze(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refuse(self, cause: str, *arguments: str | Path) -> None:
        result = graze(*arguments)
        self.assertEqual(result.returncode, 2)
        self.assertIn(cause, result.stderr)


class View(InFolder):
    def words(self, *arguments: str | Path) -> set[str | None]:
        self.succeed("view", *arguments, "-o", self.folder / "out.SVG")
        return {text.text for text in ElementTree.parse(self.folder / "out.SVG").iter(SVG + "text")}

    def test_a_png_has_the_size_asked_for(self) -> None:
        self.succeed("view", ARENA, "--size", "200x120", "--samples", "1", "-o", self.folder / "é.png")
        png = (self.folder / "é.png").read_bytes()
        self.assertEqual((png[:4], struct.unpack(">II", png[16:24])), (b"\x89PNG", (200, 120)))

    def test_a_scene_may_begin_with_comments(self) -> None:
        body = '{"name": "rock", "motion": "dynamic", "shape": {"type": "circle", "radius": 1}}'
        self.assertIn("rock", self.words(self.write("a.jsonc", f'// one\n/* two */ {{"bodies": [{body}]}}')))

    def test_options_are_checked_before_a_long_run(self) -> None:
        self.refuse(
            "the zoom must be", "view", CAVE, "--step", "2000000000", "--zoom", "0", "-o", self.folder / "a.png"
        )

    def test_any_step_of_a_scene(self) -> None:
        self.assertLessEqual({"cave.json", "step 400, 6.67 s", "hero", "exit", "ray", "contact"}, self.words(CAVE))
        early = self.words(CAVE, "--step", "30", "--hide", "bat", "--without", "contacts,grid")
        self.assertIn("step 30, 0.50 s", early)
        self.assertFalse({"ray", "bat", "contact"} & early)

    def test_names_stay_text(self) -> None:
        name = "<b>&amp;\"é'</b>"
        body = {"name": name, "motion": "kinematic", "shape": {"type": "circle", "radius": 1}}
        self.assertIn(name, self.words(self.write("scene.json", json.dumps({"bodies": [body]}))))

    def test_a_trigger_part_is_drawn_as_a_trigger(self) -> None:
        disc = {"type": "circle", "radius": 1}
        parts = [{"shape": disc}, {"shape": disc, "position": [3, 0], "trigger": True}]
        body = {"name": "guard", "motion": "kinematic", "shape": {"type": "compound", "parts": parts}}
        scene = self.write("scene.json", json.dumps({"bodies": [body]}))
        self.assertLessEqual({"guard", "kinematic", "trigger"}, self.words(scene))
        self.assertNotIn("trigger", self.words(scene, "--without", "triggers"))

    def test_a_map_in_json_is_told_from_a_scene_and_takes_rules(self) -> None:
        level = self.write("map.json", json.dumps(MAP))
        self.assertLessEqual({"spawn", "1 body"}, self.words(level))
        self.assertLessEqual({"trigger", "2 bodies"}, self.words(level, "--trigger", "pond"))

    def test_a_scene_on_standard_input_takes_no_rules(self) -> None:
        result = graze("view", "-", "--solid", "wall", "-o", self.folder / "new.png", stdin="{}")
        self.assertEqual(result.returncode, 2)
        self.assertIn("options for levels do not apply", result.stderr)

    def test_a_refusal_leaves_the_old_picture(self) -> None:
        old = self.write("old.png", "old")
        for cause, *options in [
            ('no body is named "nobody"', "--focus", "nobody"),
            ('no layer is named "air"', "--only", "air"),
            ('unknown part "fog"', "--with", "fog"),
            ("expected WIDTH or WIDTHxHEIGHT", "--size", "big"),
            ("the width must be from 64 to 8192", "--size", "100000"),
            ("expected X,Y,Z", "--eye", "1,2"),
            ("expected a height", "--cut", "high"),
            ("options for levels do not apply", "--solid", "wall"),
        ]:
            with self.subTest(cause):
                self.refuse(cause, "view", ARENA, "--step", "0", "-o", old, *options)
        self.refuse("only 2D can be drawn as SVG", "view", ARENA, "-o", self.folder / "new.svg")
        self.refuse("must end in .png or .svg", "view", ARENA, "-o", self.folder / "new.jpg")
        self.refuse("missing", "view", ARENA, "-o", self.folder / "missing/new.png")
        self.assertEqual((list(self.folder.iterdir()), old.read_text()), ([old], "old"))


class Inspect(InFolder):
    def test_the_arena_is_sound(self) -> None:
        text = self.succeed("inspect", ARENA, "--strict")
        self.assertRegex(text, r"(?s)a 3D scene of 420 steps.*3 static trigger.*triangles.*No warnings")

    def test_a_hole_is_a_warning(self) -> None:
        level = self.write("holed.obj", HOLED)
        self.assertIn("at (1.5, 0, 1.5): a hole 1 across", self.succeed("inspect", level))
        strict = graze("inspect", level, "--strict", "--json")
        self.assertEqual((strict.returncode, json_lines(strict.stdout)[-1]["flaw"]), (1, "hole"))

    def test_a_snapshot_keeps_its_unit_and_can_be_drawn(self) -> None:
        scene = self.write("scene.json", json.dumps({"level": "map.json", "steps": 7}))
        self.write("map.json", json.dumps(MAP))
        saved = self.folder / "saved"
        end = json_lines(self.succeed("run", scene, "--save", saved))[-1]
        self.assertRegex(
            self.succeed("inspect", saved),
            rf"(?s)a 2D snapshot after 7 steps, with the hash {end['hash']}.*16 to the metre; up is \(0, -1\)",
        )
        self.succeed("view", saved, "-o", self.folder / "saved.svg")
        self.refuse("a snapshot cannot be baked", "bake", saved, "-o", self.folder / "saved.graze")


class Bake(InFolder):
    def test_a_baked_level_holds_what_its_source_did(self) -> None:
        source, baked = self.write("map.tmj", json.dumps(MAP)), self.folder / "map.graze"
        rules = ["--trigger", "pond", "--layer", "water:pond"]
        self.assertIn("2 bodies", self.succeed("bake", source, "-o", baked, *rules))
        of_source = self.succeed("inspect", source, "--json", *rules).splitlines(keepends=True)
        without_rulings = "".join(line for line in of_source if '"item":"ruling"' not in line)
        self.assertEqual(self.succeed("inspect", baked, "--json"), without_rulings)
        self.succeed("view", baked, "-o", self.folder / "map.svg")
        self.refuse("takes no rules", "inspect", baked, "--scale", "2")

    def test_a_scene_runs_the_same_on_a_baked_level(self) -> None:
        source = ARENA.with_suffix(".obj")
        self.succeed("bake", source, "-o", self.folder / "arena.graze")
        scene = json.loads(ARENA.read_text())
        del scene["bodies"][0:2]
        runs = [
            self.succeed("run", self.write("scene.json", json.dumps({**scene, "level": level})), "--trace")
            for level in (str(source), "arena.graze")
        ]
        self.assertEqual(runs[0], runs[1])

    def test_a_scene_bakes_to_the_bodies_that_it_starts_with(self) -> None:
        self.succeed("bake", ARENA, "-o", self.folder / "all.graze")
        baked, scene = (
            [line for line in json_lines(self.succeed("inspect", file, "--json")) if line["item"] == "body"]
            for file in (self.folder / "all.graze", ARENA)
        )
        for body in scene:
            if body["name"].startswith("#"):
                body["name"] = "#" + body["name"]
        self.assertEqual(baked, scene)

    def test_a_bad_file_is_refused_by_name(self) -> None:
        baked = self.folder / "cut.graze"
        self.succeed("bake", CAVE, "-o", baked)
        self.refuse("would replace the input", "bake", baked, "-o", baked)
        baked.write_bytes(baked.read_bytes()[:100])
        self.refuse("cut.graze: the baked level is cut short", "inspect", baked)


if __name__ == "__main__":
    unittest.main()
