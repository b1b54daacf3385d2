"""Guessing by typing in the channel."""

import pytest

from hangman_cogs.flood import BURST, FloodGate


@pytest.fixture
async def board(club):
    await club.set_channel(typed=True)
    return await club.start("wombat")


async def test_a_letter_a_spelt_out_command_and_the_answer_are_guesses(club, board):
    await club.ann.say("w")
    await club.bob.say(" O ")
    await club.mod.say("/guess M", "/guess letter: z")
    await club.wait(3)
    assert board.mask == "WOM___" and "6 lives" in board.text
    await club.bob.say("Wombat!")
    await club.wait(3)
    assert board.mask == "WOMBAT" and len(club.posts()) == 1
    assert len(await club.rows("SELECT * FROM results WHERE won = 1")) == 3


async def test_all_else_is_chat_and_a_repeat_gets_no_reply(club, board):
    await club.ann.say("w")
    await club.wait(5)
    before, mark = board.text, len(club.env.http_requests)
    await club.bob.say("walrus", "is it a wombat", "lol", ":D", "o/", "?", "7", "👍", "ж", "w")
    await club.wait(5)
    assert club.calls_since(mark) == [] and board.text == before


async def test_a_capped_member_costs_no_more_lives(club, board):
    await club.ann.say("w")
    await club.bob.say(*"zqxjvkf")
    await club.wait(5)
    assert "Solve" in club.posts()[-1].buttons and len(club.posts()) == 1


async def test_the_right_answer_counts_at_the_miss_cap_and_the_board_says_who_waits(club, board):
    await club.ann.say("w")
    await club.bob.say(*"zqx")
    await club.wait(3)
    assert f"whole answer: {club.bob.mention}" in board.text
    await club.bob.say("wombat")
    await club.ann.say("wombat")
    await club.wait(3)
    assert f"{club.bob.mention}: That is the answer" in board.text


async def test_the_board_moves_to_the_bottom_once_chat_has_buried_it(club, board):
    await club.bob.say(*["so anyway"] * 9)
    await club.ann.say("w")
    await club.wait(3)
    (moved,) = club.posts()
    assert moved.message.id != board.message.id and moved.mask == "W_____"
    await club.ann.say("o")
    await club.wait(3)
    assert moved.mask == "WO____"
    assert (await club.bob.tap(moved, "M")).mask == "WOM___"


async def test_it_outlasts_the_token_and_a_restart_and_stops_when_switched_off(club, board):
    await club.wait(hours=1)
    await club.restart()
    await club.ann.say("w")
    await club.wait(3)
    assert board.mask == "W_____"
    await club.set_channel(typed=False)
    await club.ann.say("o")
    assert (await club.ann.guess("m")).mask == "W_M___"


def test_a_clock_that_is_set_back_makes_nobody_a_flooder():
    gate = FloodGate()
    assert gate.admits(1, 3600)
    admitted = sum(gate.admits(1, 0) for _ in range(2 * BURST))
    assert BURST <= admitted <= BURST + 1
