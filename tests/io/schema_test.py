"""Holds docs/scene.schema.json to the reader: the same scenes pass, and both know the same keys."""

from __future__ import annotations

import json
import re
import unittest

from built import ROOT, Json, graze
from jsonschema import Draft7Validator

SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
BALL = {"type": "sphere", "radius": 1}
WILD = {"zzzzz": 1}  # so unlike any key that the reader lists all that it knows


def with_shape(shape: Json) -> Json:
    return {"bodies": [{"shape": shape}]}


def with_entry(entry: Json) -> Json:
    return {"bodies": [{"name": "a", "shape": BALL}], "script": [{"step": 1, **entry}]}


class Schema(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        Draft7Validator.check_schema(SCHEMA)

    def test_takes_every_scene_of_the_project(self) -> None:
        folders = ("tests/cases/scenes", "tests/fuzz/seeds/scene", "examples/arena")
        scenes = {file.name: file.read_text("utf-8") for folder in folders for file in (ROOT / folder).glob("*.json")}
        for page in ("command.md", "levels.md"):
            blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
            scenes.update({f"{page} {number}": block for number, block in enumerate(blocks)})
        self.assertGreater(len(scenes), 40)
        for name, text in scenes.items():
            with self.subTest(name):
                VALIDATOR.validate(json.loads(text))

    def test_refuses_what_the_reader_refuses(self) -> None:
        scenes: list[Json] = [
            {"format": 2},
            {"steps": 1.5},
            {"gravity": [0, 0, 0, 0]},
            {"bodies": [{}]},
            {"bodies": [{"shape": BALL, "bounce": 2}]},
            {"bodies": [{"shape": BALL, "motion": "flying"}]},
            {"bodies": [{"shape": BALL, "lock_axes": ["w"]}]},
            {"bodies": [{"shape": BALL, "inertia": [1, 0, 1]}]},
            {"bodies": [{"shape": BALL, "linear_damping": -1}]},
            {"friction_rule": "max"},
            {"materials": [{"friction": 1}]},
            {"level": {"solid": "ground"}},
            with_shape({"type": "sphere", "radius": -1}),
            with_shape({"type": "cone"}),
            with_shape({"type": "capsule", "radius": 1}),
            with_shape({"type": "tiles", "rows": ["#"], "cell": [1, 1], "file": "a.tmx"}),
            with_shape({**BALL, "scale": "big"}),
            with_shape({**BALL, "one_sided": True}),
            with_shape({"type": "heightfield", "cell": [1, 1], "heights": [[0, 0], [0, 0]], "holes": [0, 0]}),
            with_entry({"sweep": {"translation": [1, 0, 0]}}),
            with_entry({"overlap": {"shape": BALL, "margin": -1}}),
            with_entry({"body": "a", "set": {"part_role": {"trigger": True}}}),
            with_entry({}),
            with_entry({"remove": "a", "body": "a", "set": {}}),
        ]
        for scene in scenes:
            with self.subTest(scene):
                self.assertFalse(VALIDATOR.is_valid(scene))
                self.assertEqual(graze("run", "-", stdin=json.dumps(scene)).returncode, 2)

    def test_knows_the_keys_that_the_reader_knows(self) -> None:
        definitions = SCHEMA["definitions"]
        types = definitions["shape"]["properties"]["type"]["enum"]
        self.assertEqual(self.known_to_reader(with_shape({"type": "zzzzz"})), set(types))
        probes: list[tuple[Json, Json]] = [
            (SCHEMA, WILD),
            (definitions["level"], {"level": WILD}),
            (definitions["material"], {"materials": [WILD]}),
            (definitions["body"], {"bodies": [WILD]}),
            (definitions["entry"], with_entry(WILD)),
            (definitions["set"], with_entry({"body": "a", "set": WILD})),
            (definitions["part"], with_shape({"type": "compound", "parts": [WILD]})),
        ]
        probes += [(definitions[name], with_entry({name: WILD})) for name in ("raycast", "sweep", "overlap")]
        probes += [(definitions[name], with_shape({"type": name, **WILD})) for name in types]
        for definition, scene in probes:
            with self.subTest(scene):
                self.assertEqual(self.known_to_reader(scene), set(definition["properties"]))

    def known_to_reader(self, scene: Json) -> set[str]:
        message = graze("run", "-", stdin=json.dumps(scene)).stderr
        return set(re.findall(r'"(.*?)"', message.partition("Known: ")[2]))


if __name__ == "__main__":
    unittest.main()
