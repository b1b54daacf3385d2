"""Everyone plays the same puzzles on a private board, against one clock."""

import re

import pytest

from hangman.languages import LANGUAGES
from hangman.model.series import Entrant
from hangman.render.catalogue import catalogue
from hangman.storage import names
from hangman.storage import series as stored
from tests.modes.playing import (
    HITS,
    MISSES,
    WORDS,
    add_words,
    countdown,
    forget,
    level,
    places,
    points,
    record,
    stop_the_clock,
)


async def race(club, rounds=2, **options):
    await add_words(club)
    return await club.ann.slash("hangman race", rounds=rounds, pack="words", **options)


async def finish(club, member, board):
    """Solve every puzzle that is left, and give the answers."""
    answers = [await club.secret(board)]
    while "Next" in (await member.solve(board, answers[-1])).buttons:
        await member.tap(board, "Next")
        answers.append(await club.secret(board))
    return answers


async def test_the_command_has_its_defaults_and_limits(club):
    (command,) = [c for c in club.commands["hangman"]["options"] if c["name"] == "race"]
    limits = {o["name"]: (o.get("min_value"), o.get("max_value")) for o in command["options"]}
    assert list(limits) == ["rounds", "minutes", "pack", "difficulty", "language", "teams", "clues"]
    assert [limits[name] for name in ("rounds", "minutes", "teams")] == [(1, 20), (1, 14), (2, 4)]
    post = await club.ann.slash("hangman race")
    assert f"5 puzzles · ends {countdown(club, 300)}" in post.text and not post.private
    assert list(post.buttons) == ["Play", "End"] and "Nobody has joined" in post.text


async def test_everyone_gets_the_same_puzzles_and_the_fastest_takes_nothing_from_the_rest(club):
    ann, bob = club.ann, club.bob
    post = await race(club, 3)
    anns = await ann.tap(post, "Play")
    assert anns.private and "Race: 1 of 3" in anns.text and countdown(club, 300) in anns.text
    answers = await finish(club, ann, anns)
    assert "You have finished" in anns.text and "Solved: 3 · Misses: 0" in anns.text
    assert f"earns {10 * level(anns)} points" in anns.text and "you win" not in anns.text
    await club.wait(20)
    assert await finish(club, bob, await bob.tap(post, "Play")) == answers
    assert sorted(answers) == sorted(WORDS) and await points(ann) == await points(bob) >= 30
    assert await record(ann) == (0, 0)

    await club.wait(29)
    assert not re.search(r"\b(rate|tear|tare)\b", post.text, re.I)
    await club.wait(1)
    assert "Podium" in post.text and list(post.buttons) == ["Rematch"]
    assert re.findall(r"\*\*(\w+)\*\* · solved by 2", post.text) == answers
    assert places(post) == [f"**1.** 🥇 {name} · 3/3 · 0 misses · 0:00" for name in ("ann", "bob")]
    assert "3 puzzles · ends" in (await bob.tap(post, "Rematch")).text


async def test_rank_is_by_solved_then_misses_then_own_time(club):
    post = await race(club)
    slow, sloppy, hinted, late, stuck = map(club.member, ("slow", "sloppy", "hinted", "late", "z"))
    boards = {m: await m.tap(post, "Play") for m in (slow, sloppy, hinted, stuck)}
    await sloppy.tap(boards[sloppy], "X", "Y")
    assert "Clue: " in (await hinted.tap(boards[hinted], "Hint")).text
    await stuck.tap(boards[stuck], *HITS, "Next")
    for member in (sloppy, hinted):
        await finish(club, member, boards[member])
    await club.wait(65)
    await slow.tap(boards[slow], *HITS)
    await club.wait(30)
    await slow.tap(boards[slow], "Next")
    board = await late.tap(post, "Play")
    await club.wait(5)
    await finish(club, slow, boards[slow])
    await finish(club, late, board)
    await club.wait(2)
    assert places(post) == [
        "**1.** 🥇 late · 2/2 · 0 misses · 0:05",
        "**2.** 🥈 slow · 2/2 · 0 misses · 1:10",
        "**3.** 🥉 hinted · 2/2 · 1 miss · 0:00",
        "**4.** sloppy · 2/2 · 2 misses · 0:00",
        "**5.** z · 1/2 · 0 misses · 0:00",
    ]
    await club.ann.tap(post, "End")
    assert re.findall(r"solved by (\d)", post.text) == ["5", "4"]


