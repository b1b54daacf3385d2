"""A member's own board, beside the channel's and everyone else's."""

from tests.modes.playing import add_words, forget, level, points, record


async def solo(member, pack="words"):
    return await member.slash("hangman start", pack=pack, solo=True)


async def test_a_solo_game_is_the_starters_alone(club):
    board = await club.start("wombat\tIt digs", solo=True)
    assert not board.private and f"only for {club.ann.mention}" in board.text
    for label in ("W", "Hint", "Solve"):
        assert (await club.bob.tap(board, label)).refuses("solo game")
    assert (await club.bob.guess("w")).refuses("No game")
    assert (await club.ann.tap(board, "W")).mask == "W_____"
    assert "Clue: It digs" in (await club.ann.tap(board, "Hint")).text
    final = await club.ann.solve(board, "wombat")
    assert "0 games to your 1" in final.text
    assert (await points(club.ann), await record(club.ann)) == (8 * level(board), (1, 0))


async def test_solo_games_and_a_shared_one_run_side_by_side(club):
    ann, bob, mod = club.ann, club.bob, club.mod
    await add_words(club)
    anns, bobs = await solo(ann), await solo(bob)
    assert await club.secret(anns) != await club.secret(bobs)
    await club.start("wombat", by=mod)
    assert "6 lives" in (await ann.guess("x")).text
    assert "5 lives" in (await bob.guess("x", "y")).text
    shared = await mod.guess("w")
    assert shared.mask == "W_____" and "7 lives" in shared.text
    assert "given up" in (await bob.slash("hangman stop")).text
    assert (await bob.guess("o")).mask == "WO____"
    assert "6 lives" in (await ann.slash("hangman board")).text


async def test_commands_follow_the_game_last_opened_or_played(club):
    ann = club.ann
    await add_words(club)
    shared = await club.start("wombat", by=club.bob)
    await solo(ann)
    await ann.tap(shared, "W")
    assert (await ann.guess("o")).mask == "WO____"
    own = await solo(ann)
    assert "still going" in own.text and len((await ann.guess("x")).mask) == 4
    shared = await club.bob.slash("hangman board")
    await ann.tap(shared, "M")
    assert (await ann.slash("hangman board")).mask == "WOM___"
    elsewhere = ann.at(club.guild.create_text_channel("other"))
    assert (await elsewhere.guess("e")).refuses("No game")
    assert "7 lives" in (await solo(elsewhere)).text


async def test_a_rematch_is_the_pressers_own_and_waits_for_their_game(club):
    await add_words(club)
    final = await club.ann.tap(await solo(club.ann), *"RATE")
    assert f"only for {club.bob.mention}" in (await club.bob.tap(final, "Rematch")).text
    assert (await club.bob.tap(final, "Rematch")).refuses("already being played")
    again = await club.ann.tap(final, "Rematch")
    assert again.mask == "____" and "left idle" not in again.text


async def test_a_solo_game_replaced_after_a_miss_is_a_loss(club):
    ann, bob = club.ann, club.bob
    await club.add_pack("one", "wombat")
    await ann.tap(await solo(ann, "one"), "X")
    await bob.tap(await solo(bob, "one"), "W")
    await club.wait(15 * 60)
    for member in (ann, bob):
        fresh = await solo(member, "one")
        assert "left idle. Its answer was: WOMBAT" in fresh.text and fresh.mask == "______"
    assert (await record(ann), await record(bob), await points(bob)) == ((0, 1), (0, 0), 0)


async def test_a_solo_game_left_for_a_day_after_a_miss_is_a_loss(club):
    ann, bob = club.ann, club.bob
    await add_words(club)
    anns, bobs = await solo(ann), await solo(bob)
    await bob.tap(bobs, "X")
    await club.wait(60)
    await ann.tap(anns, "X")
    await club.wait(hours=24, seconds=-1)
    assert (await record(ann), await record(bob)) == ((0, 0), (0, 1))
    await club.wait(1)
    assert await record(ann) == (0, 1)
    assert "given up" in anns.text and "Solve" not in anns.buttons


async def test_a_finished_solo_game_leaves_nothing_for_the_clock(club):
    await club.ann.solve(await club.start("wombat", solo=True), "wombat")
    assert await club.rows("SELECT kind FROM timers") == []


async def test_forgetting_deletes_only_ones_own_solo_game(club):
    await add_words(club)
    anns, bobs = await solo(club.ann), await solo(club.bob)
    await forget(club.ann)
    assert "has been deleted" in anns.text and not anns.buttons
    assert "6 lives" in (await club.bob.tap(bobs, "X")).text


async def test_reconnecting_every_day_does_not_put_off_the_loss_for_ever(club):
    board = await club.start("wombat", solo=True)
    await club.ann.tap(board, "Z")
    for _ in range(4):
        await club.restart()
        await club.wait(hours=12)
    await club.wait(hours=1)
    assert await record(club.ann) == (0, 1)
