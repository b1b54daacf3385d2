"""Reading what a player typed: a letter, the answer, a wrong answer, or nothing that counts."""

import re
import unicodedata
from collections.abc import Sequence, Set
from typing import NamedTuple

from hangman.engine.alphabet import Alphabet
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.text import split_cells, tidy

MAX_GUESS_LENGTH = 400
_LONGEST_CELL = 3  # a letter and two marks
# Discord's emoji, mentions and timestamps, the same as typed into a form, and links.
_NOT_WORDS = re.compile(
    r"<[:@#/]\S.*>|<[at]:\S+>|:\w+:|(?<!\w)@\w|://|\bwww\.|\w\.(?:com|net|org)\b|\w\.\w+/\w",
    re.IGNORECASE,
)


class Attempt(NamedTuple):
    guess: str
    """One key, or the letters of a whole answer with a space between words."""
    solves: bool = False
    misspelt: str = ""
    """What was typed, if strict rules corrected it or found it wrong."""


def read_attempt(text: str, puzzle: Puzzle, *, strict: bool = False) -> Attempt:
    alphabet = puzzle.alphabet
    if len(text) == 1 and text in alphabet.keys:
        return Attempt(text)
    if len(text) > MAX_GUESS_LENGTH:
        raise Refusal("guess.junk")
    text = tidy(text)
    if alphabet.lower(text) == alphabet.lower(puzzle.answer):
        return Attempt(_spelled(text, alphabet), solves=True)
    if _NOT_WORDS.search(text):
        raise Refusal("guess.junk")
    if foreign := alphabet.foreign_letter(text):
        raise Refusal("guess.foreign_letter", letter=foreign)
    if len(_letter_cells(text, alphabet)) <= 1:
        return Attempt(_lone_letter(text, alphabet))
    if strict:
        return _strictly(text, puzzle)
    return Attempt(_spelled(text, alphabet), solves=_is_close_enough(text, puzzle))


def _is_close_enough(text: str, puzzle: Puzzle) -> bool:
    """Whether it is a right answer, apart from its article, accents and respellings."""
    alphabet = puzzle.alphabet
    return any(
        _is_respelling(alphabet.fold(typed), alphabet.fold(form), alphabet)
        for typed, form in _against_every_answer(text, puzzle)
    )


def _strictly(text: str, puzzle: Puzzle) -> Attempt:
    """The nearest spelling decides: one of the puzzle's own answers, or one of its rivals."""
    alphabet, own = puzzle.alphabet, (puzzle.answer, *puzzle.alternatives)
    right = Attempt(_spelled(text, alphabet), solves=True)
    corrected = right._replace(misspelt=text)
    # It keeps its accents, or the board would call HABLO wrong when "habló" was typed for it.
    words = (_letters(word, alphabet) for word in text.split())
    wrong = Attempt(" ".join(filter(None, words)), misspelt=text)

    def bare(answers: Sequence[str]) -> list[str]:
        return [form for each in answers for form in with_and_without_article(each, alphabet)[1:]]

    for answers, rivals, attempt in (
        (own, puzzle.rivals, right),
        (bare(own), bare(puzzle.rivals), corrected),
    ):
        for spelling in (_as_written, _letters):
            typed = {spelling(reading, alphabet) for reading in _readings(text, puzzle)}
            if any(spelling(answer, alphabet) in typed for answer in answers):
                return attempt
            if any(spelling(rival, alphabet) in typed for rival in rivals):
                return wrong
    return corrected if _is_close_enough(text, puzzle) else wrong


def _against_every_answer(text: str, puzzle: Puzzle) -> list[tuple[str, str]]:
    """Each way to read what was typed, paired with each way to write a right answer."""
    answers = (puzzle.answer, *puzzle.alternatives)
    forms = [form for each in answers for form in with_and_without_article(each, puzzle.alphabet)]
    return [(typed, form) for typed in _readings(text, puzzle) for form in forms]


