"""Whole games on Discord: the presets, the board, and who may do what."""

import string

import discord
import pytest

from hangman.client import HangmanBot
from hangman.render.drawings import picture
from hangman.storage import games
from hangman.storage.database import Conflict, Unavailable
from hangman_cogs.app import App
from tests.support.storage import stored_game


async def test_classic_loss(club):
    ann = club.ann
    await club.start("seven seas")
    assert (await ann.guess("V", "E")).mask == "_EVE_/_E__"
    text = (await ann.guess("M", "B", "Q")).text
    order = ["Q is incorrect", "Incorrect guesses so far are: B, M, Q", "_ E V E _ / _ E _ _"]
    assert sorted(order, key=text.index) == order
    assert ann.mention in text and "4 lives left" in text
    final = await ann.guess(*"xyzj")
    assert "That is 7 incorrect guesses so you lose; I win!\nAnswer was: SEVEN/SEAS" in final.text
    assert "Computer has won 1 game to your 0" in final.text
    assert list(final.buttons) == ["Rematch", "Review"]

    again = await ann.tap(final, "Rematch")
    won = await ann.tap(again, *"SEVNA")
    assert won.mask == "SEVEN/SEAS"
    assert "Computer has won 1 game to your 1" in won.text


async def test_aussie_win(club, database_url):
    await club.start("wallaby", rules="aussie")
    expected = [
        ("a", "_a__a__", 0),
        ("a", None, 0),
        ("b", "_a__ab_", 0),
        ("c", "_a__ab_", 1),
        ("c", None, 1),
        ("y", "_a__aby", 1),
        ("e", "_a__aby", 2),
        ("l", "_allaby", 2),
        ("w", "wallaby", 2),
    ]
    for letter, mask, parts in expected:
        seen = await club.ann.guess(letter)
        if mask is None:
            assert seen.refuses("You have already guessed this letter")
        else:
            assert seen.mask == mask
            assert picture("gallows", 6, parts) in seen.text
    assert "You win!" in seen.text
    tries = (await stored_game(database_url, club.channel.id)).tries
    assert tries == {"a": 2, "b": 1, "c": 2, "y": 1, "e": 1, "l": 1, "w": 1}


async def test_aussie_loss(club):
    await club.start("platypus", rules="aussie")
    parts = ["head", "body", "left arm", "right arm", "left leg", "right leg"]
    for letter, part in zip("bcdefg", parts, strict=True):
        seen = await club.ann.guess(letter)
        assert f"Part added: {part}" in seen.text
    assert "You lose. The word was platypus" in seen.text


async def test_sentence(club):
    await club.start("I love Python", rules="sentence")
    seen = await club.ann.guess("O")
    assert "O appears 2 times\nLetters picked so far: O" in seen.text
    assert "_   _ o _ _   _ _ _ _ o _" in seen.text
    assert (await club.ann.guess("o")).refuses("already guessed")
    seen = await club.ann.guess(*"abcdfgjkmq")
    assert "Sorry. You lose" in seen.text and "I love Python" in seen.text
    assert "Letters picked so far: A, B, C, D, F, G, J, K, M, O, Q" in seen.text


async def test_presets_bring_their_own_puzzles(club):
    assert "6 lives" in (await club.ann.slash("hangman start", rules="aussie")).text
    animals = "kangaroo capybara wombat koala wallaby quokka platypus dingo kookaburra"
    assert await club.secret() in animals.split()
    await club.ann.slash("hangman stop")
    assert "Sentences" in (await club.ann.slash("hangman start", rules="sentence")).text


async def test_junk_and_wrong_lengths_are_free_and_wrong_answers_remembered(club):
    board = await club.start("seven seas")
    for junk in (" ", "7", "?", "🎉", "e5"):
        assert (await club.ann.guess(junk)).refuses("one letter, or the whole answer")
    assert (await club.ann.guess("ж")).refuses("not in this game's alphabet")
    assert (await club.ann.guess("seven")).refuses("has 9 letters, not 5")
    wrong = await club.ann.solve(board, "seven sees")
    assert "6 lives left" in wrong.text and "are: SEVEN SEES" in wrong.text
    assert (await club.bob.guess("SevenSees")).refuses("tried already")
    won = await club.bob.solve(board, "  Seven   Seas. ")
    assert won.message.id == board.message.id and won.mask == "SEVEN/SEAS"


