"""Run clang-tidy on the sources of a build, on all cores.

clang-tidy spends most of its time on the standard library and GoogleTest, so the files of a folder are
checked together as one translation unit. Files whose private names clash go into different ones.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Earlier versions also run their checks on system headers, and take more than twice as long.
CLANG_TIDY = shutil.which("clang-tidy-22") or "clang-tidy"

# What two files in one unit cannot both have: a program's or a fuzz target's entry.
EXCLUSIVE = re.compile(r"^int main\(|^bool run\(", re.MULTILINE)


@dataclass
class Batch:
    build: Path
    flags: tuple[str, ...]
    files: list[Path]

    def of(self, files: list[Path]) -> Batch:
        return Batch(self.build, self.flags, files)

    def findings(self) -> str:
        """What clang-tidy says, if it fails."""
        with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=self.build) as unit:
            unit.writelines(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in self.files)
            unit.flush()
            source = unit.name if len(self.files) > 1 else str(self.files[0])
            command = [CLANG_TIDY, "--quiet", source, "--", *self.flags, "-ferror-limit=0"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr if done.returncode else ""

    def passes(self) -> bool:
        started = time.monotonic()
        findings = self.findings()
        name = os.path.relpath(os.path.commonpath(self.files))
        report = f"clang-tidy, {time.monotonic() - started:.0f} s: {name}"
        places = {line.partition(":")[0] for line in findings.splitlines() if "[clang-diagnostic-error]" in line}
        if not places or len(self.files) == 1:
            print(f"{report}\n{findings}", end="", flush=True)
            return not findings
        clashing = [file for file in self.files if str(file) in places]
        if len(clashing) in (0, len(self.files)):
            clashing = self.files[::2]
        print(f"{report}: again, with {' '.join(file.name for file in clashing)} apart", flush=True)
        rest = [file for file in self.files if file not in clashing]
        return self.of(rest).passes() & self.of(clashing).passes()


def flags_of(command: str) -> tuple[str, ...]:
    """The options that decide what the code means. The build checks the compiler's warnings."""
    words = shlex.split(command)
    kept = ("-I", "-D", "-std", "-isystem", "-fno-exceptions", "-fno-rtti", "--target", "-msimd")
    return tuple(word for before, word in zip(words, words[1:]) if word.startswith(kept) or before == "-isystem")


def batches(build: Path, only: set[Path]) -> list[Batch]:
    units: dict[tuple[Path, tuple[str, ...]], Batch] = {}
    kernel_copies: dict[str, Batch] = {}
    entries = json.loads((build / "compile_commands.json").read_text())
    for file, flags in sorted({Path(entry["file"]): flags_of(entry["command"]) for entry in entries}.items()):
        if only and not only & {file, *file.parents}:
            continue
        if build in file.parents:
            # Kernels are checked as written. One generated copy for each other instruction set covers its back end.
            kernel_copies.setdefault(file.stem.rpartition("_")[2], Batch(build, flags, [file]))
        else:
            alone = file.suffix == ".c" or EXCLUSIVE.search(file.read_text(encoding="utf-8"))
            units.setdefault((file if alone else file.parent, flags), Batch(build, flags, [])).files.append(file)
    return [*units.values(), *kernel_copies.values()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("only", type=Path, nargs="*", help="check only these files and folders")
    args = parser.parse_args()

    wanted = batches(args.build.resolve(), {path.resolve() for path in args.only})
    if not wanted:
        parser.error("the build has no such source files")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(Batch.passes, sorted(wanted, key=lambda unit: -len(unit.files))))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
