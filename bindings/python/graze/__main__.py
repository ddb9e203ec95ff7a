"""`python -m graze` is the `graze` command."""

import subprocess
import sys

from graze._files import command

sys.exit(subprocess.call([command(), *sys.argv[1:]]))