async def test_giving_up_a_puzzle_costs_as_much_as_losing_it(club):
    ann, bob = club.ann, club.bob
    post = await race(club)
    lost = await ann.tap(await ann.tap(post, "Play"), "R", *MISSES[:7])
    await bob.tap(await bob.tap(post, "Play"), "R", "X")
    stopped = await bob.slash("hangman stop")
    for board in (lost, stopped):
        assert board.private and "Solved: 0 · Misses: 7" in board.text and "Next" in board.buttons
        assert (
            "Not this time" in board.text and "earns" not in board.text and "more" not in board.text
        )
    assert (await points(ann), await record(ann)) == (0, (0, 0))
    assert "Race: 2 of 2" in (await bob.tap(stopped, "Next")).text


async def test_play_resumes_even_after_a_restart(club):
    bob = club.bob
    post = await race(club)
    first = await bob.tap(await bob.tap(post, "Play"), "X")
    await club.restart()
    again = await bob.tap(post, "Play")
    assert again.private and "6 lives" in again.text and not first.buttons
    await bob.tap(again, *HITS)
    between = await bob.tap(post, "Play")
    assert "Race: 2 of 2" in (await bob.tap(between, "Next")).text
    assert (await bob.tap(again, "Next")).refuses("left behind")
    assert "Race: 2 of 2" in (await bob.tap(post, "Play")).text
    await club.wait(2)
    assert places(post) == ["**1.** 🥇 bob · 1/2 · 1 miss · 0:00"]


async def test_guess_goes_to_the_race_in_private_beside_the_channels_game(club):
    shared = await club.start("wombat")
    await club.bob.tap(await race(club), "Play")
    reply = await club.bob.guess("x", await club.secret())
    assert reply.private and "Solved: 1 · Misses: 1" in reply.text
    assert "7 lives" in shared.text and len(club.posts()) == 2


async def test_it_ends_at_the_deadline_untouched_and_a_late_guess_does_not_count(club):
    ann, bob, mod = club.ann, club.bob, club.mod
    await club.start("wombat")
    post = await race(club, minutes=14)
    anns = await ann.tap(await ann.tap(post, "Play"), *HITS)
    bobs = await bob.tap(await bob.tap(post, "Play"), *"RAT")
    await mod.tap(post, "Play")
    await club.wait(14 * 60 - 1)
    assert "Play" in post.buttons
    await club.wait(1)
    podium = post.text
    assert "Podium" in podium and re.findall(r"solved by (\d)", podium) == ["1", "0"]
    assert "Time is up" in bobs.text and "The race is over" in bobs.text and not bobs.buttons
    assert (await mod.guess("w")).refuses("That game is over")
    assert "Your place: **1**" in anns.text and not anns.buttons
    await club.wait(5)
    assert post.text == podium and await points(bob) == 0
    assert await club.rows("SELECT kind FROM timers") == []


@pytest.mark.parametrize("act", ["Play", "End", "Next", "command"])
async def test_whoever_comes_after_the_deadline_ends_it_if_the_clock_is_late(club, act):
    bob = club.bob
    post = await race(club, minutes=1)
    board = await bob.tap(await bob.tap(post, "Play"), *(HITS if act == "Next" else "RAT"))
    await stop_the_clock(club)
    await club.wait(60)
    if act != "Next":
        assert "Time is up" in (await bob.tap(board, "E")).text
    assert "Podium" not in post.text
    if act == "command":
        assert "Play" in (await bob.slash("hangman race", pack="words")).buttons
    else:
        await bob.tap(post if act in post.buttons else board, act)
    await club.wait(2)
    assert "Podium" in post.text and f"bob · {int(act == 'Next')}/2" in post.text


