"""Grammar notes and alternatives, which are written in an answer but are not to be guessed."""

import re
from functools import cache

from hangman.engine.puzzle import MAX_CLUE_LENGTH
from hangman.languages import ALPHABETS
from hangman.words.files.rows import SENTENCE_END
from hangman.words.files.vocabulary import hints, plain_name

_BRACKETS = r"[(（][^()（）\t]{1,200}[)）]|\[[^\[\]\t]{1,200}\]|\{[^{}\t]{1,20}\}"
_ENDING = r"""(?:[¨"]?[-–][¨"]?|¨)(?:\(\w\))?[^\W\d]{0,5}(?:/-?[^\W\d]{1,4})?"""
_NO_BREAK = r"://|(?<=\d)(?:,000|:\d\d)\b"  # in an address, a round number or a time
_IN_A_LINE = re.compile(rf"{_BRACKETS}|, {_ENDING}(?= *$| *[,;:|\t(]| +[-–—=]|  )|{_NO_BREAK}")
_SHORT_BRACKETS = re.compile(r"(?<!\S)(?:\([^()]{1,12}\)|\[[^\[\]]{1,12}\])(?= )")
_WITH_PLURAL = re.compile(r"((\w+) (\w{3})\w*), (\w+) (\w{3})\w*")  # "der Hut, die Hüte"
# "grey/gray", or "rubber/eraser", which is written as "input/output" is. Not "km/h" or "TCP/UDP".
UNLIKE_WORDS = re.compile(r"(?<!\S)(?=\S{9})(\w\w)[^\W\dA-Z]+/(?!\1)[^\W\d]{3}[^.!?]*$")
_TWO_WORDS = re.compile(r"(?<!\S)(?=\S{9})(\w[^\W\dA-Z]{2,})(?:/[^\W\d]{3,})+(?!\S)")


def masked(line: str) -> str:
    """The line at its own length, without the punctuation of its notes."""
    return _IN_A_LINE.sub(lambda note: "x" * len(note[0]), line)


def without_notes(answer: str, clue: str, language: str) -> tuple[str, str]:
    """`das Zelt, -e` and `tent` as `das Zelt` and `tent (-e)`."""
    if (answer.replace(" ", "").isalpha() and " " not in answer[-4:]) or len(answer) > 400:
        return answer, clue
    kind = "|".join(hints("word_classes")) if not clue else "(?!)"
    if defined := re.search(rf" (?:\((?:{kind})\.?\) \w|(?:{kind})\. [a-z])", answer):
        return answer[: defined.start()], answer[defined.start() :]  # "run (v) go fast"
    notes: list[str] = []
    while last := _last_note(language).search(answer):
        note = last[0].removeprefix("/").lstrip(", ")
        notes.insert(0, f"({note})" if clue and note[0] not in "(（[{/" else note)
        answer = answer[: last.start()]
    if not answer.endswith(SENTENCE_END):
        first, slash, rest = answer.partition(" / " if " / " in answer else "/")
        articles = ALPHABETS[language].articles
        openers = (*articles, *hints("clue_openers", language))  # "to go/to walk"
        slash = slash if slash != "/" or rest.partition(" ")[0] in openers else ""
        if slash and first.lower() in articles:  # "el / la artista"
            first += " " + rest.partition(" ")[2]
        if slash:  # a note after the last alternative is shared, unless the first has its own
            answer, noted = without_notes(first, clue, language)
            clue, notes = noted, notes if noted == clue else []
        if (two := _WITH_PLURAL.fullmatch(answer)) and {two[2].lower(), two[4]} <= {*articles}:
            answer = two[1] if plain_name(two[3]) == plain_name(two[5]) else answer
        notes[:0] = _SHORT_BRACKETS.findall(answer)
        answer = _TWO_WORDS.sub(r"\1", _SHORT_BRACKETS.sub("", answer))
    return answer, noted if len(noted := " ".join([clue, *notes])) <= MAX_CLUE_LENGTH else clue


@cache
def _last_note(language: str) -> re.Pattern[str]:
    kinds = (
        rf",? *(?:{_BRACKETS})",
        rf"(?:, ?| (?=\S\S)){_ENDING}",
        r", \S{0,2}-\w{1,3}(?:-\w{1,3})?",  # with the vowel that changes
        r" /[^/ ][^/]*/|\s+\|[^|]+\|",  # a pronunciation, or a verb's forms
        r"(?<=\)) [-–—]+ .+|(?<=\w{3})\*",  # a remark after a note, or a footnote's star
        r"(?<=[^\W\d]{4})/(?:-[^\W\d]{1,5}|[^\W\dA-Z]{1,2})",  # amigo/a
        *(f",? {re.escape(abbreviation)}" for abbreviation in hints("notes", language)),
    )
    return re.compile(rf"(?<=\S)(?:{'|'.join(kinds)})$")
