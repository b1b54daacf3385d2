"""A word that is blocked during its game is not printed at the end, in any mode."""

import pytest

from tests.modes.playing import block, host


def hides(seen, answer="wombat"):
    letters = "".join(seen.text.split()).lower()
    return "(blocked)" in seen.text and answer not in letters and "It digs" not in seen.text


@pytest.mark.parametrize("mode", ["shared", "solo", "match", "hosted", "survival", "race"])
async def test_the_final_board_withholds_it(club, mode):
    ann, bob = club.ann, club.bob
    await club.add_pack("one", "wombat\tIt digs")
    if mode == "hosted":
        board = await host(ann, "wombat", "It digs")
    elif mode in ("shared", "solo"):
        board = await bob.slash("hangman start", pack="one", solo=mode == "solo")
    else:
        rounds = {} if mode == "survival" else {"rounds": 1}
        board = post = await bob.slash(f"hangman {mode}", pack="one", **rounds)
    if mode == "race":
        board = await bob.tap(post, "Play")
    await block(club, "wombat")
    assert hides(await bob.solve(board, "wombat")) and "Review" not in board.buttons
    if mode == "race":
        assert hides(await bob.tap(post, "End"))


async def test_a_daily_withholds_it(club):
    answer = await club.secret(await club.ann.slash("hangman daily"))
    await block(club, answer.replace(",", " "))
    assert hides(await club.ann.guess(answer), "".join(answer.lower().split()))


async def test_a_replaced_game_and_a_matchs_missed_words_withhold_it(club):
    await club.start("wombat\tIt digs")
    await club.add_pack("other", "koala")
    await block(club, "wombat")
    await club.wait(15 * 60)
    assert hides(await club.ann.slash("hangman match", rounds=1, pack="other"))
    await block(club, "koala")
    stopped = await club.ann.slash("hangman stop")
    assert hides(stopped, "koala") and "beat you" not in stopped.text


@pytest.mark.parametrize("command", ["start", "survival", "race"])
async def test_nothing_starts_from_a_pack_that_is_all_blocked(club, command):
    await club.add_pack("one", "wombat")
    await block(club, "wombat")
    assert (await club.ann.slash(f"hangman {command}", pack="one")).refuses("Every puzzle")
