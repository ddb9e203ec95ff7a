"""Write each C++ block of the manual to a file for docs_test.cpp to include, and fail if the test leaves one out."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def blocks(page: Path) -> list[str]:
    return re.findall(r"^```cpp\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def main() -> None:
    folder = Path(sys.argv[1])
    if blocks(ROOT / "README.md") != [(ROOT / "examples/first.cpp").read_text()]:
        sys.exit("the README's program is not examples/first.cpp")
    test = (HERE / "docs_test.cpp").read_text()
    for page in (ROOT / "docs").glob("*.md"):
        for number, block in enumerate(blocks(page), 1):
            file = folder / f"{page.stem}-{number}.inc"
            if f'#include "{file.name}"' not in test:
                sys.exit(f"docs_test.cpp does not include {file.name}, block {number} of {page.name}")
            if not file.exists() or file.read_text(encoding="utf-8") != block:
                file.write_text(block, encoding="utf-8")


if __name__ == "__main__":
    main()
