"""What counts as knowing a word, and clues that would give it away."""

import pytest

from hangman.engine import knowing
from hangman.engine.game import Status, end, take_hint
from hangman.engine.knowing import Recall
from hangman.engine.text import tidy
from hangman.engine.view import unanswered, view_of
from tests.engine.playing import ANN, new, play


def strict_game(language, entries):
    """A strict game on the first of the entries. A bar sets off alternatives."""
    games = [new(entry.split("|")[0], language) for entry in entries]
    puzzles = [
        game.puzzle._replace(alternatives=tuple(entry.split("|")[1:]))
        for game, entry in zip(games, entries, strict=True)
    ]
    [puzzle] = knowing.with_rivals(puzzles[:1], among=puzzles)
    return games[0]._replace(puzzle=puzzle, rules=knowing.strict(games[0].rules))


@pytest.mark.parametrize(
    ("language", "entries", "right", "corrected", "wrong"),
    [
        ("es", ["la casa"], ["La  Casa.", "lacasa"], ["casa"], ["el casa", "la csaa", "el perro"]),
        ("es", ["habló"], ["HABLÓ"], ["hablo", "háblo"], ["hablar"]),
        ("es", ["habló", "hablo"], ["habló"], ["háblo"], ["hablo", "Hablo."]),
        ("es", ["hablo", "habló"], ["hablo"], [], ["habló"]),
        ("es", ["el año"], [], ["año"], ["el ano", "ano"]),
        ("es", ["el papá", "la papa"], [], ["papá", "el papa"], ["papa", "la papa"]),
        ("es", ["el capital", "la capital"], [], ["capital"], ["la capital"]),
        ("es", ["la cena", "cena"], [], [], ["cena"]),
        ("es", ["sino", "si no"], ["sino."], [], ["si no"]),
        ("en", ["form", "from"], [], [], ["from"]),
        ("en", ["it's", "its"], ["it’s"], [], ["its"]),
        ("en", ["gray|grey", "grey"], ["grey"], [], []),
        ("en", ["rock and roll"], ["rock & roll"], [], []),
        ("fr", ["l’œuf"], ["l'oeuf"], ["œuf"], []),
        ("fr", ["grand-père"], ["grand père"], ["grand-pere"], []),
        ("de", ["der Käse"], ["der käse"], ["der Kaese"], ["der Kase", "die Käse"]),
        ("de", ["Maße", "Masse"], [], [], ["Masse"]),
        ("ru", ["мой"], [], [], ["мои"]),
    ],
)
def test_whole_answers(language, entries, right, corrected, wrong):
    game = strict_game(language, entries)
    for typed in right:
        assert knowing.recall(play(game, [typed])) is Recall.BEST, typed
    for typed in corrected:
        won = play(game, [typed])
        assert (won.status, won.misses, knowing.correction(won)) == (Status.WON, 0, typed)
        assert not knowing.right_first_time(won) and knowing.wrong_answers(won) == [typed]
    for typed in wrong:
        missed = play(game, [typed, typed])
        assert (missed.status, missed.misses) == (Status.LIVE, 1), typed
        won = play(missed, [game.puzzle.answer])
        assert (knowing.recall(won), knowing.wrong_answers(won)) == (Recall.HARD, [typed])


def test_recall_comes_from_play():
    game = strict_game("en", ["cat"])
    plays = (["cat"], ["c", "cat"], "cat", "cxat", "bdefghi")
    assert [knowing.recall(play(game, each)) for each in plays] == [
        *("best", "good", "good", "hard", "again")
    ]
    assert knowing.recall(end(game, Status.CONCEDED)) is Recall.AGAIN
    assert knowing.wrong_answers(play(game, ["x", "a", "dog"])) == ["dog"]


def test_only_near_neighbours_travel_with_a_game():
    assert strict_game("es", ["habló", "hablo", "hablar", "el hablo", "casa"]).puzzle.rivals == (
        *("el hablo", "hablo"),
    )


@pytest.mark.parametrize(
    ("language", "answer", "clue", "shown"),
    [
        ("en", "kettle", "The kettle is boiling.", "The … is boiling."),
        ("en", "cat", "A CAT's category: cat-like", "A …'s category: …-like"),
        ("en", "ice cream", "Ice-cream is not ice", "… is not ice"),
        ("en", "gray|grey", "Also grey", "Also …"),
        ("en", "C++ (a.*)", "Like c, or C++ (a.*)", "Like c, or ….*)"),
        ("es", "la casa", "La casa es mi casa", "… es mi …"),
        ("fr", "l'eau", "De l’eau, une eau", "De …, une …"),
        ("de", "Straße", "DIE STRASSE", "DIE …"),
        ("tr", "ırmak", "IRMAK akar", "… akar"),
    ],
)
def test_a_clue_never_shows_its_answer(language, answer, clue, shown):
    game = strict_game(language, [answer])
    game = take_hint(game._replace(puzzle=game.puzzle._replace(clue=clue)), ANN, openly=True)
    lost = end(game, Status.LOST)
    assert (view_of(game).clue, unanswered(lost).clue, view_of(lost).clue) == (shown, shown, clue)


@pytest.mark.parametrize(("strict", "shown"), [(False, "an …"), (True, "an elephant")])
def test_a_clue_without_the_accents_tells_only_where_they_do_not_count(strict, shown):
    game = new("éléphant", "fr", "an elephant", strict=strict)
    assert view_of(game._replace(clue_open=True)).clue == shown


def test_the_dutch_ligature_is_two_letters():
    assert tidy("Ĳs en rĳst") == "IJs en rijst"
