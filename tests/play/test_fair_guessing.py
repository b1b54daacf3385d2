"""Guesses, hints and the miss cap, as several members meet them on one board."""


def typed_in(form):
    return [label["component"].get("value") for label in form.result.modal["components"]]


async def test_a_refused_answer_is_free_and_can_be_mended(club):
    ann, board = club.ann, await club.start("podium")
    await ann.tap(board, *"PODIU", *"ABCEFG")
    assert (await ann.guess("<:podium:123>")).refuses("cost nothing")
    refused = await ann.solve(board, "opdium")
    assert refused.refuses("check your spelling") and "1 life left" in board.text
    form = await ann.tap(refused, "Try again")
    assert typed_in(form) == ["opdium"]
    won = await ann.submit(form, answer="podium")
    assert "You got it" in won.text and not won.private and not board.buttons


async def test_a_refused_secret_names_its_field_and_word_and_comes_back(club):
    form = await club.ann.slash("hangman host")
    refused = await club.ann.submit(form, secret="Moby Dick", clue="a *sperm* bank")
    assert refused.refuses("Clue: “sperm” can be offensive")
    form = await club.ann.tap(refused, "Try again")
    assert typed_in(form) == ["Moby Dick", "a *sperm* bank"]
    telling = await club.ann.submit(form, secret="whale", clue="A sperm WHALE")
    assert telling.refuses("The clue contains the secret")
    form = await club.ann.tap(telling, "Try again")
    board = await club.ann.submit(form, secret="Moby Dick", clue="A sperm whale")
    assert board.mask == "____/____"


async def test_a_hint_is_private_named_and_costs_only_its_taker(club):
    ann, bob = club.ann, club.bob
    board = await club.start("rate\tSpeed", graded="easy")
    await bob.tap(board, "R")
    assert (await bob.tap(board, "Hint")).refuses("Clue: Speed")
    assert "Speed" not in board.text and f"Took the hint: {bob.mention}" in board.text
    assert not board.buttons["Hint"]["disabled"]
    await bob.tap(board, "A")
    await ann.tap(board, "T", "E")
    assert f"{ann.mention} earns 6 points\n{bob.mention} earns 3 points" in board.text
    assert "Clue: Speed" in board.text


async def test_the_first_guesser_is_capped_after_a_game_with_others_even_if_forgotten(club):
    ann = club.ann
    final = await club.bob.solve(await club.start("rate"), "rate")
    board = await ann.tap(final, "Rematch")
    assert (await ann.tap(board, *"BCDF")).refuses("your half of the lives")
    await ann.tap(await ann.slash("hangman forget"), "Delete my data")
    assert (await ann.tap(board, "F")).refuses("your half of the lives")
    await club.wait(300)
    assert "3 lives left" in (await ann.tap(board, "F")).text


async def test_a_shared_loss_is_not_theirs_who_missed_nothing(club):
    board = await club.start("rate", graded="easy")
    await club.bob.tap(board, "R")
    await club.wait(300)
    await club.lose(club.ann, board)
    assert "1 game to your 0" in (await club.ann.slash("hangman score")).text
    score = (await club.bob.slash("hangman score")).text
    assert "0 games to your 0" in score and "Points: 2" in score
    assert "Your" not in (await club.bob.tap(board, "Review")).text
