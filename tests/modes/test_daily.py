"""One private puzzle a day, and the streak."""

import re

import pytest

from hangman.render.catalogue import catalogue
from hangman.words import bundled
from hangman.words.puzzles import make_puzzle
from tests.modes.playing import HITS, MISSES, WORDS, block, points, score

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def three_puzzles(monkeypatch):
    def puzzles(language, name=None):
        return [make_puzzle(answer, language, clue) for answer, clue in WORDS.items()]

    monkeypatch.setattr(bundled, "puzzles", puzzles)


async def daily(member, *keys, **options):
    board = await member.slash("hangman daily", **options)
    return await member.tap(board, *keys) if keys else board


async def streak(member):
    """The current one and the best."""
    found = re.search(r"Daily streak: (\d+) \(best (\d+)\)", await score(member))
    return (int(found[1]), int(found[2])) if found else (0, 0)


async def test_everyone_gets_one_go_at_the_same_puzzle_with_the_same_lives(club):
    ann, bob = club.ann, club.bob
    await club.configure(lives=3, timezone="UTC-2")
    anns, bobs = await daily(ann, "X"), await daily(bob, *MISSES[:7])
    assert anns.private and "2025-12-31" in anns.text and "6 lives" in anns.text
    assert await club.secret(anns) == await club.secret(bobs)
    done = await daily(ann, *HITS)
    assert (
        "Daily streak: 1 (best 1)" in done.text
        and f"<t:{int(club.now()) + 2 * 3600}:f>" in done.text
    )
    assert done.text.endswith("today: 1 of 2**\n✅ ann · 1 miss\n❌ bob · 7 misses")
    assert list((await daily(bob)).buttons) == ["Share", "Review"] and await points(ann) > 0
    private = await daily(club.mod.in_dm(), *HITS)
    assert "Daily streak: 1" in private.text and "on this server" not in private.text


async def test_share_spoils_nothing_and_posts_once(club):
    earlier, board = await daily(club.ann, "X", "Hint", *HITS), await daily(club.ann)
    shared = await club.ann.tap(board, "Share")
    assert not shared.private and "solved it with 1 miss\n❌💡🟩🟩🟩🟩\n" in shared.text
    assert await club.secret(board) not in shared.text.lower()
    assert board.buttons["Share"]["disabled"]
    assert (await club.ann.tap(earlier, "Share")).refuses("already shared")


async def test_guess_under_an_open_daily_stays_private_even_past_midnight(club):
    ann = club.ann
    await club.wait(DAY - 60)
    shared = await club.start("wombat", by=club.bob)
    answer = await club.secret(await daily(ann))
    assert (await ann.guess("x")).refuses("6 lives")
    await club.wait(5 * 60)
    assert (await ann.slash("hangman board")).refuses("Daily puzzle")
    assert (await ann.guess(answer)).refuses("you win")
    assert "7 lives" in shared.text
    await daily(ann)
    assert (await ann.slash("hangman stop")).refuses("given up")


async def test_an_old_daily_that_was_left_does_not_take_the_channels_guesses(club):
    await daily(club.ann, "X")
    await club.wait(DAY + 60)
    await club.start("wombat", by=club.bob)
    assert (await club.ann.guess("w")).mask == "W_____"


async def test_a_lost_daily_ends_the_streak(club):
    for _ in range(2):
        await daily(club.ann, *HITS)
        await club.wait(DAY)
    assert await streak(club.ann) == (2, 2)
    assert "Daily streak: 0 (best 2)" in (await daily(club.ann, *MISSES[:7])).text
    await club.wait(DAY)
    assert "Daily streak: 1 (best 2)" in (await daily(club.ann, *HITS)).text


async def test_an_old_daily_solved_late_adds_nothing(club):
    ann, bob = club.ann, club.bob
    anns, bobs = await daily(ann), await daily(bob, *"RAT")
    await club.wait(DAY - 1)
    await bob.tap(bobs, "E")
    await club.wait(1)
    assert "you win" in (await ann.tap(anns, *HITS)).text
    assert (await streak(ann), await streak(bob)) == ((0, 0), (1, 1))


async def test_a_second_language_is_no_second_chance(club):
    lost, left, gave_up, peeked, twice = map(club.member, "abcde")
    await daily(lost, *MISSES[:7])
    await daily(left, "X")
    await daily(gave_up)
    await gave_up.slash("hangman stop")
    await daily(peeked, "R")
    await daily(twice, "X", *HITS)
    for member, length in ((lost, 0), (left, 0), (gave_up, 0), (peeked, 1), (twice, 1)):
        board = await daily(member, *HITS, language="fr")
        assert catalogue("fr")("daily.streak", streak=length, best=length) in board.text


