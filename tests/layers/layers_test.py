"""Plant wrong includes in a small project, and see that .ci/layers.py names each."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / ".ci" / "layers.py"

SOUND = {
    "CMakeLists.txt": "add_subdirectory(src)\nif(IO)\n  add_subdirectory(src/io)\nendif()\n",
    "src/CMakeLists.txt": "foreach(folder base world\n  draw)\n  add_subdirectory(${folder})\nendforeach()\n",
    "src/world/CMakeLists.txt": (
        "# add_subdirectory(attic)\nforeach(room store motion)\n  add_subdirectory(${room})\nendforeach()\n"
    ),
    "src/base/a.hpp": '#include <vector>\n#include "graze/math.hpp"\n// #include "draw/a.hpp"\n',
    "src/world/store/a.hpp": '#include "base/a.hpp"\n',
    "src/world/motion/a.hpp": '#include "world/store/a.hpp"\n',
    "src/world/motion/a.cpp": '#include "world/motion/a.hpp"\n',
    "src/world/step.hpp": '#include "world/motion/a.hpp"\n',
    "src/draw/a.hpp": '#include "world/step.hpp"\n#include "world/store/a.hpp"\n',
    "src/io/a.hpp": '#include "draw/a.hpp"\n',
}


class Layers(unittest.TestCase):
    def faults(self, planted: dict[str, str]) -> list[str]:
        with tempfile.TemporaryDirectory() as root:
            for name, text in {**SOUND, **planted}.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text, encoding="utf-8")
            done = subprocess.run([sys.executable, str(CHECK), root], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr.splitlines()

    def test_a_sound_project_passes(self) -> None:
        self.assertEqual(self.faults({}), [])

    def test_an_include_that_points_up_is_caught(self) -> None:
        for folder, above, header in [
            ("base", "draw", "a.hpp"),
            ("base", "world/store", "a.hpp"),
            ("world/store", "world/motion", "a.hpp"),
            ("world/motion", "world", "step.hpp"),
            ("world/motion", "draw", "a.hpp"),
            ("world", "draw", "a.hpp"),
            ("draw", "io", "a.hpp"),
        ]:
            name = f"{above}/{header}"
            fault = f'src/{folder}/b.cpp:2: "{name}" points the wrong way: src/{above} stands above src/{folder}'
            for include in (f'#include "{name}"', f"#  include <{name}>"):
                with self.subTest(folder=folder, include=include):
                    self.assertEqual(self.faults({f"src/{folder}/b.cpp": f"\n{include}\n"}), [fault])

    def test_the_order_is_that_of_cmake(self) -> None:
        swapped = {"src/world/CMakeLists.txt": "add_subdirectory(motion)\nadd_subdirectory(store)\n"}
        self.assertEqual([fault.split(": ")[0] for fault in self.faults(swapped)], ["src/world/motion/a.hpp:1"])

    def test_a_folder_that_is_not_listed_is_caught(self) -> None:
        self.assertEqual(
            self.faults({"src/world/attic/a.hpp": ""}),
            ["src/world/attic: no CMakeLists.txt adds this folder, so it has no place in the order"],
        )

    def test_an_include_must_be_written_from_src(self) -> None:
        for name in ("a.hpp", "../draw/a.hpp", "base/../draw/a.hpp"):
            self.assertEqual(
                self.faults({"src/base/b.cpp": f'#include "{name}"\n'}),
                [f'src/base/b.cpp:1: "{name}" is neither a public header nor a path from src/'],
            )


if __name__ == "__main__":
    unittest.main()
