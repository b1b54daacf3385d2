"""The channel's one board: hints, the miss cap, whose loss it is, and stopping."""

from tests.modes.playing import add_words, forget, level, points, record, score


async def test_a_hint_is_private_named_and_halves_only_its_takers_later_points(club):
    ann, bob, mod = club.ann, club.bob, club.mod
    board = await club.start("wombat\tIt digs")
    await bob.tap(board, "W")
    for taker in (bob, mod, bob):
        assert (await taker.tap(board, "Hint")).refuses("It digs")
    assert "It digs" not in board.text and "7 lives" in board.text
    assert f"Took the hint: {bob.mention}, {mod.mention}" in board.text
    assert board.text.count(mod.mention) == 1
    await bob.tap(board, "O", "M")
    await ann.tap(board, *"BAT")
    assert [await points(m) for m in (ann, bob, mod)] == [8 * level(board), 4 * level(board), 0]
    assert await record(mod) == (0, 0)


async def test_nobody_uses_up_more_than_half_the_lives(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.bob.tap(board, *"XYZ")
    await club.wait(299)
    assert (await club.bob.tap(board, "Q")).refuses("try again in 1 second ")
    await club.restart()
    assert (await club.bob.guess("wallop")).refuses("your half of the lives")
    await club.wait(1)
    assert "3 lives left" in (await club.bob.tap(board, "Q")).text


async def test_the_miss_cap_stops_the_first_guesser_of_the_next_game(club):
    await add_words(club)
    first = await club.ann.slash("hangman start", pack="words")
    await club.ann.tap(first, *"RATE")
    second = await club.bob.tap(first, "Rematch")
    assert (await club.bob.tap(second, *"BCDF")).refuses("your half of the lives")
    assert "4 lives left" in second.text


async def test_the_miss_cap_lifts_once_all_have_reached_it(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "C")
    assert (await club.bob.tap(board, *"XYZQ")).refuses("your half")
    await club.ann.tap(board, "D", "E")
    assert "I win!" in (await club.bob.tap(board, "Q")).text


async def test_being_forgotten_does_not_lift_the_miss_cap(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.bob.tap(board, *"XYZ")
    await forget(club.bob)
    assert (await club.bob.tap(board, "Q")).refuses("your half")


async def test_the_miss_cap_can_be_turned_off(club):
    await club.configure(miss_cap=False)
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    assert "I win!" in (await club.bob.tap(board, *"XYZQJKV")).text


async def test_a_shared_loss_is_only_theirs_who_missed(club):
    await club.configure(miss_cap=False, lives=3)
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.bob.tap(board, *"XYZ")
    assert (await record(club.ann), await record(club.bob)) == ((0, 0), (0, 1))
    assert await points(club.ann) == 2 * level(board)


async def test_a_starter_who_gives_up_takes_the_loss_alone(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.bob.tap(board, "X")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    stopped = await club.ann.slash("hangman stop")
    assert "given up.\nAnswer was: WOMBAT" in stopped.text and not board.buttons
    assert (await record(club.ann), await record(club.bob)) == ((0, 1), (0, 0))
    assert (await club.ann.slash("hangman stop")).refuses("No game")


async def test_a_game_that_a_moderator_stops_has_no_result(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W", "X")
    assert "stopped with no result" in (await club.mod.slash("hangman stop")).text
    assert (await record(club.ann), await points(club.ann)) == ((0, 0), 0)


async def test_anyone_can_stop_an_idle_game(club):
    board = await club.start("wombat")
    await club.wait(60)
    await club.ann.tap(board, "X")
    await club.wait(15 * 60 - 1)
    await club.bob.slash("hangman board")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    await club.wait(1)
    assert "stopped with no result" in (await club.bob.slash("hangman stop")).text
    assert await record(club.ann) == (0, 0)


async def test_a_start_shows_the_game_in_the_way_and_replaces_an_idle_one(club):
    await add_words(club)
    await club.ann.tap(await club.start("wombat"), "W", "X")
    shown = await club.bob.slash("hangman start", pack="words")
    assert "still going" in shown.text and shown.mask == "W_____"
    await club.wait(15 * 60)
    fresh = await club.bob.slash("hangman start", pack="words")
    assert "left idle. Its answer was: WOMBAT" in fresh.text and fresh.mask == "____"
    assert (await club.ann.tap(shown, "O")).refuses("That game is over")
    assert (await record(club.ann), await points(club.ann)) == ((0, 0), 0)
    await club.bob.tap(fresh, *"RATE")
    await club.wait(15 * 60)
    assert "left idle" not in (await club.bob.slash("hangman start", pack="words")).text


async def test_an_answer_pays_a_player_once_in_30_days_on_a_server(club):
    ann, bob = club.ann, club.bob
    first = await club.start("rate")
    worth = 10 * level(first)
    assert f"{ann.mention} earns {worth} points" in (await ann.solve(first, "rate")).text
    again = await ann.solve(await ann.tap(first, "Rematch"), "rate")
    assert f"{ann.mention} earns no points" in again.text
    await bob.solve(await bob.tap(again, "Rematch"), "rate")
    await ann.solve(await ann.slash("hangman start", pack="test", solo=True), "rate")
    assert (await points(ann), await points(bob), await record(ann)) == (worth, worth, (3, 0))
    assert "Server total against the bot: won 4, lost 0" in await score(ann)
    await club.wait(days=30)
    await ann.solve(await ann.slash("hangman start", pack="test"), "rate")
    assert await points(ann) == 2 * worth


async def test_a_big_game_ends_with_one_tally(club):
    board = await club.start("wombat")
    players = [club.ann, club.bob, club.mod]
    for player, key in zip(players * 2, "WOMBAT", strict=True):
        await player.tap(board, key)
    assert board.text.count(" earns ") == 3 and board.text.count("Computer has won") == 1


async def test_forgetting_deletes_a_game_played_alone_in_private_but_not_a_servers(club):
    private, board = await club.ann.in_dm().slash("hangman start"), await club.start("wombat")
    await club.ann.in_dm().tap(private, "E")
    await club.ann.tap(board, "W")
    await forget(club.ann)
    assert (await club.ann.in_dm().slash("hangman board")).refuses("No game")
    assert (await club.bob.tap(board, "O")).mask == "WO____"
