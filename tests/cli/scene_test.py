"""What a scene can say of shapes, parts and queries, and what the command then prints."""

from __future__ import annotations

import json
import math
import unittest
from typing import Any, ClassVar

from built import Json, graze, json_lines

BALL: Json = {"type": "sphere", "radius": 1}
CUBE: Json = {"type": "box", "size": [2, 2, 2]}
# These three lie at y = 0 and face up.
FIELD: Json = {"type": "heightfield", "cell": [1, 1], "heights": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}
MESH: Json = {"type": "mesh", "vertices": [[0, 0, 0], [0, 0, 4], [4, 0, 0]], "triangles": [[0, 1, 2]]}
CHAIN: Json = {"type": "chain", "points": [[4, 0], [0, 0]]}
PAIR: Json = {"type": "compound", "parts": [{"shape": CUBE}, {"shape": BALL, "position": [5, 0, 0]}]}


def scene(shape: Json, *entries: Json, **keys: Any) -> Json:
    """One body named "it", and entries that act before the first step unless they name another."""
    return {
        "steps": max((entry.get("step", 1) for entry in entries), default=1),
        "layers": ["armour"],
        "bodies": [{"name": "it", "shape": shape, **keys}],
        "script": [{"step": 1, **entry} for entry in entries],
    }


def change(**keys: Any) -> Json:
    return {"body": "it", "set": keys}


def ray(origin: list[float], direction: list[float], **keys: Any) -> Json:
    return {"raycast": {"origin": origin, "direction": direction, **keys}}


def down(x: float, z: float = 0, **keys: Any) -> Json:
    return ray([x, 10, z], [0, -1, 0], **keys)


def box_named(name: str, x: float, **keys: Any) -> Json:
    return {"add": {"name": name, "shape": CUBE, "position": [x, 0, 0], **keys}}


def rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    return round(value, 3) if isinstance(value, float) else value


class Running(unittest.TestCase):
    def output(self, given: Json, *options: str) -> str:
        done = graze("run", "-", *options, stdin=json.dumps(given))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def events(self, given: Json, kind: str) -> list[Json]:
        return [rounded(line) for line in json_lines(self.output(given)) if line["event"] == kind]

    def distances(self, given: Json) -> list[float | None]:
        return [line.get("distance") for line in self.events(given, "raycast")]

    def assert_has(self, found: Json, **wanted: Any) -> None:
        self.assertEqual({key: found.get(key) for key in wanted}, wanted)


