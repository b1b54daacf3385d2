"""What release 1.1 stored, and the buttons that it posted, work in every later one.

It stopped on Thursday 2026-07-02 at 09:00:58 in its server's zone, EST: 10:00:58 in New York.
Its pack "words" holds rate, tear and tare.
"""

import json
import re
from datetime import datetime

import pytest

from hangman.render.components import COMPONENTS_V2, EPHEMERAL, button, menu, row
from hangman.storage import open_database, schema
from tests.modes.playing import HITS, places, points, record, score
from tests.support.classroom import Pupil, gradebook, report, rows_of
from tests.support.club import Club
from tests.support.storage import FIXTURES, everything, load_fixture, rows

POSTED = json.loads((FIXTURES / "schema_2.json").read_text("utf-8"))
REWRITTEN = {"games", "series", "settings", "timers"}


class UpgradedClub(Club):
    has_moved_in = False

    def now(self):
        """Nothing falls due until the channels exist."""
        return super().now() + POSTED["skipped"] - 3600 * (not self.has_moved_in)

    async def old(self, name, *names):
        """A message with the release's buttons, and the named members in its channel."""
        posted = POSTED["messages"][name]
        members = [getattr(self, each).at(self.channels[posted["channel"]]) for each in names]
        seen = await members[0].slash("hangman help")
        stored = self.env.backend.get_message(posted["channel"], seen.message.id)
        stored.flags = EPHEMERAL * posted["private"] | COMPONENTS_V2 * posted["layout"]
        stored.components = [row(button(*each)) for each in posted["buttons"].items()]
        if old := posted.get("menu"):
            options = [{"label": value, "value": value} for value in old["values"]]
            stored.components.append(row(menu(old["custom_id"], "Menu", options)))
        seen.answer = posted.get("answer")
        return seen, *members

    def posts_in(self, name):
        return self.posts(self.channels[POSTED["channels"][name]])

    async def wait_until(self, time):
        await self.wait(moment(time) - self.now())


@pytest.fixture
async def club(database_url, caplog):
    """The club that wrote the fixture, after an upgrade. SimCord gives out the same ids again."""
    await load_fixture(database_url, 2)
    async with UpgradedClub.open(database_url) as club:
        channels = list(map(club.guild.create_text_channel, POSTED["channels"]))
        club.channels = {channel.id: channel for channel in channels}
        club.cat, club.dan = club.member("cat"), club.member("dan")
        assert list(club.channels) == list(POSTED["channels"].values())
        assert club.dan.id == POSTED["members"]["dan"]
        # SimCord's ids follow its own time, and must come after the release's.
        club.env.backend.advance_clock(POSTED["now"] - 3600 - club.now() + 1)
        club.has_moved_in = True
        club.bot.dispatch("housekeeping")
        await club.env.settle()
        yield club
    assert not [each for each in caplog.get_records("call") if each.exc_info]


def moment(utc):
    return int(datetime.fromisoformat(f"2026-{utc}Z").timestamp())


def as_released(form, name):
    form.result.modal["custom_id"] = POSTED["forms"][name]
    return form


def figures(text):
    return re.findall(r"\d+", re.sub("<.*?>", "", text))


def test_the_released_migration_is_unedited():
    assert schema.migrations()[1] in (FIXTURES / "schema_2.sql").read_text("utf-8")


async def test_every_row_is_kept_and_what_was_wrong_is_mended(database_url):
    await load_fixture(database_url, 2)
    before = await everything(database_url)
    await (await open_database(database_url)).close()
    after = await everything(database_url)
    for table in before:
        width = 2 if table in REWRITTEN else len(max(before[table], key=len, default=()))
        assert [each[:width] for each in after[table]] == [each[:width] for each in before[table]]

    assert await rows(database_url, "SELECT timezone, lives FROM settings") == [
        ("America/New_York", 8)
    ]
    scheduled = "SELECT due_at, ready_ms FROM timers WHERE scheduled = 1 ORDER BY due_at"
    an_hour_earlier = map(moment, ("07-02 13:30", "07-03 13:00", "07-04 00:00", "07-08 13:00"))
    assert await rows(database_url, scheduled) == [(at, 1000 * at) for at in an_hour_earlier]
    hinted = await rows(database_url, "SELECT user_id, day FROM daily_results WHERE hinted = 1")
    assert hinted == [(POSTED["members"]["bob"], "2026-07-02")]


