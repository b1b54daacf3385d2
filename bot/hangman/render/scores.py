"""A player's score and a server's leaderboard."""

import math

from hangman.model.scores import Contest
from hangman.play.standings import Leaderboard, Score
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, button, custom_id, message, row
from hangman.render.lists import standing_line
from hangman.render.markdown import code_block, member
from hangman.render.mask import COLUMNS
from hangman.render.narration import tally_line

_LONGEST_BAR = 12


def score(score: Score, user_id: int, name: str) -> Payload:
    say, own = catalogue(score.language), score.tallies[Contest.BOT]
    lines = [f"**{say('score.title', player=member(user_id, name))}**"]
    if score.is_own:
        lines.append(tally_line(own, say))
    else:
        lines.append(say("score.against_bot", wins=own.wins, losses=own.losses))
    if played := own.wins + own.losses:
        lines.append(say("score.win_rate", percent=round(100 * own.wins / played)))
        lines.append(say("score.streak", streak=own.streak, best=own.best_streak))
    else:
        lines.append(say("score.no_games"))
    if score.standing:
        lines.append(say("score.points", points=score.standing.points, rank=score.standing.rank))
    if played:
        lines += [say("score.chart"), _chart(score.wins_by_misses, own.losses, say)]
    for contest in (Contest.CHALLENGE, Contest.HOSTED, Contest.HOSTING):
        wins, losses, *_ = score.tallies[contest]
        if wins or losses:
            lines.append(say(f"score.{contest}", wins=wins, losses=losses))
    streak, best = score.daily_streaks
    if best:
        lines.append(say("daily.streak", streak=streak, best=best))
    if score.longest_run:
        lines.append(say("score.survival", best=score.longest_run))
    if score.server:
        lines.append(say("score.server", wins=score.server.wins, losses=score.server.losses))
    return message("\n".join(lines))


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
    if board.pages == 1:
        return message("\n".join(lines))
    lines.append("-# " + say("page", page=board.page, pages=board.pages))
    turns = page_buttons(custom_id("table", kind, board.period), board.page, board.pages, say)
    return message("\n".join(lines), row(*turns))


def page_buttons(action: str, page: int, pages: int, say: Catalogue) -> list[Payload]:
    return [
        button(label, f"{action}:{to}", disabled=not 1 <= to <= pages)
        for label, to in ((say("button.previous"), page - 1), (say("button.next"), page + 1))
    ]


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
