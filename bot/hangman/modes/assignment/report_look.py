"""An assignment's report, and its spreadsheet."""

import csv
import io
import math
import re
import zipfile

from hangman.modes.assignment.reports import HardWord, Pupil, Report
from hangman.modes.assignment.state import AssignmentState
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, custom_id, message, row
from hangman.render.markdown import countdown, fit, length, member, plain
from hangman.render.scores import page_buttons
from hangman.words.lists.export import defuse_formula

_PUPILS_A_PAGE = 8
_ROOM = 2000
_LARGEST_ATTACHMENT = 8 * 2**20
_COLUMNS = ("pupil", "word", "clue", "solved", "attempts", "misses", "misspelt_as", "pupil_id")
_WORDS_IN_NUMBERS = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?"
    r"|oct(ober)?|(nov|dec)(ember)?|(?<=\d)(e(?=[-+]?\d)| ?[ap]m?$)",
    re.IGNORECASE,
)


def summary(report: Report, page: int, say: Catalogue) -> Payload:
    series, pupils, words = report.series, report.pupils, len(report.words)
    pages = max(1, math.ceil(len(pupils) / _PUPILS_A_PAGE))
    page = min(max(page, 1), pages)
    due = say("assignment.due", time=countdown(series.deadline))
    lines = [
        "### " + say("assignment.title", name=plain(AssignmentState.of(series).title), count=words),
        say("assignment.closed") if report.closed else due,
        say("report.totals", started=len(pupils), finished=sum(p.solved == words for p in pupils)),
    ]
    lines += [
        _pupil_line(p, words, say) for p in pupils[(page - 1) * _PUPILS_A_PAGE :][:_PUPILS_A_PAGE]
    ]
    if pages > 1:
        lines.append("-# " + say("page", page=page, pages=pages))
    if report.hardest:
        lines.append(f"**{say('report.hardest')}**")
        lines += _word_lines(report.hardest, _ROOM - length("\n".join(lines)), say)
    actions = row(
        button(say("button.close"), custom_id("close", series.id), disabled=report.closed),
        button(say("button.delete"), custom_id("discard", series.id), Style.DANGER),
    )
    turns = [row(*page_buttons(custom_id("report", series.id), page, pages, say))] * (pages > 1)
    return message("\n".join(lines), *turns, actions)


def spreadsheet(report: Report) -> tuple[str, bytes]:
    """A file's name and contents. It is slow for a large class, so call it on a thread."""
    text = io.StringIO()
    text.write(",".join(_COLUMNS) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    entries = [(_as_text(each.answer), _as_text(each.clue)) for each in report.series.puzzles]
    for pupil in report.pupils:
        name, pupil_id = _as_text(pupil.name) or f"id {pupil.user_id}", f"id {pupil.user_id}"
        for entry, (solved, attempts, misses, misspelt) in zip(entries, pupil.results, strict=True):
            writer.writerow([name, *entry, solved, attempts, misses, _as_text(misspelt), pupil_id])
    data = text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know the encoding
    if len(data) <= _LARGEST_ATTACHMENT:
        return "report.csv", data
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("report.csv", data)
    return "report.zip", packed.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a formula, and make a number or a date of 007 or May 5."""
    words = _WORDS_IN_NUMBERS.sub("", cell)
    is_number = any(map(str.isdigit, cell)) and not any(map(str.isalpha, words))
    if is_number or cell.casefold() in ("true", "false", "#n/a"):
        return "'" + defuse_formula(cell).removeprefix("'")
    return defuse_formula(cell)


def _pupil_line(pupil: Pupil, words: int, say: Catalogue) -> str:
    name = member(pupil.user_id, pupil.name)
    line = say("report.pupil", player=name, solved=f"{pupil.solved}/{words}", count=pupil.misses)
    line += f" · ⚠️ {say('report.second_start')}" * pupil.second_start
    return f"{'✅' if pupil.solved == words else '✏️'} {line}"


def _word_lines(words: list[HardWord], room: int, say: Catalogue) -> list[str]:
    """Long answers share what room the counts leave. The spreadsheet has them whole."""
    counts = [say("report.word", lost=w.lost, misses=w.misses, misspelt=w.misspelt) for w in words]
    each = (room - sum(length(f"\n- ****: {told}") for told in counts)) // len(words)
    return [
        f"- **{fit(plain(word.answer), each)}**: {told}"
        for word, told in zip(words, counts, strict=True)
    ]
