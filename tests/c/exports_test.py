"""The shared library shows exactly what the headers declare, and the C tests call all of it."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
nm, library = sys.argv[1:]
headers = "".join(file.read_text() for file in (HERE.parents[1] / "include/graze/c").glob("*.h"))
tests = "".join(file.read_text() for file in HERE.glob("*.c"))

declared = set(re.findall(r"GRAZE_API [^;(]*?(graze_\w+)\(", headers))
listing = subprocess.run([nm, "-D", "--defined-only", library], capture_output=True, text=True, check=True).stdout
shown = {line.split()[-1] for line in listing.splitlines()}
assert len(declared) > 100
assert shown == declared, shown ^ declared
unused = {name for name in declared if f"{name}(" not in tests and not name.endswith("_init")}
assert not unused, unused
