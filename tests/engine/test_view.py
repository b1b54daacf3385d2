"""What players may see."""

from hangman.engine.game import Status, end, take_hint
from hangman.engine.view import View, view_of, withheld
from tests.engine.playing import ANN, BOB, new, play


def test_a_live_view():
    game = play(take_hint(new("Ab a!", clue="Secret"), BOB, openly=False), "xa")
    assert view_of(game) == View(
        rules=game.rules,
        alphabet=game.puzzle.alphabet,
        theme="Theme",
        difficulty="easy",
        starter=ANN,
        status=Status.LIVE,
        moves=game.moves,
        misses=1,
        lives_left=6,
        cells=["A", None, " ", "A", "!"],
        occurrences=2,
        has_clue=True,
        hints=(BOB,),
        clue="",
        answer=[],
    )
    assert view_of(take_hint(game, ANN, openly=True)).clue == "Secret"
    assert (view_of(new("ox")).has_clue, view_of(new("ox")).occurrences) == (False, 0)


def test_only_a_win_fills_the_blanks():
    game = play(new("Oxé", clue="Clue"), "o")
    lost, won = view_of(end(game, Status.LOST)), view_of(play(game, ["oxe"]))
    assert (lost.cells, lost.answer, lost.clue) == (["O", None, None], list("OXÉ"), "Clue")
    assert (won.cells, won.occurrences) == (list("OXÉ"), 0)


def test_each_presets_case():
    shown = [view_of(play(new("Ox", case=case), "ox")).cells for case in ("upper", "lower", "own")]
    assert shown == [["O", "X"], ["o", "x"], ["O", "x"]]


def test_a_withheld_view_keeps_only_the_shape():
    view = view_of(play(new("a b", clue="Clue"), "ab"))
    assert withheld(view) == view._replace(cells=[None, " ", None], moves=(), clue="", answer=[])
