"""An assignment, as its teacher meets it."""

import io
import re
import zipfile

import pytest

from hangman.languages import LANGUAGES
from hangman.modes.assignment import report_look as render
from hangman.modes.assignment import reports, spreadsheets
from hangman.modes.assignment.listing import Heading
from hangman.modes.assignment.reports import HardWord
from hangman.render.catalogue import catalogue
from hangman.render.markdown import length
from tests.modes.test_group import with_ping_role
from tests.support.classroom import (
    DAY,
    Pupil,
    assign,
    end,
    enrol,
    extend,
    gradebook,
    many,
    report,
    results,
    rows_of,
    show_admin_commands_to_all,
)


async def test_the_report_gives_each_pupils_progress_and_a_row_for_each_word(club):
    now = int(club.now())
    post = await assign(club)
    await (await Pupil(club.bob, post).start()).finish(dog=2, hen=1)
    await club.ann.tap(post, "Start")
    told = await report(club)
    assert told.private
    assert list(told.buttons) == ["All assignments", "Extend", "End assignment", "Delete"]
    assert told.text.split("\n") == [
        "### animals · 3 words",
        f"<#{club.channel.id}> · Set on <t:{now}:f>",
        f"Due: <t:{now + 7 * DAY}:R>. Late work is still taken.",
        "Started: 2 · Finished: 1",
        "**Right first time**",
        "✏️ ann · **0/3** · 0 misses · 3 words to go",
        "✅ bob · **1/3** · 3 misses",
        "**The hardest words**",
        "- **dog**: 1 pupil · 2 misses",
        "- **hen**: 1 pupil · 1 miss",
        "",
        "-# Discord's minimum age is 13, and higher in some countries.",
    ]
    assert told.file.decode().splitlines()[::2][:4:3] == [
        "\ufeffpupil,word,clue,solved,attempts,misses,misspelt_as,pupil_id,"
        "first_try,wrong_answers,late",
        f'"bob","hen","clucks",1,1,1,"","id {club.bob.id}",0,"",0',
    ]
    rows = [list(row.values()) for row in rows_of(told.file)]
    assert len(rows) == 6
    assert rows[0] == ["ann", "cat", "purrs", "0", "0", "0", "", f"id {club.ann.id}", "", "", ""]


async def test_wrong_answers_go_by_how_many_pupils_gave_them(club):
    await assign(club, {"cat": "purrs"})
    given = [("kat", "Kat", "cot"), ("cut", "CAD"), ("cad", "cit"), ("cad", "cut")]
    await enrol(club, [("amy", [(1, 1, 2, "", 0, each, 1)]) for each in given])
    assert "4 pupils · 8 misses · wrote cad ×3, cut ×2, kat\n" in (await report(club)).text


async def test_the_ten_hardest_words_go_by_failures_then_misses(club):
    await assign(club, many(12))
    await enrol(club, [("amy", [(1, 2 if n == 0 else 1, n, "") for n in range(12)])])
    words = list(many(12))
    assert re.findall(r"- \*\*(\w+)", (await report(club)).text) == [words[0], *words[:2:-1]]


async def test_assignments_of_one_pack_are_told_apart_by_channel_and_time(club):
    assert (await report(club)).refuses("no assignments")
    await club.configure(timezone="Europe/Paris")
    await assign(club, words=1)
    await assign(club, words=2)
    await club.wait(hours=9, seconds=300)
    await assign(club, name="pets")
    other = club.admin.at(club.guild.create_text_channel("class-b"))
    await club.env.settle()
    await assign(club, by=other)
    offered = await club.admin.actor.autocomplete(
        club.channel, "hangman-admin report", "assignment", ""
    )
    assert [each["name"] for each in offered] == [
        "pets · #games · 2026-01-01 10:05",
        "animals · #games · 2026-01-01 01:00 (2)",
        "animals · #games · 2026-01-01 01:00",
        "animals · #class-b · 2026-01-01 10:05",
    ]
    oldest = offered[2]["value"]
    for named, title in [
        (oldest, "animals · 1 word"),
        (offered[2]["name"], "animals · 1 word"),
        (offered[3]["name"], f"3 words\n<#{other.channel.id}>"),
        ("Animals", "animals · 2 words"),
    ]:
        assert title in (await report(club, assignment=named)).text
    told = await report(club)
    assert told.message.attachments[0].filename == "pets-games-2026-01-01-10-05.csv"
    assert "games · 3 assignments" in (await club.admin.tap(told, "All assignments")).text.replace(
        f"<#{club.channel.id}>", "games"
    )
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
    mended = {"a;=1": "a;'=1", "\u202e=Eve\x07\r\n\x1b[2J": "'=Eve [2J"}
    await enrol(club, [(name, [(1, 1, 0, "")]) for name in [*guarded, *unchanged, *mended]])
    rows, expected = rows_of((await report(club)).file), {f"'{name}" for name in guarded}
    for sheet in (rows, await gradebook(club)):
        assert {row["pupil"] for row in sheet} == {*expected, *unchanged, *mended.values()}
    assert rows[0]["clue"] == "'=purrs"


