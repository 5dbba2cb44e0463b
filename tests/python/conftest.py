import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def at_the_top(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])


@pytest.fixture
def make_game(tmp_path):
    """Makes the example game with the stand-in engine and some plugins."""

    def make(*plugins):
        folder = tmp_path / "-".join(("game", *plugins))
        subprocess.run(["bash", "tests/scripts/make-game.sh", folder, *plugins], check=True)
        return folder

    return make
