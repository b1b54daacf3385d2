"""An assignment, as its teacher meets it."""

import io
import re
import zipfile

import pytest

from hangman.languages import LANGUAGES
from hangman.modes.assignment import report_look as render
from hangman.modes.assignment import reports
from hangman.modes.assignment.reports import HardWord
from hangman.render.catalogue import catalogue
from hangman.render.markdown import length
from tests.support.classroom import (
    DAY,
    Pupil,
    assign,
    enrol,
    many,
    report,
    results,
    rows_of,
    show_admin_commands_to_all,
)


async def test_the_report_gives_each_pupils_progress_and_a_row_for_each_word(club):
    due = int(club.now()) + 7 * DAY
    post = await assign(club)
    await (await Pupil(club.bob, post).start()).finish(dog=2, hen=1)
    await club.ann.tap(post, "Start")
    told = await report(club)
    assert told.private and list(told.buttons) == ["Close", "Delete"]
    assert told.text.split("\n") == [
        "### animals · 3 words",
        f"Due: <t:{due}:R>",
        "Started: 2 · Finished: 1",
        "✏️ ann · 0/3 · 0 misses",
        "✅ bob · 3/3 · 3 misses",
        "**The hardest words**",
        "- **dog**: failed 0, misses 2, accents 0",
        "- **hen**: failed 0, misses 1, accents 0",
    ]
    assert told.file.startswith(b"\xef\xbb\xbfpupil,word,clue,solved,attempts,misses,")
    rows = [list(row.values()) for row in rows_of(told.file)]
    assert len(rows) == 6
    assert rows[0] == ["ann", "cat", "purrs", "0", "0", "0", "", f"id {club.ann.id}"]
    assert rows[4] == ["bob", "dog", "barks", "1", "1", "2", "", f"id {club.bob.id}"]


async def test_the_ten_hardest_words_go_by_failures_then_misses(club):
    await assign(club, many(12))
    await enrol(club, [("amy", [(1, 2 if n == 0 else 1, n, "") for n in range(12)])])
    words = list(many(12))
    assert re.findall(r"- \*\*(\w+)", (await report(club)).text) == [words[0], *words[:2:-1]]


async def test_an_assignment_is_found_by_suggestion_label_or_pack(club):
    assert (await report(club)).refuses("no assignments")
    await assign(club, days=1, words=1)
    await assign(club, days=2, words=2)
    await assign(club, name="pets")
    _, _, oldest = await club.admin.suggestions("hangman-admin report", "assignment", "")
    for named, title in [
        (oldest, "animals · 1 word"),
        ("animals · 2026-01-02", "animals · 1 word"),
        ("Animals", "animals · 2 words"),
    ]:
        assert title in (await report(club, assignment=named)).text
    assert "pets" in (await report(club)).text
    assert (await report(club, assignment="fruit")).refuses("no such assignment")
    await show_admin_commands_to_all(club)
    assert await club.ann.suggestions("hangman-admin report", "assignment", "") == []
    stranger = await club.elsewhere(club.bob)
    assert (await stranger.slash("hangman-admin report", assignment=oldest)).refuses("no assign")


async def test_names_stay_text_in_a_spreadsheet(club):
    guarded = ["=1+1", "@SUM(A1)", "+44 20", "-x", "007", "1-2", "1e5", ".5", "(3)", "$5", "May 5"]
    guarded += ["SEPT2", "3 pm", "TRUE"]
    unchanged = ["May", "2pac", "player1", "e5", 'Zoë "Z", jr', "Иван"]
    await assign(club, {"cat": "=purrs"})
    await enrol(club, [(name, [(1, 1, 0, "")]) for name in [*guarded, *unchanged, "a;=1"]])
    rows = rows_of((await report(club)).file)
    assert {row["pupil"] for row in rows} == {*(f"'{n}" for n in guarded), *unchanged, "a;'=1"}
    assert rows[0]["clue"] == "'=purrs"


async def test_the_message_fits_with_the_longest_names_and_words(club):
    await assign(club, many(200), name="a_" * 16)
    series = await enrol(club, [])
    pupils = [reports.Pupil(n, "😀" * 32, 199, 9999, [], True) for n in range(300)]
    hardest = [HardWord("w*" * 60, 9999, 99999, 300)] * 10
    for language in LANGUAGES:
        say = catalogue(language)
        text = render.summary(
            reports.Report(series, set(range(200)), True, pupils, hardest), 1, say
        )["content"]
        assert length(text) <= 2000 and text.count("😀") == 8 * 32
        assert text.count("- **w\\*w\\*w") == text.count("99999") == 10


