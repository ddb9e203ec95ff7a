"""Names and comments, as each language writes them."""

from __future__ import annotations

import re
import textwrap
from typing import Callable

NOTICE = "Made from the C headers by `./dev bindings`. Change those, not this."


def bare(name: str) -> str:
    return re.sub(r"^(Graze|graze_|GRAZE_)", "", name)


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name.split("_")[0].lower() + pascal(name.partition("_")[2])


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def wrapped(text: str, prefix: str) -> list[str]:
    return textwrap.wrap(text, 116, initial_indent=prefix, subsequent_indent=prefix, break_long_words=False)


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def retold(doc: str, null: str, spell: Callable[[str], str]) -> str:
    """A comment for a layer that has no statuses, sizes or frees."""
    doc = re.sub(r", for you to destroy|The text has no final zero[^.]*\.|The shape is a copy[^.]*\.", "", doc)
    doc = doc.replace("GRAZE_DEFAULT is", "The default is").replace("GRAZE_NONE", null).replace("Null", null.title())
    doc = re.sub(r"\bgraze_(?:world_)?(\w+)", lambda name: f"`{spell(name[1])}`", doc)
    doc = re.sub(r"`([a-z]+(?:_[a-z]+)+)`", lambda name: f"`{spell(name[1])}`", doc)
    return re.sub(r"\b(Graze(?=[A-Z])|GRAZE_)", "", doc).strip()
