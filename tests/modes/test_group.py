"""What brings a group back: a month of daily posts, game nights and reminders, by the clock."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from hangman.engine.refusal import Refusal
from hangman.modes.daily.days import day_meant
from tests.modes.playing import HITS, add_words, forget, host, points
from tests.support.classroom import assign

PARIS = ZoneInfo("Europe/Paris")


async def until(club, day, clock):
    at = datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=PARIS).timestamp()
    club._skipped += at - club.now() - 2
    club.bot.dispatch("housekeeping")
    await club.wait(4)


async def with_ping_role(club):
    role = club.guild.create_role("Players")
    await club.db.transact(lambda tx: tx.run("UPDATE channels SET ping_role = $1", role.id), 0)
    return role


def pings(club):
    sent = [request.json for request in club.env.http_requests if isinstance(request.json, dict)]
    told = [body.get("data") or body for body in sent]
    assert not any(each.get("allowed_mentions", {}).get("parse") for each in told)
    return [
        e["components"][0]["content"] for e in told if e.get("allowed_mentions", {}).get("roles")
    ]


def dailies(club):
    found = [(re.search(r"puzzle 2026-(\S+)", post.text), post) for post in club.posts()]
    return {day[1]: post for day, post in found if day}


async def solve_daily(club, member, misses=0):
    board = await member.slash("hangman daily")
    for key in (await club.misses_for(board))[:misses]:
        await member.tap(board, key)
    return await club.win(member, board)


async def test_a_month_of_a_small_server(club):
    """Summer time begins on 29 March. The bot is down on the morning of the 24th."""
    ann, bob, first = club.ann, club.bob, date(2026, 3, 16)
    await until(club, first, "08:00")
    await club.configure(timezone="Paris")
    await club.set_channel(daily_post="09:00")
    role, streak = await with_ping_role(club), 0
    for day in (first + timedelta(days=n) for n in range(30)):
        if day.day == 24:
            club._skipped += 12 * 3600
            await club.restart()
        else:
            await until(club, day, "09:00")
        if day < date(2026, 4, 1) and day.day != 19:
            await until(club, day, "23:58")
            streak += 1
            assert f"Group streak: {streak} day" in (await solve_daily(club, ann, 1)).text
        else:
            streak = 0
        if day.day == 20:
            await solve_daily(club, bob)
            await club.wait(35)
            assert "Solved here today: 2 of 2" in dailies(club)["03-20"].text
        if day == date(2026, 4, 12):
            await bob.slash("hangman start")
    posts = dailies(club)
    march = [f"03-{day}" for day in range(16, 32) if day != 24]
    assert list(posts) == [*march, "04-01", "04-02", "04-03", "04-13", "04-14"]
    assert len(pings(club)) == len(posts) and pings(club)[0].startswith(f"<@&{role.id}>")
    assert "esterday" not in posts["03-16"].text and "✅ 👑 ann · 1 miss" in posts["03-17"].text
    assert "👑 Yesterday's best: bob" in posts["03-21"].text
    assert "Group streak: 12 days" in posts["04-01"].text and "streak" not in posts["04-02"].text
    assert "ann" in posts["03-23"].text.partition("Last week's podium")[2]


async def test_the_daily_earns_points_once_and_where_it_is_finished(club):
    ann, abroad = club.ann, await club.elsewhere(club.ann)
    await abroad.slash("hangman daily")
    assert "earns" in (await solve_daily(club, ann)).text
    earned = await points(ann)
    await ann.slash("hangman daily", language="es")
    assert (await ann.guess(await club.secret())).private
    assert await points(ann) == earned > 0 == await points(abroad)

    late = await club.bob.slash("hangman daily")
    await club.wait(days=1)
    assert "earns" not in (await club.win(club.bob, late)).text and await points(club.bob) == 0


async def test_a_missed_day_can_be_played_for_nothing(club):
    ann = club.ann
    await solve_daily(club, ann)
    await club.wait(days=2)
    assert (await ann.suggestions("hangman daily", "day", ""))[:2] == ["2026-01-02", "2025-12-31"]
    board = await club.win(ann, await ann.slash("hangman daily", day="yesterday"))
    assert "2026-01-02" in board.text and "no streak, points or rank" in board.text
    assert "2026-01-02" not in await ann.suggestions("hangman daily", "day", "")
    assert "streak: 1 (best 1)" in (await solve_daily(club, ann)).text
    assert (await ann.slash("hangman daily", day="1 Jan", language="de")).refuses("already played")
    assert (await ann.slash("hangman daily", day="2026-01-04")).refuses("last 30 days")


@pytest.mark.parametrize("language", ["en", "de", "fr", "ru"])
def test_a_date_as_people_type_it(language):
    own = {"en": "Dec 25th", "de": "25. Dezember", "fr": "jeudi 25 déc.", "ru": "25 декабря"}
    for typed in ("2025-12-25", "12/25", "25.12.", "25/12/25", "25", "thursday", own[language]):
        assert day_meant(typed, date(2025, 12, 30), [language]) == date(2025, 12, 25), typed
    for typed in ("", "soon", "Nov 25", "2024-12-25", "December", "1/2"):
        with pytest.raises(Refusal, match="bad_day"):
            day_meant(typed, date(2026, 2, 1) if typed == "1/2" else date(2025, 12, 30), [language])


async def test_game_night_is_announced_joined_early_and_rests_when_nobody_comes(club):
    await add_words(club)
    await club.configure(timezone="Paris")
    await club.set_channel(game_night="fri 20:00", pack="words")
    await with_ping_role(club)
    await until(club, "2026-01-02", "19:50")
    (night,) = club.posts()
    waiting = await club.ann.tap(night, "Play")
    await club.wait(590)
    assert waiting.refuses("You are in") and "Joined: ann" in night.text
    await club.wait(10)
    await club.ann.tap(await club.ann.tap(waiting, "Play"), *HITS)
    await club.wait(300)
    assert "🥇 ann · 1/3" in night.text
    for day in (9, 16, 23, 30):
        await until(club, f"2026-01-{day:02}", "19:50")
        await club.wait(905)
    assert [post.text for post in club.posts()[1:]] == ["-# 🏁 Nobody came to game night."] * 3
    assert len(pings(club)) == 4


async def test_an_assignment_is_recalled_the_day_before_only_where_a_role_asked(club):
    await club.set_channel(lives=5)
    await assign(club, days=2)
    await club.wait(days=2)
    assert len(club.posts()) == 1
    await with_ping_role(club)
    await assign(club, days=2)
    for _ in range(2):
        await club.wait(hours=24, seconds=5)
    assert len(pings(club)) == 1 and "Reminder: **animals**" in pings(club)[0]


async def test_autoplay_keeps_its_untouched_board_at_the_bottom_and_shrinks_the_rest(club):
    await add_words(club)
    await club.set_channel(autoplay=True, daily_post="00:05", pack="words")
    await club.wait(1)
    await club.ann.tap(club.posts()[0], *HITS)
    await club.wait(310)
    done, daily, waiting = club.posts()
    assert "\n" not in done.text and "Answer was" in done.text and not done.buttons
    assert "Daily puzzle" in daily.text and "Solve" in waiting.buttons


async def test_two_members_keep_a_running_score_and_take_turns(club):
    ann, bob = club.ann, club.bob
    board = await bob.solve(await host(ann, "wombat"), "wombat")
    assert "**ann 0–1 bob**" in board.text and "earns" not in board.text
    assert (await ann.tap(board, "Your turn")).refuses("whoever made the last guess")
    board = await bob.submit(await bob.tap(board, "Your turn"), secret="emu")
    await club.wait(301)
    assert "**bob 2–0 ann**" in (await club.lose(ann, board)).text
    await forget(bob)
    assert await club.rows("SELECT * FROM duels") == []


async def test_clues_show_from_the_start_at_half_the_points_and_no_miss(club):
    board = await club.start("rate\tSpeed", graded="easy", clues=True)
    assert "Clue: Speed" in board.text and "Hint" not in board.buttons
    assert "earns 5 points" in (await club.ann.tap(board, *HITS)).text
    await add_words(club)
    for command in ("match", "race"):
        board = await club.ann.slash(f"hangman {command}", rounds=2, pack="words", clues=True)
        board = await club.bob.tap(board, "Play") if command == "race" else board
        assert "Clue: " in board.text
    assert "Solved: 1 · Misses: 0" in (await club.bob.tap(board, *HITS)).text
