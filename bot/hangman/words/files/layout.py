"""From rows of cells to answers and clues, and whether the owner must say which are which."""

import re
from itertools import pairwise, permutations
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.words.files.export import EXPORT_HEADER, restore_formula
from hangman.words.files.how import EVERY_CELL, How
from hangman.words.files.limits import MAX_COLUMNS, ROWS_JUDGED
from hangman.words.files.notes import UNLIKE_WORDS, without_notes
from hangman.words.files.rows import COMMENT, LIST_MARKER, Rejected, Row, count_words, excerpt, most
from hangman.words.files.vocabulary import CLUES, LANGUAGE_OF, WORDS, is_level, names, plain_name

Entry = tuple[Row, str, str]  # with its answer and clue
_NUMBERING = re.compile(r"#?(\d{1,9})[.)]?")
_ID = re.compile(r"\S*\d\S*|/.+/|\[.+\]|\([\w. ]+\)|.*[ˈˌːəɪʊʃ].*")  # or a note, or a pronunciation
_BARE_NUMBER = re.compile(r"^\s*(\d{1,5})\s+(?=\S)")
_CLUE_LEADER = re.compile(r"^\s*[-–—=:]+ +")
_QUOTED_CLUE = re.compile(r' *"(?:[^"]|"")*+" *+(?!. +[^" ])')  # unlike `"Meow", it says`
_HEADER_SEARCH_ROWS, _MAX_TITLE_ROWS, _ROWS_COMPARED = 12, 3, 50
_SECTION = re.compile(r"(\w+) \d+(?: ?[-–:(].*)?|.*:|\[[\w ]+\]|[-=*]{2}.*[-=*]{2}")
_NAMES = (*WORDS, *CLUES, "answer", "other", "topic", "level")


class Header(NamedTuple):
    place: int = 0  # in the rows that were searched
    columns: tuple[int, ...] = ()
    width: int = 0
    repeats: bool = False


class Body(NamedTuple):
    rows: list[Row]  # a table's entries, without what stands around them
    header: Header | None
    skipped: list[Rejected]


def find_body(rows: list[Row], how: How, has_header: bool | None, language: str) -> Body:
    skipped: list[Rejected] = []

    def leave_out(unwanted: list[Row], why: Refusal) -> list[Row]:
        skipped.extend(row.left_out(why) for row in unwanted)
        numbers = {row.number for row in unwanted}
        return [row for row in rows if row.number not in numbers]

    rows = leave_out([row for row in rows if COMMENT.match(row.text)], Refusal("file.comment"))
    unmarked = [row for row in rows if how.marked_only and not LIST_MARKER.match(row.text)]
    rows = leave_out(unmarked, Refusal("file.unmarked"))
    headed = has_header if how.header is None else how.header
    header = None if headed is False else find_header(rows, language)
    guesses = rows and not (header or has_header or headed is False)
    place, named = _find_top(rows, language) if guesses else (header.place if header else 0, False)
    if guesses and how.header and (more := sum(_find_top(rows[place + named :], sure=False))):
        place += named + more - 1
    rows = leave_out(rows[:place], Refusal("file.title"))
    if rows and (header or headed or named):
        header, heading = header or Header(), rows[0]
        # Nobody needs telling about the header that we write, or about the keys of a record.
        ours = heading.number == 1 and heading.cells == EXPORT_HEADER.split(",")
        rows = rows[1:] if ours or not heading.number else rows
        rows = leave_out([row for row in rows if row.text == heading.text], Refusal("file.header"))
    last = [x for x in rows[-1:] if not x.quoted and ends_in_footer([y.text for y in rows[-2:]])]
    rows = leave_out([*filter(_is_section_title, rows[1:] and rows), *last], Refusal("file.title"))
    return Body(rows, header, skipped)