async def test_a_late_joiner_gets_the_whole_clock_back(club):
    ann, bob = club.ann, club.bob
    post, deadline = await race(club, 1), countdown(club, 300)
    last_call = countdown(club, 30)
    await finish(club, ann, await ann.tap(post, "Play"))
    await club.wait(29)
    assert last_call in post.text
    board = await bob.tap(post, "Play")
    await club.wait(261)
    assert deadline in post.text
    await finish(club, bob, board)
    await club.wait(10)
    assert "Podium" in post.text and "solved by 2" in post.text


async def test_only_the_starter_or_a_moderator_ends_it(club):
    bob = club.bob
    post = await race(club)
    for ender in (club.ann, club.mod):
        board = await bob.tap(await bob.tap(post, "Play"), *"RAT")
        assert (await bob.tap(post, "End")).refuses("Only the race's starter")
        assert "Podium" in (await ender.tap(post, "End")).text
        await club.wait(2)
        assert "Time is up" in board.text and not board.buttons
        assert await club.rows("SELECT kind FROM timers WHERE kind = 'series'") == []
        post = await club.ann.tap(post, "Rematch")
    assert await points(bob) == 0


async def test_a_channel_has_one_race_at_a_time(club):
    post = await race(club, 5)
    assert "only 3 puzzles" in post.text and "3 puzzles · ends" in post.text
    assert (await club.bob.slash("hangman race", pack="words")).refuses("already on")
    elsewhere = club.bob.at(club.guild.create_text_channel("other"))
    assert "Play" in (await elsewhere.slash("hangman race", pack="words")).buttons


async def test_a_deleted_message_is_brought_back_by_the_command(club):
    post = await race(club)
    board = await club.bob.tap(post, "Play")
    await club.wait(2)
    club.env.backend.delete_message(club.channel.id, post.message.id)
    await club.bob.tap(board, "X")
    await club.wait(10)
    again = await club.mod.slash("hangman race", pack="words")
    await club.bob.tap(board, "Y")
    await club.wait(2)
    assert places(again) == ["**1.** bob · 0/2 · 2 misses · 0:00"]


async def test_a_races_words_count_as_had_and_pay_once(club):
    bob = club.bob
    post = await race(club)
    answers = await finish(club, bob, await bob.tap(post, "Play"))
    await club.ann.tap(post, "End")
    earned = await points(bob)
    board = await bob.tap(await bob.tap(post, "Rematch"), "Play")
    assert await club.secret(board) not in answers
    earned += 10 * level(board)
    await finish(club, bob, board)
    assert "earns no points" in board.text and await points(bob) == earned


async def test_a_team_scores_its_best_three_so_nobody_can_drag_it_down(club):
    post = await race(club, teams=3)
    assert list(post.buttons) == ["Red", "Blue", "Green", "Play", "End"] and not places(post)
    for number, (team, count) in enumerate([("Red", 2), ("Red", 2), *[("Blue", 1)] * 4]):
        member = club.member(f"p{number}")
        board = await member.tap(post, team)
        for keys in [HITS, ["Next", *HITS]][:count]:
            await member.tap(board, *keys)
    for spoiler in (club.ann, club.mod):
        await spoiler.tap(await spoiler.tap(post, "Red"), "X")
        await spoiler.slash("hangman stop")
    assert "🟢 Green" in (await club.bob.tap(post, "Play")).text
    await club.wait(2)
    assert places(post)[:3] == [
        "**1.** 🥇 🔴 **Red** · 4 solved · 4 players",
        "**2.** 🥈 🔵 **Blue** · 3 solved · 4 players",
        "**3.** 🟢 **Green** · 0 solved · 1 player",
    ]


async def test_a_team_can_be_changed_until_the_first_guess(club):
    bob, post = club.bob, await race(club, teams=2)
    await bob.tap(post, "Red")
    board = await bob.tap(await bob.tap(post, "Blue"), "R")
    assert "🔵 Blue" in board.text and "🔵 Blue" in (await bob.tap(post, "Red")).text
    await club.wait(2)
    assert "🔵 bob" in post.text