class Shapes(Running):
    def test_tapered_shapes_are_as_wide_as_their_numbers_say(self) -> None:
        club = {"type": "tapered_capsule", "bottom_radius": 4, "top_radius": 1, "height": 10}
        bucket = {"type": "tapered_cylinder", "bottom_radius": 1, "top_radius": 3, "height": 4}
        cone = {"type": "cone", "radius": 2, "height": 4}
        across = ray([10, 1, 0], [-1, 0, 0])
        self.assertEqual(self.distances(scene(cone, across, down(1))), [9.5, 10])
        self.assertEqual(self.distances(scene(bucket, across, down(2.9))), [7.5, 8])
        # The centres are at y = -1 and y = 4, so the side is 0.8 x + 0.6 (y + 1) = 4.
        self.assertEqual(self.distances(scene(club, ray([10, 3, 0], [-1, 0, 0]), down(0))), [8, 5])
        self.assertEqual(self.distances(scene(club, ray([10, 3], [-1, 0]))), [8])

    def test_every_shape_takes_a_scale(self) -> None:
        cases: list[tuple[Json, Any, Json, float]] = [
            (BALL, 3, down(0), 7),
            (CUBE, [4, 2, 1], down(3), 8),
            ({"type": "capsule", "radius": 1, "height": 4}, 2, down(0), 6),
            ({"type": "cylinder", "radius": 1, "height": 2}, [2, 5, 2], down(1.5), 5),
            ({"type": "cone", "radius": 2, "height": 4}, [1, -1, 1], down(1.5), 8),
            ({"type": "plane", "normal": [1, 1, 0]}, [2, 1, 1], down(4), 12),
            ({**FIELD, "heights": [[1, 1], [1, 1]]}, [4, 3, 1], down(3, 0.5), 7),
            (PAIR, -2, down(-10), 8),
            ({"type": "polygon", "points": [[0, 0], [1, 0], [1, 1]]}, [4, 2], ray([2, 10], [0, -1]), 9),
            ({"type": "tiles", "rows": ["#"], "cell": [1, 1]}, [4, 3], ray([3, 10], [0, -1]), 7),
            ({"type": "chain", "points": [[0, 1], [1, 1]]}, 3, ray([2, 10], [0, -1]), 7),
        ]
        for shape, scale, probe, distance in cases:
            with self.subTest(shape["type"]):
                self.assertEqual(self.distances(scene({**shape, "scale": scale}, probe)), [distance])

    def test_a_scale_tells_the_dimension(self) -> None:
        given = scene({"type": "capsule", "radius": 1, "height": 3, "scale": [2, 2]})
        self.assertIn(": 2D, ", self.output(given, "--summary"))

    def test_a_surface_is_one_sided_by_its_own_key_or_by_a_query_s(self) -> None:
        for shape, z in ((FIELD, [0.25]), (MESH, [0.25]), (CHAIN, list[float]())):
            above, below = ([0.5, 3, *z], [0, -1, *[0.0] * len(z)]), ([0.5, -2, *z], [0, 1, *[0.0] * len(z)])
            rays = [ray(*above), ray(*below), ray(*above, skip_back_faces=True), ray(*below, skip_back_faces=True)]
            with self.subTest(shape["type"]):
                self.assertEqual(self.distances(scene({**shape, "one_sided": False}, *rays)), [3, 2, 3, None])
                self.assertEqual(self.distances(scene({**shape, "one_sided": True}, *rays)), [3, None, 3, None])

    def test_a_ball_flies_up_through_a_one_sided_floor_and_lands_on_it(self) -> None:
        ball: Json = {"name": "ball", "shape": {**BALL, "radius": 0.25}, "motion": "dynamic", "position": [1, -1, 1]}
        for shape in (FIELD, MESH):
            thrown = scene({**shape, "one_sided": True}, {"add": {**ball, "velocity": [0, 7, 0]}})
            (end,) = self.events({**thrown, "steps": 120, "gravity": [0, -10, 0]}, "end")
            self.assertAlmostEqual(end["bodies"]["ball"]["position"][1], 0.25, delta=0.01)

    def test_holes_go_by_column_and_row_and_can_be_filled_and_dug(self) -> None:
        rays = [down(2.5, 1.25), down(1.5, 0.25)]
        fill = change(hole={"column": 2, "row": 1, "hole": False})
        dig = change(hole={"column": 1, "row": 0, "hole": True})
        holed = {**FIELD, "holes": [[2, 1]]}
        self.assertEqual(self.distances(scene(holed, *rays, fill, dig, *rays)), [None, 10, 10, None])
        self.assertEqual(self.distances(scene({**holed, "scale": 2}, down(5, 2.5), down(2.5, 1.25))), [None, 10])

    def test_a_sleeping_ball_falls_through_a_new_hole(self) -> None:
        ball: Json = {
            "name": "ball",
            "shape": {**BALL, "radius": 0.25},
            "motion": "dynamic",
            "position": [1.5, 0.25, 0.5],
        }
        dug = scene(FIELD, {"add": ball}, {"step": 121, **change(hole={"column": 1, "row": 0, "hole": True})})
        (end,) = self.events({**dug, "steps": 180, "gravity": [0, -10, 0]}, "end")
        self.assertAlmostEqual(end["bodies"]["ball"]["position"][1], 0.25 - 5, delta=0.1)


