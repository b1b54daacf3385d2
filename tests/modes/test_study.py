"""Studying: what is dealt, how it is graded, and when it comes back."""

from hangman.model.actor import Actor
from hangman.play import decks, learning
from hangman.play.action import Backend, reads
from hangman.words.puzzles import make_puzzle
from tests.modes.playing import block
from tests.modes.studying import WORDS, add_list, choose, days_until_back, lines_of, open_list, sit
from tests.support.classroom import many


def actor_of(club, member):
    return Actor(1, member.id, club.guild.id, club.channel.id, int(club.now()))


async def due(club, member):
    return await reads(learning.due_count)(Backend(club.db), actor_of(club, member))


async def test_a_known_word_returns_at_growing_intervals_and_a_failed_one_soon(club):
    ann, intervals = club.ann, []
    await add_list(ann, {"cat": "purrs"})
    for _ in range(3):
        board = await ann.slash("hangman study")
        assert board.private and "Clue: purrs" in board.text
        await ann.solve(board, "cat")
        intervals.append(days_until_back(board))
        assert f"Next review: <t:{int(club.now()) + intervals[-1] * 86_400}:f>" in board.text
        await club.wait(days=intervals[-1] - 1)
        assert "Nothing is due" in (await ann.slash("hangman study")).text
        await club.wait(days=1)
        assert await due(club, ann) == 1
    assert 1 < intervals[0] < intervals[1] / 2 < intervals[2] / 4

    board = await club.lose(ann, await ann.slash("hangman study"))
    assert "comes back in a minute" in board.text and "You learned" not in board.text
    await club.wait(60)
    await ann.solve(board := await ann.slash("hangman study"), "cat")
    assert days_until_back(board) < intervals[1]


async def test_the_grade_comes_from_play(club):
    ann = club.ann
    words = {"sol": "sun", "mar": "sea", "pan": "bread", "la casa": "house"}
    await add_list(ann, words | {"habló": "spoke", "hablo": "I speak"}, language="es")
    board, days = await ann.slash("hangman study"), []
    for guesses in (["sol"], "mar", "zpan", ["casa"], ["hablo", "habló"]):
        for guess in guesses:
            await (ann.tap(board, guess.upper()) if len(guess) == 1 else ann.solve(board, guess))
        days.append(days_until_back(board))
        assert ("You wrote casa" in board.text) == (guesses == ["casa"])
        await ann.tap(board, "Next")
    assert days == [8, 2, 1, 1, 1]
    assert "comes back in a minute" in (await ann.slash("hangman stop")).text


async def test_what_is_due_then_ten_new_words_a_day_and_more_on_request(club):
    ann, words = club.ann.in_dm(), many(13)
    await add_list(ann, words)
    order, board = list(words), await ann.slash("hangman study")
    assert "10 words to go" in board.text
    await ann.tap(board, "Z")
    board = await ann.slash("hangman study")
    assert "6 lives left" in board.text  # starting again is no way out of a miss
    assert await sit(club, ann, board) == order[:10]
    assert "You learned 10 words" in board.text and "More new words: <t:" in board.text
    panel = await club.ann.slash("hangman study")  # the day's ten count everywhere
    await club.ann.tap(panel, "More")
    assert await club.secret(panel) == order[10]

    await club.wait(days=1)
    board = await ann.slash("hangman study")
    assert await sit(club, ann, board) == [order[0], *order[10:]]
    schedule = await club.rows("SELECT answer, due_at FROM study_words ORDER BY answer")
    await ann.tap(board, "More")
    await club.win(ann, board)
    assert "That was practice" in board.text and "9 words to go" in board.text
    assert await club.rows("SELECT answer, due_at FROM study_words ORDER BY answer") == schedule


async def test_two_boards_of_one_word_grade_it_once(club):
    await add_list(club.ann)
    places = club.ann, await club.elsewhere(club.ann), club.ann.in_dm()
    first, second, stale = [await ann.slash("hangman study") for ann in places]
    await places[0].solve(first, "cat")
    await club.lose(places[1], second)
    assert days_until_back(first) == 8 and "That was practice" in second.text
    assert await club.rows("SELECT reviews FROM study_words WHERE answer = 'cat'") == [(1,)]
    assert "purrs" in stale.text and "barks" in (await places[2].slash("hangman study")).text


