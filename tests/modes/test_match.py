"""Several rounds on the channel's board."""

import re

from hangman.render.catalogue import catalogue
from tests.modes.playing import (
    HITS,
    MISSES,
    WORDS,
    add_words,
    block,
    countdown,
    level,
    places,
    points,
    record,
    stop_the_clock,
)


async def match(club, rounds=3, by=None, **options):
    await add_words(club)
    return await (by or club.ann).slash("hangman match", rounds=rounds, pack="words", **options)


async def answers_of(club, board):
    """Play a match to its end."""
    answers = [await club.secret(board)]
    while "Next round" in (await club.ann.solve(board, answers[-1])).buttons:
        board = await club.ann.tap(board, "Next round")
        answers.append(await club.secret(board))
    return answers


async def test_a_match_across_a_restart(club):
    ann, bob = club.ann, club.bob
    board = await match(club)
    assert "Round 1 of 3" in board.text and "will come back" not in board.text
    await ann.tap(board, *"RAT")
    await bob.tap(board, "E")
    anns, bobs = 6 * level(board), 4 * level(board)
    assert "Standings" in board.text and list(board.buttons) == ["Next round", "Review"]
    assert f"{bob.mention} earns {bobs} points" in board.text and "more" not in board.text
    assert places(board) == [f"**1.** 🥇 ann · {anns} points", f"**2.** 🥈 bob · {bobs} points"]

    await club.restart()
    await club.wait(5 * 60)
    assert "Next round" in (await bob.slash("hangman start")).buttons
    second = await bob.tap(board, "Next round")
    assert (await ann.tap(board, "Next round")).refuses("moved on")
    unsolved = await club.secret(second)
    await ann.tap(second, *MISSES[:7])
    third = await ann.tap(second, "Next round")
    assert "Round 3 of 3" in third.text and "Podium" not in second.text
    await bob.solve(third, await club.secret(third))
    bobs += 10 * level(third)
    assert "Podium" in third.text and f"bob · {bobs} points" in third.text
    assert f"ann · {anns} points" in third.text and await points(bob) == bobs
    assert third.text.endswith(f"The words that beat you\n- **{unsolved}**: {WORDS[unsolved]}")
    assert "Round 1 of 3" in (await ann.tap(third, "Rematch")).text


async def test_only_the_starter_or_a_moderator_can_hurry_the_next_round(club):
    bob = club.bob
    board = await bob.tap(await match(club, 4), *HITS)
    assert (await bob.tap(board, "Next round")).refuses("in 10 seconds")
    await club.wait(9)
    assert (await bob.tap(board, "Next round")).refuses("in 1 second.")
    await club.wait(1)
    for number, member in enumerate((bob, club.mod, club.ann), start=2):
        board = await member.tap(board, "Next round")
        assert f"Round {number} of 4" in board.text
        await bob.tap(board, *HITS)


async def test_next_round_does_not_take_over_the_match(club):
    board = await club.bob.tap(await match(club), *HITS)
    await club.wait(10)
    await club.bob.tap(await club.bob.tap(board, "Next round"), "R")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    stopped = await club.ann.slash("hangman stop")
    assert "Round 2 of 3" in stopped.text and "given up" in stopped.text
    assert "Podium" in stopped.text and await record(club.bob) == (1, 0)


async def test_the_first_guesser_of_a_round_cannot_burn_its_lives(club):
    board = await club.ann.tap(await match(club), *HITS)
    final = await club.ann.tap(board, "Next round")
    assert (await club.bob.tap(final, *MISSES[:4])).refuses("your half of the lives")
    assert "4 lives left" in final.text


async def test_a_moderator_who_stops_their_own_match_cancels_the_round(club):
    mod, bob = club.mod, club.bob
    first = await bob.tap(await match(club, by=mod), *HITS)
    second = await mod.tap(first, "Next round")
    await bob.tap(second, "R")
    await mod.tap(second, "A", "X")
    stopped = await mod.slash("hangman stop")
    assert "no result" in stopped.text and "beat you" not in stopped.text
    assert places(stopped) == [f"**1.** 🥇 bob · {10 * level(first)} points"]
    assert (await points(bob), await points(mod)) == (10 * level(first), 0)
    assert (await record(bob), await record(mod)) == ((1, 0), (0, 0))


