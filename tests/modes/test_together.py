"""Hosted games, the miss cap, solo games and matches."""

import pytest


async def host(member, secret, **options):
    clue = options.pop("clue", "")
    return await member.submit(
        await member.slash("hangman host", **options), secret=secret, clue=clue
    )


async def test_a_hosted_game_is_recorded_apart(club):
    form = await club.ann.slash("hangman host")
    assert form.result.modal["components"][0]["component"]["custom_id"] == "secret"
    await club.restart()
    board = await club.ann.submit(form, secret="Big Ben", clue="A bell")
    assert board.mask == "___/___" and not board.private and "A bell" not in board.text
    assert (await club.ann.guess("b")).refuses("You are the host")
    assert (await club.ann.tap(board, "Solve")).refuses("You are the host")
    final = await club.bob.tap(board, *"BIGEN")
    assert "A bell" in final.text

    bob, ann = [(await m.slash("hangman score")).text for m in (club.bob, club.ann)]
    assert "0 games to your 0" in bob and "hosted games: won 1, lost 0" in bob
    assert "As the host: won 0, lost 1" in ann
    assert "No points yet" in (await club.bob.slash("hangman leaderboard")).text
    assert (await club.bob.tap(final, "Rematch")).result.modal["title"] == "Host a game"


@pytest.mark.parametrize(
    ("secret", "clue", "reason"),
    [
        ("holy shit", "", "blocked or offensive"),
        ("S.H.Í.T", "", "blocked or offensive"),
        ("table", "fucking flat", "blocked or offensive"),
        ("a SPIDER web", "", "blocked or offensive"),
        ("1234", "", "at least one letter"),
        ("кошка", "", "к is not in the alphabet"),
        ("a" * 121, "", "at most 120"),
    ],
)
async def test_bad_secrets_are_refused_privately(club, secret, clue, reason):
    await club.admin.slash("hangman-admin block", word="Spider")
    refused = await host(club.ann, secret, clue=clue)
    assert refused.refuses(reason)
    retry = await club.ann.tap(refused, "Try again")
    assert (await club.ann.submit(retry, secret="Scunthorpe class")).mask == "__________/_____"


async def test_hosting_waits_for_a_free_channel(club):
    form = await club.bob.slash("hangman host")
    await club.start("wombat")
    assert (await club.bob.submit(form, secret="koala")).refuses("already being played")
    assert (await club.bob.slash("hangman host")).refuses("already being played")


async def test_an_offensive_wrong_answer_is_not_put_on_the_board(club):
    board = await club.start("ship")
    assert (await club.bob.solve(board, "shit")).refuses("blocked or offensive")
    assert "7 lives" in (await club.ann.slash("hangman board")).text


async def test_nobody_uses_up_more_than_half_the_lives(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.bob.tap(board, *"XYZ")
    await club.wait(59)
    assert (await club.bob.tap(board, "Q")).refuses("try again in 1 second ")
    await club.restart()
    assert (await club.bob.guess("wallop")).refuses("your half of the lives")
    await club.wait(1)
    assert "3 lives left" in (await club.bob.tap(board, "Q")).text


async def test_the_miss_cap_can_be_turned_off(club):
    await club.configure(miss_cap=False)
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    assert "I win!" in (await club.bob.tap(board, *"XYZQJKV")).text


async def test_a_solo_game_is_the_starters_alone(club):
    board = await club.start("wombat\tIt digs", solo=True)
    for label in ("W", "Hint", "Solve"):
        assert (await club.bob.tap(board, label)).refuses("solo game")
    assert (await club.ann.tap(board, "W")).mask == "W_____"


async def test_a_match_across_a_restart(club):
    ann, bob = club.ann, club.bob
    await club.add_pack("week 1", "rate\tSpeed", "tear\tRip", "tare\tEmpty weight")
    board = await ann.slash("hangman match", rounds=3, pack="week 1")
    assert "Round 1 of 3" in board.text
    await ann.tap(board, *"RAT")
    await bob.tap(board, "E")
    assert "Standings" in board.text and list(board.buttons) == ["Next round", "Review"]
    assert f"🥇 {ann.mention} · 6 points\n**2.** 🥈 {bob.mention} · 4 points" in board.text

    await club.restart()
    assert "Next round" in (await bob.slash("hangman start")).buttons
    second = await bob.tap(board, "Next round")
    assert (await ann.tap(board, "Next round")).refuses("moved on")
    unsolved = await club.secret()
    await ann.tap(second, *"BCDFGHI")
    third = await ann.tap(second, "Next round")
    assert "Round 3 of 3" in third.text
    await bob.solve(third, await club.secret())
    podium, beaten_by = third.text.split("Podium")[1].split("The words that beat you")
    assert podium.index(f"{bob.mention} · 14 points") < podium.index(f"{ann.mention} · 6 points")
    clue = {"rate": "Speed", "tear": "Rip", "tare": "Empty weight"}[unsolved]
    assert beaten_by == f"\n- **{unsolved}**: {clue}"
    assert "Round 1 of 3" in (await ann.tap(third, "Rematch")).text


async def test_a_match_stopped_between_rounds_ends_with_its_podium(club):
    await club.add_pack("one", "rate")
    board = await club.ann.slash("hangman match", rounds=5, pack="one")
    await club.bob.solve(board, "rate")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    assert "Podium" in (await club.ann.slash("hangman stop")).text
    assert (await club.bob.tap(board, "Next round")).refuses("moved on")
    assert await club.rows("SELECT won FROM results") == [(1,)]
    assert "Round" not in (await club.bob.slash("hangman start")).text


async def test_the_longest_match_fits_one_message(club):
    entries = [f"{'ab ' * 38}{'a' * n}{'b' * (5 - n)}\t{'*_' * 100}" for n in range(5)]
    await club.add_pack("long", *entries)
    await club.configure(lives=3)
    board = await club.ann.slash("hangman match", rounds=20, pack="long")
    for _ in range(19):
        board = await club.ann.tap(await club.ann.tap(board, *"XYZ"), "Next round")
        await club.wait(5)
    assert (await club.ann.tap(board, *"XYZ")).text.count("\n- **ab ") == 20
