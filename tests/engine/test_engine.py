"""Properties of the rules, over every alphabet."""

import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hangman.engine.game import Game, Status, guess
from hangman.engine.points import points
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC, DRAWINGS, MAX_LIVES, MIN_LIVES, PRESETS
from hangman.engine.text import split_cells
from hangman.engine.view import view_of
from hangman.languages import ALPHABETS, LANGUAGES
from hangman.render.drawings import picture
from hangman.render.mask import spaced, unspaced
from hangman.words.puzzles import make_puzzle

AWKWARD = " -'’.,!7_`/éÈñßẞœÆİıﬁçãёЙǆ\u0301\u00a0\u200b\t🎉ª"


@st.composite
def games(draw):
    language = draw(st.sampled_from(list(LANGUAGES)))
    alphabet = ALPHABETS[language]
    awkward = "".join(char for char in AWKWARD if not alphabet.foreign_letter(char))
    usual = st.text(alphabet.letters + alphabet.letters.upper() + awkward, min_size=1, max_size=60)
    try:
        puzzle = make_puzzle(draw(usual | usual | usual | st.text(max_size=4)), language)
    except Refusal:
        assume(False)
    return Game(puzzle, draw(st.sampled_from(list(PRESETS.values()))), starter=1)


def play(game, guesses):
    for text in guesses:
        if not game.over:
            game, _ = guess(game, 1, text, now=0)
    return game


def some_keys(data, game):
    return data.draw(st.lists(st.sampled_from(game.puzzle.alphabet.keys), max_size=12))


@given(games())
def test_every_accepted_puzzle_is_hidden_at_first_and_winnable_from_the_keyboard(game):
    assert None in view_of(game).cells
    alphabet = game.puzzle.alphabet
    keys = [key for key in alphabet.letters if key in alphabet.fold(game.puzzle.answer)]
    won = play(game, keys)
    assert (won.status, won.misses) == (Status.WON, 0)
    assert len(view_of(won).cells) == len(view_of(game).cells)


@given(games(), st.sampled_from(["NFC", "NFD"]), st.sampled_from([str, str.lower, str.upper]))
def test_the_answer_wins_however_it_is_typed(game, form, case):
    assume(sum(cell is None for cell in view_of(game).cells) > 1)
    typed = f" {unicodedata.normalize(form, case(game.puzzle.answer))}  "
    assert play(game, [typed]).status is Status.WON


@given(games(), st.data())
def test_a_live_view_is_the_same_whatever_the_hidden_letters_are(game, data):
    guesses = some_keys(data, game)
    played = play(game, guesses)
    assume(not played.over)
    alphabet, view = game.puzzle.alphabet, view_of(played)
    filler = next(key for key in alphabet.keys if key not in guesses)
    places = zip(split_cells(game.puzzle.answer), view.cells, strict=True)
    other = "".join(cell if shown else filler for cell, shown in places)
    assert view_of(played._replace(puzzle=game.puzzle._replace(answer=other))) == view
    for cell, shown in zip(split_cells(game.puzzle.answer), view.cells, strict=True):
        if keys := alphabet.fold(cell):
            assert (shown is not None) == any(key in guesses for key in keys)


@given(games(), st.data())
def test_only_new_wrong_letters_cost_lives(game, data):
    guesses = some_keys(data, game)
    played = play(game, guesses)
    wrong = {move.guess for move in played.moves} - set(
        game.puzzle.alphabet.fold(game.puzzle.answer)
    )
    assert played.misses == len(wrong)
    assert (played.status is Status.LOST) == (len(wrong) == game.rules.lives)
    if not played.over:
        assert played.tries == {key: guesses.count(key) for key in guesses}


@given(games(), st.text(max_size=8))
def test_any_text_is_one_move_or_a_refusal(game, text):
    try:
        played, repeat = guess(game, 1, text, now=0)
    except Refusal as refusal:
        assert refusal.reason.startswith("guess.")
    else:
        assert len(played.moves) == 1 and repeat is None


@given(games())
def test_a_mask_fits_a_phone_and_loses_nothing(game):
    view, gap = view_of(game), game.rules.word_gap
    lines = spaced(view.cells, gap)
    assert all(len(split_cells(line)) <= 30 and "`" not in line for line in lines)
    joined = "".join("".join(lines).replace("↵", "").split())
    assert joined == "".join(unspaced(view.cells, gap).replace("↵", "").split())


def test_a_mask_wraps_between_words_and_keeps_the_slash():
    view = view_of(Game(make_puzzle("raining cats and dogs", "en"), CLASSIC, 1))
    assert spaced(view.cells, "/") == ["_ _ _ _ _ _ _ / _ _ _ _ /", "_ _ _ / _ _ _ _"]


def test_solving_earns_the_letters_that_were_left():
    game = play(Game(make_puzzle("rate", "en"), CLASSIC, 1), "r")
    game, _ = guess(game, 2, "rate", now=0)
    assert points(game) == {1: 2, 2: 8}


def test_difficulty_is_not_length():
    grades = [make_puzzle(word, "en").difficulty for word in ("tea", "fox", "retention", "hubbub")]
    assert grades == ["easy", "hard", "easy", "hard"]


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize("lives", range(MIN_LIVES, MAX_LIVES + 1))
def test_every_miss_changes_the_drawing_and_the_last_completes_it(drawing, lives):
    frames = [picture(drawing, lives, misses) for misses in range(lives + 1)]
    assert len(set(frames)) == lives + 1
    assert picture(drawing, lives, lives + 1) == frames[-1]
    whole = ("/|\\", "/ \\") if drawing == "gallows" else (".[#].", ">-(  :  )-<")
    assert all(part in frames[-1] for part in whole)