def find_ways(body: Body, how: How) -> tuple[list[How], Refusal | None]:
    """The ways to fill in what `how` leaves open, best first, and why the first is in doubt."""
    if how.columns is not None or not (rows := body.rows[:ROWS_JUDGED]):
        return [how], None
    width = min(max(len(row.cells) for row in body.rows), MAX_COLUMNS)
    every = {at: [x for row in rows if (x := row.cell(at).strip())] for at in range(1, width + 1)}
    used = {at: cells for at, cells in every.items() if cells} or {1: []}
    while len(used) > 1 and _is_numbering(used[min(used)]):
        del used[min(used)]
    # Levels are no clues, even where the clues' column is empty. "soft, wet, hard" is a list.
    later = [at for at in used if at > min(used) + 1 and (rows[1:] or at - 1 not in used)]
    used = {at: x for at, x in used.items() if not (at in later and all(map(is_level, x)))}
    named, top = body.header.columns if body.header else (), excerpt(rows[0].text)
    guess = named or (*used, *range(min(used) + 1, width + 1))[:2]
    rivals = [] if named or len(used) < 2 else _rivals(rows, used)
    if body.header and body.header.repeats:  # two lists side by side
        rivals = [guess, (*used,)[len(used) // 2 :][:2]]
    doubt = Refusal("file.doubt_columns", text=top) if rivals else None
    if len(rows) == 1 and not body.header and len(used) > 2 and (len(used) > 5 or rivals):
        opens = [x.split()[0] in names("clue_openers") for x in rows[0].filled()[:2]]
        # "cat, dog, owl" is a list, but "cat, a pet, furry" may be a word and its clue.
        rivals, doubt = [EVERY_CELL], doubt if opens == [False, True] else None
    others = [guess[::-1], EVERY_CELL, guess[:1], *permutations(sorted({*used, *later})[:4], 2)]
    ways = [how._replace(columns=columns) for columns in (*rivals, guess, *others)]
    notes = ways[0]._replace(keep_notes=not how.keep_notes)
    ways[len(rivals) + 3 : len(rivals) + 3] = notes, ways[0]._replace(divide_last=True)
    answers = [] if doubt or how.keep_notes else [row.cell(guess[0])[:400] for row in body.rows]
    if slashed := next(filter(UNLIKE_WORDS.search, answers), ""):
        ways[1:1], doubt = [notes], Refusal("file.doubt_slash", text=excerpt(slashed))
    titled = not named and len(rows) > 3 and any(_find_top(rows, sure=False))
    if how.header is None and (titled or (not body.header and rows[2:] and _may_be_header(rows))):
        ways[:0] = [how._replace(columns=x, header=True) for x in (*rivals, guess, EVERY_CELL)]
        doubt = doubt or Refusal("file.doubt_header", text=top)
    elif how.header is None and (body.skipped or not body.header):
        ways.insert(len(rivals) + 3, ways[0]._replace(header=not body.header))
    marks = "".join("-" if LIST_MARKER.match(row.text) else " " for row in rows)
    prose = "-  " in marks or any(count_words(x.text) > 7 for x in rows[: marks.find("-")])
    if marks.count("-") * (8 if len(marks.split()) > 1 else 2 * prose) > len(rows):
        return [ways[0]._replace(marked_only=True), *ways], Refusal("file.doubt_marked")
    return ways, doubt


def _rivals(rows: list[Row], used: dict[int, list[str]]) -> list[tuple[int, ...]]:
    """What may be likelier than that the first two columns are answer and clue."""
    (one, first), (two, second), *more = used.items()
    ids = {at for at, cells in used.items() if most([_ID.fullmatch(x) for x in cells], 0.9)}
    # A column that repeats itself holds categories or parts of speech.
    labels = ids | {at for at, cells in used.items() if len(set(cells)) * 3 <= len(cells) * 2}
    words = [count_words(cell) for cells in used.values() for cell in cells]
    short = most([n == 1 for n in words], 0.55) and most([n < 4 for n in words], 0.95)
    wide = [row.filled()[-1][0].isalpha() for row in rows if len(row.filled()) > 2]
    grid = more and short and not labels and all(wide[1:]) and len(wide) * 2 > len(rows)
    if grid or most([LIST_MARKER.match(x) and x[0].isdigit() for x in second]):
        return [EVERY_CELL]
    if len(rows) > 2 and (one in ids or (more and labels & {one, two})):
        rest = [at for at in used if at not in labels]
        return [(rest[0], clue) for clue in rest[1:4]] or [(at,) for at in rest]
    if two > one + 1 and (len({*second}) < len(second) or plain_name(second[0]) in names("topic")):
        return [(one,)]  # "cat,,animals": no clues, and then categories
    asks = most([x[-1] == "?" and y[-1] != "?" for x, y in zip(first, second, strict=False)], 0.7)
    defines = most([count_words(x) > 4 and x[-1] not in ".!?" for x in first], 0.7)
    answers = most([count_words(x) <= 1 + asks for x in second], 0.6) and (asks or defines)
    swapped = len(rows) > 1 and two not in labels and (answers or one in labels - ids)
    return [(two, one)] if swapped else []


def _is_numbering(cells: list[str]) -> bool:
    numbers = [int(match[1]) for cell in cells if (match := _NUMBERING.fullmatch(cell))]
    # Not years or sums, which are answers to be refused rather than replaced by their clues.
    counted = len(numbers) * 2 > len(cells) and (min(numbers) <= 1 or _counts_up(numbers))
    return counted or all(map(LIST_MARKER.fullmatch, cells))


def find_entries(body: Body, how: How, language: str) -> list[Entry]:
    cells = ((row, cell, "") for row in body.rows for cell in row.filled())
    entries = _in_columns(body, how, *how.columns) if how.columns else [*cells]
    # Drop the bullets or numbers before most answers, and the colon or dash before most clues.
    sample = [("", "") if row.quoted else (a, c) for row, a, c in entries[:ROWS_JUDGED]]
    numbers = [int(found[1]) for answer, _ in sample if (found := _BARE_NUMBER.match(answer))]
    marker = _BARE_NUMBER if len(numbers) * 2 > len(sample) and _counts_up(numbers) else LIST_MARKER
    if most([marker.match(answer) for answer, _ in sample]):
        entries = [(row, marker.sub("", answer), clue) for row, answer, clue in entries]
    if most([_CLUE_LEADER.match(clue) for _, clue in sample]):
        entries = [(row, answer, _CLUE_LEADER.sub("", clue)) for row, answer, clue in entries]
    bare = ((row, *without_notes(a.strip(), c.strip(), language)) for row, a, c in entries)
    return entries if how.keep_notes else list(bare)


def _in_columns(body: Body, how: How, answer: int, clue: int = 0) -> list[Entry]:
    named, mark = body.header.width if body.header else 0, how.separator or ""
    width = max(named, answer, clue)
    # Cells to spare come from separators that nobody quoted, unless most rows have them.
    typed = [x.typed if x.cell(clue) in map(str.strip, x.typed) else x.cells for x in body.rows]
    spare = [any(x[:1].strip() or is_level(x) for x in y[width:][:1]) for y in typed[:ROWS_JUDGED]]
    rejoins = clue and mark not in ("", "\t", "|") and (named or len(mark) > 1 or not most(spare))
    long = answer if how.divide_last and mark else clue if rejoins else 0  # takes the spare cells
    entries, restore = [], restore_formula if named else str
    for row in body.rows:
        fitted, end = row, long + len(row.cells) - width
        joined = mark.join((row.typed or row.cells)[long - 1 : end]).rstrip(mark + " ")
        if 0 < long < end and not (row.typed and _QUOTED_CLUE.match(joined)):
            fitted = row._replace(cells=[*row.cells[: long - 1], joined, *row.cells[end:]])
        entries.append((row, restore(fitted.cell(answer)), restore(fitted.cell(clue))))
    return entries


def _counts_up(numbers: list[int]) -> bool:
    return sum(after == before + 1 for before, after in pairwise(numbers)) * 2 > len(numbers)


def find_header(rows: list[Row], language: str) -> Header | None:
    """The row that names two or more columns, if one comes before the entries do."""
    full_rows_above = 0
    for place, row in enumerate(rows[:_HEADER_SEARCH_ROWS]):
        if COMMENT.match(row.text) or not 2 <= len(row.filled()) <= MAX_COLUMNS:
            continue
        named = {column: _name(cell) for column, cell in enumerate(row.cells, 1) if cell.strip()}
        # Further down, only the plainest header outweighs the rows above being entries.
        plain = _columns(named, *WORDS) and _columns(named, *CLUES)
        set_apart = full_rows_above <= 2 or row.number > rows[place - 1].number + 1
        possible = (plain and set_apart) or not full_rows_above
        if possible and (columns := _named_columns(named, language, keys=not row.number)):
            return Header(place, columns, max(named), len({*named.values()}) * 2 <= len(named))
        full_rows_above += 1
    return None


def _find_top(rows: list[Row], language: str | None = None, sure: bool = True) -> tuple[int, bool]:
    """In a list with no such row: how many titles it has, and whether a lone `Words` follows."""
    lone_names = names(*WORDS) | names("own_word" if sure else "answer", language=language)
    for count in range(min(_MAX_TITLE_ROWS + 1, len(rows))):
        if count and len(rows[count - 1].filled()) != 1:
            break
        body = rows[count : count + _ROWS_COMPARED]
        gaps = sum(below.number > above.number + 1 for above, below in pairwise(body))
        set_apart = body[0].number > rows[count - 1].number + 1 and gaps * 2 < len(body)
        named = len(top := body[0].filled()) == 1 and plain_name(top[0]) in lone_names
        apart = set_apart or (count > 1 and gaps > 1 and len(body[0].filled()) > 1)
        titled = count and all(_is_title(row, body, apart, sure) for row in rows[:count])
        if titled or (named and ((set_apart or not count) if sure else top[0].istitle())):
            return count, named
    return 0, False


def _may_be_header(rows: list[Row]) -> bool:
    """Whether the first row is written unlike those under it, or has names that columns have."""
    filled = [row.filled() for row in rows]
    styles = [[(x[0].isupper(), x.isupper(), x[-1].isdigit(), "_" in x) for x in y] for y in filled]
    cells, (top, *below) = filled[0], styles
    seen = {placed for row in below for placed in enumerate(row)}
    unlike = [any(style) and (at, style) not in seen for at, style in enumerate(top)]
    # In one language, because "country, país" is an entry.
    known = max(len({*map(plain_name, cells)} & names(*_NAMES, language=x)) for x in LANGUAGES)
    numbered = any(not top[at][2] and top[2:] and all(x[at][2] for x in below) for at in (0, -1))
    short = len(top) > 1 and all(count_words(cell) < 3 for cell in cells)
    above_long = len(top) == 2 and len(rows) > 4 and all(count_words(x[-1]) > 2 for x in filled[1:])
    terse = above_long and all(x.isalpha() and x.istitle() for x in cells)
    return numbered or known > 2 or (short and (all(unlike) or terse or known + any(unlike) > 1))


def _is_section_title(row: Row) -> bool:
    """`Fruit:` or `Week 2`, which are titles wherever they stand."""
    found = not row.quoted and _SECTION.fullmatch(row.text.strip(" \t,;|"))
    titular = found and (not found[1] or plain_name(found[1]) in names("title"))
    return bool(titular) and len(row.filled()) == 1


def ends_in_footer(lines: list[str]) -> bool:
    """`Total: 3 words`, unless the line above has its number there too, as `tiger,5` has."""
    above, last = (re.sub(r"\d+", "0", x.strip(" \t,;|")) for x in ["", "", *lines[-2:]][-2:])
    counts = bool(above) and {"0"} < {*plain_name(last).split()} <= {"0", *names("footer")}
    alike = above[:2] == last[:2] if last[:1] == "0" else above[-1:] == last[-1:] == "0"
    return counts and not alike


def _name(cell: str) -> str:
    """A column's name, which for `Spanish word` is the language's."""
    name = plain_name(cell)
    rest = [word for word in name.split() if word not in names(*WORDS, *CLUES, "answer")]
    return rest[0] if len(rest) == 1 and len(rest[0]) > 3 and rest[0] in LANGUAGE_OF else name


def _columns(named: dict[int, str], *kinds: str) -> list[int]:
    return [column for column, name in named.items() if name in names(*kinds)]


def _named_columns(named: dict[int, str], language: str, keys: bool) -> tuple[int, ...]:
    answers = _columns(named, "word", "own_word") or _columns(named, "sentence", "answer")
    clues = _columns(named, "clue") or _columns(named, *CLUES)
    known = names(*WORDS, *CLUES, "own_word", "answer", "other")
    unknown = [column for column, name in named.items() if name and name not in known]
    spoken = {LANGUAGE_OF[x]: at for at, x in reversed(named.items()) if x in LANGUAGE_OF}
    if answers and clues:
        return answers[0], clues[0]
    if len(spoken) > 1 and not _columns(named, "word", "answer"):
        answer = spoken.get(language, min(spoken.values()))  # "English, French"
        return answer, min(set(spoken.values()) - {answer})
    if keys and answers:  # a record's keys are never an entry
        return answers[0], *[*spoken.values(), *unknown][:1]
    if clues and unknown:  # "Animal, Clue", but not the entry "clue, A help" nor "dos, back"
        by_language = spoken.keys() - named.values()  # a name, for a code may be a word
        sure = by_language or named[clues[0]] in names("clue", "definition")
        return (unknown[0], clues[0]) if sure and unknown[0] < clues[0] else ()
    if answers and not unknown:  # "No, Word", but not the entry "word, mot"
        return (answers[0],) if _columns(named, "other") or "" in named.values() else ()
    # "Word, Synonym", but not the entry "word, A unit of language"
    headed = answers and _columns(named, *WORDS) and not any(" " in named[at] for at in unknown)
    return (answers[0], min(spoken.values(), default=unknown[0])) if headed else ()


def _is_title(row: Row, body: list[Row], set_apart: bool, sure: bool) -> bool:
    """It takes two signs to be sure, since a real entry may have any one of them."""
    text = row.filled()[0]
    titular = 1 < count_words(text) <= 8 and not names("title").isdisjoint(plain_name(text).split())
    prose = text.endswith((".", "!", "?")) and not set_apart
    if LIST_MARKER.match(text) or not (titular or (text[0].isupper() and not prose)):
        return text.endswith(":")
    narrower = len(body) > 1 and most([len(other.filled()) > 1 for other in body], 0.9)
    # Alone with a missing clue, a capital is only a name, such as "Paris".
    capitalised = text[0].isupper() and all(other.filled()[0][0].islower() for other in body)
    if not sure:
        named = plain_name(text) in names("title", *["topic"] * capitalised)
        own, *rest = (x.isupper() or x[-1].isdigit() for x, *_ in map(Row.filled, [row, *body]))
        styled = own and not any(rest) and len(text) > 5  # longer than NASA or AC/DC
        return set_apart or named or styled or (narrower and (capitalised or len(body) > 4))
    signs = set_apart + titular + narrower + (titular and any(map(str.isdigit, text[:60])))
    signs += capitalised and (set_apart or titular or count_words(text) > 1)
    return signs > 1 or text.endswith(":") or all(LIST_MARKER.match(row.text) for row in body)
