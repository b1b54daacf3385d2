"""Telling a game in the words of its preset. Discord and the terminal say the same."""

from hangman.engine.game import Status
from hangman.engine.view import View
from hangman.render.catalogue import Catalogue
from hangman.render.drawings import part_added
from hangman.storage.scores import Tally

_LONGEST_SHOWN_GUESS = 40


def shown(guess: str, view: View) -> str:
    """A guess holds only letters and spaces, so it is safe wherever it is printed."""
    if len(guess) > _LONGEST_SHOWN_GUESS:
        guess = guess[:_LONGEST_SHOWN_GUESS] + "…"
    return guess if view.rules.case == "lower" else view.alphabet.upper(guess)


def verdict(view: View, say: Catalogue) -> str:
    """What became of the last guess."""
    move, rules = view.moves[-1], view.rules
    guess = shown(move.guess, view)
    if not move.found:
        part = say(f"part.{part_added(rules.drawing, rules.lives, view.misses)}")
        return say(f"{rules.name}.miss", guess=guess, part=part)
    if not move.is_letter:
        return say("guess.solved")
    return say(f"{rules.name}.hit", guess=guess, count=view.occurrences)


def guesses_so_far(view: View, say: Catalogue) -> list[str]:
    every_letter = view.rules.name == "sentence"
    listed = [m for m in view.moves if not m.found or (every_letter and m.is_letter)]
    if not listed:
        return []
    letters = sorted([m.guess for m in listed if m.is_letter], key=view.alphabet.letters.index)
    answers = [m.guess for m in listed if not m.is_letter]
    guesses = ", ".join([shown(guess, view) for guess in letters + answers])
    if every_letter:
        return [say("guesses.picked", guesses=guesses)]
    return [say("guesses.incorrect", guesses=guesses)]


def outcome(view: View, say: Catalogue, answer: str) -> str:
    """How a finished game ended, always with its answer."""
    if view.status is Status.WON:
        return say(f"{view.rules.name}.won", answer=answer)
    if view.status is Status.CONCEDED:
        return say("game.conceded", answer=answer)
    if view.status is Status.CANCELLED:
        return say("game.cancelled", answer=answer)
    if view.rules.drawing != "gallows":
        return say(f"{view.rules.drawing}.lost", answer=answer)
    if view.hosted:
        return say("hosted.lost", answer=answer)
    if view.rules.name == "classic":
        return say("classic.lost", count=view.misses, answer=answer)
    return say(f"{view.rules.name}.lost", answer=answer)


def tally_line(tally: Tally, say: Catalogue) -> str:
    return say("tally", count=tally.losses, wins=tally.wins)
