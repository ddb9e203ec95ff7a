"""Show a header to Doxygen as a person reads it, keeping its line numbers.

The first line describes the file, a comment covers the declarations that follow it with no gap, and `Name2` and `Name3`
need no comment of their own.
"""

import re
import sys
from pathlib import Path

ALIAS = re.compile(r"using \w+ = (\w+)<([23])>;")
OPENS_TYPE = re.compile(r"\s*(struct|class|enum|typedef struct)\b.*\{$")


def explained(lines: list[str]) -> list[str]:
    out: list[str] = []
    comment, used, depth, ended = "", False, 0, True
    for line in lines:
        text = line.strip()
        if text.startswith("///"):
            comment = text[3:] if used or not comment else comment + text[3:]
            used = False
        elif not text or text.endswith(":") or (depth == 0 and text.startswith("}")):
            comment, depth, ended = "", 0, True
        elif alias := ALIAS.match(text):
            line = f"/** {alias[1]} in {alias[2]}D. */ {line}"
        elif OPENS_TYPE.match(line):
            comment, ended = "", True
        elif comment:
            if used and ended and depth == 0 and "///<" not in text:
                line = f"/**{comment} */ {line}"
            code = text.partition("//")[0].rstrip()
            used, depth, ended = True, depth + code.count("{") - code.count("}"), code.endswith((";", "}"))
        out.append(line)
    return out


def main() -> None:
    first, *rest = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    if first.startswith("// "):
        first = f"/** @file {sys.argv[1]} {first[3:]} */"
    print(first, *explained(rest), sep="\n")


if __name__ == "__main__":
    main()
