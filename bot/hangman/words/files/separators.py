"""Which character, if any, divides the lines of a list that has no header.

A tab always does. A comma, semicolon, dash or colon may just be the punctuation of a sentence.
"""

import re
from enum import Enum, auto

from hangman.words.files.rows import COMMENT, LIST_MARKER, count_words

SEPARATORS = ("\t", "|", ";", ",", " - ", " – ", " — ", " = ", ": ")
_NEVER_PUNCTUATION = ("\t", "|")
_QUOTED_CELL = re.compile(
    r'(?:^|(?<=[,;\t|])) *+"[^"]*+(?:""[^"]*+)*+"(?= *+(?:[,;\t|]|$))', re.MULTILINE
)
_MASK = '""'
_ARTICLE = re.compile(r"(?:an?|the|to|un[ae]?|el|l[ae]|eine?|uma?) ")
SENTENCE_END = (".", "!", "?", "…")
_LINES_PER_STEP = 500
_LINES_JUDGED = 300
_CHARACTERS_JUDGED = 1000


class Verdict(Enum):
    COLUMNS = auto()
    WHOLE_LINES = auto()
    UNCLEAR = auto()


def choose_separator(lines: list[str], whole_lines_asked: bool) -> tuple[str, Verdict]:
    lines = _without_quoted_text([line for line in lines if not COMMENT.match(line)])
    holding = {mark: [line for line in lines if mark in line] for mark in SEPARATORS}
    divided = {
        mark: [line for line in held if mark in line.strip(mark + " ")]
        for mark, held in holding.items()
    }
    for mark in _NEVER_PUNCTUATION:
        if divided[mark] and len(divided[mark]) * 2 >= len(lines):
            return mark, Verdict.COLUMNS

    for mark in SEPARATORS:
        if follows_sentences(lines, mark):
            return mark, Verdict.COLUMNS

    def rank(mark: str) -> tuple[int, bool, int]:
        sample = divided[mark][:_LINES_JUDGED]
        earliness = -sum(line.index(mark) for line in sample)
        return len(divided[mark]), _is_machine_written(sample, mark), earliness

    unclear = ""
    for mark in sorted((mark for mark in SEPARATORS if divided[mark]), key=rank, reverse=True):
        if _is_machine_written(divided[mark][:_LINES_JUDGED], mark):
            return mark, Verdict.COLUMNS
        if not whole_lines_asked:
            verdict = _judge_punctuation(lines, divided[mark], mark)
            if verdict is Verdict.COLUMNS:
                return mark, verdict
            if verdict is Verdict.UNCLEAR:
                unclear = unclear or mark
    for mark in (",", ";", "|"):  # one column, between empty ones
        if holding[mark] and not divided[mark] and len(holding[mark]) >= len(lines) - 1:
            return mark, Verdict.COLUMNS
    return (unclear, Verdict.UNCLEAR) if unclear else ("", Verdict.WHOLE_LINES)


def follows_sentences(lines: list[str], mark: str) -> bool:
    """Whether most lines go on after a whole sentence, as in `Well, I never!, Surprise`."""
    after_sentence = re.compile(rf"\w\w ?[.!?…]{re.escape(mark)} ?\w")
    sample = [line[:_CHARACTERS_JUDGED] for line in lines[:_LINES_JUDGED]]
    return sum(bool(after_sentence.search(line)) for line in sample) > max(1, 0.7 * len(sample))


def is_sentence(line: str, mark: str) -> bool:
    """Whether a line runs on past the mark, with too much before it for a word and its clue."""
    head, tail = _halves(line, mark)
    return (
        f"{mark.rstrip()} " in line
        and count_words(head) >= 3
        and _runs_on(tail)
        and head[0].isupper()
        and tail.endswith(SENTENCE_END)
    )


