"""Points, tallies, leaderboards and the daily puzzle."""

import re

PAST = ("last_week", "last_month")


async def win(club, member, word="rate", graded="easy"):
    """An easy word of four letters, solved at once, is worth 10 points."""
    await club.start(word, by=member, graded=graded)
    return await member.guess(word)


async def test_finding_letters_beats_taking_the_last(club):
    board = await club.start("rate", graded="easy")
    await club.ann.tap(board, *"RAT")
    await club.mod.tap(board, "X")
    await club.bob.tap(board, "E")
    earned = re.findall(r"(<@\d+>) earns (\d+)", board.text)
    assert earned == [(club.ann.mention, "6"), (club.bob.mention, "4"), (club.mod.mention, "0")]
    assert board.text.count("0 games to your 1") == 1
    assert "0 games to your 1" in (await club.mod.slash("hangman score")).text


async def test_harder_puzzles_earn_more_and_a_hint_less(club):
    assert "earns 30 points" in (await win(club, club.ann, "quiz", "hard")).text
    board = await club.start("rate\tSpeed", graded="easy")
    await club.ann.tap(board, "R", "Hint")
    assert "earns 6 points" in (await club.ann.solve(board, "rate")).text


async def test_score(club):
    ann = club.ann
    for word, won in (("rate", True), ("tear", True), ("rate", False), ("tare", True)):
        board = await club.start(word, graded="easy")
        await ann.tap(board, *("XRATE" if won else "BCDFGHI"))
    await win(club, club.bob)
    text = (await club.bob.slash("hangman score", player=ann.actor)).text
    for line in (
        "Against the bot: won 3, lost 1",
        "Win rate: 75%",
        "Current streak: 1 · Best streak: 2",
        "Points: 30 · Rank: #1",
        "   0 | 0\n   1 |████████████ 3\nlost |████ 1",
        "Server total against the bot: won 4, lost 1",
    ):
        assert line in text
    assert "your" not in text
    assert "Computer has won 1 game to your 3" in (await ann.slash("hangman score")).text
    abroad = await club.elsewhere(ann)
    assert "0 games to your 0" in (await abroad.slash("hangman score")).text


async def test_leaderboard_pages_and_ties(club):
    for member in (club.ann, club.bob):
        await win(club, member, graded="medium")
    await club.grade("test", "easy")
    for number in range(9):
        await club.win(
            member := club.member(f"m{number}"), await member.slash("hangman start", pack="test")
        )
    await win(club, club.mod, "tea")
    board = await club.mod.slash("hangman leaderboard")
    assert re.findall(r"\*\*(\d+)\.", board.text) == ["1", "1"] + ["3"] * 8
    assert "mod, your rank is #12 with 8 points" in board.text and "<@" not in board.text
    assert club.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}
    await club.ann.tap(board, "Next")
    assert re.findall(r"\*\*(\d+)\.", board.text) == ["3", "12"]
    assert board.buttons["Next"]["disabled"] and "your rank is #1 " in board.text


async def points_by_period(member, periods=("week", "month", "all")):
    found = []
    for period in periods:
        text = (await member.slash("hangman leaderboard", period=period)).text
        found.append(int(re.search(r"with (\d+) points|$", text)[1] or 0))
    return found


async def test_weeks_and_months_turn_in_the_servers_time_zone(club):
    await club.configure(timezone="tokyo")
    await club.wait(days=3, hours=14)  # Sunday 23:00 in Tokyo
    await win(club, club.ann)
    assert await points_by_period(club.ann) == [10, 10, 10]
    await club.wait(hours=1)
    assert await points_by_period(club.ann) == [0, 10, 10]
    await win(club, club.ann, "tear")
    assert await points_by_period(club.ann) == [10, 20, 20]
    assert await points_by_period(club.ann, PAST) == [10, 0]
    await club.configure(timezone="UTC")  # where it is still Sunday
    assert await points_by_period(club.ann) == [20, 20, 20]
    assert await points_by_period(club.ann, PAST) == [0, 0]
    await club.wait(hours=9)
    assert await points_by_period(club.ann) == [0, 20, 20]
    assert await points_by_period(club.ann, PAST) == [20, 0]
    await club.wait(days=27)
    assert await points_by_period(club.ann) == [0, 0, 20]
    assert await points_by_period(club.ann, PAST) == [0, 20]


