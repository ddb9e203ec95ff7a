"""Run clang-tidy once on each source file of a build, on all cores."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def sources(build: Path) -> list[Path]:
    """Kernels are checked as written; one generated copy for each other instruction set covers its back end."""
    files = sorted({Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())})
    copies = [file for file in files if build in file.parents]
    one_copy_each = {file.stem.rpartition("_")[2]: file for file in reversed(copies)}
    return [file for file in files if file not in copies] + list(one_copy_each.values())


def check(build: Path, file: Path) -> bool:
    started = time.monotonic()
    command = ["clang-tidy", "--quiet", "-p", str(build), "--extra-arg=-Wno-unknown-warning-option", str(file)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    findings = done.stdout + done.stderr if done.returncode else ""
    print(f"{time.monotonic() - started:5.1f} s  {os.path.relpath(file)}\n{findings}", end="", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("only", type=Path, nargs="*", help="check only these files and folders")
    args = parser.parse_args()
    build = args.build.resolve()
    only = {path.resolve() for path in args.only}

    files = [file for file in sources(build) if not only or only & {file, *file.parents}]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda file: check(build, file), files))
    print(f"clang-tidy: {passed.count(False)} of {len(files)} files have findings")
    return 0 if files and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