async def test_scores_and_reports_read_the_same(club):
    for member in (club.ann, club.bob):
        lines = map(figures, (await score(member)).splitlines())
        for line in filter(figures, POSTED["texts"][member.name].splitlines()):
            assert figures(line) in lines, line  # in order, with any newer lines between
    table = await club.ann.slash("hangman leaderboard", period="all")
    assert places(table) == POSTED["texts"]["leaderboard"].splitlines()[1:5]
    released = POSTED["texts"]["report"].encode()
    blanks = dict.fromkeys(("first_try", "wrong_answers", "late"), "")
    told = await report(club)
    changed = [
        (new["pupil"], int(new["misses"]) - int(old["misses"]), new["first_try"])
        for old, new in zip(rows_of(released), rows_of(told.file), strict=True)
        if new != old | blanks
    ]
    assert changed == [("bob", 1, "0")], "the miss on his open board"
    assert "ann · **–/3** · 2 misses" in told.text
    term = await gradebook(club)
    assert {row["average"] for row in term} == {""} and len(term) == 4


async def test_single_games_go_on(club):
    board, ann, bob = await club.old("shared", "ann", "bob")
    await ann.tap(board, "A")
    assert sorted(board.mask) == sorted("RA__") and "7 lives" in board.text
    assert bob.mention in board.text, "who took the hint"
    await ann.submit(as_released(await ann.tap(board, "Solve"), "solve"), answer=board.answer)
    assert await record(ann) == (3, 0) and await record(bob) == (5, 0)

    board, ann, bob = await club.old("solo", "ann", "bob")
    assert (await bob.tap(board, "A")).private
    assert (await ann.guess("o")).mask == "WO____"

    board, ann, bob = await club.old("hosted", "ann", "bob")
    assert (await ann.tap(board, "E")).private
    assert "SEA/LION" in (await bob.solve(board, "sea lion")).text

    for name, member in (("daily", "ann"), ("daily with hint", "dan")):
        board, member = await club.old(name, member)
        await member.solve(board, board.answer)
    assert "4 of 4" in board.text and "Daily streak: 2" in await score(ann)
    today = "SELECT misses, hinted FROM daily_results WHERE day = '2026-07-02' ORDER BY user_id"
    assert await club.rows(today) == [(1, 0), (0, 1), (0, 0), (0, 1)]

    board, ann = await club.old("autoplay", "ann")
    await ann.say("a")
    assert sorted((await ann.slash("hangman board")).mask) == sorted("RA__")
    await club.wait(10)
    assert club.posts_in("autoplay-pause")[-1].mask == "____"


async def test_timed_matches_go_on(club):
    board, ann = await club.old("midround", "ann")
    await ann.tap(board, "A")
    await club.wait(10)
    _, bob = await club.old("between", "bob")
    last = await bob.slash("hangman board")
    assert "2 of 2" in last.text and figures(places(await club.win(bob, last))[0]) == ["1", "20"]

    await club.wait(47)
    assert "Solve" in board.buttons
    await club.wait(1)
    assert board.answer.upper() in board.text and len(places(board)) == 2
    await club.wait(10)
    assert "3 of 3" in board.text and board.mask == "____"


async def test_races_go_on_with_their_teams(club):
    board, ann = await club.old("racer", "ann")
    assert "Red" in (await ann.tap(board, "A")).text
    await ann.tap(board, "T", "E")
    between, bob = await club.old("racer between", "bob")
    assert "2 of 2" in (await bob.tap(between, "Next")).text and "Blue" in between.text
    await bob.tap(between, *HITS)
    post, ann = await club.old("race", "ann")
    *_, first, second = places(await ann.tap(post, "End"))
    assert "bob · 2/2 · 0" in first and "ann · 1/2 · 1" in second

    post, dan = await club.old("last call", "dan")
    late = await dan.tap(post, "Blue")
    assert f"<t:{POSTED['messages']['last call']['full_time']}:R>" in late.text
    await club.wait(40)
    await dan.tap(late, *HITS)
    await club.wait(31)
    assert not late.buttons and "Blue" in late.text and await points(dan) == 10 + 10
    assert not await club.rows("SELECT id FROM series WHERE mode = 'race' AND ended = 0")


async def test_survival_runs_and_assignments_go_on(club):
    board, ann = await club.old("survival", "ann")
    assert "5 lives" in (await ann.tap(board, "Z")).text
    await ann.tap(board, *HITS, "Next")
    assert "puzzle 3" in board.text and "8 lives" in board.text
    board, cat = await club.old("survival between", "cat")
    assert "puzzle 2" in (await cat.tap(board, "Next")).text

    pupils = {"half-way": ("bob", 2), "practising": ("cat", 2), "between": ("dan", 3)}
    for name, (member, left) in (pupils | {"finished": ("ann", 1)}).items():
        board, member = await club.old(f"pupil {name}", member)
        pupil = Pupil(member, None)
        pupil.board = board
        if "Solve" in board.buttons:
            await pupil.tap("E")
        else:
            await pupil.tap(*board.buttons)
        assert len(await pupil.finish()) == left, name
    old, admin = await club.old("report", "admin")
    assert (await admin.tap(old, "Close")).refuses("for the whole class?")
    closed = await admin.tap(old, "End assignment")
    misses = dict(re.findall(r"✅ (\w+) · \S+/3\S+ · (\d+)", closed.text))
    assert misses == {"ann": "2", "bob": "3", "cat": "2", "dan": "8"}
    question, admin = await club.old("delete assignment", "admin")
    await admin.tap(question, "Delete")
    assert "last term" in (await report(club)).text