class Parts(Running):
    def test_a_part_has_its_own_layer_and_may_be_a_trigger(self) -> None:
        parts = [{"shape": CUBE, "layer": "armour"}, {"shape": BALL, "position": [5, 0, 0], "trigger": True}]
        rays = [down(0, layers=["armour"]), down(0, layers=["default"]), down(5), down(5, triggers=True)]
        self.assertEqual(self.distances(scene({**PAIR, "parts": parts}, *rays)), [9, None, None, 9])

    def test_a_part_with_a_role_keeps_its_pose_and_material(self) -> None:
        plank = {"type": "box", "size": [4, 2], "material": 7}
        part = {"shape": plank, "position": [5, 1], "rotation": math.pi / 2, "layer": "armour"}
        (hit,) = self.events(scene({"type": "compound", "parts": [part]}, ray([5, 10], [0, -1])), "raycast")
        self.assert_has(hit, distance=7, material=7, part=0)

    def test_one_set_removes_then_adds_then_gives_a_role(self) -> None:
        added = {"shape": BALL, "position": [9, 2, 0], "trigger": True}
        edit = change(part_role={"part": 1, "layer": "armour"}, add_part=added, remove_part=0)
        hits = self.events(scene(PAIR, edit, down(0), down(5), down(9, layers=["armour"])), "raycast")
        self.assertEqual([(hit.get("part"), hit.get("distance")) for hit in hits], [(None, None), (0, 9), (1, 7)])

    def test_a_moving_trigger_part_tells_where_it_met_what(self) -> None:
        bag = box_named("bag", 11, motion="kinematic", shape={**CUBE, "material": 4})
        punch = change(part_role={"part": 1, "trigger": True}, move_parts_to=[{}, {"position": [21, 0, 0]}])
        given = scene(PAIR, bag, punch, {"step": 2, **down(21, triggers=True)}, motion="kinematic")
        (enter,) = self.events(given, "trigger_enter")
        # Its front goes from 6 to 22, and the bag begins at 10.
        self.assert_has(enter, a="it", b="bag", fraction=0.25, normal=[1, 0, 0], part_a=1, part_b=0, material_b=4)
        self.assertLess(math.dist(enter["point"], [10, 0, 0]), 0.01)
        (leave,) = self.events(given, "trigger_exit")
        self.assertEqual(set(leave), {"event", "step", "fraction", "a", "b"})
        self.assertEqual(self.distances(given), [9])

    def test_a_moving_solid_part_knocks_a_body_away(self) -> None:
        punch = change(move_parts_to=[{}, {"position": [6, 0, 0]}])
        given = scene(PAIR, box_named("crate", 7.5, motion="dynamic"), punch, motion="kinematic")
        (end,) = self.events(given, "end")
        self.assertAlmostEqual(end["bodies"]["crate"]["position"][0], 8, delta=0.01)
        self.assertAlmostEqual(end["bodies"]["crate"]["velocity"][0], 60, delta=0.1)


