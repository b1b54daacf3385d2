"""Grammar notes and alternatives, which are written in an answer but are not to be guessed."""

import re

from hangman.engine.puzzle import MAX_CLUE_LENGTH
from hangman.languages import ALPHABETS
from hangman.words.lists.tables import Parts

ALTERNATIVE_MARK = " / "
_SHORT = r"-?(?:[a-zß-ÿа-я]{1,3}|[a-zA-Zа-я.]{1,6}\.)"
_GRAMMAR = rf"[(（\[]{_SHORT}(?:[ ,/]{{1,2}}{_SHORT}){{0,3}}[)）\]]"  # (f), (m, pl), (adj.)
_BRACKETS = r"[(（][^()（）]{1,200}[)）]|\[[^\[\]]{1,200}\]|(?<= )/[^/ ][^/]*/"
_ENDING = r""", ?(?:[¨"]?[-–][¨"]?|¨)[^\W\d]{0,5}|(?<=[^\W\d]{4})/-?[a-z]{1,2}"""  # ", -e", "/a"
_GRAMMAR_NOTE, _ANY_NOTE = (
    re.compile(rf"(?<=\S)(?:,? *(?:{note})|{_ENDING})$|^(?:{note}) (?=\w)")
    for note in (_GRAMMAR, _BRACKETS)
)


def take_apart(written: str, clue: str, language: str, *, every_bracket: bool) -> Parts:
    """`das Zelt, -e` and `tent` become `das Zelt` and `tent (-e)`; `a / b` becomes a and b."""
    if written.replace(" ", "").isalpha():
        return Parts(written, clue)
    bare, notes = written, list[str]()
    while found := (_ANY_NOTE if every_bracket else _GRAMMAR_NOTE).search(bare):
        notes.insert(0, found[0].lstrip(",/" if found[0][-1] != "/" else "").strip())
        bare = (bare[: found.start()] + bare[found.end() :]).strip()
    noted = " ".join([clue, *(f"({x})" if clue and x[0] not in "(（[/" else x for x in notes)])
    answers = _forms(bare, language, "/" if every_bracket else ALTERNATIVE_MARK)
    clue = noted if len(noted) <= MAX_CLUE_LENGTH else clue
    return Parts(answers[0], clue, tuple(answers[1:]), ALTERNATIVE_MARK.join(answers) != written)


def _forms(answer: str, language: str, mark: str) -> list[str]:
    """The alternatives that an answer lists, or else the answer alone."""
    articles = ALPHABETS[language].articles
    two = re.fullmatch(r"((\w+) (\w)\w+), (\w+) \3\w+", answer)  # "der Hut, die Hüte"
    if two and {two[2].lower(), two[4]} <= {*articles}:
        return [two[1]]
    forms = [form.strip() for form in answer.split(mark)]
    if not all(any(map(str.isalpha, form)) for form in forms):
        return [answer]
    noun = forms[-1].partition(" ")[2]  # "el / la artista" is two articles with one noun
    return [f"{form} {noun}" if noun and form.lower() in articles else form for form in forms]