async def test_a_servers_blocked_words_wait_for_another_place(club):
    await add_list(club.ann, {"cat": "purrs", "dog": "barks"})
    await club.ann.slash("hangman study")
    await block(club, "cat")
    assert await sit(club, club.ann, await club.ann.slash("hangman study")) == ["dog"]
    alone = club.ann.in_dm()
    assert await sit(club, alone, await alone.slash("hangman study")) == ["cat"]
    await club.wait(days=8)
    assert await due(club, club.ann) == 1
    assert await sit(club, club.ann, await club.ann.slash("hangman study")) == ["dog"]


async def test_editing_deleting_and_undoing_keep_the_progress_of_unchanged_words(club):
    ann = club.ann
    await sit(club, ann, await ann.tap(await add_list(ann), "Study"))
    form = await ann.tap(panel := await open_list(ann, "pets"), "Edit")
    assert form.result.modal["components"][0]["component"]["value"] == lines_of(WORDS)
    await ann.submit(form, entries="owl, hoots\ncat, meows\ndog, barks")
    assert await sit(club, ann, await ann.slash("hangman study")) == ["owl"]
    await club.wait(600)
    await ann.tap(panel, "Delete", "Delete")
    await club.wait(days=6)
    assert "Paste or upload" in (await ann.slash("hangman study")).text
    await ann.tap(panel, "Undo")
    assert await due(club, ann) == 0
    await club.wait(days=2)
    board = await ann.slash("hangman study")
    assert sorted(await sit(club, ann, board)) == ["cat", "dog", "owl"]
    assert "**cat**: meows" in board.text and days_until_back(board) > 8


async def test_a_copy_that_was_cut_short_is_made_again(club, monkeypatch):
    async def killed(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(decks, "keep_up", killed)
        await add_list(club.ann)
    assert await sit(club, club.ann, await club.ann.slash("hangman study")) == list(WORDS)


async def test_themes_and_server_packs_are_taken_up_and_given_up_by_tapping(club, monkeypatch):
    monkeypatch.setattr(decks, "NEW_WORDS_COPIED", 2)
    ann = club.ann
    await club.add_pack("farm", "word,clue", lines_of(WORDS))
    board = await ann.tap(await ann.slash("hangman help"), "Study")
    await choose(ann, board, "Server packs", "farm")
    met = await sit(club, ann, board)
    await ann.tap(board, "More")
    assert met + await sit(club, ann, board) == list(WORDS)

    board = await ann.tap(board, "Lists and themes")
    await choose(ann, board, "Themes in", "Español")
    await choose(ann, board, "Themes", "Animales")
    assert "**Study** · Animales" in board.text
    await club.win(ann, board)
    await club.admin.slash("hangman-admin pack delete", name="farm")
    await club.wait(days=8)
    assert await due(club, ann) == 4
    panel = await ann.tap(board, "Lists and themes")
    await choose(ann, panel, "Stop studying", "farm")
    assert "Stop studying **farm**?" in panel.text and await due(club, ann) == 4
    await ann.tap(panel, "Stop studying")
    assert await due(club, ann) == 1


async def test_a_troublesome_word_is_due_at_once_and_is_not_studied_twice(club):
    await club.add_pack("Farm", "word,clue", lines_of(WORDS))
    hen = make_puzzle("hen", "en", "clucks", "Farm")
    await Backend(club.db).write(actor_of(club, club.ann), lambda a: learning.add_trouble(a, hen))
    assert await due(club, club.ann) == 1 and await due(club, club.bob) == 0
    board = await club.ann.slash("hangman study", pack="farm")
    assert await sit(club, club.ann, board) == ["hen", "cat", "dog"]
    await club.wait(days=1)
    assert await sit(club, club.ann, await club.ann.slash("hangman study")) == ["hen"]
