"""Grammar notes and alternatives, which are written in an answer but are not to be guessed."""

import re
from functools import cache
from typing import NamedTuple

from hangman.engine.puzzle import MAX_CLUE_LENGTH
from hangman.languages import ALPHABETS, DEFAULT_LANGUAGE
from hangman.words.lists.names import as_listed, plain_name

ENDING = r"""(?:[¨"]?[-–][¨"]?|¨|[äöü]-)(?:\(\w\))?[^\W\d]{0,5}(?:/-?[^\W\d]{1,4})?"""
"""A plural's ending, as in `das Zelt, -e`."""
ALTERNATIVE_MARK = " / "
_ANY_BRACKETS = r"[(（][^()（）]{1,200}[)）]|\[[^\[\]]{1,200}\]|\{[^{}]{1,200}\}"
_WITH_PLURAL = re.compile(r"((\w+) (\w{3})\w*), ((\w+) (\w{3})\w*)")  # der Hut, die Hüte
_LIKE_WORDS = re.compile(r"([^\W\dA-Z]{2})[^\W\d]{2,}/\1[^\W\d]+")  # grey/gray, but not Face/Off


class Parts(NamedTuple):
    answer: str
    clue: str
    alternatives: tuple[str, ...] = ()
    is_rewritten: bool = False
    """More was done than to divide at " / ", so the owner must see it before it is saved."""


def take_apart(written: str, clue: str, language: str, *, every_bracket: bool) -> Parts:
    """`das Zelt, -e` and `tent` become `das Zelt` and `tent (-e)`; `a / b` becomes a and b."""
    if written.replace(" ", "").isalpha() and " " not in written[-4:]:
        return Parts(written, clue)
    if not clue and (defined := _patterns(language, every_bracket)[1].search(written)):
        return Parts(written[: defined.start()], written[defined.start() :], (), True)
    bare, notes = _without_notes(written, language, every_bracket)
    forms = [
        _without_notes(x, language, every_bracket) for x in _forms(bare, language, every_bracket)
    ]
    notes = forms[0][1] or notes
    answers = [answer for answer, _ in forms]
    noted = " ".join([clue, *(f"({x})" if clue and x[0] not in "(（[{/" else x for x in notes)])
    clue = noted if len(noted) <= MAX_CLUE_LENGTH else clue
    return Parts(answers[0], clue, tuple(answers[1:]), ALTERNATIVE_MARK.join(answers) != written)


def _without_notes(answer: str, language: str, every_bracket: bool) -> tuple[str, list[str]]:
    notes: list[str] = []
    while found := _patterns(language, every_bracket)[0].search(answer):
        notes.insert(0, found[0].lstrip(",/" if found[0][-1] != "/" else "").strip())
        answer = (answer[: found.start()] + answer[found.end() :]).strip()
    return answer, notes


def _forms(answer: str, language: str, every_slash: bool) -> list[str]:
    """The alternatives that an answer lists, or else the answer alone."""
    articles = ALPHABETS[language].articles
    two = _WITH_PLURAL.fullmatch(answer)
    if two and {two[2].lower(), two[5]} <= {*articles} and plain_name(two[3]) == plain_name(two[6]):
        return [two[1]]
    openers = (*articles, answer.partition(" ")[0])  # "el niño/la niña", "to go/to walk"
    are_alike = answer.partition("/")[2].partition(" ")[0] in openers
    tight = every_slash or are_alike or _LIKE_WORDS.fullmatch(answer)
    forms = [form.strip() for form in answer.split("/" if tight else ALTERNATIVE_MARK)]
    if not all(any(map(str.isalpha, form)) for form in forms):
        return [answer]
    noun = forms[-1].partition(" ")[2]  # "el / la artista" is two articles with one noun
    return [f"{form} {noun}" if noun and form.lower() in articles else form for form in forms]


@cache
def _patterns(language: str, every_bracket: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What finds a note, and what finds the start of a definition in `brisk (adj) quick`."""
    own = "|".join(map(re.escape, as_listed("notes", language))) or "(?!)"
    listed = "|".join([own, *map(re.escape, as_listed("notes", DEFAULT_LANGUAGE))])
    short = rf"(?:{listed}|[-+]? ?(?:[a-zß-ÿа-я]{{1,3}}|[a-zA-Zа-я]{{1,6}}\.))"
    grammar = rf"[(（\[{{]{short}(?:[ ,/]{{1,2}}{short}){{0,3}}[)）\]}}]"
    brackets = _ANY_BRACKETS if every_bracket else grammar
    last = (
        rf",? *(?:{brackets})",
        rf"(?:, ?| (?=\S\S)){ENDING}",
        r" /[^/ ][^/]*/| \[[^\[\]]*[\u0250-\u02ff][^\[\]]*\]",  # a pronunciation
        r"(?<=[^\W\d]{4})/(?:-[^\W\d]{1,5}|[^\W\dA-Z]{1,2})",  # amigo/a
        rf",? (?:{own})(?<![^\W\d]{{4}})",  # "chat n.m.", but not "proper noun"
    )
    note = re.compile(rf"(?<=\S)(?:{'|'.join(last)})$|^(?:{brackets}) (?=\w)")
    return note, re.compile(rf" (?:\((?:{listed}|[nv]|ad[jv])\) \w|(?:{listed})(?<=\.) [a-z])")
