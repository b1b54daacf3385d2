"""A member sets the secret, and the others guess."""

from hangman.render.catalogue import catalogue
from tests.modes.playing import block, forget, host, record, score


async def test_a_hosted_game_is_recorded_apart(club):
    form = await club.ann.slash("hangman host")
    assert form.result.modal["components"][0]["component"]["custom_id"] == "secret"
    await club.restart()
    board = await club.ann.submit(form, secret="Big Ben", clue="A bell")
    assert board.mask == "___/___" and not board.private and "A bell" not in board.text
    assert f"set by {club.ann.mention}" in board.text
    assert (await club.ann.guess("b")).refuses("You are the host")
    assert (await club.ann.tap(board, "Solve")).refuses("You are the host")
    final = await club.bob.tap(board, *"BIGEN")
    assert "A bell" in final.text and "earns" not in final.text

    assert "hosted games: won 1, lost 0" in await score(club.bob)
    assert "As the host: won 0, lost 1" in await score(club.ann)
    assert await record(club.bob) == (0, 0)
    assert "No points yet" in (await club.bob.slash("hangman leaderboard")).text
    assert (await club.bob.tap(final, "Rematch")).result.modal["title"] == "Host a game"


async def test_the_host_wins_and_only_those_who_missed_lose(club):
    await club.configure(lives=3, miss_cap=False)
    board = await host(club.ann, "wombat")
    await club.mod.tap(board, "W")
    assert "executioner wins" in (await club.bob.tap(board, *"XYZ")).text
    assert "As the host: won 1, lost 0" in await score(club.ann)
    assert "hosted games: won 0, lost 1" in await score(club.bob)
    assert "hosted games" not in await score(club.mod)


async def test_a_host_who_stops_wins_nothing_and_nobody_loses(club):
    board = await host(club.ann, "wombat")
    await club.bob.tap(board, "W", "X")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    assert "stopped with no result" in (await club.ann.slash("hangman stop")).text
    assert "As the host" not in await score(club.ann)
    assert "hosted games" not in await score(club.bob)


async def test_bad_secrets_are_refused_privately_and_can_be_tried_again(club):
    await block(club, "Spider")
    for secret, clue, reason in [
        ("holy shit", "", "Secret: “shit” can be offensive"),
        ("S.H.Í.T", "", "can be offensive"),
        ("table", "fucking flat", "Clue: “fucking” can be offensive"),
        ("a SPIDER web", "", "Secret: “spider” is blocked"),
        ("1234", "", "at least one letter"),
        ("кошка", "", "к is not in the alphabet"),
        ("a" * 121, "", "at most 120"),
        ("wombat", "A Wombat digs", "clue contains the secret"),
        ("Big Ben", "It is big-ben!", "clue contains the secret"),
    ]:
        refused = await host(club.ann, secret, clue)
        assert refused.refuses(reason)
    retry = await club.ann.tap(refused, "Try again")
    board = await club.ann.submit(retry, secret="Scunthorpe class", clue="A classic lesson")
    assert board.mask == "__________/_____"


async def test_a_secret_is_played_in_the_language_asked_for(club):
    board = await host(club.ann, "кошка", language="ru")
    assert catalogue("ru")("board.lives", count=7) in board.text
    assert (await club.bob.guess("к")).mask == "К__К_"


async def test_hosting_waits_for_a_free_channel(club):
    form = await club.bob.slash("hangman host")
    await club.start("wombat")
    assert (await club.bob.submit(form, secret="koala")).refuses("already being played")
    assert (await club.bob.slash("hangman host")).refuses("already being played")


async def test_only_the_host_can_put_the_clue_on_the_board(club):
    board = await host(club.ann, "wombat", "It digs")
    assert (await club.bob.tap(board, "Hint")).refuses("It digs")
    assert "It digs" not in board.text
    await club.ann.tap(board, "Hint")
    assert "Clue: It digs" in board.text


async def test_the_miss_cap_waits_for_the_last_games_players_but_not_for_the_host(club):
    await club.ann.solve(await club.start("koala"), "koala")
    board = await host(club.ann, "wombat")
    assert "executioner wins" in (await club.bob.tap(board, *"XYZQJKV")).text
    board = await host(club.ann, "wombat")
    assert (await club.mod.tap(board, *"XYZQ")).refuses("your half")


async def test_an_offensive_wrong_answer_is_not_put_on_the_board(club):
    board = await host(club.ann, "ship")
    assert (await club.bob.solve(board, "shit")).refuses("Answer: “shit” can be offensive")
    assert "7 lives" in (await club.ann.slash("hangman board")).text


async def test_a_forgotten_host_leaves_no_live_board_and_a_forgotten_guesser_does(club):
    board = await host(club.ann, "wombat")
    await club.mod.tap(board, "W")
    await forget(club.mod)
    assert (await club.bob.tap(board, "O")).mask == "WO____"
    await forget(club.ann)
    assert "has been deleted" in board.text and not board.buttons
    assert (await club.bob.guess("m")).refuses("No game")
    assert "hosted games" not in await score(club.bob)


async def test_a_host_forgotten_after_the_board_is_out_of_reach_is_told_at_the_next_tap(club):
    board = await host(club.ann, "wombat")
    await club.wait(16 * 60)
    await forget(club.ann)
    await club.bob.tap(board, "O")
    assert "has been deleted" in board.text and not board.buttons


async def test_a_hosted_game_follows_the_servers_rules(club):
    await club.configure(rules="aussie")
    assert (await club.bob.tap(await host(club.ann, "Wombat"), "W")).mask == "w_____"
