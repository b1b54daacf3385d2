"""A server's settings and blocked words, and who may change what."""

import re
from datetime import UTC, date, datetime

import pytest

from hangman.model import calendar
from tests.support.club import Member

FOR_TEACHERS = {
    "pack import": {"name": "pets", "file": ("a.txt", b"dog")},
    "pack export": {"name": "pets"},
    "pack list": {},
    "assign": {"pack": "pets"},
    "report": {},
    "pack delete": {"name": "pets"},
}
FOR_MANAGERS = {
    "settings": {"lives": 3},
    "channel": {"lives": 3},
    "reset-scores": {},
    "block": {"word": "cat"},
    "unblock": {"word": "cat"},
}


async def test_rights_are_checked_in_code_and_a_teacher_has_only_packs_and_classes(club):
    ann, role = club.ann, club.guild.create_role("Teachers")
    teacher = Member(
        club, club.guild.add_member(club.env.create_user("miss"), roles=[role]), club.channel
    )
    await club.add_pack("pets", "cat")
    (command,) = [c for c in await club.bot.tree.fetch_commands() if c.name == "hangman-admin"]
    club.guild.set_command_permissions(command, {ann.actor: True, teacher.actor: True})
    everything = FOR_TEACHERS | FOR_MANAGERS | {"pack edit": {"name": "pets"}}
    commands = {c.qualified_name for c in club.bot.tree.walk_commands() if hasattr(c, "callback")}
    assert {c for c in commands if "admin" in c} == {f"hangman-admin {c}" for c in everything}

    async def is_refused(member, name):
        reply = await member.slash(f"hangman-admin {name}", **everything[name])
        return not reply.result.modal and "Manage Server" in reply.text

    assert all([await is_refused(teacher, name) for name in everything])
    await club.configure(teacher_role=role)
    assert all([await is_refused(ann, name) for name in everything])
    refused = {name for name in everything if await is_refused(teacher, name)}
    assert refused == set(FOR_MANAGERS)

    await club.start("wombat")
    assert (await teacher.slash("hangman stop")).refuses("Only the game's starter")
    report = await teacher.slash("hangman-admin report")
    form = await teacher.slash("hangman-admin pack edit", name="test")
    deleted = await teacher.slash("hangman-admin pack delete", name="test")
    await club.configure(default="teacher_role")
    assert (await teacher.tap(deleted, "Undo")).refuses("Manage Server")
    assert (await teacher.tap(report, "End assignment")).refuses("Manage Server")
    assert (await teacher.submit(form, entries="cat")).refuses("Manage Server")


async def test_blocked_words_hold_for_every_pack(club):
    await club.add_pack("mine", "ice cream", "Crème brûlée")
    animals = "kangaroo, capybara; wombat,koala, wallaby, quokka,"
    reply = await club.admin.slash("hangman-admin block", word=f"CREME, ice-cream, {animals}")
    assert "“creme”, “ice-cream”, “kangaroo”" in reply.text
    assert (await club.ann.slash("hangman start", pack="mine")).refuses("is blocked")
    for _ in range(4):
        await club.ann.slash("hangman start", rules="aussie")
        assert await club.secret() in ("platypus", "dingo", "kookaburra")
        await club.ann.slash("hangman stop")
    assert (await club.admin.slash("hangman-admin block", word="cat, 7")).refuses("with commas")
    assert (await club.admin.slash("hangman-admin unblock", word="creme, cat")).refuses("“cat” is")
    await club.admin.slash("hangman-admin unblock", word="creme, koala")
    assert (await club.ann.slash("hangman start", pack="mine")).mask == "_____/______"


async def test_a_word_blocked_during_its_game_is_not_printed_at_the_end(club):
    for end in (lambda: club.ann.slash("hangman stop"), lambda: club.ann.guess("t")):
        await club.start("wombat\tIt digs")
        await club.ann.guess(*"womba")
        await club.admin.slash("hangman-admin block", word="wombat")
        final = await end()
        assert "Answer was: (blocked)" in final.text and final.mask == "______"
        assert "digs" not in final.text and "Review" not in final.buttons
        await club.admin.slash("hangman-admin unblock", word="wombat")


