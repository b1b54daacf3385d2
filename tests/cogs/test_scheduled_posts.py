"""Daily posts and game nights, on a clock that starts on Thursday 2026-01-01 at midnight UTC."""

import re
from datetime import datetime

import pytest

from hangman.render.markdown import plain


def moment(text):
    return datetime.fromisoformat(f"2026-{text}Z").timestamp()


async def wait_until(club, text):
    await club.wait(moment(text) - club.now())


def set_clock(club, text):
    """Unlike waiting, this wakes nothing."""
    club._skipped += moment(text) - club.now()


def days_posted(club):
    return [re.search(r"20\d\d-(\d\d-\d\d)", post.text)[1] for post in club.posts()]


async def test_the_daily_post_has_yesterdays_results_and_todays_puzzle(club):
    await club.configure(timezone="Asia/Tokyo")
    await club.set_channel(daily_post="09:00")
    await club.wait(1)
    await club.set_channel(daily_post="08:00")
    daily = await club.ann.slash("hangman daily")
    answer = await club.secret(daily)
    await club.win(club.ann, daily)
    await club.lose(club.bob, await club.bob.slash("hangman daily"))
    await wait_until(club, "01-01 22:59:58")
    assert len(club.posts()) == 1
    await club.wait(3)
    _, post = club.posts()
    assert "2026-01-02" in post.text and "1 of 2" in post.text and "ann" in post.text
    assert f"||{plain(answer)}||" in post.text and "Last week" not in post.text
    today = await club.ann.tap(post, "Play")
    assert today.private and "2026-01-02" in today.text and "Solve" in today.buttons


async def test_monday_adds_last_weeks_podium(club):
    await club.win(club.bob, await club.start("wombat"))
    await wait_until(club, "01-04 08:00")
    await club.set_channel(daily_post="9")
    for day in ("04", "05"):
        await wait_until(club, f"01-{day} 09:01")
    _, sunday, monday = club.posts()
    assert "bob" not in sunday.text and "🥇" in monday.text and "bob" in monday.text
    assert "||" not in monday.text


async def test_a_post_over_an_hour_late_is_skipped(club):
    await club.set_channel(daily_post="09:00", game_night="fri 09:00")
    for back_at in ("01-01 09:59", "01-02 10:01", "01-06 09:30"):
        set_clock(club, back_at)
        await club.restart()
        await club.wait(5)
    assert days_posted(club) == ["01-01", "01-06"]
    night = await club.rows("SELECT due_at FROM timers WHERE kind = 'game_night'")
    assert night == [(moment("01-09 08:50"),)]


@pytest.mark.parametrize(
    "times",
    [("03-28 01:30", "03-29 01:30", "03-30 00:30"), ("10-24 00:30", "10-25 00:30", "10-26 01:30")],
    ids=["skipped", "repeated"],
)
async def test_summer_time_neither_drops_nor_doubles_half_past_two(club, times):
    await club.configure(timezone="Europe/Berlin")
    await wait_until(club, times[0][:6] + "00:00")
    await club.set_channel(daily_post="02:30")
    for count, time in enumerate(times):
        await club.wait(moment(time) - club.now() - 2)
        assert len(club.posts()) == count
        await club.wait(4)
        assert len(club.posts()) == count + 1
        await club.wait(hours=1)
    assert days_posted(club) == [time[:5] for time in times]


async def test_a_clock_set_back_or_a_new_time_zone_doubles_nothing(club):
    await club.set_channel(daily_post="09:00")
    await wait_until(club, "01-01 09:01")
    set_clock(club, "01-01 08:30")
    await club.wait(hours=1)
    await club.configure(timezone="America/New_York")
    await wait_until(club, "01-01 14:01")
    assert days_posted(club) == ["01-01"]
    await wait_until(club, "01-02 08:00")
    await club.configure(timezone="Asia/Tokyo")  # where nine o'clock has passed
    await club.wait(hours=1)
    assert days_posted(club) == ["01-01"]
    await wait_until(club, "01-03 00:01")
    assert days_posted(club) == ["01-01", "01-03"]


@pytest.mark.parametrize(
    ("zone", "place", "daily", "night"),
    [
        ("PST", "America/Los", "07-01 16:00", "07-01 03:00"),
        ("est", "America/New", "07-01 13:00", "07-08 00:00"),
        ("Tokyo", "Asia/Tokyo", "07-02 00:00", "07-07 11:00"),
    ],
)
async def test_a_new_zone_works_out_the_next_times_afresh(club, zone, place, daily, night):
    await wait_until(club, "07-01 01:00")  # a Wednesday, and still Tuesday in America
    told = await club.set_channel(daily_post="09:00", game_night="tue 20:00")
    assert f"<t:{int(moment('07-01 09:00'))}:" in told.text
    told = await club.configure(timezone=zone)
    assert place in told.text
    assert all(f"<t:{int(moment(at))}:" in told.text for at in (daily, night))
    await club.wait(60)
    assert not club.posts()


async def test_a_day_is_posted_once_whatever_is_changed(club):
    await club.set_channel(daily_post="09:00")
    await wait_until(club, "01-01 09:01")
    for times in (["09:30"], ["off", "10:30"]):
        for time in times:
            told = await club.set_channel(daily_post=time)
        assert f"<t:{int(moment(f'01-02 {time}'))}:" in told.text
        await club.wait(hours=1)
    assert days_posted(club) == ["01-01"]


async def test_game_night_follows_a_race_that_is_running(club):
    await club.set_channel(game_night="thu 00:30")
    await wait_until(club, "01-01 00:19")
    first = await club.ann.slash("hangman race", minutes=14)
    await wait_until(club, "01-01 00:32:50")
    assert len([post for post in club.posts() if "· ends" in post.text]) == 1
    await club.wait(30)
    assert "Podium" in first.text and "5 puzzles · ends" in club.posts()[-1].text


async def test_posts_go_on_after_a_clock_that_ran_months_ahead_is_put_right(club):
    await club.set_channel(daily_post="09:00")
    await wait_until(club, "06-01 12:00")
    set_clock(club, "01-01 06:00")
    await club.wait(hours=1)
    await wait_until(club, "01-01 09:01")
    assert days_posted(club) == ["01-01"]


async def test_a_board_is_still_redrawn_after_the_clock_is_set_back(club):
    await club.wait(hours=2)
    await club.set_channel(typed=True)
    board = await club.start("wombat")
    await club.ann.say("w")
    set_clock(club, "01-01 01:00")
    await club.ann.say("o")
    await club.wait(3)
    assert board.mask == "WO____"


async def test_game_night_runs_a_race_with_the_channels_settings_each_week(club):
    await club.add_pack("pets", "wombat")
    await club.set_channel(game_night="fri 20:00", pack="pets", lives=3)
    await wait_until(club, "01-02 19:49:58")
    assert not club.posts()
    await club.wait(603)
    (race,) = club.posts()
    board = await club.ann.tap(race, "Play")
    assert "3 lives" in board.text
    await club.ann.solve(board, "wombat")
    assert (await club.bob.tap(race, "End")).private
    await club.wait(300)
    assert "Rematch" in race.buttons and "ann" in race.text and "wombat" in race.text.lower()
    await wait_until(club, "01-09 20:00:01")
    assert len(club.posts()) == 2