def shape(board):
    rows = board.body["components"][1:]
    return [[(key["label"], key.get("emoji")) for key in row["components"]] for row in rows]


async def test_a_tap_is_one_call_and_marks_its_key_without_moving_any(club):
    board = await club.start("seven seas\tOceans")
    assert list(board.buttons) == [*string.ascii_uppercase, "Plain board", "Solve", "Hint"]
    mark, messages = len(club.env.http_requests), len(club.channel.history())
    places = shape(board)
    await club.bob.tap(board, "E", "X")
    assert club.calls_since(mark) == ["POST", "POST"]
    assert len(club.channel.history()) == messages
    hit, miss, untried = (board.buttons[letter] for letter in "EXA")
    assert hit["disabled"] and miss["disabled"] and not untried.get("disabled")
    assert hit["style"] != miss["style"] and "Incorrect guesses so far are: X" in board.text
    assert shape(board) == places


async def test_a_typed_guess_leaves_one_keyboard(club):
    first = await club.start("seven seas")
    await club.ann.tap(first, "V")
    mark = len(club.env.http_requests)
    second = await club.bob.guess("e")
    assert club.calls_since(mark) == ["POST", "PATCH"]
    assert first.text == f"-# ✅ {club.ann.mention}: V is correct · `__V__/____`"
    assert not first.buttons and "A" in second.buttons


async def test_an_old_board_never_acts_on_another_game(club):
    old = await club.start("wombat")
    await club.wait(15 * 60)
    new = await club.start("koala", by=club.bob)
    assert "left idle. Its answer was: WOMBAT" in new.text
    assert (await club.ann.tap(old, "O")).refuses("That game is over")
    assert (await club.ann.tap(old, "Solve")).refuses("That game is over")
    assert (await club.ann.slash("hangman board")).mask == "_____"
    assert await club.rows("SELECT * FROM results") == []


async def test_an_old_board_of_the_same_game_becomes_its_keyboard(club):
    old = await club.start("wombat")
    await club.wait(16 * 60)
    new = await club.ann.guess("o")
    await club.ann.tap(old, "W")
    assert old.mask == "WO____" and not new.buttons