async def test_settings_shape_new_games_only(club):
    board = await club.start("wombat")
    await club.configure(lives=3, drawing="snowman", rules="aussie", pack="test")
    assert "6 lives left" in (await club.ann.tap(board, "X")).text
    await club.ann.slash("hangman stop")
    board = await club.ann.slash("hangman start")
    await club.ann.tap(board, *"XYZ")
    assert "The snowman is finished. Good try!\nAnswer was: wombat" in board.text
    assert not any(word in board.text for word in ("Hangman", "lose", "+----+"))
    assert "Drawing: Gallows" in (await club.configure(reset=True)).text


async def test_each_setting_returns_to_its_default_alone(club):
    chosen = {"language": "en", "rules": "aussie", "pack": "animals", "lives": 4}
    chosen |= {"timezone": "GMT+2", "miss_cap": False, "drawing": "snowman"}
    chosen |= {"teacher_role": club.guild.create_role("Teachers")}
    defaults = (await club.configure()).text.splitlines()
    lines = (await club.configure(**chosen)).text.splitlines()
    assert "Time zone: UTC+02:00" in lines
    for number, name in enumerate(chosen, start=1):
        assert lines[number] != defaults[number]
        lines[number] = defaults[number]
        assert (await club.configure(default=name)).text.splitlines() == lines


async def test_bad_settings_change_nothing(club):
    for zone in ("../etc", "UTC+15", "America"):
        assert (await club.configure(lives=4, timezone=zone)).refuses("time zone")
    assert (await club.configure(lives=4, pack="nope")).refuses("no pack")
    assert "Lives: as the rules say" in (await club.configure()).text
    suggested = await club.admin.suggestions("hangman-admin settings", "timezone", "new york")
    assert suggested == ["America/New_York"]


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[(two, 2) for two in ("GMT+2", "utc+2", "UTC +02:00", "+0200", "Etc/GMT-2", "cairo")],
        *[("UTC−3", -3), ("gmt-3:30", -3.5), ("+5:45", 5.75), ("UTC+530", 5.5), ("UTC+5.5", 5.5)],
        *[("GMT", 0), ("GMT+0", 0), ("UTC+14", 14)],
    ],
)
def test_an_offset_means_what_people_mean(typed, hours):
    (zone,) = calendar.find_zones(typed)
    midnight = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
    assert calendar.moment(date(2026, 1, 1), zone) == midnight - hours * 3600
    assert calendar.find_zones(calendar.zone_label(zone)) != []


def test_a_city_or_a_country_names_its_zone():
    for zone, names in {
        "Europe/Berlin": ("München", "munich", "KÖLN", "Germany"),
        "America/Sao_Paulo": ("São Paulo", "rio de janeiro"),
        "Europe/Istanbul": ("İstanbul", "izmir"),
        "Europe/Moscow": ("Москва",),
        "Europe/London": ("London", "Londres", "Glasgow"),
        "Asia/Kolkata": ("Mumbai", "India"),
    }.items():
        assert [calendar.find_zones(name) for name in names] == [[zone]] * len(names)
    assert calendar.find_zones("Córdoba") == ["America/Argentina/Cordoba", "Europe/Madrid"]
    assert calendar.find_zones("Amst") == [] != calendar.suggest_zones("Amst")


async def test_nothing_internal_reaches_players(club):
    await club.configure(language="ru")
    await club.add_pack("мой", "ёжик")
    await club.grade("мой", "easy")
    replies = [
        await club.configure(rules="classic", drawing="gallows", pack="animals"),
        await club.set_channel(language="ru", difficulty="hard", pack="animals"),
        await club.configure(),
        await club.admin.slash("hangman-admin pack list"),
        await club.ann.slash("hangman start", pack="нет"),
        await club.ann.slash("hangman start", pack="мой", difficulty="hard"),
        await club.ann.submit(await club.ann.slash("hangman host"), secret="ש"),
        await club.ann.slash("hangman start"),
        await club.ann.slash("hangman stop"),
        await club.ann.slash("hangman leaderboard", period="last_week", kind="survival"),
        await club.ann.slash("hangman score"),
    ]
    for reply in replies:
        assert set(re.findall("[A-Za-z]{2,}", re.sub("`/.*?`", "", reply.text))) <= {
            "UTC",
            "Discord",
            "ann",
        }, reply.text
