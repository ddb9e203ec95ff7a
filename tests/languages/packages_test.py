"""Install the packages for C# and Python outside the checkout and test them, then pass a snapshot round every language.

`./dev languages` builds what this needs.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CSHARP, PYTHON, NATIVE = ROOT / "bindings/csharp", ROOT / "bindings/python", ROOT / "build/bin"
Command = list[object]


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def dotnet_program(folder: str, name: str) -> Command:
    shutil.copytree(CSHARP / folder, name)
    shutil.copy(CSHARP / "Directory.Build.props", name)
    options = ["--configuration=Release", f"--artifacts-path={Path.cwd()}/dotnet", "--disable-build-servers"]
    run("dotnet", "build", name, f"--source={ROOT}/build-dotnet/package/release", *options)
    return ["dotnet", next(Path("dotnet/bin", name).glob(f"*/{name}.runtimeconfig.json")).with_name(f"{name}.dll")]


def test_csharp() -> dict[str, Command]:
    first = (CSHARP / "examples/first/Program.cs").read_text()
    assert re.findall(r"^```csharp\n(.*?)^```$", (ROOT / "docs/csharp.md").read_text(), re.S | re.M) == [first]
    assert len(first.splitlines()) <= 15
    assert run(*dotnet_program("examples/first", "First")) == "Took the coin\nShot the hero from 8.6 m\n"
    verdicts = re.findall(": (.*)", run(*dotnet_program("examples/server", "Server")))
    assert verdicts == ["miss", "head", "the level", "refused"], verdicts

    runtimes: dict[str, Command] = {".NET": dotnet_program("tests", "Tests")}
    # Mono, like Unity, looks for the engine beside the assembly.
    for_mono = Path("dotnet/bin/Tests/release_netstandard2.1")
    shutil.copy(next(Path("nuget/graze").glob("*/runtimes/*/native/*")), for_mono)
    runtimes["Mono"] = ["mono", for_mono / "Tests.dll"]
    for name, command in runtimes.items():
        print(f"C# on {name}: {run(*command, ROOT)}", end="")
    return runtimes


def test_python() -> None:
    print("Python:", run(sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", PYTHON / "tests").splitlines()[-1])


def test_relay(runners: dict[str, Command]) -> None:
    """Each plays on from the snapshot of the one before, and must do just what C++ does from there."""
    for dimension in (2, 3):
        run(NATIVE / "relay", dimension, "baton")
        for name, command in runners.items():
            expected = run(NATIVE / "relay", "baton", "expected").splitlines()
            assert len(set(expected)) == 800
            assert run(*command, "baton", "baton").splitlines() == expected, f"{name} strays in {dimension}D"
            assert Path("baton").read_bytes() == Path("expected").read_bytes(), f"{name} saves other bytes"
    print(f"A snapshot passed from C++ through {', '.join(runners)}, with the same hash after every step")


def bench() -> None:
    programs: dict[str, Command] = {
        "C++": [NATIVE / "batches"],
        "C#": dotnet_program("bench", "Batches"),
        "Python": [sys.executable, PYTHON / "bench/batches.py"],
    }
    times: dict[str, dict[str, float]] = {}
    sums: dict[str, str] = {}
    for language, command in [*programs.items()] * 3:
        for workload, time, total in map(str.split, run(*command).splitlines()):
            assert sums.setdefault(workload, total) == total, f"{language} has other answers in {workload}"
            row = times.setdefault(workload, {})
            row[language] = min(row.get(language, float("inf")), float(time))
    print(f"| workload | {' | '.join(programs)} |\n|---|--:|--:|--:|")
    for workload, row in times.items():
        native = row.pop("C++")
        print(f"| `{workload}` | {native:.1f} ns |", *(f"{t:.1f} ns ({t / native:.2f}) |" for t in row.values()))
    print(run(sys.executable, PYTHON / "bench/beside_pymunk.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bench", action="store_true", help="time them, in place of the tests")
    wants_bench = parser.parse_args().bench
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(PYTHONPATH=f"{folder}/site", NUGET_PACKAGES=f"{folder}/nuget")
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target=site", *ROOT.glob("build-wheel/dist/*.whl"))
        if wants_bench:
            return bench()
        test_python()
        others: dict[str, Command] = {
            "C": [NATIVE / "relay-c"],
            "JavaScript": ["node", ROOT / "bindings/js/test/relay.js"],
            "Python": [sys.executable, PYTHON / "tests/relay.py"],
        }
        return test_relay({**others, **test_csharp()})


if __name__ == "__main__":
    main()
