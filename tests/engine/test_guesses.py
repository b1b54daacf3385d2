"""What typed text counts as, and what it costs."""

import pytest

from hangman.engine.game import Move, Status, guess
from tests.engine.playing import BOB, new, play, refusal


@pytest.mark.parametrize(
    ("language", "answer", "typed"),
    [
        ("en", "K9", "k9"),
        ("en", "amazon.com", "Amazon.com"),
        ("en", "seven seas", " Sevenseas! "),
        ("en", "café", "CAFE"),
        ("en", "The Lion King", "lion king"),
        ("en", "an apple", "apple"),
        ("en", "rock and roll", "rock&roll"),
        ("en", "Tom & Jerry", "Tom AND Jerry"),
        ("en", "Tom & Jerry", "tom jerry"),
        ("en", "The Fast & the Furious", "fast and the furious"),
        ("fr", "L’été", "ete"),
        ("fr", "sel et poivre", "sel & poivre"),
        ("de", "Straße", "STRASSE"),
        ("tr", "ırmak", "IRMAK"),
        ("tr", "İzmir", "izmir"),
    ],
)
def test_answers_that_win(language, answer, typed):
    won = play(new(answer, language), [typed])
    assert (won.status, won.misses, won.moves[0].misspelt) == (Status.WON, 0, "")


@pytest.mark.parametrize(
    ("language", "answer", "typed"),
    [("es", "año", "ano"), ("tr", "ırmak", "İRMAK"), ("en", "the cat", "dog")],
)
def test_answers_that_cost_a_life(language, answer, typed):
    game = play(new(answer, language), [typed])
    assert (game.status, game.lives_left) == (Status.LIVE, 6)


@pytest.mark.parametrize("typed", ["o", "O", " ó ", "o.", "“o”", "o .", "œ"])
def test_a_lone_letter(typed):
    game, told = guess(new("wombat"), BOB, typed, 50, 9)
    assert (game.moves, told) == ((Move(BOB, "o", 1, 50, False, 9),), None)


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", "7", "?", "o5", "o🎉", "o" + " " * 400),
        *("<:wombat:123>", "<a:ombat:1>", ":wombat:", "<@123>", "<#1>", "@wombat", "<t:1:R>"),
        *("http://ab", "WWW.abc", "abc.com", "ab.gg/xy"),
    ],
)
def test_junk_is_free(typed):
    assert refusal(play, new("wombat"), [typed]) == ("guess.junk", {})


def test_other_refusals_say_why():
    game = new("the wombat")
    assert play(game, ["o" + " " * 399]).moves
    assert refusal(play, game, ["ж"]) == ("guess.foreign_letter", {"letter": "ж"})
    assert refusal(play, game, ["o x"]) == ("guess.wrong_length", {"count": 9, "given": 2})
    assert refusal(play, new("theme"), ["me"])[0] == "guess.wrong_length"
    assert refusal(play, new("cat dog"), ["cat and dog"])[0] == "guess.wrong_length"


def test_an_answer_that_the_board_rules_out_is_free():
    game = play(new("podium"), "podiux")
    for typed in ("dopium", "podiux", "podiup", "sodium"):
        assert refusal(play, game, [typed]) == ("guess.ruled_out", {})
    assert play(game, ["podiun"]).misses == 2


def test_two_neighbours_swapped_are_a_free_slip():
    for typed in ("dragno", "rdagon", "the dargon", "Dr agno!"):
        assert refusal(play, new("the dragon"), [typed]) == ("guess.spelling", {}), typed
    assert play(new("dragon"), ["dnagor", "drangx"]).misses == 2


def test_a_german_answer_may_write_out_its_umlauts():
    for typed in ("Kaesebroetchen", "Käsebroetchen", "KAESEBRÖTCHEN"):
        assert play(new("Käsebrötchen", "de"), [typed]).status == "won"
    assert play(new("Käse", "de"), ["Kase"]).misses == 1
    assert refusal(play, new("Poet", "de"), ["Pöt"])[0] == "guess.wrong_length"


def test_repeats_are_free_and_counted():
    game = play(new("seven seas"), ["e", "x", "seven peas"])
    for typed, reason in (
        ("E", "guess.repeat"),
        ("x", "guess.repeat"),
        ("sevenpe as", "guess.repeat_answer"),
        ("e", "guess.repeat"),
    ):
        game, told = guess(game, BOB, typed, 0)
        assert told.reason == reason
    assert (game.tries, game.lives_left) == ({"e": 3, "x": 2, "seven peas": 2}, 5)


def test_a_game_ends_with_its_last_letter_or_life():
    assert play(new("ox"), "o").status is Status.LIVE
    assert play(new("o-œ"), "o").status is Status.WON
    assert play(new("ox"), "abcdef").status is Status.LIVE
    lost = play(new("ox"), "abcdefg")
    assert lost.status is Status.LOST
    assert refusal(play, lost, "o") == ("game.over", {})
