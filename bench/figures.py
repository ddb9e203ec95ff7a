"""Runs graze-bench, and rewrites the tables and the chart of docs/performance.md with what it measured."""

from __future__ import annotations

import argparse
import json
import math
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Contests = dict[str, list[Row]]  # by workload, with graze on one thread first

DOCS = Path(__file__).resolve().parent.parent / "docs"
LARGE = ["swarm2d", "swarm3d", "idle3d", "mesh_rays"]


def measure(bench: str, arguments: list[str]) -> Contests:
    print("graze-bench", *arguments, file=sys.stderr)
    run = subprocess.run([bench, "--json", *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit("figures: graze-bench failed, so nothing was written")
    contests: Contests = {}
    for row in map(json.loads, run.stdout.splitlines()):
        contests.setdefault(row["workload"], []).append(row)
    return contests


def peers(rows: list[Row]) -> list[Row]:
    return sorted((row for row in rows if row["engine"] != "graze"), key=lambda row: row["time"])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def time_of(row: Row, key: str = "time") -> str:
    return f"{figure(row[key])} {row['unit'].removesuffix('/step').replace('us', 'µs')}" if key in row else ""


def megabytes(row: Row) -> str:
    return f"{row['peak_bytes'] / 1e6:.1f}"


def table(heads: list[str], aligns: str, lines: list[list[str]]) -> str:
    rule = "|".join("--:" if align == "r" else "---" for align in aligns)
    return "\n".join([f"| {' | '.join(heads)} |", f"|{rule}|", *(f"| {' | '.join(line)} |" for line in lines)])


def results(contests: Contests) -> str:
    lines = []
    for name, rows in contests.items():
        graze, others = rows[0], peers(rows)
        ratios = [f"`{row['engine']}` {figure(row['ratio'])}" for row in others]
        memory = " / ".join(megabytes(row) for row in [graze, *others[:1]])
        fastest = f"**{ratios[0]}**" if ratios else ""
        lines.append([f"`{name}`", time_of(graze), time_of(graze, "worst"), fastest, ", ".join(ratios[1:]), memory])
    heads = ["workload", "graze", "slowest step", "fastest peer", "other peers", "peak MB: graze / fastest"]
    return table(heads, "lrrllr", lines)


def threads(contests: Contests) -> str:
    lines = [
        [f"`{name}`", time_of(row), figure(row["ratio"] ** -1), f"{row['serial_share']:.0%}"]
        for name, rows in contests.items()
        for row in rows
        if row["threads"] > 1
    ]
    return table(["workload", "on two threads", "speed-up", "serial share"], "lrrr", lines)


def growth(usual: Contests, large: Contests) -> str:
    lines = []
    for name, rows in large.items():
        items = 10 if rows[0]["unit"].endswith("step") else 1
        before = {row["engine"]: row["time"] * items for row in usual[name] if row["threads"] == 1}
        grown = [
            f"`{row['engine']}` {figure(row['time'] / before[row['engine']])}" for row in [rows[0], *peers(rows)[:1]]
        ]
        lead = [f"`{row['engine']}` {figure(row['ratio'])}" for row in peers(rows)[:1]]
        lines.append([f"`{name}`", time_of(rows[0]), "".join(lead), ", ".join(grown)])
    return table(["workload", "graze", "fastest peer", "growth of the time for each item"], "lrll", lines)


def chart(contests: Contests) -> str:
    fastest = [(name, peers(rows)[0]) for name, rows in contests.items() if peers(rows)]
    bars = [(name, row) for name, row in fastest if not row["engine"].startswith("graze")]
    left, span, top, pitch = 110, 470, 50, 24
    most = max(2, math.ceil(max((row["ratio"] for _, row in bars), default=1)))
    bottom = top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {bottom + 30}" width="720" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{left}" y="26" font-size="15" font-weight="bold">'
        "Times as fast as the fastest peer, on one thread</text>",
    ]
    for tick in range(0, most + 1, 1 if most <= 12 else math.ceil(most / 12)):
        x = left + span * tick / most
        parts.append(f'<path d="M{x:.0f} {top - 6}V{bottom}" stroke="#e4e7eb"/>')
        parts.append(f'<text x="{x:.0f}" y="{bottom + 18}" text-anchor="middle" fill="#59636e">{tick}</text>')
    for index, (name, row) in enumerate(bars):
        y, width = top + pitch * index, span * row["ratio"] / most
        colour = "#2f7d5b" if row["ratio"] >= 1 else "#b5532a"
        parts.append(f'<text x="{left - 8}" y="{y + 13}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{left}" y="{y}" width="{width:.0f}" height="17" fill="{colour}"/>')
        label = left + max(width, span / most) + 6
        parts.append(f'<text x="{label:.0f}" y="{y + 13}">{row["ratio"]:.2f} × {row["engine"]}</text>')
    parts.append(f'<path d="M{left + span / most:.0f} {top - 6}V{bottom}" stroke="#1f2328" stroke-dasharray="3 3"/>')
    return "\n".join([*parts, "</svg>\n"])


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments, such as --map, go to graze-bench.")
    parser.add_argument("--bench", default="build/bin/graze-bench", help="the program to run")
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder that holds performance.md")
    parser.add_argument("--scale", type=float, default=1, help="a small one tries this script out")
    parser.add_argument("--rounds", default="3", help="turns for each engine at the usual size")
    options, rest = parser.parse_known_args()

    usual = measure(options.bench, ["--threads", "2", "--rounds", options.rounds, "--scale", str(options.scale), *rest])
    large: Contests = {}
    for name in LARGE:
        engines = [f"--engine={row['engine']}" for row in [usual[name][0], *peers(usual[name])[:1]]]
        large |= measure(options.bench, [name, *engines, "--scale", str(10 * options.scale), "--rounds", "1"])

    page = options.docs / "performance.md"
    text = page.read_text(encoding="utf-8")
    sections = {
        "processor": f"Measured on {processor()}, {platform.system()} {platform.machine()}. Rounds: {options.rounds}.",
        "results": results(usual),
        "threads": threads(usual),
        "growth": growth(usual, large),
    }
    for name, section in sections.items():
        before, opening, rest_of_page = text.partition(f"<!-- {name} -->\n")
        _, closing, after = rest_of_page.partition("<!-- end -->")
        if not closing:
            sys.exit(f"figures: {page} has no section marked '{name}', so nothing was written")
        text = f"{before}{opening}{section}\n{closing}{after}"
    page.write_text(text, encoding="utf-8")
    page.with_suffix(".svg").write_text(chart(usual), encoding="utf-8")


if __name__ == "__main__":
    main()