async def test_a_teams_line_says_what_decided_a_tie(club):
    post = await race(club, 1, teams=3)
    for team, keys, seconds in [("Red", "XY", 0), ("Blue", "X", 9), ("Green", "X", 4)]:
        member = club.member(team)
        board = await member.tap(post, team)
        await club.wait(seconds)
        await member.tap(board, *keys, *HITS)
    await club.member("spoiler").tap(post, "Green")
    await club.wait(2)
    assert re.findall(r"\*\*(\w+)\*\* · 1 solved.*tie decided by (.*)", post.text) == [
        ("Green", "time: 0:04"),
        ("Blue", "time: 0:09"),
        ("Red", "misses: 2"),
    ]


async def test_a_tap_is_one_call_and_the_standings_rest_two_seconds(club):
    post = await race(club)
    board = await club.bob.tap(post, "Play")
    mark = len(club.env.http_requests)
    await club.bob.tap(board, "X", "R", "Y", "Z")
    await club.wait(1.9)
    assert club.calls_since(mark) == ["POST"] * 4
    await club.wait(10)
    assert club.calls_since(mark) == ["POST"] * 4 + ["PATCH"] and "3 misses" in post.text


async def test_it_holds_500_players(club):
    post = await race(club, 1)

    async def fill(tx):
        series = await stored.by_id(tx, post.game_id)
        for user_id in range(1, 500):
            await stored.save_entrant(tx, series, Entrant(user_id))
            await names.note(tx, club.guild.id, user_id, "*" * 32)

    await club.db.transact(fill, club.guild.id)
    await club.bob.tap(await club.bob.tap(post, "Play"), *HITS)
    assert (await club.mod.tap(post, "Play")).refuses("holds 500 players")
    assert "You have finished" in (await club.bob.tap(post, "Play")).text
    await club.wait(2)
    assert "🥇 bob" in places(post)[0] and f"…and {500 - len(places(post))} more" in post.text


async def test_a_forgotten_runner_leaves_the_standings(club):
    post = await race(club)
    await club.ann.tap(await club.ann.tap(post, "Play"), *HITS)
    board = await club.bob.tap(post, "Play")
    await forget(club.ann)
    await club.bob.tap(board, *HITS)
    await club.wait(2)
    assert places(post) == ["**1.** 🥇 bob · 1/2 · 0 misses · 0:00"]


async def test_a_race_in_every_language(club):
    for language in LANGUAGES:
        say, bob = catalogue(language), club.bob
        post = await club.ann.slash("hangman race", rounds=2, language=language)
        board = await bob.tap(post, say("button.play"))
        answer = await club.secret(board)
        board = await bob.tap(await bob.guess(answer), say("button.next"))
        assert say("race.round", round=2, rounds=2) in board.text
        assert (await bob.tap(post, say("button.end"))).refuses(say("race.not_yours"))
        await club.ann.tap(post, say("button.end"))
        assert say("race.podium") in post.text and "bob · 1/2" in post.text


async def test_a_finished_race_is_kept_for_30_days(club):
    post = await race(club)
    await club.bob.tap(post, "Play")
    await club.ann.tap(post, "End")
    await club.wait(days=29)
    kept = "SELECT id FROM series UNION ALL SELECT id FROM games"
    assert len(await club.rows(kept)) == 2
    await club.wait(days=2)
    assert await club.rows(kept) == []
    assert (await club.bob.tap(post, "Rematch")).refuses("no longer available")


async def test_a_race_in_direct_messages_is_counted_and_goes_with_its_starter(club):
    ann = club.ann.in_dm()
    post = await ann.slash("hangman race", rounds=2)
    await club.win(ann, await ann.tap(post, "Play"))
    assert await club.rows("SELECT solved FROM entrants") == [(1,)]
    await forget(ann)
    assert (await ann.tap(post, "Play")).refuses("no longer available")