class Queries(Running):
    THRUST: ClassVar[Json] = {"shape": BALL, "position": [-10, 0, 0], "translation": [40, 0, 0]}

    def test_a_sweep_lists_each_part_and_body_in_order(self) -> None:
        (sweep,) = self.events(scene(PAIR, box_named("near", -4), {"sweep": self.THRUST}), "sweep")
        order = [(hit["body"], hit["part_b"], hit["fraction"]) for hit in sweep["hits"]]
        self.assertEqual(order, [("near", 0, 0.1), ("it", 0, 0.2), ("it", 1, 0.325)])
        self.assert_has(sweep["hits"][0], point=[-5, 0, 0], normal=[-1, 0, 0], inside=False, depth=None)

    def test_a_sweep_turns(self) -> None:
        sword = {"shape": {"type": "capsule", "from": [0, 0], "to": [6, 0], "radius": 1}, "rotation": -math.pi / 2}
        given = scene({"type": "circle", "radius": 1}, {"sweep": {**sword, "turn": math.pi}}, position=[4, 0])
        # They touch 30 degrees short of +x.
        self.assertEqual([hit["fraction"] for hit in self.events(given, "sweep")[0]["hits"]], [0.333])

    def test_sweeps_and_overlaps_take_a_filter(self) -> None:
        others = [box_named("plate", 4, layer="armour"), box_named("zone", 8, trigger=True)]
        cases: list[tuple[Json, list[str]]] = [
            ({}, ["it", "plate"]),
            ({"triggers": True, "ignore": ["it"]}, ["plate", "zone"]),
            ({"layers": ["armour"]}, ["plate"]),
            ({"layers": []}, []),
        ]
        for keys, names in cases:
            entries = [{"sweep": {**self.THRUST, **keys}}, {"overlap": {"shape": {**BALL, "radius": 20}, **keys}}]
            given = scene(CUBE, *others, *entries)
            with self.subTest(keys):
                self.assertEqual([hit["body"] for hit in self.events(given, "sweep")[0]["hits"]], names)
                self.assertEqual([one["body"] for one in self.events(given, "overlap")[0]["contacts"]], names)

    def test_what_a_query_starts_in_is_a_hit_unless_it_is_skipped(self) -> None:
        within: Json = {"shape": BALL, "position": [-1.5, 0, 0], "translation": [10, 0, 0]}
        sweeps = [{"sweep": within}, {"sweep": {**within, "skip_inside": True}}]
        rays = [ray([0, 0, 0], [1, 0, 0]), ray([0, 0, 0], [1, 0, 0], skip_inside=True)]
        given = scene(CUBE, box_named("next", 4), *sweeps, *rays)
        plain, skipping = (line["hits"] for line in self.events(given, "sweep"))
        self.assert_has(plain[0], body="it", fraction=0, inside=True, depth=0.5)
        self.assertEqual([(hit["body"], hit["fraction"]) for hit in skipping], [("next", 0.35)])
        self.assertEqual(self.distances(given), [0, 3])

    def test_a_sweep_skips_back_faces(self) -> None:
        rising = {"shape": BALL, "position": [1, -3, 1], "translation": [0, 8, 0]}
        lines = self.events(scene(MESH, {"sweep": rising}, {"sweep": {**rising, "skip_back_faces": True}}), "sweep")
        self.assertEqual([[hit["fraction"] for hit in line["hits"]] for line in lines], [[0.25], []])

    def test_an_overlap_lists_the_pieces_within_its_margin(self) -> None:
        probe = {"shape": BALL, "position": [1.75, 0, 0]}
        close, wide = self.events(scene(PAIR, {"overlap": probe}, {"overlap": {**probe, "margin": 1.5}}), "overlap")
        (contact,) = close["contacts"]
        self.assert_has(contact, body="it", distance=-0.25, normal=[-1, 0, 0], point_a=[0.75, 0, 0], point_b=[1, 0, 0])
        self.assertEqual([(one["part_b"], one["distance"]) for one in wide["contacts"]], [(0, -0.25), (1, 1.25)])

    def test_the_summary_names_each_body_that_is_met_once(self) -> None:
        entries = [
            box_named("near", -4),
            {"sweep": self.THRUST},
            {"sweep": {"shape": BALL, "position": [0, 9, 0]}, "note": "the sword"},
            {"overlap": {"shape": {**BALL, "radius": 9}}},
        ]
        summary = self.output(scene(PAIR, *entries), "--summary")
        self.assertRegex(summary, r"a sweep meets near, it\n.* the sword meets nothing\n.* a shape meets it, near\n")