async def test_a_match_stopped_between_rounds_ends_with_its_podium(club):
    board = await club.bob.tap(await match(club, 5), *HITS)
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    stopped = await club.ann.slash("hangman stop")
    assert "Podium" in stopped.text and "Round 1 of 5" in stopped.text
    assert (await club.bob.tap(board, "Next round")).refuses("moved on")
    assert (await club.ann.slash("hangman stop")).refuses("No game")
    assert await club.rows("SELECT won FROM results") == [(1,)]
    assert "Round" not in (await club.bob.slash("hangman start", pack="words")).text


async def test_an_idle_match_gives_way(club):
    board = await club.bob.tap(await match(club), *HITS)
    await club.wait(15 * 60)
    assert "Round" not in (await club.bob.slash("hangman start", pack="words")).text
    assert "Podium" in board.text and "Next round" not in board.buttons


async def test_no_points_earn_no_medal(club):
    await club.configure(lives=3)
    board = await club.bob.tap(await match(club, 1), *MISSES[:3])
    assert places(board) == ["**1.** bob · 0 points"]


async def test_the_standings_say_how_many_they_leave_out(club):
    letters = "BCDFGHJKLMNP"
    await club.add_pack("long", letters)
    board = await club.ann.slash("hangman match", rounds=1, pack="long")
    for key in letters:
        await club.member(f"player {key}").tap(board, key)
    assert len(places(board)) == 10 and board.text.endswith("…and 2 more")


async def test_no_word_comes_twice_though_the_channel_has_had_some(club):
    words = ["wombat", "koala", "dingo", "emu", "quokka", "galah"]
    await club.add_pack("six", *words)
    first = await answers_of(club, await club.ann.slash("hangman match", rounds=4, pack="six"))
    second = await answers_of(club, await club.ann.slash("hangman match", rounds=6, pack="six"))
    assert sorted(first + second[:2]) == sorted(second) == sorted(words)


async def test_a_match_with_more_rounds_than_words_says_so(club):
    board = await match(club, 5)
    assert "only 3 puzzles to draw from" in board.text
    answers = await answers_of(club, board)
    assert set(answers) == set(WORDS) and answers[3:] == answers[:2]


async def test_a_match_survives_the_deletion_of_its_pack(club):
    board = await match(club)
    await club.admin.slash("hangman-admin pack delete", name="words")
    assert sorted(await answers_of(club, board)) == sorted(WORDS)


async def test_a_word_blocked_before_its_round_is_replaced_by_one_the_match_does_not_hold(club):
    words = [f"{first}{second}o" for first in "bcd" for second in "lr"]
    await club.add_pack("six", *words)
    board = await club.ann.slash("hangman match", rounds=5, pack="six")
    ((setup,),) = await club.rows("SELECT setup FROM series")
    second = re.findall(r'"answer":"(\w+)"', setup)[1]
    await block(club, second)
    assert sorted(await answers_of(club, board)) == [word for word in words if word != second]


async def test_a_match_with_nothing_left_to_deal_ends_with_its_standings(club):
    board = await club.bob.tap(await match(club), *HITS)
    await block(club, ", ".join(WORDS))
    final = await club.ann.tap(board, "Next round")
    assert "Podium" in final.text and "🥇 bob" in final.text and "Rematch" in final.buttons


async def test_a_match_keeps_its_language(club):
    say = catalogue("fr")
    board = await club.ann.tap(await match(club, language="fr"), *HITS)
    too_soon = await club.bob.tap(board, say("button.next_round"))
    assert too_soon.refuses(say("match.too_soon", count=10))
    second = await club.ann.tap(board, say("button.next_round"))
    assert say("match.round", round=2, rounds=3) in second.text


