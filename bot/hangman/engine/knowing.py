"""What counts as knowing a word, for the modes that teach.

A mode deals `Game(puzzle, strict(rules), ...)`, with a puzzle that came from `with_rivals`. When
the game is over it asks `right_first_time` or `recall`, and `correction` for what to point out.

Under strict rules a whole answer is one of three things:

- Right: a right answer, whatever its case, spaces and punctuation.
- Taken and corrected: its article is left out, an accent is wrong, or a letter is written out
  ("Kaese" for "Käse"). It wins, but is not right first time.
- Wrong: anything else, such as another entry of the list, or "ano" for "año". It always costs a
  life. Ordinary games refuse a wrong length or swapped letters for free, which here would let a
  pupil try answers until one was right.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum

from hangman.engine.attempts import with_and_without_article
from hangman.engine.game import Game, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.rules import Rules

_MOST_RIVALS = 32  # of one spelling; no real list comes near it


class Recall(StrEnum):
    BEST = "best"
    """The whole word was typed at once."""
    GOOD = "good"
    """Right first time, with the help of some letters."""
    HARD = "hard"
    """Found after misses, or taken and corrected."""
    AGAIN = "again"
    """Lost or given up."""


def strict(rules: Rules) -> Rules:
    """The same rules for learning: strict about answers, and in the list's own capitals."""
    return rules._replace(strict=True, case="own")


def with_rivals(puzzles: Sequence[Puzzle], among: Iterable[Puzzle]) -> list[Puzzle]:
    """The puzzles, each with the entries `among` its list that could pass for its answer.

    It reads the list once, however many puzzles there are. For a long list call it on a thread,
    or pass only the entries that share one of a puzzle's `loose_spellings`.
    """
    wanted = {spelling for puzzle in puzzles for spelling in loose_spellings(puzzle)}
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for entry in among:
        for spelling in wanted & loose_spellings(entry):
            if len(alike[spelling]) < _MOST_RIVALS:
                alike[spelling] += (entry.answer, *entry.alternatives)

    def rivals(puzzle: Puzzle) -> tuple[str, ...]:
        found = {answer for spelling in loose_spellings(puzzle) for answer in alike[spelling]}
        return tuple(sorted(found.union(puzzle.rivals) - {puzzle.answer, *puzzle.alternatives}))

    return [puzzle._replace(rivals=rivals(puzzle)) for puzzle in puzzles]


def loose_spellings(puzzle: Puzzle) -> set[str]:
    """Its answers without accents, with and without an article. Rivals have one in common."""
    alphabet = puzzle.alphabet
    spellings = {
        alphabet.fold(form)
        for answer in (puzzle.answer, *puzzle.alternatives)
        for form in with_and_without_article(answer, alphabet)
    }
    for key, written_out in alphabet.respellings.items():
        spellings = {spelling.replace(key, written_out) for spelling in spellings}
    return spellings


def right_first_time(game: Game) -> bool:
    """Solved with no miss and no correction. Only the mode knows if it was the first showing."""
    return game.status is Status.WON and not game.misses and not correction(game)


def recall(game: Game) -> Recall:
    """How well the player of a finished game knew its word."""
    if game.status is not Status.WON:
        return Recall.AGAIN
    if not right_first_time(game):
        return Recall.HARD
    return Recall.BEST if len(game.moves) == 1 and not game.hints else Recall.GOOD


def correction(game: Game) -> str:
    """The winning answer as it was typed, if it had to be corrected."""
    return game.moves[-1].misspelt if game.status is Status.WON else ""


def wrong_answers(game: Game) -> list[str]:
    """The whole answers that were not right, as typed. One that was corrected is among them."""
    return [
        move.misspelt or move.guess
        for move in game.moves
        if move.misspelt or not (move.found or move.is_letter)
    ]
