"""Build one game in many ways, run each, and check that all print the same digests.

Each run names the instruction set that it used, so a run that fell back to another does not pass for it.
"""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ROOT / "build-determinism"
CARELESS = "-ffast-math -march=native"
TIME_LIMIT_S = 1800


def native_sets() -> tuple[str, ...]:
    if platform.machine() != "x86_64":
        return ("neon", "scalar")
    return ("avx2", "sse2", "scalar") if "avx2" in Path("/proc/cpuinfo").read_text() else ("sse2", "scalar")


@dataclass(frozen=True)
class Build:
    name: str
    compiler: str = ""
    flags: str = ""
    preset: str = ""  # the project's own build, in place of a game's
    system: str = ""
    runner: tuple[str, ...] = ()
    sets: tuple[str, ...] = native_sets()
    threads: tuple[int, ...] = (2,)


# The first is what the others must match. The slowest to build come early, so that no core idles at the end.
MATRIX = [
    Build("gcc", preset="release", threads=(1, 2, 7)),
    Build("gcc-debug", preset="sanitize", sets=native_sets()[:1]),
    Build(
        "arm64",
        "aarch64-linux-gnu-g++",
        "-O2 -ffast-math -march=armv8.3-a -static",
        system="Linux",
        runner=("qemu-aarch64",),
        sets=("neon",),
    ),
    Build("windows", "x86_64-w64-mingw32-g++-posix", f"-O2 {CARELESS} -static", system="Windows", runner=("wine",)),
    Build("clang-fast-math", "clang++-22", f"-O2 {CARELESS} -stdlib=libc++"),
    Build("wasm", runner=("node", "tests/determinism/wasi.mjs"), sets=("simd128",)),
]


def call(*command: str | Path, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=TIME_LIMIT_S, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def compile_game(build: Build) -> Path:
    jobs = f"--parallel={os.cpu_count()}"
    if build.preset:
        call("cmake", "--preset", build.preset)
        call("cmake", "--build", "--preset", build.preset, jobs, "--target", "determinism")
        return ROOT / ("build" if build.preset == "release" else f"build-{build.preset}") / "bin/determinism"
    if build.name == "wasm":  # from the npm package's own objects
        call("node", "bindings/js/scripts/build.js", "--target", "determinism")
        return ROOT / "build-wasm/determinism.wasm"
    folder = BUILDS / build.name
    options = [f"-DCMAKE_CXX_COMPILER={build.compiler}", f"-DCMAKE_CXX_FLAGS={build.flags}"]
    options += [f"-DCMAKE_SYSTEM_NAME={build.system}"] if build.system else []
    options += [f"-DGRAZE_WERROR={os.environ.get('GRAZE_WERROR', 'OFF')}"]
    call("cmake", "-G", "Ninja", "-S", ROOT / "tests/determinism/game", "-B", folder, *options)
    call("cmake", "--build", folder, jobs)
    return folder / ("determinism.exe" if build.system == "Windows" else "determinism")


def digests(build: Build, game: Path, simd: str, threads: int) -> list[str]:
    wine = {"WINEPREFIX": str(BUILDS / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    environment = {**os.environ, **wine, "GRAZE_SIMD": simd}
    used, *lines = call(*build.runner, game, str(threads), environment=environment).splitlines()
    if used != simd or not lines:
        sys.exit(f"{build.name} was to play on {simd}, but printed {used!r} and {len(lines)} digests")
    return lines


def play(build: Build) -> tuple[float, dict[str, list[str]]]:
    """The seconds that a build took, and the digests of each of its runs."""
    started = time.monotonic()
    game = compile_game(build)
    runs = [(simd, build.threads[0]) for simd in build.sets] + [(build.sets[0], n) for n in build.threads[1:]]
    played = {f"{simd}, threads {threads}": digests(build, game, simd, threads) for simd, threads in runs}
    return time.monotonic() - started, played


def compare(builds: Sequence[Build]) -> bool:
    expected: list[str] = []
    same = True
    # Two at a time, as each build ends on one long file.
    with ThreadPoolExecutor(2) as pool:
        for build, (seconds, played) in zip(builds, pool.map(play, builds)):
            print(f"{build.name}, {seconds:.0f} s", flush=True)
            for run, lines in played.items():
                expected = expected or lines
                wrong = [line.partition(":")[0] for line in expected if line not in lines]
                verdict = f"DIFFERS at {'; '.join(wrong)}" if wrong else f"{len(lines)} digests agree"
                print(f"  {run}: {verdict}", flush=True)
                same &= not wrong
    return same


def main() -> int:
    names = [build.name for build in MATRIX[1:]]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"compare only these with the usual build: {', '.join(names)}")
    only = parser.parse_args().only
    if unknown := set(only) - set(names):
        parser.error(f"no such build: {', '.join(sorted(unknown))}")
    BUILDS.mkdir(exist_ok=True)
    return 0 if compare([MATRIX[0], *(build for build in MATRIX[1:] if not only or build.name in only)]) else 1


if __name__ == "__main__":
    sys.exit(main())
