"""A report and a gradebook as CSV files. Both are slow for a large class: call them on a thread."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from hangman.engine.text import tidy
from hangman.modes.assignment.reports import Column, Pupil, Report
from hangman.words.lists.export import defuse_formula

Row = Sequence[str | int]
_LARGEST_ATTACHMENT = 8 * 2**20
_COLUMNS = (
    *("pupil", "word", "clue", "solved", "attempts", "misses", "misspelt_as", "pupil_id"),
    *("first_try", "wrong_answers", "late"),
)
_TOTALS = ("average", "missed", "late", "second_starts", "pupil_id")
_WORDS_IN_NUMBERS = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?"
    r"|oct(ober)?|(nov|dec)(ember)?|(?<=\d)(e(?=[-+]?\d)| ?[ap]m?$)",
    re.IGNORECASE,
)


def of_report(report: Report) -> tuple[str, bytes]:
    """A file's name and contents, with a row for each pupil and word."""
    return _file(report.heading.label, _COLUMNS, _word_rows(report))


def of_gradebook(columns: list[Column]) -> tuple[str, bytes]:
    """A file's name and contents, with a row for each pupil and a column for each assignment."""
    everyone = {pupil.user_id: pupil for column in columns for pupil in column.pupils.values()}
    in_order = sorted(everyone.values(), key=lambda pupil: (pupil.name.casefold(), pupil.user_id))
    header = ["pupil", *(_as_text(column.heading.label) for column in columns), *_TOTALS]
    rows = (_term_row(pupil, columns) for pupil in in_order)
    return _file(f"gradebook {columns[0].heading.channel_name}", header, rows)


def _word_rows(report: Report) -> Iterator[Row]:
    due = report.series.deadline
    entries = [(_as_text(each.answer), _as_text(each.clue)) for each in report.series.puzzles]
    for pupil in report.pupils:
        name, pupil_id = _name_and_id(pupil)
        for entry, result in zip(entries, pupil.results, strict=True):
            yield (
                *(name, *entry, result.solved, result.attempts, result.misses),
                *(_as_text(result.misspelt), pupil_id),
                "" if result.first_try is None else result.first_try,
                _as_text("; ".join(result.wrong_answers)),
                int(result.is_late(due)) if result.worked_at else "",
            )


def _term_row(pupil: Pupil, columns: list[Column]) -> Row:
    name, pupil_id = _name_and_id(pupil)
    grades = [_grade(column, pupil.user_id) for column in columns]
    given = [grade for grade in grades if grade is not None]
    done = [column.pupils[pupil.user_id] for column in columns if pupil.user_id in column.pupils]
    return (
        name,
        *("" if grade is None else grade for grade in grades),
        _rounded(sum(given), len(given)) if given else "",
        sum(column.is_over and pupil.user_id not in column.pupils for column in columns),
        sum(work.late for work in done),
        sum(work.second_start for work in done),
        pupil_id,
    )


def _grade(column: Column, user_id: int) -> int | None:
    work = column.pupils.get(user_id)
    if work is None or work.first_try is None or not column.words:
        return None
    return _rounded(100 * work.first_try, column.words)


def _rounded(total: int, count: int) -> int:
    """A half goes up, as in a spreadsheet. Python's own `round` takes 62.5 down."""
    return (2 * total + count) // (2 * count)


def _name_and_id(pupil: Pupil) -> tuple[str, str]:
    return _as_text(pupil.name) or f"id {pupil.user_id}", f"id {pupil.user_id}"


def _file(title: str, header: Row, rows: Iterable[Row]) -> tuple[str, bytes]:
    name, text = "-".join(re.findall(r"\w+", title)), io.StringIO()
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    data = text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know the encoding
    if len(data) <= _LARGEST_ATTACHMENT:
        return f"{name}.csv", data
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.csv", data)
    return f"{name}.zip", packed.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a formula, and make a number or a date of 007 or May 5."""
    if not (cell := cell and tidy(cell)):
        return ""
    words = _WORDS_IN_NUMBERS.sub("", cell)
    is_number = any(map(str.isdigit, cell)) and not any(map(str.isalpha, words))
    if is_number or cell.casefold() in ("true", "false", "#n/a"):
        return "'" + defuse_formula(cell).removeprefix("'")
    return defuse_formula(cell)
