"""The manual's example of a new mode, played as it stands there."""

import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from hangman import client, modes
from hangman.play.mode import MODES
from hangman_cogs import commands
from hangman_cogs.commands.groups import GameGroup

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture
def added(tmp_path, monkeypatch):
    for name, source in {**FILES, "bot/hangman/modes/sudden/__init__.py": ""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    found_in = {modes: "bot/hangman/modes", commands: "cogs/hangman_cogs/commands"}
    for package, folder in found_in.items():
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / folder)])
    exec(Path(modes.__file__).read_text("utf-8"), vars(modes))  # as at a start
    added = import_module("hangman_cogs.commands.sudden").SuddenCommands
    monkeypatch.setattr(client, "GameCog", type("GameCog", (client.GameCog, added), {}))
    yield
    GameGroup.hangman.remove_command("sudden")
    del MODES["sudden"]
    for name in [name for name in sys.modules if ".sudden" in name]:
        del sys.modules[name]


async def test_it_plays_across_a_restart_and_scores(added, club):
    assert sum(source.count("\n") for source in FILES.values()) < 60
    board = await club.ann.slash("hangman sudden")
    assert "3 lives left" in board.text
    await club.ann.tap(board, (await club.misses_for(board))[0])
    await club.restart()
    await club.win(club.ann, board)
    assert "earns" in board.text and board.text.endswith("2 lives left")
    assert "3 lives left" in (await club.bob.tap(board, "Rematch")).text