def _without_quoted_text(lines: list[str]) -> list[str]:
    masked: list[str] = []
    # In steps, so that other threads get to run.
    for start in range(0, len(lines), _LINES_PER_STEP):
        text = "\n".join(lines[start : start + _LINES_PER_STEP])
        masked += (_QUOTED_CELL.sub(_MASK, text) if '"' in text else text).split("\n")
    return [line[:_CHARACTERS_JUDGED].strip(" ") for line in masked if line.strip()]


def _is_machine_written(lines: list[str], mark: str) -> bool:
    """People put a space after punctuation, and do not quote what stands next to it."""
    if mark in _NEVER_PUNCTUATION:
        return True
    if len(mark) > 1:
        return False
    tight = re.compile(rf'{mark}[^\s\d"”»]|(?<!\d){mark}\d|{mark}{_MASK}|{_MASK} ?{mark}')
    return sum(bool(tight.search(line.rstrip(mark))) for line in lines) * 2 > len(lines)


def _halves(line: str, mark: str) -> tuple[str, str]:
    if marker := LIST_MARKER.match(line):
        line = line[marker.end() :]
    head, _, tail = line.partition(mark)
    return head.strip(), tail.lstrip('"”»').strip().rstrip("\"'”»")


def _runs_on(tail: str) -> bool:
    return tail[:1].islower() or tail.startswith(("I ", "I'", "I’"))


def _judge_line(line: str, mark: str) -> Verdict:
    head, tail = _halves(line, mark)
    if head[-1:].isdecimal() and tail[:1].isdecimal():
        return Verdict.WHOLE_LINES  # "1,000 pounds"
    if head.isdecimal():
        return Verdict.COLUMNS
    words = count_words(head)
    if not tail or is_sentence(line, mark):
        return Verdict.WHOLE_LINES
    if tail.endswith(SENTENCE_END) and not head[:1].islower():
        if words <= 2 and _ARTICLE.match(tail.lower()):
            return Verdict.COLUMNS  # "Apple, a red fruit."
        if words >= 3 and mark == ",":
            return Verdict.UNCLEAR  # the capital after the comma may be a name
        if _runs_on(tail) or count_words(tail) == 1:
            return Verdict.WHOLE_LINES if words > 1 or tail[-1] != "." else Verdict.UNCLEAR
    if not _runs_on(tail):
        return Verdict.COLUMNS
    if words > 3:
        return Verdict.WHOLE_LINES if mark == "," else Verdict.UNCLEAR
    # "easy come, easy go" has the shape of "ice cream, cold dessert", but echoes itself.
    echoes = words > 1 and head.split()[0].lower() == tail.split()[0]
    return Verdict.UNCLEAR if echoes or words == 3 else Verdict.COLUMNS


def _judge_punctuation(lines: list[str], divided: list[str], mark: str) -> Verdict:
    sample = divided[:_LINES_JUDGED]
    votes = [_judge_line(line, mark) for line in sample]
    pairs, sentences = votes.count(Verdict.COLUMNS), votes.count(Verdict.WHOLE_LINES)
    others = [line for line in lines if mark not in line][:_LINES_JUDGED]
    phrases = sum(count_words(line) >= 3 or line.endswith(SENTENCE_END) for line in others)
    among_phrases = phrases * 2 > len(others)
    if len(divided) * 2 <= len(lines):
        if not pairs or (among_phrases and len(others) > 1):
            return Verdict.WHOLE_LINES
        # A few clues among bare words, or entries such as "Paris, France"?
        tails = [_halves(line, mark)[1] for line in sample]
        described = sum(count_words(tail) > 1 and mark not in tail for tail in tails)
        return Verdict.COLUMNS if min(described, pairs) * 2 > len(votes) else Verdict.UNCLEAR
    if pairs * 2 > len(votes) or (pairs and not sentences and not among_phrases):
        return Verdict.COLUMNS
    if pairs * 3 <= len(votes) and (sentences > pairs or among_phrases):
        return Verdict.WHOLE_LINES
    return Verdict.UNCLEAR