async def test_moving_east_brings_no_day_early(club):
    await club.wait(hours=12)
    await daily(club.ann, *HITS)
    await club.configure(timezone="UTC+14")
    tomorrows = await daily(club.ann, *HITS)
    assert "2026-01-02" in tomorrows.text and await streak(club.ann) == (1, 1)
    await club.wait(hours=12)
    assert await streak(club.ann) == (2, 2)


async def test_moving_west_brings_back_no_missed_day(club):
    await daily(club.ann, *HITS)
    await club.wait(2 * DAY)
    await club.configure(timezone="UTC-8")
    assert "2026-01-02" in (await daily(club.ann, *HITS)).text
    await club.configure(timezone="UTC")
    assert "Daily streak: 1 (best 1)" in (await daily(club.ann, *HITS)).text


async def test_a_streak_spans_servers_and_outlives_a_reset(club):
    away = await club.elsewhere(club.ann)
    await daily(club.ann, *HITS)
    assert "Solve" not in (await daily(away)).buttons
    await club.wait(DAY)
    await daily(away, *HITS)
    await club.admin.tap(await club.admin.slash("hangman-admin reset-scores"), "Reset scores")
    assert await streak(away) == await streak(club.ann) == (2, 2)


async def test_old_results_are_summed_up_and_the_best_streak_stays(club):
    for days in (1, 70):
        await daily(club.ann, *HITS)
        await club.wait(days * DAY)
    assert "Daily streak: 1 (best 2)" in (await daily(club.ann, *HITS)).text
    assert await club.rows("SELECT day FROM daily_results") == [("2026-03-13",)]


async def test_no_daily_comes_again_while_others_are_unused(club):
    answers = []
    for _ in range(9):
        answers.append(await club.secret(await daily(club.ann)))
        await club.wait(DAY)
    assert [sorted(answers[start : start + 3]) for start in (0, 3, 6)] == [sorted(WORDS)] * 3


async def test_a_server_that_blocks_the_daily_gets_a_stand_in(club):
    away = await club.elsewhere(club.mod)
    usual = await club.secret(await daily(away))
    await block(club, usual)
    stand_in = await club.secret(await daily(club.ann))
    assert usual != stand_in == await club.secret(await daily(club.bob))
    assert await club.rows("SELECT guild_id FROM daily_puzzles ORDER BY guild_id") == [
        (0,),
        (club.guild.id,),
    ]
    await block(club, stand_in)
    (last,) = set(WORDS) - {usual, stand_in}
    assert await club.secret(await daily(club.admin)) == last
    await block(club, last)
    assert (await daily(club.member("eve"))).refuses("Every puzzle")


async def test_the_daily_has_the_servers_drawing_and_its_days(club):
    await club.configure(drawing="snowman", timezone="UTC+14")
    await club.wait(hours=10)
    board = await daily(club.ann, *HITS)
    assert "~~~~~" in board.text and "2026-01-02" in board.text
    assert "Daily streak: 1" in board.text and f"<t:{int(club.now()) + DAY}:f>" in board.text
    await club.wait(2 * DAY)
    assert await streak(club.ann) == (0, 1)


async def test_a_day_opened_further_west_earns_nothing_where_its_answer_is_out(club):
    await club.configure(timezone="Auckland")
    await club.ann.in_dm().slash("hangman daily")
    await club.wait(hours=12)
    board = await club.ann.slash("hangman daily", day="yesterday")
    await club.win(club.ann, board)
    assert "2026-01-01" in board.text and "earns" not in board.text
    assert await points(club.ann) == 0
    assert await club.rows("SELECT guild_id FROM daily_results") == [(0,)]


async def test_a_day_that_a_new_time_zone_brings_back_earns_nothing_once_its_answer_is_posted(club):
    await club.set_channel(daily_post="00:01")
    await club.win(club.ann, await club.ann.slash("hangman daily"))
    await club.wait(61)
    await club.wait(DAY)
    assert "Yesterday's answer" in club.posts()[-1].text
    await club.configure(timezone="PST")
    await club.win(club.bob, board := await club.bob.slash("hangman daily"))
    assert "2026-01-01" in board.text
    assert await points(club.ann) > await points(club.bob) == 0
