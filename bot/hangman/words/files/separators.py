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
_ENOUGH = 1000  # lines, if they are divided; bare words may be followed by clued ones
# How much each line that a mark divides counts for it. Punctuation counts for 0.
_UNSURE, _LIKELY, _DELIBERATE, _CERTAIN = 10, 13, 18, 40


@cache
def pattern(mark: str) -> re.Pattern[str]:
    """Word lengthens some of a list's hyphens, and a run such as `---` may be of any length."""
    run = "+" if len(mark) > 1 and mark[-1] == mark[-2] else ""
    return re.compile(" [-–] " if mark == " - " else re.escape(mark) + run)


def rank_separators(lines: list[str], language: str) -> tuple[list[str], bool]:
    """The ways to divide the lines, best first, and whether the best is in doubt."""
    if lines[_ENOUGH:] and (early := rank_separators(lines[:_ENOUGH], language))[0][0]:
        return early
    marked = list(filter(LIST_MARKER.match, lines))
    lines = [judged(line) for line in (marked if len(marked) > 1 + len(lines) // 8 else lines)]
    marks = (*_USUAL, *_own_separators(lines[:ROWS_JUDGED]), " ")
    divided = {m: [x for x in lines if pattern(m).search(x) and all(_halves(x, m))] for m in marks}
    weights = {m: _weight(lines, found, m, language) for m, found in divided.items() if found}
    heads = {m: sum(len(_halves(x, m)[0]) for x in divided[m][:ROWS_JUDGED]) for m in weights}
    order = {m: (x * len(divided[m]), -heads[m]) for m, x in weights.items() if x or m != " "}
    ranked = sorted(order, key=order.__getitem__, reverse=True)  # by weight, then by earliness
    if not ranked or not weights[best := ranked[0]]:
        return [WHOLE_LINES, *ranked], False
    # "go, went - aller" or "cat, a pet - furry"?
    tied = [m for m in ranked if m not in _PUNCTUATION and order[m][0] == order[best][0]]
    doubt = weights[best] == _UNSURE or (best == "," and bool(tied) and len(lines) > 2)
    return [best, WHOLE_LINES, *ranked[1:]], doubt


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
    shared = [mark for mark, count in found.most_common(3) if count * 2 > len(lines)]
    alone = re.search(r"[>→⇒]|==|::|[^\W\d]{2}[=:][^\W\d]{2}", "".join(lines))  # not "E=mc2"
    return [x for x in shared if lines[1:] or (alone and {*x} & {*">→⇒=:"})]


def _weight(lines: list[str], divided: list[str], mark: str, language: str) -> int:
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
        unlike = [" " in y if mark == "-" else x[0] != y[0] or mark in y for x, y in halves]
        return _UNSURE * (len(divided) > 2 and share >= 0.9 and most(unlike))
    # People put a space after their punctuation, and none after a sentence's end or a quotation.
    own = pattern(mark).pattern
    tight = rf'|{own}[^\s\d"”»]|(?<!\d){own}\d|{own}Q\0|\0Q ?{own}' * (mark in ",;")
    deliberate = [re.search(rf"[\w ]\w ?[.!?…]{own} ?\w{tight}", x.rstrip(mark)) for x in sample]
    others = [line for line in lines[: ROWS_JUDGED * 2] if not pattern(mark).search(line)]
    among_sentences = any(line.endswith(SENTENCE_END) for line in others)
    among_phrases = most([count_words(x) >= 3 or x.endswith(SENTENCE_END) for x in others])
    usual = share > 0.7 or (share >= 0.5 and not among_sentences)
    if most(deliberate, 0.49) and (tight or usual or not _runs_on(halves[0][1])):
        return _DELIBERATE
    unpaired = [(head, tail) for head, tail in halves if not _is_pair(head, tail, mark)]
    pairs = 1 - len(unpaired) / len(halves)
    # The longer a list of sentences is, the less likely they all are to have a colon or a dash.
    needed = len(halves) * (0.24 if mark == "," or share < 0.75 or len(divided) < 4 else 1)
    spoken = sum(is_spoken(head, tail, mark, language) for head, tail in unpaired) > needed
    shared = mark not in _USUAL or (len(divided) > 1 and share >= 0.75)
    if mark not in _PUNCTUATION and shared and not (mark == " — " and spoken and not pairs):
        return _LIKELY
    stops = any(" " in x and x[0].isupper() and y.endswith(SENTENCE_END) for x, y in unpaired)
    if share > 0.5 and (pairs > 0.5 or (pairs and not (spoken or stops or among_phrases))):
        return _LIKELY
    if not pairs or share > 0.5:
        alone = share < 0.2 or (mark == "," and " " in halves[0][0] and not lines[1:])
        alike = among_sentences or alone or (among_phrases and sample[0][-1] != ".")
        return _UNSURE * (mark == " = " or pairs > 0.34 or not (spoken or alike))
    # "Honey, I Shrunk the Kids" among films
    texts = [*(tail for _, tail in halves), *others]
    titled = [" " in x and not any(w[0].islower() and w[3:] for w in x.split()) for x in texts]
    clued = most([" " in x and (mark != "," or not _runs_on(x)) for _, x in halves])
    defined = halves[0][1].split()[0].lower() in _OPENERS and share >= 0.5
    titles = all(titled[: len(halves)]) and any(titled[len(halves) :]) and not defined
    if titles or (among_phrases and len(others) > 1):
        return _UNSURE * (mark == " = " or (clued and not titles and not among_sentences))
    # A few clues among bare words, or entries such as "Paris, France"?
    described = most([" " in tail and mark not in tail for _, tail in halves])
    stray = share < 0.1 and mark == "," and not divided[1:] and _runs_on(halves[0][1])
    return _LIKELY if described and pairs > 0.5 and not stray else _UNSURE


def _is_pair(head: str, tail: str, mark: str) -> bool:
    """Whether a line has the shape of a word and its clue, which a sentence has not."""
    words, runs_on = count_words(head), _runs_on(tail)
    stops = tail.endswith(SENTENCE_END) and not head[0].islower() and not head.isdecimal()
    if stops and (runs_on or " " not in tail or (words >= 3 and mark == ",")):
        return words <= 2 and tail.split()[0].lower() in _OPENERS  # "Apple, a red fruit."
    in_number = head[-1].isdecimal() and tail[0].isdecimal()
    return not in_number and not (runs_on and (words >= 3 or _echoes(head, tail)))


def is_spoken(head: str, tail: str, mark: str, language: str) -> bool:
    """Whether a line has a sentence's words. `Food chain, who eats whom.` has only its shape."""
    words = re.findall(r"\w+|—", f"{head}{mark}{tail.split()[0]}")
    told = bool({*words[:1], *map(str.lower, words)} & {*hints("sentence_words", language)})
    if tail.endswith(SENTENCE_END) and not head[:1].islower():
        return tail[-1] != "." or (" " in head and told) or _echoes(head, tail)
    return mark == "," and count_words(head) > 3 and told and _runs_on(tail)


def _echoes(head: str, tail: str) -> bool:
    """`easy come, easy go` has the shape of `ice cream, cold dessert`, but repeats itself."""
    return " " in head and tail.split()[0] in {*head.lower().split()} - {*_OPENERS}


def _halves(line: str, mark: str) -> tuple[str, str]:
    head, *tail = pattern(mark).split(line.strip(mark + " "), maxsplit=1)
    return head.strip(), "".join(tail).lstrip('"”»').rstrip("\"'”» ").strip()


def _runs_on(tail: str) -> bool:
    return tail[:1].islower() or tail.startswith(hints("capitals_within_sentences"))