async def test_games_buttons_and_forms_outlive_a_restart(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    form = await club.ann.tap(board, "Solve")
    await club.restart()
    assert (await club.bob.tap(board, "O")).mask == "WO____"
    assert "You got it" in (await club.ann.submit(form, answer="wombat")).text
    await club.restart()
    assert (await club.bob.tap(board, "Rematch")).mask == "______"


async def test_a_deleted_board_comes_back(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    await club.mod.actor.delete(board.message)
    shown = await club.bob.slash("hangman start")
    assert shown.mask == "W_____" and "still going" in shown.text


async def test_looking_at_a_game_does_not_keep_it_from_going_idle(club):
    await club.start("wombat")
    await club.wait(14 * 60)
    assert "still going" in (await club.bob.slash("hangman start")).text
    await club.wait(60)
    assert "left idle" in (await club.bob.slash("hangman start")).text


async def test_stopping(club):
    assert (await club.ann.slash("hangman stop")).refuses("No game")
    await club.start("wombat")
    await club.bob.guess("o")
    assert (await club.bob.slash("hangman stop")).refuses("Only the game's starter")
    assert "no result.\nAnswer was: WOMBAT" in (await club.mod.slash("hangman stop")).text
    assert await club.rows("SELECT * FROM results") == []
    assert (await club.ann.slash("hangman stop")).refuses("No game")

    await club.start("wombat")
    await club.bob.guess("o")
    assert "Answer was: WOMBAT" in (await club.ann.slash("hangman stop")).text
    assert "0 games to your 0" in (await club.bob.slash("hangman score")).text

    await club.start("wombat")
    await club.ann.guess("o")
    assert "1 game to your 0" in (await club.ann.slash("hangman stop")).text


async def test_each_channel_thread_and_dm_has_its_own_game(club):
    thread = await (await club.bot.fetch_channel(club.channel.id)).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    in_thread = club.ann.at(next(t for t in club.channel.threads if t.id == thread.id))
    await club.start("wombat")
    assert (await in_thread.guess("o")).refuses("No game")
    await club.start("koala", by=in_thread)
    assert (await in_thread.guess("o")).mask == "_O___"
    assert (await club.ann.guess("t")).mask == "_____T"

    alone = club.ann.in_dm()
    await alone.slash("hangman start")
    await alone.guess(await club.secret())
    assert "0 games to your 1" in (await alone.slash("hangman score")).text
    assert "0 games to your 0" in (await club.ann.slash("hangman score")).text
    assert (await alone.slash("hangman leaderboard")).refuses("needs company")


async def test_play_needs_no_channel_permission(club):
    shut_out = discord.PermissionOverwrite(view_channel=False, send_messages=False)
    channel = club.guild.create_text_channel("shut", overwrites={club.bot.user: shut_out})
    ann = club.ann.at(channel)
    first = await club.start("wombat", by=ann)
    assert (await ann.tap(await ann.guess("o"), "W")).mask == "WO____"
    assert not first.buttons


async def test_commands_work_in_every_install_and_need_no_privileged_intent(club):
    fields = ("integration_types", "contexts", "default_member_permissions")
    assert {name: [sent[f] for f in fields] for name, sent in club.commands.items()} == {
        "hangman": [[0, 1], [0, 1, 2], None],
        "guess": [[0, 1], [0, 1, 2], None],
        "hangman-admin": [[0], [0], discord.Permissions(manage_guild=True).value],
    }
    assert HangmanBot(App(club.db, club.now)).intents == discord.Intents(guilds=True)


async def test_a_rematch_during_a_game_is_refused(club):
    await club.start("wombat")
    final = await club.ann.guess("wombat")
    await club.ann.tap(final, "Rematch")
    assert (await club.bob.tap(final, "Rematch")).refuses("already being played")


async def test_a_newcomer_is_pointed_to_start(club):
    assert (await club.ann.slash("hangman board")).refuses("/hangman start")


async def test_a_bug_is_answered_and_leaves_the_game_playable(club, monkeypatch, caplog):
    async def broken(*_):
        raise ZeroDivisionError

    await club.start("ox")
    await club.ann.guess("o")
    with monkeypatch.context() as patch:
        patch.setattr("hangman.storage.scores.add_results", broken)
        assert (await club.ann.guess("x")).refuses("went wrong on my side")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert await club.rows("SELECT * FROM tallies") == []
    assert "to your 1" in (await club.ann.guess("x")).text


async def test_a_stale_game_is_never_saved(club):
    await club.start("wombat")
    stale = await club.db.read(lambda tx: games.at_seat(tx, f"channel:{club.channel.id}"))
    await club.ann.guess("w")
    with pytest.raises((Conflict, Unavailable)):
        await club.db.transact(lambda tx: games.save(tx, stale), 0)
    assert (await club.ann.slash("hangman board")).mask == "W_____"


async def test_a_tap_builds_on_whatever_happened_since_the_last(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W", "O")
    await club.bob.tap(board, "M")
    await club.ann.tap(board, "B")
    await club.bob.tap(await club.bob.slash("hangman forget"), "Delete my data")
    assert (await club.ann.tap(board, "A")).mask == "WOMBA_"
    assert (await stored_game(club.url, club.channel.id)).players == [club.ann.id]


async def test_a_tap_does_not_overwrite_a_restored_game_of_the_same_version(club):
    board = await club.start("wombat")
    (backup,) = await club.rows("SELECT progress, board_token FROM games")
    await club.ann.tap(board, "W")
    restore = "UPDATE games SET progress = $1, board_token = $2"
    await club.db.transact(lambda tx: tx.run(restore, *backup), 0)
    assert (await club.ann.tap(board, "O")).mask == "_O____"
