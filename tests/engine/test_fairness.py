"""Hints, the miss cap, points, and who takes a loss."""

import pytest

from hangman.engine import survival
from hangman.engine.game import NOBODY, Move, Status, alias, company_after, end, forget, take_hint
from hangman.engine.points import answerable, points
from hangman.engine.puzzle import DIFFICULTIES
from tests.engine.playing import ANN, BOB, CAT, new, play, refusal


@pytest.mark.parametrize(("level", "times"), [("easy", 1), ("medium", 2), ("hard", 3)])
def test_solving_earns_the_letters_that_were_left(level, times):
    game = play(play(new("rater", level=level), "ra"), "x", CAT)
    assert points(game) == {ANN: 4 * times, CAT: 0}
    assert points(play(game, ["rater"], BOB)) == {ANN: 4 * times, CAT: 0, BOB: 6 * times}
    assert list(points(game)) == [ANN, CAT] and not points(end(game, Status.CANCELLED))


def test_a_hint_halves_only_its_takers_later_points():
    game = take_hint(play(new("rate", clue="Speed"), "r"), ANN, openly=False)
    assert (game.hints, game.clue_open, game.lives_left) == ((ANN,), False, 7)
    assert take_hint(game, ANN, openly=False) is game
    assert take_hint(game, BOB, openly=False).hints == (ANN, BOB)
    earned = points(play(play(game, "a"), "te", BOB))
    assert earned == {ANN: 3, BOB: 6} and type(earned[ANN]) is int


def test_an_open_clue_halves_everyones():
    game = take_hint(new("rate", clue="Speed"), ANN, openly=True)
    assert take_hint(game, BOB, openly=False) is game
    assert points(play(game, "r", BOB)) == {BOB: 1}


def test_a_hint_may_cost_a_life_but_never_the_last():
    game = new("ox", clue="Ploughs", hint_cost=1)._replace(lives_spent=5)
    assert take_hint(game, ANN, openly=True).lives_left == 1
    assert refusal(take_hint, play(game, "a"), ANN, openly=True) == ("hint.last_life", {})
    assert refusal(take_hint, new("ox"), ANN, openly=True) == ("hint.none", {})
    assert refusal(take_hint, play(game, "ox"), ANN, openly=True) == ("game.over", {})


def test_who_takes_the_result():
    game = play(play(play(new("rate"), "r"), "x", BOB), "a", CAT)
    assert {status: answerable(end(game, status)) for status in Status} == {
        Status.LIVE: [],
        Status.WON: [ANN, BOB, CAT],
        Status.LOST: [BOB],
        Status.TIMED_OUT: [BOB],
        Status.CONCEDED: [ANN],
        Status.CANCELLED: [],
        Status.VOID: [],
    }


def capped(seconds):
    return "guess.capped", {"count": seconds}


def test_half_the_lives_is_the_cap_until_the_others_go_quiet():
    game = play(play(play(new("rate"), "r", CAT, now=90), "a", BOB, now=100), "xyz", now=110)
    assert refusal(play, game, "t", now=120) == capped(280)
    assert refusal(play, game, "t", now=399) == capped(1)
    assert play(game, "q", now=400).misses == play(game, "q", BOB, now=120).misses == 4


def test_no_cap_alone_or_when_it_is_off():
    assert play(new("rate"), "bcdfghi").status is Status.LOST
    assert play(play(new("rate", miss_cap=False), "r", BOB), "bcdfghi").status is Status.LOST


def test_the_cap_stops_the_first_guesser_if_others_have_just_played():
    last = play(play(new("ox"), "o", BOB, now=100), "x", now=150)
    game = new("rate")._replace(company=company_after(last, 200))
    assert refusal(play, game, "bcdf", now=200) == capped(200)
    assert company_after(game, 399) == game.company
    assert company_after(play(game, "r", now=390), 400) == ((alias(ANN), 390),)


def test_the_cap_lifts_when_all_who_are_guessing_have_reached_it():
    game = new("rate")._replace(company=((alias(CAT), 0),))
    game = play(play(game, "bc", BOB), "fgh")
    assert refusal(play, game, "r") == capped(300)
    assert play(play(game, "d", BOB), ["rate"]).status is Status.WON


def test_being_forgotten_lifts_neither_the_cap_nor_a_hint():
    game = take_hint(play(play(new("rate", clue="Speed"), "r", BOB), "xyz"), ANN, openly=False)
    game = forget(game, ANN)
    assert refusal(play, game, "a") == capped(300)
    assert points(play(game, "a", now=300)) == {BOB: 2, ANN: 1}


def test_forgetting_takes_a_players_id_and_words_and_nothing_else():
    game = take_hint(play(new("rate", clue="Speed"), ["bomb", "bomb"], BOB, 1), BOB, openly=False)
    game = play(take_hint(game, ANN, openly=False), ["r", "r", "ruby", "ruby"], now=2)
    assert forget(game, CAT) == game
    for status, stand_in in ((Status.LIVE, alias(ANN)), (Status.LOST, NOBODY)):
        assert forget(end(game, status), ANN) == game._replace(
            status=status,
            starter=NOBODY,
            moves=(
                game.moves[0],
                Move(stand_in, "r", 1, 2, True),
                Move(stand_in, "???", 0, 2, True),
            ),
            repeats=(("bomb", 1), ("r", 1)),
            hints=(BOB, stand_in),
        )


def test_an_alias_is_never_an_id_and_is_shared():
    assert [alias(who) for who in (1, 9973, 9974, NOBODY, -5)] == [-2, -1, -2, NOBODY, -5]


def test_survival_gets_harder_and_restores_a_little():
    levels = [survival.difficulty_after(solved) for solved in range(100)]
    assert levels == sorted(levels, key=DIFFICULTIES.index) and set(levels) == set(DIFFICULTIES)
    assert 1 < survival.lives_after_solve(1) < survival.POOL
    assert survival.lives_after_solve(survival.POOL) == survival.POOL
