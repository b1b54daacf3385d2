"""What divides the lines of a list that has no header, and whether that is in doubt.

A tab always does. A comma, semicolon, dash or colon may just be the punctuation of a sentence.
"""

import re
from collections import Counter
from functools import cache

from hangman.words.files.how import WHOLE_LINES
from hangman.words.files.limits import ROWS_JUDGED
from hangman.words.files.notes import masked
from hangman.words.files.rows import LIST_MARKER, SENTENCE_END, count_words, most
from hangman.words.files.vocabulary import hints

_PUNCTUATION = (";", ",", ": ")
_USUAL = ("\t", "|", *_PUNCTUATION, " – ", " — ", " - ", " = ")
_SIGN = r"[-–—=/\\:~*#<>→⇒↔|@^%$]"
_RUN = rf" {{2,}}| ?{_SIGN}{{2,}} ?| \.{{3,}} "
_OWN = re.compile(rf"(?<=[^\s,;])(?:{_RUN}| {_SIGN} |[-–—] |[-–—=/:~>→*#`，：；])(?=\S)")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t|])) *+"[^"]*+(?:""[^"]*+)*+"(?= *+(?:[,;\t|]|$))')
_OPENERS = hints("clue_openers")
_LINES_ENOUGH = 1000  # if they are divided; bare words may be followed by clued ones
# How much each line that a mark divides counts for it.
_NO, _UNSURE, _LIKELY, _DELIBERATE, _CERTAIN = 0, 10, 13, 18, 40


@cache
def pattern(mark: str) -> re.Pattern[str]:
    """Word lengthens some of a list's hyphens, and a run such as `---` may be of any length."""
    run = "+" if len(mark) > 1 and mark[-1] == mark[-2] else ""
    return re.compile(" [-–] " if mark == " - " else re.escape(mark) + run)


def rank_separators(lines: list[str]) -> tuple[list[str], bool]:
    """The ways to divide the lines, best first, and whether the best is in doubt."""
    if len(lines) > _LINES_ENOUGH and (early := rank_separators(lines[:_LINES_ENOUGH]))[0][0]:
        return early
    marked = list(filter(LIST_MARKER.match, lines))
    lines = [judged(line) for line in (marked if len(marked) > 1 + len(lines) // 8 else lines)]
    marks = (*_USUAL, *_own_separators(lines[:ROWS_JUDGED]), " ")
    divided = {m: [x for x in lines if pattern(m).search(x) and all(_halves(x, m))] for m in marks}
    weights = {mark: _weight(lines, found, mark) for mark, found in divided.items() if found}
    heads = {m: sum(len(_halves(x, m)[0]) for x in divided[m][:ROWS_JUDGED]) for m in weights}
    order = {m: (x * len(divided[m]), -heads[m]) for m, x in weights.items() if x or m != " "}
    ranked = sorted(order, key=order.__getitem__, reverse=True)  # by weight, then by earliness
    if not ranked or not weights[best := ranked[0]]:
        return [WHOLE_LINES, *ranked], False
    # "go, went - aller" or "cat, a pet - furry"?
    tied = [m for m in ranked if m not in _PUNCTUATION and order[m][0] == order[best][0]]
    doubt = weights[best] == _UNSURE or (best == "," and bool(tied) and len(lines) > 2)
    return [best, WHOLE_LINES, *ranked[1:]], doubt


def is_sentence(line: str, mark: str) -> bool:
    """Whether a line runs on past the mark, with too much before it for a word and its clue."""
    head, tail = _halves(line, mark)
    long_opening = count_words(head) >= 3 and head[0].isupper() and f"{mark.rstrip()} " in line
    return long_opening and _runs_on(tail) and tail.endswith(SENTENCE_END)


def judged(line: str) -> str:
    """A line without its bullet, its notes and its quoted text."""
    line = line[:1000].lstrip(" ").rstrip(" ,;\t")
    if (marker := LIST_MARKER.match(line)) and "\t" not in marker[0]:
        line = line[marker.end() :]
    return masked(_QUOTED_CELL.sub("Q\0Q", line) if '"' in line else line)


def _own_separators(lines: list[str]) -> list[str]:
    """Signs such as `==` that stand in most lines, for Quizlet lets people choose any."""
    signs = (sign for line in lines for sign in dict.fromkeys(_OWN.findall(line)))
    found = Counter(re.sub(r"(.)\1+", r"\1\1", x.strip() if x.strip()[1:] else x) for x in signs)
    shared = [(mark, count) for mark, count in found.most_common(3) if count * 2 > len(lines)]
    return [mark for mark, count in shared if count > 1 or re.search("[>→⇒]|==|::", mark)]


def _weight(lines: list[str], divided: list[str], mark: str) -> int:
    sample, share = divided[:ROWS_JUDGED], len(divided) / len(lines)
    halves = [_halves(line, mark) for line in sample]
    if mark in ("\t", "|"):
        return _CERTAIN + (mark == "\t")
    if mark == " ":  # before a frequency or another script, or in a whole list on one line
        bare = len(lines) == 1 and all(x.isalpha() and x not in _OPENERS for x in lines[0].split())
        foreign = most([h.isascii() and t[0].isalpha() and t[0] > "\u0370" for h, t in halves], 0.9)
        glossed = foreign or (len(lines) > 2 and most([t.isdigit() for _, t in halves], 0.9))
        return _UNSURE * ((bare and count_words(lines[0]) > 9) or (share > 0.9 and glossed))
    if mark in (" / ", "/", "-"):  # these also stand within answers
        unlike = [" " in tail if mark == "-" else head[0] != tail[0] for head, tail in halves]
        return _UNSURE * (len(divided) > 2 and share >= 0.9 and most(unlike))
    # People put a space after their punctuation, and none after a sentence's end or a quotation.
    own = pattern(mark).pattern
    tight = rf'|{own}[^\s\d"”»]|(?<!\d){own}\d|{own}Q\0|\0Q ?{own}' * (mark in ",;")
    deliberate = [re.search(rf"[\w ]\w ?[.!?…]{own} ?\w{tight}", x.rstrip(mark)) for x in sample]
    others = [line for line in lines[: ROWS_JUDGED * 2] if not pattern(mark).search(line)]
    among_sentences = any(line.endswith(SENTENCE_END) for line in others)
    usual = share > 0.7 or (share >= 0.5 and not among_sentences)
    if most(deliberate) and (tight or usual or not _runs_on(halves[0][1])):
        return _DELIBERATE
    throughout = len(divided) > 1 and share >= 0.75
    votes = [_weight_in_line(line, mark) for line in sample]
    pairs, sentences = votes.count(_LIKELY), votes.count(_NO)
    proverbs = mark == " — " and not pairs and sentences * 2 >= len(votes)
    if mark not in _PUNCTUATION and (throughout or mark not in _USUAL) and not proverbs:
        return _LIKELY
    among_phrases = most([count_words(x) >= 3 or x.endswith(SENTENCE_END) for x in others])
    if share <= 0.5:
        if not pairs or (all(_is_titled(x) for _, x in halves) and any(map(_is_titled, others))):
            return _UNSURE if mark == " = " else _NO  # "Honey, I Shrunk the Kids" among films
        if among_phrases and len(others) > 1:
            clued = most([" " in x and (mark != "," or not _runs_on(x)) for _, x in halves])
            return _UNSURE * (mark == " = " or (clued and not among_sentences))
        # A few clues among bare words, or entries such as "Paris, France"?
        described = sum(count_words(tail) > 1 and mark not in tail for _, tail in halves)
        return _LIKELY if min(described, pairs) * 2 > len(votes) else _UNSURE
    if pairs * 2 > len(votes) or (pairs and not sentences and not among_phrases):
        return _LIKELY
    # "Food chain, who eats whom." has the shape of a sentence, but not all sentences have a comma.
    spoken = [is_sentence(x, mark) or x[-1] in "!?" or _echoes(*_halves(x, mark)) for x in sample]
    whole = pairs * 3 <= len(votes) and (sentences > pairs or among_phrases)
    return _NO if whole and (most(spoken, 0.49) or among_sentences or not throughout) else _UNSURE


def _weight_in_line(line: str, mark: str) -> int:
    head, tail = _halves(line, mark)
    if (head[-1].isdecimal() and tail[0].isdecimal()) or is_sentence(line, mark):
        return _NO  # "1,000 pounds"
    words = count_words(head)
    if tail.endswith(SENTENCE_END) and not head[0].islower() and not head.isdecimal():
        if words <= 2 and tail.split()[0].lower() in _OPENERS:
            return _LIKELY  # "Apple, a red fruit."
        if words >= 3 and mark == ",":
            return _UNSURE  # the capital after the comma may be a name
        if _runs_on(tail) or count_words(tail) == 1:
            return _NO if words > 1 or tail[-1] != "." else _UNSURE
    if _runs_on(tail) and words > 3 and mark == ",":
        return _NO
    return _UNSURE if _runs_on(tail) and (_echoes(head, tail) or words >= 3) else _LIKELY


def _echoes(head: str, tail: str) -> bool:
    """`easy come, easy go` has the shape of `ice cream, cold dessert`, but repeats itself."""
    return " " in head and head.split()[0].lower() == tail.split()[0] not in _OPENERS


def _is_titled(text: str) -> bool:
    return count_words(text) > 1 and most([not word[0].islower() for word in text.split()])


def _halves(line: str, mark: str) -> tuple[str, str]:
    head, *tail = pattern(mark).split(line.strip(mark + " "), maxsplit=1)
    return head.strip(), "".join(tail).lstrip('"”»').rstrip("\"'”» ").strip()


def _runs_on(tail: str) -> bool:
    return tail[:1].islower() or tail.startswith(hints("capitals_within_sentences"))
