"""A deletion that the database cuts short leaves nothing half done for long."""

import pytest

from hangman.storage import erasure
from hangman.storage.database import Unavailable
from tests.support.classroom import Pupil, assign, report


async def outage(*_, **__):
    raise Unavailable("it went away")


@pytest.mark.parametrize(
    ("command", "button", "step"),
    [
        ("hangman forget", "Delete my data", "delete_member"),
        ("hangman-admin reset-scores", "Reset scores", "delete_scores"),
    ],
)
async def test_it_is_taken_up_again(club, monkeypatch, command, button, step):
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


async def test_an_assignment_is_never_deleted_before_its_boards(club, monkeypatch):
    pupil = await Pupil(club.ann, await assign(club)).start()
    question = await club.admin.tap(await report(club), "Delete")
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "delete_games_of", outage)
        assert (await club.admin.tap(question, "Delete")).refuses("cannot reach my database")
    await pupil.solve()
    assert "Next" in pupil.board.buttons
    await club.admin.tap(question, "Delete")
    assert await club.rows("SELECT id FROM games UNION SELECT id FROM series") == []
