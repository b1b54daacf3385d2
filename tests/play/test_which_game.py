"""One rule says which game `/guess`, typed chat, `stop` and `board` are for."""

import pytest

from tests.modes.playing import HITS, add_words, record
from tests.support.classroom import Pupil, assign


@pytest.fixture
async def shared(club):
    """A game that ann has started and guessed in, in a channel that takes typed guesses."""
    await club.set_channel(typed=True)
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await add_words(club)
    return board


async def untouched(club, shared):
    await club.wait(3)
    return shared.mask == "W_____" and "7 lives" in shared.text


async def test_between_two_survival_puzzles_it_is_the_run(club, shared):
    ann = club.ann
    await ann.tap(await ann.slash("hangman survival", pack="words"), *HITS)
    await club.wait(20 * 60)
    await ann.say("z")
    assert (await ann.guess("z")).refuses("Press **Next**")
    assert "Next" in (await ann.slash("hangman board")).buttons
    assert (await ann.slash("hangman stop")).refuses("Your run is over, with 1 puzzle")
    assert await untouched(club, shared) and await record(ann) == (0, 0)
    assert (await ann.guess("o")).mask == "WO____"


async def test_a_racer_and_a_pupil_mean_their_own_boards(club, shared):
    ann, post = club.ann, await club.mod.slash("hangman race", pack="words", rounds=2)
    board = await ann.tap(post, "Play")
    await ann.say("z", *HITS)
    await club.wait(3)
    assert "Solved: 1 · Misses: 1" in board.text
    assert (await ann.slash("hangman stop")).refuses("between puzzles")
    assert (await ann.slash("hangman board")).refuses("Race: 1 of 2")

    await (await Pupil(ann, await assign(club)).start()).solve()
    assert (await ann.slash("hangman stop")).refuses("between puzzles")
    assert await untouched(club, shared)


async def test_during_a_race_stop_and_board_mean_the_race_and_not_autoplay(club):
    await club.set_channel(autoplay=True)
    await club.wait(1)
    (puzzle,) = club.posts()
    post = await club.ann.slash("hangman race")
    again = await club.bob.slash("hangman board")
    assert "Play" in again.buttons and "moved further down" in post.text and not post.buttons
    assert (await club.bob.slash("hangman stop")).refuses("Only the race's starter")
    assert "Solve" in puzzle.buttons
    await club.win(club.mod, puzzle)
    assert "Podium" in (await club.mod.slash("hangman stop")).text
    await club.wait(5)
    assert not again.buttons


async def test_the_channels_answer_in_chat_counts_whatever_else_is_open(club, shared):
    await club.ann.slash("hangman daily")
    await club.ann.say("wombat")
    await club.wait(3)
    assert shared.mask == "WOMBAT"


async def test_a_game_left_unfinished_does_not_take_guesses_meant_for_later_ones(club):
    ann = club.ann
    await club.add_pack("pets", "wombat")
    await club.set_channel(autoplay=True, typed=True, pack="pets")
    daily = await ann.slash("hangman daily")
    before = daily.text
    await club.wait(2)
    await ann.solve(club.posts()[-1], "wombat")
    await ann.say("z")  # too late for that puzzle
    await club.wait(11)
    await ann.say("w")
    await club.wait(3)
    assert club.posts()[-1].mask == "W_____" and daily.text == before


async def test_reading_the_shared_board_in_words_makes_it_the_game_meant(club, shared):
    await club.bob.slash("hangman daily")
    await club.bob.tap(shared, "Plain board")
    assert (await club.bob.guess("o")).mask == "WO____"
