"""An assignment's report, and the questions that its buttons ask."""

import math

from hangman.modes.assignment.listing import Heading
from hangman.modes.assignment.managing import LaterDate
from hangman.modes.assignment.reports import Column, HardWord, Pupil, Report
from hangman.render import notices
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, Style, button, custom_id, menu, message, option, row
from hangman.render.markdown import as_many_as_fit, countdown, fit, length, member, plain
from hangman.render.scores import page_buttons

_PUPILS_A_PAGE = 8
_ROOM = 2000
_LONGEST_ANSWER = 40
_LONGEST_WRONG_ANSWER = 25


def summary(report: Report, page: int, say: Catalogue) -> Payload:
    series, pupils, words = report.series, report.pupils, report.words
    pages = max(1, math.ceil(len(pupils) / _PUPILS_A_PAGE))
    page = min(max(page, 1), pages)
    due = say("report.due", time=countdown(series.deadline))
    lines = [
        "### " + say("assignment.title", name=plain(report.heading.title), count=words),
        _where_and_when(report.heading, say),
        say("assignment.ended") if series.ended else due,
        say("report.totals", started=len(pupils), finished=sum(p.solved == words for p in pupils)),
    ]
    if shown := pupils[(page - 1) * _PUPILS_A_PAGE :][:_PUPILS_A_PAGE]:
        lines += [f"**{say('report.first_try')}**", *(_pupil_line(p, words, say) for p in shown)]
    if any(pupil.first_try is None for pupil in shown):
        lines.append("-# " + say("report.unrecorded"))
    if pages > 1:
        lines.append("-# " + say("page", page=page, pages=pages))
    hardest, age = f"**{say('report.hardest')}**", "\n-# " + say("report.minimum_age")
    room = _ROOM - length("\n".join([*lines, hardest, age]))
    if word_lines := as_many_as_fit([_word_line(word, say) for word in report.hardest], room):
        lines += [hardest, *word_lines]
    turns = [row(*page_buttons(custom_id("report", series.id), page, pages, say))] * (pages > 1)
    return message("\n".join([*lines, age]), *turns, *_actions(report, say))


def ask_to_end(heading: Heading, say: Catalogue) -> Payload:
    end = button(say("button.end_assignment"), custom_id("finish", heading.id), Style.DANGER)
    # Cancel takes the place of the button that was pressed, so that a double tap ends nothing.
    return message(_about(heading, say("report.end_ask"), say), row(_back(heading, say), end))


def ask_for_date(heading: Heading, dates: list[LaterDate], say: Catalogue) -> Payload:
    options = [option(d.stamp, d.due, say("extend.later", count=d.days_later)) for d in dates]
    choices = menu(custom_id("due", heading.id), say("extend.pick"), options)
    return message(_about(heading, say("extend.ask"), say), row(choices), row(_back(heading, say)))


def ask_to_delete(heading: Heading, say: Catalogue) -> Payload:
    question = _about(heading, say("report.delete_ask"), say)
    return notices.confirm(question, say("button.delete"), custom_id("delete", heading.id), say)


def gradebook(columns: list[Column], say: Catalogue) -> Payload:
    channel = f"<#{columns[0].heading.channel_id}>"
    title = say("gradebook.title", channel=channel, count=len(columns))
    return message(f"**{title}**\n{say('gradebook.explained')}")


def _actions(report: Report, say: Catalogue) -> list[Payload]:
    series_id = report.series.id
    everything = button(say("button.gradebook"), custom_id("gradebook", series_id), Style.PRIMARY)
    delete = button(say("button.delete"), custom_id("discard", series_id), Style.DANGER)
    if report.series.ended:
        reopen = button(say("button.reopen"), custom_id("reopen", series_id))
        return [row(everything), row(reopen, delete)]
    extend = button(say("button.extend"), custom_id("extend", series_id))
    end = button(say("button.end_assignment"), custom_id("close", series_id))
    return [row(everything, extend), row(end, delete)]


def _back(heading: Heading, say: Catalogue) -> Payload:
    return button(say("button.cancel"), custom_id("report", heading.id, 1))


def _about(heading: Heading, question: str, say: Catalogue) -> str:
    return f"**{plain(heading.title)}** · {_where_and_when(heading, say)}\n{question}"


def _where_and_when(heading: Heading, say: Catalogue) -> str:
    return f"<#{heading.channel_id}> · " + say("assignment.set", time=f"<t:{heading.set_at}:f>")


def _pupil_line(pupil: Pupil, words: int, say: Catalogue) -> str:
    name, left = member(pupil.user_id, pupil.name), words - pupil.solved
    grade = f"**{'–' if pupil.first_try is None else pupil.first_try}/{words}**"
    parts = [say("report.pupil", player=name, solved=grade, count=pupil.misses)]
    parts += [say("assignment.left", count=left)] * bool(left)
    parts += [f"⏰ {say('report.late')}"] * pupil.late
    parts += [f"⚠️ {say('report.second_start')}"] * pupil.second_start
    return f"{'✏️' if left else '✅'} {' · '.join(parts)}"


def _word_line(word: HardWord, say: Catalogue) -> str:
    """Long answers are cut short. The spreadsheet has them whole."""
    given = [
        fit(plain(typed), _LONGEST_WRONG_ANSWER) + f" ×{times}" * (times > 1)
        for typed, times in word.wrong_answers
    ]
    parts = [say("report.hard_for", count=word.pupils)]
    parts += [say("report.misses", count=word.misses)] * bool(word.misses)
    parts += [say("report.wrote", answers=", ".join(given))] * bool(given)
    return f"- **{fit(plain(word.answer), _LONGEST_ANSWER)}**: {' · '.join(parts)}"