async def test_the_message_fits_with_the_longest_names_and_words(club):
    await assign(club, many(200), name="a_" * 16)
    series = await enrol(club, [])
    heading = Heading(series.id, "a_" * 16, series.channel_id, "games", series.deadline, "")
    pupils = [reports.Pupil(n, "😀" * 32, 199, 199, 9999, True, True) for n in range(300)]
    hardest = [HardWord("w*" * 60, 300, 9999, 99999, [("x_" * 60, 300)] * 3)] * 10
    for language in LANGUAGES:
        say, whole = catalogue(language), reports.Report(series, heading, 200, pupils, hardest)
        text = render.summary(whole, 1, say)["content"]
        assert length(text) <= 2000 and text.count("😀") == 8 * 32
        assert "- **w\\*w\\*w" in text and text.endswith(say("report.minimum_age"))


async def test_a_class_of_300_with_200_words(club):
    await assign(club, many(200))
    await enrol(club, [(f"pupil {n:03}", [(1, 1, n % 2, "")] * 200) for n in range(300)])
    told = await report(club)
    assert "Started: 300 · Finished: 300" in told.text and "Page 1 of 38" in told.text
    assert told.file.count(b"\r\n") == 1 + 300 * 200
    assert "150 pupils · 150 misses" in told.text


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
    monkeypatch.setattr(spreadsheets, "_LARGEST_ATTACHMENT", len(whole) - 1)
    archive = zipfile.ZipFile(io.BytesIO((await report(club)).file))
    assert list(map(archive.read, archive.namelist())) == [whole]


async def test_ending_asks_first_and_can_be_undone(club):
    post = await assign(club)
    due, ann = post.text, await Pupil(club.ann, post).start()
    told, stale, before = await report(club), await report(club), await results(club)
    await club.admin.tap(told, "End assignment")
    assert told.refuses("for the whole class?") and f"<#{club.channel.id}>" in told.text
    await club.admin.tap(told, "Cancel")
    assert told.text == stale.text
    await end(club, told)
    await club.wait(3)
    assert "Ended" in told.text and "Ended" in post.text and "Due" not in post.text
    await ann.finish()
    assert await results(club) == before
    assert (await club.admin.tap(stale, "Extend")).refuses("Reopen it first")
    assert (await end(club, stale)).text == told.text
    await club.admin.tap(told, "Reopen")
    await club.wait(3)
    assert post.text == due and "Extend" in told.buttons


async def test_extending_moves_the_date_and_its_reminder_and_excuses_late_work(club):
    await club.set_channel(lives=7)
    await with_ping_role(club)
    due, post = int(club.now()) + 2 * DAY, await assign(club, days=2)
    await extend(club, await report(club), 1)

    async def reminders_after(**waited):
        await club.wait(**waited)
        await club.wait(5)
        return [re.search("<t:([0-9]+)", each.text)[1] for each in club.posts()[1:]]

    assert await reminders_after(days=1) == [] and f"<t:{due + DAY}:F>" in post.text
    assert await reminders_after(days=1) == [str(due + DAY)]
    await club.admin.tap(await end(club), "Reopen")
    assert len(await reminders_after(days=11)) == 1
    await (await Pupil(club.ann, post).start()).finish()
    told, stale = await report(club), await report(club)
    assert "⏰" in told.text
    await club.admin.tap(stale, "Extend")
    await extend(club, told, 13)
    assert "⏰" not in told.text and {row["late"] for row in rows_of(told.file)} == {"0"}
    (menu,) = stale.menus
    await club.admin.actor.select(
        stale.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"]
    )
    assert await reminders_after(days=2) == [str(due + DAY), str(due + 14 * DAY)]
    await assign(club, days=90)
    assert (await club.admin.tap(await report(club), "Extend")).refuses("at most 90 days")


async def test_only_a_teacher_can_use_a_reports_buttons(club):
    await show_admin_commands_to_all(club)
    await assign(club)
    await club.configure(teacher_role=club.guild.roles["ann"])
    told, asked = [await club.ann.slash("hangman-admin report") for _ in range(2)]
    await club.ann.tap(asked, "End assignment")
    await end(club)
    ended = await club.ann.slash("hangman-admin report")
    await club.configure(teacher_role=club.guild.roles["bob"])
    for message in (told, asked, ended):
        for label in message.buttons:
            assert (await club.ann.tap(message, label)).refuses("teacher"), label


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
    assert (await club.admin.tap(told, "Extend")).refuses("no such assignment")
    assert "pets" in (await report(club)).text and (await club.ann.tap(other, "Start")).mask


@pytest.mark.parametrize("ending", ["on time", "ended early", "noticed late"])
async def test_results_go_180_days_after_the_due_date(club, ending):
    post = await assign(club, days=30 if ending == "ended early" else 1)
    await club.ann.tap(post, "Start")
    days_late = 10 if ending == "noticed late" else 0
    await club.wait(days=1 + days_late)
    if ending == "ended early":
        await end(club)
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
