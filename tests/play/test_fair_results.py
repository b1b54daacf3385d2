"""Ways to cheat, and ways to lose through no fault of one's own."""

import pytest

from hangman.storage import timers
from hangman.storage.database import Unavailable
from tests.modes.playing import HITS, add_words, block, forget, places, points, record
from tests.support.classroom import Pupil, assign, report


async def test_a_race_cannot_be_won_by_looking_at_its_answers_first(club):
    ann, bob = club.ann, club.bob
    await add_words(club)
    post = await club.mod.slash("hangman race", pack="words", rounds=1)
    answer = await club.secret(await ann.tap(post, "Play"))
    stopped = await ann.slash("hangman stop")
    assert answer.upper() not in stopped.text and "Clue" not in stopped.text
    await forget(ann)
    assert str(ann.id) not in str(await club.rows("SELECT * FROM entry_marks"))
    await ann.tap(await ann.tap(post, "Play"), *HITS)
    await bob.tap(await bob.tap(post, "Play"), "X", *HITS)
    await club.wait(31)
    assert places(post) == ["**1.** 🥇 bob · 1/1 · 1 miss · 0:00"]
    assert "unranked: ann" in post.text and "solved by 1" in post.text and await points(ann) == 0
    assert await club.rows("SELECT * FROM entry_marks") == []


async def test_a_second_try_at_the_daily_is_unranked_until_its_day_is_over(club):
    ann = club.ann
    await ann.slash("hangman daily")
    await ann.slash("hangman stop")
    await forget(ann)
    again = await club.win(ann, await ann.slash("hangman daily"))
    assert "unranked" in again.text and "streak: 0" in again.text and "✅ ann" not in again.text
    assert "unranked" in (await ann.tap(again, "Share")).text
    await club.wait(hours=37)
    assert await club.rows("SELECT * FROM entry_marks") == []
    assert "streak: 1" in (await club.win(ann, await ann.slash("hangman daily"))).text


async def test_the_daily_ranks_a_hinted_solve_after_unaided_ones_and_giving_up_as_losing(club):
    ann, bob = club.ann, club.bob
    await club.win(ann, await ann.tap(await ann.slash("hangman daily"), "Hint"))
    await club.mod.slash("hangman daily")
    await club.mod.slash("hangman stop")
    board = await bob.slash("hangman daily")
    await club.win(bob, await bob.tap(board, (await club.misses_for(board))[0]))
    assert "bob · 1 miss\n✅ ann · 0 misses 💡\n❌ mod · 7 misses" in board.text


async def test_a_report_marks_a_second_start(club):
    post = await assign(club)
    await (await Pupil(club.ann, post).start()).fail()
    await forget(club.ann)
    for member in (club.ann, club.bob):
        await (await Pupil(member, post).start()).finish()
    marked = [line for line in (await report(club)).text.splitlines() if "second start" in line]
    assert len(marked) == 1 and "ann" in marked[0]


async def test_blocked_words_are_left_out_of_an_assignment_and_it_says_so(club):
    await block(club, "hen")
    post = await assign(club)
    assert "2 words" in post.text and "1 word is left out" in post.text
    pupil = await Pupil(club.ann, post).start()
    trapped = pupil.word
    await block(club, trapped)
    assert trapped not in await (await pupil.start()).finish()
    await club.wait(3)
    assert "Finished: 1" in post.text and "2 words are left out" in post.text
    assert "1/1" in (await report(club)).text


@pytest.mark.parametrize("away", ["bot", "database", None])
async def test_a_round_that_runs_out_while_the_bot_is_away_is_void(club, monkeypatch, away):
    await add_words(club)
    board = await club.ann.slash("hangman match", rounds=1, seconds=60, pack="words")
    await club.ann.tap(board, "X")
    await club.wait(30)
    if away == "bot":
        club._skipped += 32
        await club.restart()
    elif away:

        async def fail(*_, **__):
            raise Unavailable

        with monkeypatch.context() as outage:
            outage.setattr(timers, "earliest", fail)
            await club.wait(31)
    await club.wait(31)
    assert ("does not count" in board.text) == bool(away)
    assert await record(club.ann) == (0, 0 if away else 1)


async def test_a_clock_set_back_stalls_nothing_and_spoils_no_time(club):
    ann, bob = club.ann, club.bob
    await add_words(club)
    await club.wait(hours=3)
    lobby = club.guild.create_text_channel("lobby")
    await club.admin.at(lobby).slash("hangman-admin channel", autoplay=True, pack="words")
    await club.wait(1)
    await bob.at(lobby).tap(club.posts(lobby)[-1], *HITS)
    match = await club.mod.slash("hangman match", rounds=2, seconds=30, pack="words")
    post = await ann.slash("hangman race", pack="words", rounds=1, minutes=2)
    board = await ann.tap(post, "Play")
    await bob.tap(post, "Play")
    await club.wait(4)
    club._skipped -= 7200
    await club.wait(3)
    await ann.tap(board, *HITS)
    await club.wait(45)
    assert "Round 2 of 2" in match.text and "Solve" in club.posts(lobby)[-1].buttons
    await club.wait(80)
    assert "Podium" in post.text and "ann · 1/1 · 0 misses · 0:07" in post.text


async def test_a_double_tap_on_rematch_or_next_lands_on_solve(club):
    for language in ("en", "de", "ru"):
        board = await club.ann.slash("hangman daily", language=language)
        assert ":solve:" in board.body["components"][-1]["components"][0]["custom_id"]
