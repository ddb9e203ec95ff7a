"""Run clang-tidy on the sources of a build, on all cores.

clang-tidy spends nearly all its time walking the standard library and GoogleTest, so files with the same flags are
checked together as one translation unit. Files whose private names clash go into different ones.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

MAX_BATCH = 24  # more would leave a core idle at the end
PARSE_ONLY = "--checks=-*,misc-definitions-in-headers"  # clang-tidy wants at least one check


@dataclass
class Batch:
    build: Path
    flags: tuple[str, ...]
    files: list[Path]

    def of(self, files: list[Path]) -> Batch:
        return Batch(self.build, self.flags, files)

    def findings(self, *options: str) -> str:
        """What clang-tidy says, if it fails."""
        with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=self.build) as unit:
            unit.writelines(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in self.files)
            unit.flush()
            source = unit.name if len(self.files) > 1 else str(self.files[0])
            command = ["clang-tidy", "--quiet", *options, source, "--", *self.flags, "-ferror-limit=0"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr if done.returncode else ""

    def without_clashes(self) -> list[Batch]:
        errors = self.findings(PARSE_ONLY) if len(self.files) > 1 else ""
        if not errors:
            return [self]
        places = {line.partition(":")[0] for line in errors.splitlines() if ": error: " in line}
        clashing = [file for file in self.files if str(file) in places]
        if len(clashing) in (0, len(self.files)):
            clashing = self.files[::2]
        rest = [file for file in self.files if file not in clashing]
        return self.of(rest).without_clashes() + self.of(clashing).without_clashes()

    def passes(self) -> bool:
        started = time.monotonic()
        findings = self.findings()
        names = " ".join(file.name for file in self.files)
        print(f"clang-tidy, {time.monotonic() - started:.0f} s: {names}\n{findings}", end="", flush=True)
        return not findings


def flags_of(command: str) -> tuple[str, ...]:
    """The options that decide what the code means. The build checks the compiler's warnings."""
    words = shlex.split(command)
    kept = ("-I", "-D", "-std", "-isystem", "-fno-exceptions", "-fno-rtti", "-march")
    return tuple(word for before, word in zip(words, words[1:]) if word.startswith(kept) or before == "-isystem")


def batches(build: Path, only: set[Path]) -> list[Batch]:
    by_flags: dict[tuple[str, ...], list[Path]] = {}
    kernel_copies: dict[str, Batch] = {}
    for entry in sorted(json.loads((build / "compile_commands.json").read_text()), key=lambda entry: entry["file"]):
        file, flags = Path(entry["file"]), flags_of(entry["command"])
        if only and not only & {file, *file.parents}:
            continue
        if build in file.parents:
            # Kernels are checked as written. One generated copy for each other instruction set covers its back end.
            kernel_copies.setdefault(file.stem.rpartition("_")[2], Batch(build, flags, [file]))
        else:
            by_flags.setdefault(flags, []).append(file)
    groups = [
        Batch(build, flags, files[start : start + MAX_BATCH])
        for flags, files in by_flags.items()
        for start in range(0, len(files), MAX_BATCH)
    ]
    return groups + list(kernel_copies.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("only", type=Path, nargs="*", help="check only these files and folders")
    args = parser.parse_args()

    wanted = batches(args.build.resolve(), {path.resolve() for path in args.only})
    if not wanted:
        parser.error("the build has no such source files")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        units = [unit for split in pool.map(Batch.without_clashes, wanted) for unit in split if unit.files]
        passed = list(pool.map(Batch.passes, sorted(units, key=lambda unit: -len(unit.files))))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