async def test_a_class_of_300_with_200_words(club):
    await assign(club, many(200))
    await enrol(club, [(f"pupil {n:03}", [(1, 1, n % 2, "")] * 200) for n in range(300)])
    told = await report(club)
    assert "Started: 300 · Finished: 300" in told.text and "Page 1 of 38" in told.text
    assert told.file.count(b"\r\n") == 1 + 300 * 200
    assert "failed 0, misses 150" in told.text


async def test_pages_list_every_pupil_once_and_keep_the_spreadsheet(club):
    await assign(club, {"cat": "purrs"})
    class_list = [f"{'Pp'[n % 2]}upil {n:02}" for n in range(16)]
    await enrol(club, [(name, [(1, 1, 0, "")]) for name in reversed(class_list)])
    told = await report(club)
    assert re.findall(r".upil \d+", told.text) == class_list[:8]
    await club.admin.tap(told, "Next")
    assert re.findall(r".upil \d+", told.text) == class_list[8:] and "Page 2 of 2" in told.text
    assert told.buttons["Next"]["disabled"] and len(told.body["attachments"]) == 1


async def test_a_spreadsheet_too_large_to_attach_is_zipped(club, monkeypatch):
    await club.ann.tap(await assign(club), "Start")
    whole = (await report(club)).file
    monkeypatch.setattr(render, "_LARGEST_ATTACHMENT", len(whole) - 1)
    assert zipfile.ZipFile(io.BytesIO((await report(club)).file)).read("report.csv") == whole


async def test_closing_makes_it_practice_at_once(club):
    post = await assign(club)
    ann = await Pupil(club.ann, post).start()
    told, stale, before = await report(club), await report(club), await results(club)
    await club.admin.tap(told, "Close")
    await club.wait(3)
    assert "Closed" in told.text and told.buttons["Close"]["disabled"] and "Closed" in post.text
    await ann.finish()
    assert await results(club) == before and not await club.rows(
        "SELECT * FROM timers WHERE kind = 'series'"
    )
    await club.admin.tap(stale, "Close")
    assert stale.text == told.text


async def test_deleting_asks_first_and_leaves_nothing(club):
    other = await assign(club, name="pets")
    post = await assign(club)
    ann = await Pupil(club.ann, post).start()
    told = await report(club)
    question = await club.admin.tap(told, "Delete")
    assert question.refuses("cannot be undone") and len(await results(club)) == 3
    await club.admin.tap(question, "Delete")
    assert "deleted" in question.text and "deleted" in post.text and not post.buttons
    assert await club.rows("SELECT id FROM games UNION SELECT user_id FROM entrants") == []
    assert (await club.ann.tap(ann.board, "Z")).private
    assert (await club.admin.tap(told, "Close")).refuses("no such assignment")
    assert "pets" in (await report(club)).text and (await club.ann.tap(other, "Start")).mask


@pytest.mark.parametrize("ending", ["on time", "closed early", "noticed late"])
async def test_results_go_180_days_after_the_due_date(club, ending):
    post = await assign(club, days=30 if ending == "closed early" else 1)
    await club.ann.tap(post, "Start")
    days_late = 10 if ending == "noticed late" else 0
    await club.wait(days=1 + days_late)
    if ending == "closed early":
        await club.admin.tap(await report(club), "Close")
    await club.wait(days=179 - days_late, hours=22)
    assert len(await results(club)) == 3
    await club.wait(hours=4)
    assert (await report(club)).refuses("no assignments")
    assert (await club.bob.tap(post, "Start")).refuses("no longer available")
    assert await club.rows("SELECT id FROM games UNION SELECT user_id FROM entrants") == []


async def test_forget_takes_a_pupil_off_the_report_and_a_teacher_leaves_the_list(club):
    post = await assign(club)
    for member in (club.ann, club.bob):
        await (await Pupil(member, post).start()).finish()
    for member in (club.ann, club.admin):
        question = await member.slash("hangman forget")
        await member.tap(question, next(iter(question.buttons)))
    assert {pupil for pupil, _ in await results(club)} == {"bob"}
    await club.wait(3)
    assert post.text.endswith("Finished: 1")
    assert "3 words to go" in (await club.ann.tap(post, "Start")).text
