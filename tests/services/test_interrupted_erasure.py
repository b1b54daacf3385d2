"""A deletion that the database cuts short is finished by the clock."""

import pytest

from hangman.storage import erasure
from hangman.storage.database import Unavailable


@pytest.mark.parametrize(
    ("command", "button", "step"),
    [
        ("hangman forget", "Delete my data", "delete_member"),
        ("hangman-admin reset-scores", "Reset scores", "delete_scores"),
    ],
)
async def test_it_is_taken_up_again(club, monkeypatch, command, button, step):
    async def outage(*_, **__):
        raise Unavailable("it went away")

    await club.win(club.admin, await club.start("wombat"))
    with monkeypatch.context() as patch:
        patch.setattr(erasure, step, outage)
        told = await club.admin.tap(await club.admin.slash(command), button)
    assert told.refuses("cannot reach my database")
    assert "to your 1" in (await club.admin.slash("hangman score")).text

    await club.restart()
    await club.wait(61)
    assert "to your 0" in (await club.admin.slash("hangman score")).text
    assert await club.rows("SELECT * FROM timers") == []