async def test_missed_words_that_do_not_fit_are_counted(club):
    entries = [f"{'ab ' * 38}{'a' * n}{'b' * (6 - n)}\t{'*_' * 100}" for n in range(7)]
    entries += [f"{'ba ' * 38}{'a' * n}{'b' * (6 - n)}\tA clue" for n in range(3)]
    await club.add_pack("long", *entries)
    await club.configure(lives=3)
    board = await club.ann.slash("hangman match", rounds=10, pack="long")
    for _ in range(9):
        board = await club.ann.tap(await club.ann.tap(board, *"XYZ"), "Next round")
    text = (await club.ann.tap(board, *"XYZ")).text
    left_out = int(re.search(r"…and (\d+) more", text)[1])
    assert text.count("\n- **") + left_out == 10 and "clues are left out" in text


async def test_a_timed_round_ends_by_itself_and_the_next_follows(club):
    board = await match(club, 2, seconds=30)
    assert countdown(club, 30) in board.text
    answer = await club.secret(board)
    await club.ann.tap(board, "R")
    await club.bob.tap(board, "X")
    await club.wait(29)
    assert "Solve" in board.buttons
    await club.wait(1)
    assert f"Time is up!\nAnswer was: {answer.upper()}" in board.text
    assert f"Next round: {countdown(club, 10)}" in board.text
    assert (await record(club.ann), await record(club.bob)) == ((0, 0), (0, 1))
    await club.restart()
    await club.wait(9)
    assert "Round 1 of 2" in board.text
    await club.wait(1)
    assert "Round 2 of 2" in board.text and countdown(club, 30) in board.text
    await club.bob.tap(board, *HITS)
    assert "Podium" in board.text and f"- **{answer}**" in board.text
    await club.wait(5)
    assert await club.rows("SELECT kind FROM timers") == []


async def test_a_timed_round_that_is_solved_or_hurried_is_followed_once(club):
    board = await club.bob.tap(await match(club, seconds=60), *HITS)
    await club.wait(10)
    assert "Round 2 of 3" in board.text
    await club.bob.tap(board, *HITS)
    third = await club.ann.tap(board, "Next round")
    await club.wait(59)
    assert "Round 3 of 3" in third.text and "Solve" in third.buttons
    assert "Round 2 of 3" in board.text


async def test_two_untouched_rounds_in_a_row_end_a_timed_match(club):
    board = await match(club, 20, seconds=15)
    await club.wait(25)
    await club.bob.tap(board, "Hint")
    await club.wait(25)
    await club.wait(25)
    await club.bob.tap(board, "X")
    for _ in range(3):
        assert "Podium" not in board.text
        await club.wait(25)
    assert "Round 6 of 20" in board.text and "Podium" in board.text


async def test_a_stopped_timed_match_deals_no_more(club):
    await club.bob.tap(await match(club, seconds=15), *HITS)
    stopped = await club.ann.slash("hangman stop")
    assert "Podium" in stopped.text and "Next round" not in stopped.text
    assert await club.rows("SELECT kind FROM timers WHERE kind = 'game'") == []


async def test_a_guess_after_the_deadline_does_not_count_though_the_clock_is_late(club):
    board = await match(club, seconds=15)
    await club.bob.tap(board, "R")
    await stop_the_clock(club)
    await club.wait(15)
    await club.bob.tap(board, "A")
    assert "Time is up" in board.text and "A" not in board.mask


async def test_stopping_a_round_that_is_out_of_time_does_not_give_it_up(club):
    board = await match(club, seconds=15)
    await club.ann.tap(board, "R")
    await stop_the_clock(club)
    await club.wait(15)
    stopped = await club.ann.slash("hangman stop")
    assert "Time is up" in stopped.text and "Podium" in stopped.text
    assert await record(club.ann) == (0, 0)


async def test_autoplay_waits_for_a_match_until_it_is_stopped_or_idle(club):
    board = await club.ann.tap(await match(club), *HITS)
    await club.set_channel(autoplay=True, pack="words")
    await club.wait(15 * 60 - 1)
    assert "Next round" in board.buttons and "Solve" not in club.posts()[-1].buttons
    await club.wait(2)
    assert "Solve" in club.posts()[-1].buttons
    await club.ann.tap(await club.ann.slash("hangman match", rounds=2, pack="words"), *HITS)
    assert f"Next puzzle: {countdown(club, 10)}" in (await club.ann.slash("hangman stop")).text
    await club.wait(11)
    assert "Solve" in club.posts()[-1].buttons
