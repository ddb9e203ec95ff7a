"""The demo's story."""

from __future__ import annotations

import math
import unittest

from built import ARENA, Json, graze, json_lines


def tilt_degrees(state: Json) -> float:
    x, _, z, _ = state["rotation"]
    return math.degrees(2 * math.asin(min(math.hypot(x, z), 1)))


class Arena(unittest.TestCase):
    lines: list[Json]

    @classmethod
    def setUpClass(cls) -> None:
        cls.lines = json_lines(graze("run", ARENA, "--trace").stdout)

    def events(self, kind: str, *names: str) -> list[Json]:
        return [line for line in self.lines if line["event"] == kind and set(names) <= {line["a"], line["b"]}]

    def path(self, name: str) -> list[Json]:
        return [line["bodies"][name] for line in self.lines if name in line.get("bodies", {})]

    def test_the_player_climbs_the_stairs_and_comes_down_without_leaving_the_ground(self) -> None:
        path = self.path("player")
        self.assertAlmostEqual(max(state["position"][1] for state in path), 1.5 + 0.9, delta=0.02)
        self.assertAlmostEqual(path[-1]["position"][1], 0.9, delta=0.02)
        self.assertGreater(path[-1]["position"][0], 10)
        self.assertTrue(all(state["grounded"] for state in path[2:]))

    def test_the_coin_goes_as_the_player_reaches_it(self) -> None:
        (enter,), (leave,) = self.events("trigger_enter", "coin", "player"), self.events("trigger_exit", "coin")
        self.assertIn(leave["step"] - enter["step"], range(1, 10))
        self.assertEqual(leave["fraction"], 0)

    def test_the_player_crosses_the_gas_unhindered(self) -> None:
        (enter,), (leave,) = self.events("trigger_enter", "gas", "player"), self.events("trigger_exit", "gas")
        self.assertAlmostEqual((leave["step"] - enter["step"]) / 60, (4 + 0.8) / 4, delta=0.05)

    def test_the_ball_comes_to_rest_before_the_wall(self) -> None:
        self.assertEqual(len(self.events("impact", "ball", "arena")), 1)
        self.assertLess(self.path("ball")[-1]["position"][0], 14 - 0.6)
        self.assertEqual(self.path("ball")[-1]["velocity"], [0, 0, 0])

    def test_the_stacks_stand_until_the_car_scatters_them(self) -> None:
        crash = self.events("impact", "car")[0]
        self.assertAlmostEqual(crash["speed"], 16, delta=0.01)
        props = [name for name in self.lines[-1]["bodies"] if name.startswith("#")]
        self.assertEqual(len(props), 7)
        for name in props:
            path = self.path(name)
            self.assertLess(math.dist(path[0]["position"], path[crash["step"] - 2]["position"]), 0.01)
            self.assertGreater(tilt_degrees(path[-1]), 20)

    def test_the_bullets_pass_each_other_and_stop_at_the_plates(self) -> None:
        self.assertEqual(self.events("collision_enter", "red bullet", "blue bullet"), [])
        for bullet, plate, x in [("red bullet", "east plate", 11.985), ("blue bullet", "west plate", -11.985)]:
            self.assertEqual(len(self.events("impact", bullet, plate)), 1)
            self.assertAlmostEqual(self.path(bullet)[-1]["position"][0], x, delta=0.011)

    def test_the_sniper_topples_the_guard(self) -> None:
        self.assertEqual([line["body"] for line in self.lines if line["event"] == "raycast"], ["guard"])
        self.assertGreater(tilt_degrees(self.path("guard")[-1]), 20)

    def test_the_summary_tells_it_all_in_order(self) -> None:
        story = [
            r"ball hits arena \(brick_wall\) at 13.0 m/s",
            "player enters balcony",
            "player enters coin",
            "player takes the coin",
            "red bullet hits east plate at 1000.0 m/s",
            "player enters gas",
            "player leaves gas",
            "the sniper's shot from the tower hits guard",
            r"car hits #\d+ at 16.0 m/s",
            "Time per step",
        ]
        self.assertRegex(graze("run", ARENA, "--summary").stdout, "(?s)" + ".*".join(story))


if __name__ == "__main__":
    unittest.main()
