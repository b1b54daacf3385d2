"""A private run on one pool of lives."""

import re

from hangman.engine.survival import POOL, difficulty_after, lives_after_solve
from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.words import bundled
from tests.modes.playing import HITS, MISSES, WORDS, add_words, block, forget, places, points, score


async def run(member):
    return await member.slash("hangman survival", pack="words")


async def table(member, **options):
    return places(await member.slash("hangman leaderboard", kind="survival", **options))


async def test_lives_carry_over_and_a_solve_restores_a_few(club):
    ann = club.ann
    await add_words(club)
    await club.configure(lives=3)
    board = await run(ann)
    assert board.private and "puzzle 1" in board.text and f"{POOL} lives left" in board.text
    assert "Clue: " in (await ann.tap(board, *MISSES[:5], "Hint")).text
    assert f"{POOL - 6} lives left" in board.text
    lives = lives_after_solve(POOL - 6)
    assert POOL - 6 < lives < POOL == lives_after_solve(POOL)
    assert f"Solved: 1. You go on with {lives} lives" in (await ann.tap(board, *HITS)).text
    assert list(board.buttons) == ["Next"]
    await ann.tap(board, "Next")
    assert "puzzle 2" in board.text and f"{lives} lives left" in board.text
    assert (await ann.tap(board, *MISSES[: lives - 1], "Hint")).refuses("this is your last one")
    await ann.tap(board, "Z")
    assert "over, with 1 puzzle solved" in board.text and "Best survival run: 1" in board.text
    assert "no more puzzles" not in board.text and list(board.buttons) == ["Rematch", "Share"]
    assert await points(ann) == 0
    again = await ann.tap(board, "Rematch")
    assert again.private and "puzzle 1" in again.text and f"{POOL} lives left" in again.text


async def test_puzzles_get_harder(club):
    board, levels = await club.ann.slash("hangman survival"), []
    while "hard" not in levels:
        levels.append(re.search("· (easy|medium|hard)\n", board.text)[1])
        board = await club.ann.tap(await club.ann.guess(await club.secret(board)), "Next")
    assert levels == list(map(difficulty_after, range(len(levels))))
    assert list(dict.fromkeys(levels)) == ["easy", "medium", "hard"]


async def test_a_run_resumes_where_it_was_left(club):
    ann = club.ann
    await add_words(club)
    first = await ann.tap(await run(ann), "X")
    await club.restart()
    await club.wait(days=3)
    elsewhere = ann.at(club.guild.create_text_channel("other"))
    board = await elsewhere.slash("hangman survival")
    assert board.private and "still going" in board.text and board.game_id == first.game_id
    solved = await elsewhere.guess(await club.secret(board))
    assert solved.private and "Solved: 1." in solved.text
    between = await run(ann)
    assert "Solved: 1." in between.text and "/hangman stop" not in between.text
    assert "puzzle 2" in (await ann.tap(between, "Next")).text
    assert (await elsewhere.tap(solved, "Next")).refuses("left behind")
    assert "puzzle 1" in (await run(club.bob)).text
    assert "puzzle 1" in (await (await club.elsewhere(ann)).slash("hangman survival")).text


async def test_a_run_left_between_puzzles_for_30_days_ends_with_its_score_kept(club):
    await add_words(club)
    await club.ann.tap(await run(club.ann), *MISSES[:6], *HITS)
    await club.wait(days=31)
    board = await run(club.ann)
    assert "puzzle 1" in board.text and f"{POOL} lives" in board.text
    assert "Best survival run: 1" in await score(club.ann)


async def test_a_small_pack_cannot_be_farmed_and_share_spoils_nothing(club):
    ann = club.ann
    await add_words(club)
    board, answers = await run(ann), []
    for misses in (0, 1, 3):
        answers.append(await club.secret(board))
        await ann.tap(board, *MISSES[:misses], *HITS, "Next")
    assert sorted(answers) == sorted(WORDS) and "no more puzzles" in board.text
    shared = await ann.tap(board, "Share")
    assert not shared.private and shared.text.splitlines() == [
        f"**Survival:** {ann.mention} solved 3 puzzles",
        "🟩🟡🔶🏁",
        "Best survival run: 3",
    ]
    assert board.buttons["Share"]["disabled"]


async def test_the_best_run_is_kept_and_ranked_apart_from_points(club):
    ann, bob = club.ann, club.bob
    await add_words(club)
    for member, solved in ((ann, 2), (bob, 1), (ann, 1)):
        await member.tap(await run(member), *[*HITS, "Next"] * solved)
        stopped = await member.slash("hangman stop")
    assert stopped.private and "with 1 puzzle solved" in stopped.text
    assert "Best survival run: 2" in stopped.text and "Best survival run: 2" in await score(ann)
    assert "🟩❌" in (await ann.tap(stopped, "Share")).text
    ranked = ["**1.** 🥇 ann · 2 puzzles", "**2.** 🥈 bob · 1 puzzle"]
    assert await table(bob) == await table(bob, period="week") == ranked
    assert "No points yet" in (await bob.slash("hangman leaderboard")).text
    await club.wait(days=7)
    assert (await table(bob, period="week"), await table(bob, period="last_week")) == ([], ranked)


async def test_a_run_whose_pack_is_deleted_ends_with_its_score(club):
    await add_words(club)
    board = await club.ann.tap(await run(club.ann), *HITS)
    await club.admin.slash("hangman-admin pack delete", name="words")
    await club.ann.tap(board, "Next")
    assert "over, with 1 puzzle solved" in board.text and "Share" in board.buttons


async def test_a_run_keeps_its_language_when_the_servers_changes(club):
    await add_words(club)
    board = await club.win(club.ann, await club.ann.slash("hangman survival"))
    await club.configure(language="ru")
    await club.ann.tap(board, "Next")
    assert "puzzle 2" in board.text and "E" in board.buttons


async def test_forgetting_deletes_the_run(club):
    await add_words(club)
    await club.ann.tap(await run(club.ann), *HITS, "Next")
    await forget(club.ann)
    assert await club.rows("SELECT id FROM series") == [] == await table(club.bob)


async def test_survival_in_every_language(club):
    for language in LANGUAGES:
        say = catalogue(language)
        board = await club.ann.slash("hangman survival", language=language)
        board = await club.ann.guess(await club.secret(board))
        await club.ann.tap(board, say("button.next"))
        assert say("survival.title", round=2) in board.text
        assert say("survival.over", count=1) in (await club.ann.slash("hangman stop")).text


async def test_a_run_takes_the_nearest_level_that_its_pack_has_and_skips_what_is_blocked(club):
    puzzles = [puzzle for puzzle in bundled.puzzles("en") if puzzle.answer.isalpha()]
    medium, blocked, hard, *_ = (
        puzzle.answer
        for level, count in (("medium", 2), ("hard", 1))
        for puzzle in [each for each in puzzles if each.difficulty == level][:count]
    )
    await club.add_pack("words", hard, blocked, medium)
    await block(club, blocked)
    board = await run(club.ann)
    for answer in (medium, hard):
        assert await club.secret(board) == answer
        await club.ann.tap(await club.ann.solve(board, answer), "Next")
    assert "with 2 puzzles solved" in board.text


async def test_a_run_is_kept_for_a_year_after_its_last_solve(club):
    await add_words(club)
    await run(club.ann)
    for number in (2, 3):
        await club.wait(days=360)
        board = await club.ann.tap(await run(club.ann), *HITS, "Next")
        assert f"puzzle {number}" in board.text