def _is_respelling(typed: str, form: str, alphabet: Alphabet) -> bool:
    written_out = alphabet.respellings
    pattern = "".join(
        f"(?:{key}|{written_out[key]})" if key in written_out else key for key in form
    )
    # Case folding makes Fluß equal Fluss.
    return typed.casefold() == form.casefold() or bool(re.fullmatch(pattern, typed))


def _has_neighbours_swapped(typed: str, form: str) -> bool:
    if len(typed) != len(form):
        return False
    match [place for place in range(len(form)) if typed[place] != form[place]]:
        case [first, second] if second == first + 1:
            return (typed[first], typed[second]) == (form[second], form[first])
    return False


def check_possible(text: str, puzzle: Puzzle, tried: Set[str]) -> None:
    """Refuse a wrong answer that is a slip of the fingers, or that the board rules out."""
    alphabet = puzzle.alphabet
    for typed, form in _against_every_answer(tidy(text), puzzle):
        if _has_neighbours_swapped(alphabet.fold(typed), alphabet.fold(form)):
            raise Refusal("guess.spelling")
    given = [_letter_cells(typed, alphabet) for typed in _readings(tidy(text), puzzle)]
    blanks = [_letter_cells(form, alphabet) for form in _forms(puzzle)]
    pairs = [(typed, form) for typed in given for form in blanks if len(typed) == len(form)]
    if not pairs:
        raise Refusal("guess.wrong_length", count=len(blanks[0]), given=len(given[0]))
    if not any(_fits(typed, form, tried) for typed, form in pairs):
        raise Refusal("guess.ruled_out")


def _fits(typed: list[str], form: list[str], tried: Set[str]) -> bool:
    """Each place is the same in both, or is a blank and is filled with an untried letter."""
    return all(
        given == true or tried.isdisjoint(given + true)
        for given, true in zip(typed, form, strict=True)
    )


def _forms(puzzle: Puzzle) -> list[str]:
    """The answer, and the answer without its leading article."""
    return with_and_without_article(puzzle.answer, puzzle.alphabet)


def with_and_without_article(answer: str, alphabet: Alphabet) -> list[str]:
    start = alphabet.lower(answer).replace("’", "'")
    leads = [each if each.endswith("'") else f"{each} " for each in alphabet.articles]
    return [answer, *(answer[len(lead) :] for lead in leads if start.startswith(lead))]


def _readings(text: str, puzzle: Puzzle) -> list[str]:
    """What was typed, and the same with & for the language's "and" or the other way round."""
    ands = puzzle.alphabet.words_for_and
    readings = [text, *(text.replace("&", f" {word} ") for word in ands)]
    if "&" in puzzle.answer:
        words = text.split()
        readings.append(" ".join(w for w in words if puzzle.alphabet.lower(w) not in ands))
    return readings


def _lone_letter(text: str, alphabet: Alphabet) -> str:
    # Phones add a full stop or quotes to a lone letter; a digit or an emoji is no such slip.
    extras = [cell[0] for cell in split_cells(text) if not alphabet.fold(cell)]
    keys = alphabet.fold(text)
    if not keys or any(unicodedata.category(char)[0] not in "PZ" for char in extras):
        raise Refusal("guess.junk")
    return keys[0]


def _letter_cells(text: str, alphabet: Alphabet) -> list[str]:
    return [keys for cell in split_cells(text) if (keys := alphabet.fold(cell))]


def _letters(text: str, alphabet: Alphabet) -> str:
    """The letters with their accents, in one case. Few keyboards have œ, and it is no accent."""
    cells = (cell[:_LONGEST_CELL] for cell in split_cells(text) if alphabet.fold(cell))
    return alphabet.lower("".join(cells)).replace("œ", "oe")


def _as_written(text: str, alphabet: Alphabet) -> str:
    """With its spaces and inner punctuation, which tell "its" from "it's"."""
    return alphabet.lower(text).replace("’", "'").strip(".!?¡¿ ")


def _spelled(text: str, alphabet: Alphabet) -> str:
    return " ".join(filter(None, map(alphabet.fold, text.split())))
