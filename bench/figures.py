"""Runs graze-bench, and rewrites the tables and the chart of docs/performance.md with what it measured."""

from __future__ import annotations

import argparse
import json
import math
import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Contests = dict[str, list[Row]]  # by workload, with graze on one thread first

DOCS = Path(__file__).resolve().parent.parent / "docs"
LARGE = ["swarm2d", "swarm3d", "idle3d", "mesh_rays"]
TIME_HEADS = ["workload", "graze", "slowest step", "fastest peer", "other peers"]


def measure(bench: str, arguments: list[str]) -> Contests:
    print("graze-bench", *arguments, file=sys.stderr)
    run = subprocess.run([bench, "--json", *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit("figures: graze-bench failed, so nothing was written")
    contests: Contests = {}
    for row in map(json.loads, run.stdout.splitlines()):
        contests.setdefault(row["workload"], []).append(row)
    return contests


def peers(rows: list[Row], thread_count: int = 1) -> list[Row]:
    chosen = (row for row in rows if row["engine"] != "graze" and row["threads"] == thread_count)
    return sorted(chosen, key=lambda row: row["time"])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def time_of(row: Row, key: str = "time") -> str:
    return f"{figure(row[key])} {row['unit'].removesuffix('/step').replace('us', 'µs')}" if key in row else ""


def megabytes(row: Row) -> str:
    return f"{row['peak_bytes'] / 1e6:.1f}"


def lead(row: Row) -> str:
    return f"`{row['engine']}` {figure(row['ratio'])}"


def overlap(row: Row) -> str:
    return ", ".join(f"{row[key]:.{1 if row[key] < 10 else 0}f}" for key in ("overlap_mm", "deepest_mm"))


def table(heads: list[str], aligns: str, lines: list[list[str]]) -> str:
    rule = "|".join("--:" if align == "r" else "---" for align in aligns)
    return "\n".join([f"| {' | '.join(heads)} |", f"|{rule}|", *(f"| {' | '.join(line)} |" for line in lines)])


def times(name: str, rows: list[Row]) -> list[str]:
    """The cells under TIME_HEADS."""
    ratios = [lead(row) for row in peers(rows)]
    fastest = f"**{ratios[0]}**" if ratios else ""
    return [f"`{name}`", time_of(rows[0]), time_of(rows[0], "worst"), fastest, ", ".join(ratios[1:])]


def beside_fastest(rows: list[Row], cell: Callable[[Row], str]) -> str:
    return " / ".join(cell(row) for row in [rows[0], *peers(rows)[:1]])


def results(contests: Contests) -> str:
    lines = [[*times(name, rows), beside_fastest(rows, megabytes)] for name, rows in contests.items()]
    return table([*TIME_HEADS, "peak MB: graze / fastest"], "lrrllr", lines)


def steps(contests: Contests) -> str:
    lines = [
        [
            *times(name, rows),
            "".join(lead(row) for row in peers(rows, 2)[:1]),
            beside_fastest(rows, overlap),
            beside_fastest(rows, lambda row: str(row["escapes"])),
            beside_fastest(rows, megabytes),
        ]
        for name, rows in contests.items()
    ]
    return table([*TIME_HEADS, "on two threads", "overlap, mm", "escapes", "peak MB"], "lrrlllrrr", lines)


def threads(contests: Contests) -> str:
    lines = [
        [f"`{name}`", time_of(row), figure(row["ratio"] ** -1), f"{row['serial_share']:.0%}"]
        for name, rows in contests.items()
        for row in rows
        if "serial_share" in row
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
        fastest = "".join(lead(row) for row in peers(rows)[:1])
        lines.append([f"`{name}`", time_of(rows[0]), fastest, ", ".join(grown)])
    return table(["workload", "graze", "fastest peer", "growth of the time for each item"], "lrll", lines)


def chart(results_table: str) -> str:
    """Drawn from the table, which may hold rows of earlier runs."""
    fastest = re.findall(r"^\| `(\w+)` .*\*\*`(.+)` ([\d.,]+)\*\*", results_table, re.MULTILINE)
    bars = [(name, peer, float(ratio.replace(",", ""))) for name, peer, ratio in fastest if "graze" not in peer]
    left, span, top, pitch = 110, 470, 50, 24
    most = max(2, math.ceil(max((ratio for _, _, ratio in bars), default=1)))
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
    for index, (name, peer, ratio) in enumerate(bars):
        y, width = top + pitch * index, span * ratio / most
        colour = "#2f7d5b" if ratio >= 1 else "#b5532a"
        parts.append(f'<text x="{left - 8}" y="{y + 13}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{left}" y="{y}" width="{width:.0f}" height="17" fill="{colour}"/>')
        label = left + max(width, span / most) + 6
        parts.append(f'<text x="{label:.0f}" y="{y + 13}">{ratio:.2f} × {peer}</text>')
    parts.append(f'<path d="M{left + span / most:.0f} {top - 6}V{bottom}" stroke="#1f2328" stroke-dasharray="3 3"/>')
    return "\n".join([*parts, "</svg>\n"])


def processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def merged(old: str, new: str) -> str:
    """Rows of the new table replace those with the same first cell, or else go at the end."""
    rows = {line.split("|")[1]: line for line in [*old.splitlines(), *new.splitlines()]}
    return "\n".join(rows.values())


def machines(old: str, machine: str, measured: list[str]) -> str:
    """The first line holds for every workload that the list under it does not name."""
    usual = old.partition("\n")[0]
    listed = re.findall(r"^- (.*?): (.*)", old, re.MULTILINE)
    where = {name: place for names, place in listed for name in names.split(", ")}
    where |= {f"`{name}`": machine for name in measured}
    groups: dict[str, list[str]] = {}
    for name, place in where.items():
        if usual != f"Measured on {place}":
            groups.setdefault(place, []).append(name)
    exceptions = [f"- {', '.join(names)}: {place}" for place, names in groups.items()]
    return "\n".join([usual, "", "Except:", "", *exceptions] if exceptions else [usual])


class Page:
    """A Markdown file with sections between `<!-- name -->` and `<!-- end -->`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")

    def find(self, name: str) -> re.Match[str]:
        section = re.search(f"<!-- {name} -->\n(.*?)<!-- end -->", self.text, re.DOTALL)
        if not section:
            sys.exit(f"figures: {self.path} has no section marked '{name}', so nothing was written")
        return section

    def __getitem__(self, name: str) -> str:
        return self.find(name)[1].rstrip("\n")

    def __setitem__(self, name: str, section: str) -> None:
        start, end = self.find(name).span(1)
        self.text = f"{self.text[:start]}{section}\n{self.text[end:]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments, such as --map, go to graze-bench.")
    parser.add_argument("--bench", default="build/bin/graze-bench", help="the program to run")
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder that holds performance.md")
    parser.add_argument("--scale", type=float, default=1, help="a small one tries this script out")
    parser.add_argument("--rounds", default="3", help="turns for each engine at the usual size")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORKLOAD", help="measure these, and keep other rows")
    options, rest = parser.parse_known_args()

    page = Page(options.docs / "performance.md")
    sizes = ["--threads", "2", "--rounds", options.rounds, "--scale", str(options.scale)]
    usual = measure(options.bench, [*options.only, *sizes, *rest])
    large: Contests = {}
    for name in (name for name in LARGE if name in usual):
        engines = [f"--engine={row['engine']}" for row in [usual[name][0], *peers(usual[name])[:1]]]
        large |= measure(options.bench, [name, *engines, "--scale", str(10 * options.scale), "--rounds", "1"])

    simulations = {name: rows for name, rows in usual.items() if "escapes" in rows[0]}
    others = {name: rows for name, rows in usual.items() if name not in simulations}
    tables = {
        "results": results(others),
        "steps": steps(simulations),
        "threads": threads(usual),
        "growth": growth(usual, large),
    }
    for name, new in tables.items():
        page[name] = merged(page[name], new) if options.only else new
    machine = f"{processor()}, {platform.system()} {platform.machine()}. Rounds: {options.rounds}."
    page["processor"] = machines(page["processor"], machine, list(usual)) if options.only else f"Measured on {machine}"
    page.path.write_text(page.text, encoding="utf-8")
    if others:
        page.path.with_suffix(".svg").write_text(chart(page["results"]), encoding="utf-8")


if __name__ == "__main__":
    main()
