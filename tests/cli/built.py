"""Runs the built command, which the environment variable GRAZE names."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
GRAZE = os.environ.get("GRAZE", str(ROOT / "build/bin/graze"))
ARENA = ROOT / "examples/arena/arena.json"
TIME_LIMIT_S = 120

Json = dict[str, Any]


def graze(*arguments: str | Path, stdin: str = "", simd: str = "") -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "GRAZE_SIMD": simd} if simd else None
    return subprocess.run(
        [GRAZE, *arguments], input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=TIME_LIMIT_S
    )


def json_lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.splitlines()]
