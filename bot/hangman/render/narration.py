"""Telling a game in the words of its preset. Discord and the terminal say the same."""

from hangman.engine.alphabet import Alphabet
from hangman.engine.game import Move, Status
from hangman.engine.view import View
from hangman.model.scores import Tally
from hangman.render.catalogue import Catalogue
from hangman.render.drawings import part_added, picture

_LONGEST_SHOWN_GUESS = 40


def shown(guess: str, view: View) -> str:
    """A guess holds only letters and spaces, so it is safe wherever it is printed."""
    if len(guess) > _LONGEST_SHOWN_GUESS:
        guess = guess[:_LONGEST_SHOWN_GUESS] + "…"
    return guess if view.rules.case == "lower" else view.alphabet.upper(guess)


def figure(view: View) -> str:
    rules = view.rules
    return picture(rules.drawing, rules.lives, rules.lives - view.lives_left)


def verdict(view: View, say: Catalogue) -> str:
    """What became of the last guess."""
    move, rules = view.moves[-1], view.rules
    guess = shown(move.guess, view)
    if not move.found:
        part = part_added(rules.drawing, rules.lives, rules.lives - view.lives_left)
        return say(f"{rules.name}.miss", guess=guess, part=say(f"part.{part}"))
    if not move.is_letter:
        return say("guess.solved")
    return say(f"{rules.name}.hit", guess=guess, count=view.occurrences)


def right_or_wrong(move: Move, alphabet: Alphabet, say: Catalogue) -> str:
    """In place of a table's tick or cross."""
    guess = alphabet.upper(move.guess)
    return say("plain.right", guess=guess) if move.found else say("plain.wrong", guess=guess)


def picked_so_far(view: View, say: Catalogue) -> list[str]:
    """Only a sentence is long enough for this to help."""
    if view.rules.name != "sentence":
        return []
    picked = [move.guess for move in view.moves if move.is_letter or not move.found]
    return [say("guesses.picked", guesses=_listed(picked, view))] if picked else []


def misses_so_far(view: View, say: Catalogue) -> list[str]:
    missed = [move.guess for move in view.moves if not move.found]
    return [say("guesses.incorrect", guesses=_listed(missed, view))] if missed else []


def outcome(view: View, say: Catalogue, answer: str) -> str:
    """How a finished game ended, always with its answer."""
    if view.status is Status.WON:
        return say(f"{view.rules.name}.won", answer=answer)
    if view.status is not Status.LOST:
        return say(f"game.{view.status}", answer=answer)
    if view.rules.drawing != "gallows":
        return say(f"{view.rules.drawing}.lost", answer=answer)
    if view.rules.name == "classic":
        return say("classic.lost", count=view.misses, answer=answer)
    return say(f"{view.rules.name}.lost", answer=answer)


def tally_line(tally: Tally, say: Catalogue) -> str:
    return say("tally", count=tally.losses, wins=tally.wins)


def _listed(guesses: list[str], view: View) -> str:
    letters = sorted([each for each in guesses if len(each) == 1], key=view.alphabet.letters.index)
    answers = [each for each in guesses if len(each) > 1]
    return ", ".join([shown(guess, view) for guess in letters + answers])
