"""A player's score and a server's leaderboard."""

import math

from hangman.model.calendar import PERIODS
from hangman.model.scores import Contest
from hangman.play.standings import KINDS, Leaderboard, Score
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, button, custom_id, message, option, row
from hangman.render.lists import standing_line
from hangman.render.markdown import code_block, member
from hangman.render.mask import COLUMNS
from hangman.render.narration import tally_line
from hangman.render.ways import menu_of_buttons

_LONGEST_BAR = 12


def score(score: Score, user_id: int, name: str) -> Payload:
    """It leads with what the member has played."""
    say, own, standing = catalogue(score.language), score.tallies[Contest.BOT], score.standing
    points = [say("score.points", points=standing.points, rank=standing.rank)] if standing else []
    contests, own_games = _other_contests(score, say), _own_games(score, say)
    tally = (
        tally_line(own, say)
        if score.is_own
        else say("score.against_bot", wins=own.wins, losses=own.losses)
    )
    if played := own.wins + own.losses:
        chart = _chart_in_words if score.in_plain else _chart
        lines = [
            tally,
            say("score.win_rate", percent=round(100 * own.wins / played)),
            say("score.streak", streak=own.streak, best=own.best_streak),
            *points,
            say("score.chart"),
            chart(score.wins_by_misses, own.losses, say),
            *contests,
            *own_games,
        ]
    else:
        lines = [*own_games, *contests, *points, tally]
    if score.server:
        lines.append(say("score.server", wins=score.server.wins, losses=score.server.losses))
    return message("\n".join([f"**{say('score.title', player=member(user_id, name))}**", *lines]))


def _own_games(score: Score, say: Catalogue) -> list[str]:
    lines = []
    streak, best = score.daily_streaks
    if best or score.has_played_daily:
        lines.append(say("daily.streak", streak=streak, best=best))
    if score.assignments_finished:
        lines.append(say("score.assignments", finished=score.assignments_finished))
    if score.longest_run:
        lines.append(say("score.survival", best=score.longest_run))
    return lines


def _other_contests(score: Score, say: Catalogue) -> list[str]:
    lines = []
    for contest in (Contest.CHALLENGE, Contest.HOSTED, Contest.HOSTING):
        wins, losses, *_ = score.tallies[contest]
        if wins or losses:
            lines.append(say(f"score.{contest}", wins=wins, losses=losses))
    return lines


def leaderboard(board: Leaderboard) -> Payload:
    say, own, kind = catalogue(board.language), board.own, board.kind
    player = member(own.user_id, own.name)
    lines = [f"**{say(f'leaderboard.{kind}.title')}** · {say(f'period.{board.period}')}"]
    lines += [standing_line(each, say, f"standing.{kind}") for each in board.standings]
    if not board.standings:
        lines.append(say(f"leaderboard.{kind}.empty"))
    elif own.rank:
        standing = say(f"leaderboard.{kind}.own", player=player, rank=own.rank, count=own.points)
        lines += ["", "👤 " + standing]
    else:
        lines += ["", "👤 " + say("leaderboard.unranked", player=player)]
    tables = row(_other_tables(board, say))
    if board.pages == 1:
        return message("\n".join(lines), tables)
    lines.append("-# " + say("page", page=board.page, pages=board.pages))
    turns = page_buttons(custom_id("table", kind, board.period), board.page, board.pages, say)
    return message("\n".join(lines), tables, row(*turns))


def _other_tables(board: Leaderboard, say: Catalogue) -> Payload:
    options = [
        option(
            f"{say(f'kind.{kind}')} · {say(f'period.{period}')}",
            custom_id("table", kind, period, 1),
            selected=(kind, period) == (board.kind, board.period),
        )
        for kind in KINDS
        for period in PERIODS
    ]
    return menu_of_buttons(say("way.leaderboard"), options)


def page_buttons(action: str, page: int, pages: int, say: Catalogue) -> list[Payload]:
    return [
        button(label, f"{action}:{to}", disabled=not 1 <= to <= pages)
        for label, to in ((say("button.previous"), page - 1), (say("button.next"), page + 1))
    ]


def _chart_in_words(wins_by_misses: dict[int, int], losses: int, say: Catalogue) -> str:
    won = [say("plain.won_with", count=n, games=wins_by_misses[n]) for n in sorted(wins_by_misses)]
    return "\n".join([*won, say("plain.lost", games=losses)])


def _chart(wins_by_misses: dict[int, int], losses: int, say: Catalogue) -> str:
    most_misses = max(wins_by_misses, default=-1)
    bars = {str(misses): wins_by_misses.get(misses, 0) for misses in range(most_misses + 1)}
    bars[say("score.chart_lost")] = losses
    width, most = max(map(len, bars)), max(*bars.values(), 1)
    longest = min(_LONGEST_BAR, COLUMNS - width - len(f" | {most}"))
    return code_block(
        [
            f"{label:>{width}} |{'█' * math.ceil(longest * games / most)} {games}"
            for label, games in bars.items()
        ]
    )
