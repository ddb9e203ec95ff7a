import os
import re
import runpy
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import graze

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def test_it_is_installed_with_its_types_and_its_version(root):
    folder = Path(graze.__file__).parent
    assert root not in folder.parents and (folder / "py.typed").exists()
    assert metadata.version("graze") == graze.version()
    assert graze.version() in subprocess.check_output([sys.executable, "-m", "graze", "--version"], text=True)


def test_the_manual_runs(root, capsys):
    first, *others = re.findall(r"^```python\n(.*?)^```$", (root / "docs/python.md").read_text(), re.S | re.M)
    assert first == (EXAMPLES / "first.py").read_text() and len(first.splitlines()) <= 15
    exec(first, {})
    assert capsys.readouterr().out == "Took the coin\nShot the hero from 8.6 m\n"
    for code in others:
        exec(code, {})
        assert capsys.readouterr().out == "".join(re.findall(r"print\(.*\)  # (.*\n)", code)) != ""


def test_levels_and_pictures(root, tmp_path):
    with pytest.raises(graze.GrazeError, match="nowhere.tmx"):
        graze.load_level(tmp_path / "nowhere.tmx")
    world = graze.World3()
    assert graze.load_level(root / "examples/arena/arena.obj", scale=2).add_to(world)
    graze.picture(
        world, tmp_path / "ärena.png", size="200x100", without=["grid", "caption"], eye=(40, 30, 40), target=(0, 0, 0)
    )
    assert (tmp_path / "ärena.png").read_bytes()[16:24] == (200).to_bytes(4) + (100).to_bytes(4)


def test_the_platformer_crosses_the_hill_with_no_window(root):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    example = runpy.run_path(str(EXAMPLES / "platformer.py"))
    pygame, game = example["pygame"], example["Game"](root / "examples/games/platformer/level.tmx")
    heights = []
    while game.world.position(game.hero).x < 28 * 16 and len(heights) < 600:
        game.advance(run=1)
        heights.append(game.world.bounds(game.hero).max.y / 16)
    assert (game.coins, game.deaths, round(min(heights)), round(heights[-1])) == (6, 0, 10, 14)
    pygame.display.init()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    example["play"](game)
    assert pygame.display.get_surface().get_at((240, 14 * 16 - 7)) == pygame.Color("navy")
