"""Properties of the rules, over every alphabet."""

import unicodedata

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hangman.engine.game import Game, Status, guess
from hangman.engine.puzzle import Puzzle, check_playable
from hangman.engine.refusal import Refusal
from hangman.engine.rules import PRESETS
from hangman.engine.text import split_cells, tidy
from hangman.engine.view import view_of
from hangman.languages import ALPHABETS, LANGUAGES

AWKWARD = " -'’.,!7_`/éÈñßẞœÆİıﬁçãёЙǆ\u0301\u00a0\u200b\t🎉ª"
briefly = settings(max_examples=50)


@st.composite
def games(draw):
    language = draw(st.sampled_from(list(LANGUAGES)))
    alphabet = ALPHABETS[language]
    awkward = "".join(char for char in AWKWARD if not alphabet.foreign_letter(char))
    usual = st.text(alphabet.letters + alphabet.letters.upper() + awkward, min_size=1, max_size=60)
    try:
        answer = tidy(draw(usual | usual | usual | st.text(max_size=4)))
        check_playable(answer, "", alphabet)
    except Refusal:
        assume(False)
    puzzle = Puzzle(answer, "", alphabet, "easy", "")
    return Game(puzzle, draw(st.sampled_from(list(PRESETS.values()))), starter=1)


def play(game, guesses):
    for text in guesses:
        if not game.over:
            game, _ = guess(game, 1, text, now=0)
    return game


def some_keys(data, game):
    return data.draw(st.lists(st.sampled_from(game.puzzle.alphabet.keys), max_size=12))


@briefly
@given(games())
def test_every_accepted_puzzle_is_hidden_at_first_and_winnable_from_the_keyboard(game):
    assert None in view_of(game).cells
    alphabet = game.puzzle.alphabet
    keys = [key for key in alphabet.letters if key in alphabet.fold(game.puzzle.answer)]
    won = play(game, keys)
    assert (won.status, won.misses) == (Status.WON, 0)
    assert len(view_of(won).cells) == len(view_of(game).cells)


@briefly
@given(games(), st.sampled_from(["NFC", "NFD"]), st.sampled_from(["own", "lower", "upper"]))
def test_the_answer_wins_however_it_is_typed(game, form, case):
    assume(sum(cell is None for cell in view_of(game).cells) > 1)
    in_case = getattr(game.puzzle.alphabet, case, str)
    typed = f" {unicodedata.normalize(form, in_case(game.puzzle.answer))}  "
    assert play(game, [typed]).status is Status.WON


@briefly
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


@briefly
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


@briefly
@given(games(), st.text(max_size=8))
def test_any_text_is_one_move_or_a_refusal(game, text):
    try:
        played, repeat = guess(game, 1, text, now=0)
    except Refusal as refusal:
        assert refusal.reason.startswith("guess.")
    else:
        assert len(played.moves) == 1 and repeat is None
