"""The loops that run by themselves: what they survive, and how quiet they are."""

import asyncio

from hangman.admin import privacy
from hangman.model.timer import Due, Timer
from hangman.play import clockwork, showing
from hangman.storage import timers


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