async def test_no_day_is_posted_twice_and_none_is_lost(club):
    def days(channel):
        return re.findall(r"2026-07-(\d\d)", "".join(p.text for p in club.posts_in(channel)))

    assert days("soon") == ["02"], "09:30 is now half an hour ago"
    _, admin = await club.old("daily post", "admin")
    await admin.slash("hangman-admin channel", daily_post="10:05")
    await club.wait_until("07-02 14:31")
    assert (days("morning"), days("soon")) == ([], ["02"])
    await club.wait_until("07-03 14:06")
    assert (days("morning"), days("soon")) == (["03"], ["02", "03"])
    await club.wait_until("07-04 00:00:05")
    assert "End" in club.posts_in("soon")[-1].buttons


async def test_the_buttons_of_finished_games(club):
    board, bob, admin = await club.old("racer left between", "bob", "admin")
    assert (await bob.guess("a")).text == (await admin.guess("a")).text, "no game is going"
    assert not (await bob.tap(board, "Next")).buttons
    board, ann = await club.old("racer cut off", "ann")
    assert "Solve" not in (await ann.tap(board, "A")).buttons
    board, dan = await club.old("pupil too late", "dan")
    assert "Practise" in (await dan.solve(board, board.answer)).buttons

    for name, member, label, expected in (
        ("shared finished", "ann", "Review", "%"),
        ("shared finished", "ann", "Rematch", "pets"),
        ("solo finished", "cat", "Rematch", "pets"),
        ("match finished", "ann", "Rematch", "1 of 2"),
        ("race finished", "ann", "Rematch", "team"),
        ("game night finished", "ann", "Rematch", "3 puzzles"),
        ("survival finished", "bob", "Share", "🟩"),
        ("survival finished", "bob", "Rematch", "puzzle 1"),
        ("assignment closed", "bob", "Start", "practice"),
        ("daily hinted", "bob", "Share", "💡"),
        ("daily shared", "cat", "Share", "already"),
        ("daily post", "admin", "Play", "2026-07-02"),
    ):
        message, member = await club.old(name, member)
        assert expected in (await member.tap(message, label)).text, name
        await member.slash("hangman stop")

    board, ann = await club.old("hosted finished", "ann")
    form = as_released(await ann.tap(board, "Rematch"), "host")
    assert (await ann.submit(form, secret="yak")).mask == "___"
    board, ann = await club.old("challenge", "ann")
    again = await ann.submit(
        as_released(await ann.tap(board, "Rematch"), "challenge"), secret="jazz"
    )
    await club.wait(5)
    assert "unranked" in again.text, "it has won before"


async def test_the_other_buttons_and_forms(club):
    async def entries(pack):
        exported = await club.admin.slash("hangman-admin pack export", name=pack)
        return re.findall(r'^"?(\w+)', exported.file.decode("utf-8-sig"), re.MULTILINE)[1:]

    for name in ("pack replaced", "pack question"):
        reply, admin = await club.old(name, "admin")
        (old,) = reply.menus
        result = await admin.actor.select(
            reply.message, [old["options"][1]["value"]], custom_id=old["custom_id"]
        )
        assert result.response.ephemeral and await entries("fruit") == ["cherry", "plum"]
    for name in ("pack replaced", "pack deleted"):
        reply, admin = await club.old(name, "admin")
        await admin.tap(reply, "Undo")
    assert (await entries("fruit"), await entries("gone")) == (["apple", "lemon"], ["kettle"])
    form = as_released(await admin.slash("hangman-admin pack edit", name="pets"), "pack")
    reply = await admin.submit(form, entries="koala")
    if "Save" in reply.buttons:
        await admin.tap(reply, "Save")
    assert await entries("pets") == ["koala"]
    assert (await admin.slash("hangman-admin unblock", word="bomb")).text.count("bomb") == 1

    question, ann = await club.old("forget", "ann")
    await ann.tap(question, "Delete my data")
    assert str(ann.id) not in str(await everything(club.url))
    question, admin = await club.old("reset", "admin")
    await admin.tap(question, "Reset scores")
    assert await record(club.bob) == (0, 0)