class Refusals(unittest.TestCase):
    def test_name_the_place_and_the_cause(self) -> None:
        club = {"type": "tapered_capsule", "bottom_radius": 2, "top_radius": 1, "height": 3}
        cone = {"type": "cone", "radius": 1, "height": 1}
        corners, faces = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]
        tetrahedron = {"type": "mesh", "vertices": corners, "triangles": faces, "solid": True}
        cases: list[Any] = [
            (scene({**BALL, "scale": [1, 2, 1]}), "shape.scale: scaled: a ball or a capsule stays round"),
            (scene({**CUBE, "scale": 0}), "shape.scale: scaled: the factor along x is zero"),
            (scene({**CUBE, "scale": "big"}), "shape.scale: expected a number or"),
            (scene({**FIELD, "scale": -1}), "shape.scale: scaled: a grid's columns and rows cannot"),
            (scene({**CUBE, "one_sided": True}), 'unknown key "one_sided"'),
            (scene({**MESH, "one_sided": 1}), "shape.one_sided: expected true or false"),
            (scene({**tetrahedron, "one_sided": True}), "shape.one_sided: one_sided: only a hollow mesh"),
            (scene({**FIELD, "holes": [[0, 0], [3, 0]]}), "shape.holes[1]: the column is outside"),
            (scene({**FIELD, "holes": [1, 0]}), "shape.holes[0]: expected the column and the row of a cell"),
            (scene({**cone, "radius": -1}), "shape.radius: must not be negative"),
            (scene(cone, position=[0, 0]), "bodies[0].position: mixed dimensions"),
            (scene(club), "shape: tapered_capsule: the height"),
            (scene({"type": "tapered_cylinder", "bottom_radius": 1, "height": 1}), '"top_radius"'),
            (scene({**PAIR, "parts": [{"shape": BALL, "layer": "armor"}]}), 'parts[0].layer: unknown layer "armor"'),
            (scene({**PAIR, "parts": [{"shape": PAIR, "trigger": True}]}), "to the parts of this compound"),
            (
                scene(FIELD, change(hole={"column": 0, "row": 2, "hole": True})),
                "set.hole: set_hole: the row is outside",
            ),
            (scene(FIELD, change(hole={"column": 0, "row": 0})), 'set.hole: the key "hole" is missing'),
            (scene(CUBE, change(hole={"column": 0, "row": 0, "hole": True})), "not a heightfield"),
            (scene(PAIR, change(remove_part=2)), "set.remove_part: remove_part: the compound has no such part"),
            (scene(PAIR, change(remove_part=0), change(remove_part=0)), "last part cannot be removed"),
            (scene(CUBE, change(add_part={"shape": BALL})), "set.add_part: add_part: the shape is not a compound"),
            (scene(PAIR, change(part_role={"part": 2})), "set.part_role: set_part_role: the compound has no such"),
            (scene(PAIR, change(part_role={"part": 0, "layer": "x"})), "set.part_role.layer: unknown layer"),
            (scene(PAIR, change(move_parts_to=[{}, {}])), "kinematic"),
            (scene(PAIR, change(move_parts_to=[{}]), motion="kinematic"), "one pose for each part"),
            (scene(CUBE, {"sweep": {"translation": [1, 0, 0]}}), 'script[0].sweep: the key "shape" is missing'),
            (scene(CUBE, {"sweep": {"shape": BALL, "turn": 1}}), "sweep.turn: expected a vector"),
            (scene(CUBE, {"sweep": {"shape": BALL, "ignore": ["x"]}}), "sweep.ignore[0]: at step 1, unknown body"),
            (scene(CUBE, {"sweep": {"shape": BALL}, "overlap": {"shape": BALL}}), "needs exactly one of"),
            (scene(CUBE, {"overlap": {"shape": BALL, "margin": -1}}), "overlap.margin: must not be negative"),
            (scene(CUBE, down(0, skip_inside="yes")), "raycast.skip_inside: expected true or false"),
            (scene(CUBE, down(0, skip_backfaces=True)), 'did you mean "skip_back_faces"?'),
        ]
        for given, complaint in cases:
            with self.subTest(complaint):
                done = graze("run", "-", stdin=json.dumps(given))
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(complaint, done.stderr)


if __name__ == "__main__":
    unittest.main()