async def test_the_daily_is_private_shared_and_played_once(club):
    ann, bob = club.ann, club.bob
    await club.start("wombat")
    await club.wait(1)
    board = await ann.slash("hangman daily")
    answer = await club.secret()
    assert board.private and "Daily puzzle 2026-01-01" in board.text
    miss = next(letter for letter in "ZQXJVK" if letter not in answer.upper())
    await ann.tap(board, miss)
    assert (await bob.guess("o")).mask == "_O____"

    await club.restart()
    resumed = await ann.slash("hangman daily")
    assert "6 lives left" in resumed.text and not board.buttons
    await ann.solve(resumed, answer)
    shared = await ann.tap(resumed, "Share")
    assert not shared.private
    assert shared.text.splitlines()[1:3] == [f"{ann.mention} solved it with 1 miss", "❌🟩"]

    abroad = await club.elsewhere(ann)
    assert list((await abroad.slash("hangman daily")).buttons) == ["Share", "Review"]
    final = await bob.solve(await bob.slash("hangman daily"), answer)
    assert "today: 2 of 2" in final.text
    assert final.text.index("bob · 0 misses") < final.text.index("ann · 1 miss")
    assert "0 games to your 0" in (await ann.slash("hangman score")).text


async def test_daily_streaks_follow_the_servers_days(club):
    async def solve_today():
        board = await club.ann.slash("hangman daily")
        answers.add(await club.secret())
        return (await club.ann.solve(board, await club.secret())).text

    answers = set()
    await club.configure(timezone="America/New_York")
    assert "2025-12-31" in await solve_today()
    await club.wait(seconds=-1, hours=5)
    assert "Share" in (await club.ann.slash("hangman daily")).buttons
    await club.wait(1)
    assert "Daily streak: 2 (best 2)" in await solve_today()
    await club.wait(days=2)
    assert "Daily streak: 0 (best 2)" in (await club.ann.slash("hangman score")).text
    assert "Daily streak: 1 (best 2)" in await solve_today()
    assert len(answers) == 3


async def test_a_server_that_blocks_the_daily_gets_one_stand_in(club):
    await (await club.elsewhere(club.mod)).slash("hangman daily")
    blocked = await club.secret()
    await club.admin.slash("hangman-admin block", word=blocked)
    await club.ann.slash("hangman daily")
    stand_in = await club.secret()
    await club.bob.slash("hangman daily")
    assert await club.secret() == stand_in != blocked


async def test_resetting_scores_asks_first_and_spares_other_servers(club):
    abroad = await club.elsewhere(club.ann)
    await abroad.slash("hangman start")
    await abroad.guess(await club.secret())
    await win(club, club.ann)
    await club.admin.tap(await club.admin.slash("hangman-admin reset-scores"), "Cancel")
    assert "to your 1" in (await club.ann.slash("hangman score")).text
    await club.admin.tap(await club.admin.slash("hangman-admin reset-scores"), "Reset scores")
    assert "to your 0" in (await club.ann.slash("hangman score")).text
    assert await points_by_period(club.ann) == [0, 0, 0]
    assert "to your 1" in (await abroad.slash("hangman score")).text


async def test_resetting_one_player_spares_the_others_and_every_daily_streak(club):
    await club.win(club.ann, await club.ann.slash("hangman daily"))
    await win(club, club.ann)
    await win(club, club.bob)
    question = await club.admin.slash("hangman-admin reset-scores", player=club.ann.actor)
    assert club.ann.mention in question.text
    await club.admin.tap(question, "Reset scores")
    assert await points_by_period(club.ann) == [0, 0, 0]
    assert await points_by_period(club.bob) == [10, 10, 10]
    await club.admin.tap(await club.admin.slash("hangman-admin reset-scores"), "Reset scores")
    abroad = await club.elsewhere(club.ann)
    assert "Daily streak: 1 (best 1)" in (await abroad.slash("hangman score")).text


async def test_an_answer_earns_a_player_points_once_in_30_days(club):
    await win(club, club.ann)
    await club.wait(-1, days=30)
    again = await win(club, club.ann, "Raté")
    assert "earns no points" in again.text and "to your 2" in again.text
    assert "earns 10 points" in (await win(club, club.bob)).text
    await club.wait(1)
    assert "earns 10 points" in (await win(club, club.ann)).text
    assert await points_by_period(club.ann, ["all"]) == [20]


async def test_a_leaderboard_shows_the_last_name_seen(club):
    await win(club, club.ann)
    club.env.backend.get_member(club.guild.id, club.ann.id).nick = "Annie"
    await win(club, club.ann, "tear")
    assert "🥇 Annie · 20 points" in (await club.bob.slash("hangman leaderboard")).text
    assert await club.rows("SELECT name FROM names") == [("Annie",)]
