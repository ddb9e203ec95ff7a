"""The command as its users meet it: arguments, exit statuses, pipes, terminals and repeatability."""

from __future__ import annotations

import contextlib
import json
import os
import random
import re
import subprocess
import sys
import unittest

from built import ARENA, GRAZE, ROOT, Json, graze, json_lines

BALL = {"shape": {"type": "sphere", "radius": 1}}
QUERY = json.dumps({"id": "q", "op": "relation", "a": BALL, "b": BALL}) + "\n"
SCENE = json.dumps({"steps": 3, "bodies": [{"name": "ball\x1b", "motion": "dynamic", "velocity": [60, 0, 0], **BALL}]})


def crowded_arena() -> str:
    """Enough falling and flying bodies of every quick kind that a step is shared between threads."""
    rng = random.Random(1)
    box = {"type": "box", "size": [0.5, 0.4, 0.3]}
    shapes = [
        {"type": "sphere", "radius": 0.25},
        box,
        {"type": "capsule", "radius": 0.2, "height": 0.8},
        {"type": "compound", "parts": [{"shape": box}, {"shape": box, "position": [0.3, 0.3, 0]}]},
    ]
    bodies: list[Json] = [{"shape": {"type": "mesh", "file": str(ARENA.with_suffix(".obj"))}}]
    for index in range(1500):
        speed = 300 if index % 20 == 0 else 3
        body = {
            "shape": rng.choice(shapes),
            "motion": "dynamic",
            "position": [rng.uniform(-19, 19), rng.uniform(0.3, 2.5), rng.uniform(-14, 14)],
            "rotation": [rng.gauss(0, 1) for _ in range(4)],
            "velocity": [rng.uniform(-speed, speed) for _ in range(3)],
        }
        bodies.append(body)
    return json.dumps({"steps": 8, "gravity": [0, -9.81, 0], "bodies": bodies})


class Arguments(unittest.TestCase):
    def test_help_names_the_commands_and_options(self) -> None:
        self.assertRegex(graze("--help").stdout, r"(?s)run.*query.*Exit status")
        done = graze("run", "--help")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"(?s)SCENE.*--steps.*--threads.*--trace")

    def test_version_names_the_instruction_set(self) -> None:
        self.assertRegex(graze("--version").stdout, r"^graze \d+\.\d+\.\d+ \((avx2|sse2|neon|scalar)\)\n$")
        self.assertIn("(scalar)", graze("--version", simd="scalar").stdout)

    def test_misuse_exits_with_2_and_says_why(self) -> None:
        misuses: list[tuple[list[str], str]] = [
            ([], "Usage"),
            (["walk"], "walk"),
            (["run"], "SCENE"),
            (["run", "-", "--steps", "-1"], "--steps"),
            (["run", "-", "--threads", "many"], "--threads"),
            (["run", "-", "--trace", "--summary"], "--summary"),
            (["run", "nowhere.json"], "nowhere.json: cannot open"),
            (["query", "nowhere.jsonl"], "nowhere.jsonl: cannot open"),
            (["query", str(ROOT)], "a folder"),
        ]
        for arguments, cause in misuses:
            with self.subTest(arguments):
                done = graze(*arguments, stdin=SCENE)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)


class Query(unittest.TestCase):
    def test_the_status_says_whether_a_line_was_refused(self) -> None:
        self.assertEqual(graze("query", "-", stdin=QUERY).returncode, 0)
        done = graze("query", "-", stdin='{"id": 7, "op": "relaton"}\n' + QUERY)
        refusal, answer = json_lines(done.stdout)
        self.assertEqual((done.returncode, refusal["id"], answer), (1, 7, {"id": "q", "relation": "overlapping"}))
        self.assertIn('did you mean "relation"', refusal["error"])

    def test_each_answer_comes_before_the_next_question(self) -> None:
        with subprocess.Popen([GRAZE, "query", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
            assert child.stdin and child.stdout
            for _ in range(2):
                child.stdin.write(QUERY)
                child.stdin.flush()
                self.assertIn("overlapping", child.stdout.readline())


class Run(unittest.TestCase):
    def test_steps_and_trace(self) -> None:
        (end,) = json_lines(graze("run", "-", stdin=SCENE).stdout)
        self.assertEqual((end["event"], end["step"]), ("end", 3))
        self.assertAlmostEqual(end["bodies"]["ball\x1b"]["position"][0], 3, places=5)
        lines = json_lines(graze("run", "-", "--steps", "2", "--trace", stdin=SCENE).stdout)
        self.assertEqual([(line["event"], line["step"]) for line in lines], [("state", 1), ("state", 2), ("end", 2)])

    def test_a_fault_late_in_the_script_stops_the_run_before_it_starts(self) -> None:
        done = graze("run", "-", "--trace", stdin=SCENE[:-1] + ',\n"script": [{"step": 3, "remove": "bell"}]}')
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn('graze: standard input:2: script[0].remove: at step 3, unknown body "bell"', done.stderr)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_lost_output_is_an_error(self) -> None:
        with open("/dev/full", "w") as full:
            done = subprocess.run([GRAZE, "run", "-"], input=SCENE, stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual((done.returncode, done.stderr), (2, "graze: cannot write to standard output\n"))

    @unittest.skipIf(sys.platform == "win32", "needs a pseudo-terminal")
    def test_a_terminal_gets_a_summary_with_no_control_characters(self) -> None:
        screen, terminal = os.openpty()
        subprocess.run([GRAZE, "run", "-"], input=SCENE, stdout=terminal, text=True, check=True)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        self.assertRegex(shown.decode(), r"(?s)1 body, 3 steps.*ball +at \(3.00, 0.00, 0.00\).*Time per step: \d")
        self.assertNotIn(b"\x1b", shown)

    def test_threads_and_instruction_sets_change_no_byte(self) -> None:
        scene = crowded_arena()
        first = graze("run", "-", "--trace", "--threads", "1", stdin=scene)
        self.assertEqual((first.returncode, first.stderr), (0, ""))
        self.assertGreater(first.stdout.count('"impact"'), 100)
        others = [simd for simd in ("scalar", "sse2", "avx2", "neon") if simd in graze("--version", simd=simd).stdout]
        for threads, simd in [("2", ""), ("5", ""), *(("2", simd) for simd in others)]:
            with self.subTest(threads=threads, simd=simd):
                again = graze("run", "-", "--trace", "--threads", threads, stdin=scene, simd=simd)
                self.assertTrue(again.stdout == first.stdout, "the output differs")  # too long to show a diff


class Manual(unittest.TestCase):
    def test_the_readme_shows_the_first_example(self) -> None:
        program = (ROOT / "examples/first.cpp").read_text()
        self.assertIn(f"```cpp\n{program}```", (ROOT / "README.md").read_text(encoding="utf-8"))
        self.assertLessEqual(program.count("\n"), 15)

    def test_the_scene_and_the_queries_of_the_manual_run(self) -> None:
        page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        (scene,) = re.findall(r"(?s)```json\n(.*?)```", page)
        self.assertIn('"trigger_enter"', graze("run", "-", stdin=scene).stdout)
        questions, answers = re.findall(r"(?s)```jsonl\n(.*?)```", page)
        self.assertEqual(graze("query", "-", stdin=questions).stdout, answers)


if __name__ == "__main__":
    unittest.main()
