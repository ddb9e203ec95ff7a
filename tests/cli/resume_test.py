"""Saving a run and going on from it."""

from __future__ import annotations

import json
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from built import ARENA, GRAZE, graze, json_lines


class Resume(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.saved = self.folder / "partié.snapshot"

    def run_arena(self, *options: str | Path) -> subprocess.CompletedProcess[str]:
        return graze("run", ARENA, "--trace", *options)

    def test_a_run_in_pieces_prints_what_a_straight_run_does(self) -> None:
        straight = json_lines(self.run_arena().stdout)
        steps = straight[-1]["step"]
        lines = json_lines(self.run_arena("--steps", "0", "--save", self.saved).stdout)[:-1]
        for stop in range(1, steps, 29):
            done = self.run_arena("--resume", self.saved, "--steps", str(stop), "--save", self.saved)
            lines += json_lines(done.stdout)[:-1]
        lines += json_lines(self.run_arena("--resume", self.saved).stdout)
        self.assertEqual(lines, straight)
        self.assertEqual(list(self.folder.iterdir()), [self.saved])

    def test_a_snapshot_that_does_not_fit_is_refused_and_kept(self) -> None:
        self.run_arena("--steps", "20", "--save", self.saved)
        good = self.saved.read_bytes()
        other = json.dumps({"bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 1}}]})
        flat = json.dumps({"bodies": [{"shape": {"type": "circle", "radius": 1}}]})
        cases: list[tuple[bytes, list[str], str, str]] = [
            (good[:-9], [], "", "cut short"),
            (good[:99] + bytes([good[99] ^ 1]) + good[100:], [], "", "checksum"),
            (good[:8] + b"\x63" + good[9:], [], "", "version 99"),
            (ARENA.read_bytes(), [], "", "not a graze snapshot"),
            (good, ["--steps", "19"], "", "at step 20"),
            (good, [], other, "not of this scene"),
            (good, [], flat, "3D"),
        ]
        for content, options, scene, cause in cases:
            with self.subTest(cause):
                self.saved.write_bytes(content)
                both = ["--resume", str(self.saved), "--save", str(self.saved)]
                done = graze("run", "-" if scene else ARENA, *both, *options, stdin=scene)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertRegex(done.stderr, f"partié.snapshot: .*{cause}")
                self.assertEqual(self.saved.read_bytes(), content)

    def test_a_place_that_cannot_be_written_is_refused_before_the_run(self) -> None:
        for place in (self.folder, self.folder / "nowhere/saved"):
            done = self.run_arena("--save", place)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("cannot write", done.stderr)

    def test_the_scene_is_not_saved_over(self) -> None:
        scene = self.folder / "scene.json"
        scene.write_text('{"bodies": []}')
        self.assertIn("the scene itself", graze("run", scene, "--save", scene).stderr)
        self.assertEqual(scene.read_text(), '{"bodies": []}')

    def test_a_full_disk_leaves_the_old_file(self) -> None:
        def limit_file_size() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        self.saved.write_bytes(b"old")
        command = [GRAZE, "run", str(ARENA), "--steps", "1", "--save", str(self.saved)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=limit_file_size)
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual((list(self.folder.iterdir()), self.saved.read_bytes()), ([self.saved], b"old"))


if __name__ == "__main__":
    unittest.main()
