"""The loops that run by themselves: what they survive, and how quiet they are."""

import asyncio

import pytest

from hangman.admin import privacy
from hangman.model.timer import Due, Timer
from hangman.play import clockwork, showing
from hangman.storage import timers
from hangman_cogs.app import POLL_SECONDS
from tests.support.club import Club


@pytest.fixture(autouse=True)
def _poll_as_a_real_bot_does(monkeypatch):
    monkeypatch.setattr(Club, "poll_seconds", POLL_SECONDS)


async def test_a_bad_timer_costs_only_itself(club, caplog):
    await club.set_channel(autoplay=True)
    for subject in (1, 2):
        bad = Timer(Due.REMOVE_BOARD, subject, club.guild.id, club.channel.id, int(club.now()), "?")
        await club.db.transact(lambda tx, bad=bad: timers.put(tx, bad), 0)
    await club.db.transact(lambda tx: tx.run("UPDATE timers SET kind = 'x' WHERE subject = 2"), 0)
    await club.wait(1)
    await club.win(club.ann, club.posts()[-1])
    await club.wait(11)
    assert "Solve" in club.posts()[-1].buttons and "remove_board timer failed" in caplog.text
    caplog.clear()


async def test_every_loop_outlives_a_bug_and_a_dead_one_is_reported(club, caplog, monkeypatch):
    async def bug(*_):
        raise ValueError

    with monkeypatch.context() as broken:
        broken.setattr(clockwork, "earliest", bug)
        broken.setattr(showing, "stored_boards", bug)
        broken.setattr(privacy, "prune", bug)
        await club.start("wombat")
        await club.wait(20)
        await club.bot.upkeep.tidy_up()
    assert club.bot.dead_loop() is None and not club.bot.runtime.settler._check_is_due
    await club.ann.slash("hangman stop")
    board = await club.ann.slash("hangman match", rounds=1, seconds=15)
    await club.wait(16)
    assert "Time is up" in board.text
    club.bot.clock.stop()
    await asyncio.sleep(0)
    await club.env.settle()
    assert club.bot.dead_loop() == "the clock has stopped"
    caplog.clear()


async def test_an_idle_bot_leaves_its_database_alone(club, monkeypatch):
    await club.set_channel(daily_post="23:00")
    await club.win(club.ann, await club.start("wombat"))
    await club.wait(300)
    used_at = []
    for name in ("read", "scan", "transact"):

        def noted(*args, original=getattr(club.db, name), **kwargs):  # noqa: B008
            used_at.append(club.now())
            return original(*args, **kwargs)

        monkeypatch.setattr(club.db, name, noted)
    for _ in range(2):
        await club.wait(hours=1)
    assert {round(at) % 3600 for at in used_at} <= {0, 1, 2, 3} and used_at


async def test_a_match_goes_on_after_a_clock_is_set_back_behind_many_other_timers(club):
    await club.wait(hours=3)
    now = int(club.now())
    for subject in range(100):
        other = Timer(Due.GAME, subject, club.guild.id, club.channel.id, now + 5, set_at=now - 9999)
        await club.db.transact(lambda tx, other=other: timers.put(tx, other), 0)
    board = await club.ann.slash("hangman match", rounds=1, seconds=15)
    club._skipped -= 7200
    await club.wait(25)
    assert "Time is up" in board.text


async def test_posts_are_not_held_up_by_a_clock_that_ran_ahead(club):
    await club.wait(days=5)
    await club.set_channel(daily_post="09:00")
    club._skipped -= 5 * 86_400
    await club.wait(hours=1)
    await club.wait(hours=8, seconds=5)
    assert "2026-01-01" in club.posts()[-1].text

    await club.wait(hours=2)
    await club.set_channel(autoplay=True)
    await club.wait(1)
    await club.win(club.ann, solved := club.posts()[-1])
    club._skipped -= 90
    await club.wait(20)
    assert club.posts()[-1].message.id != solved.message.id


async def test_a_race_that_was_ended_stays_over_when_the_clock_is_set_back(club):
    await club.wait(hours=3)
    await club.start("wombat")
    post = await club.ann.slash("hangman race")
    await club.win(club.ann, await club.ann.tap(post, "Play"))
    await club.ann.tap(post, "End")
    club._skipped -= 60
    assert (await club.ann.guess("w")).mask == "W_____"


async def test_a_redraw_that_meets_a_bug_is_tried_ever_more_rarely(club, caplog, monkeypatch):
    async def bug(*_):
        raise ValueError

    monkeypatch.setattr(showing, "board", bug)
    await club.set_channel(autoplay=True)
    await club.wait(600)
    assert 2 < caplog.text.count("redraw_board timer failed") < 10
    caplog.clear()
