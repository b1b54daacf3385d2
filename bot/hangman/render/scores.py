"""A player's score and a server's leaderboard."""

import math

from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, button, custom_id, message, row
from hangman.render.markdown import code_block, mention
from hangman.render.narration import tally_line
from hangman.services.scores import Leaderboard, Score
from hangman.storage.scores import Mode, Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_LONGEST_BAR = 12


def score(score: Score) -> Payload:
    say, own = catalogue(score.language), score.tallies[Mode.BOT]
    lines = [f"**{say('score.title', player=mention(score.user_id))}**", tally_line(own, say)]
    if played := own.wins + own.losses:
        lines.append(say("score.win_rate", percent=round(100 * own.wins / played)))
        lines.append(say("score.streak", streak=own.streak, best=own.best_streak))
    else:
        lines.append(say("score.no_games"))
    if score.standing:
        lines.append(say("score.points", points=score.standing.points, rank=score.standing.rank))
    if played:
        lines += [say("score.chart"), _chart(score.wins_by_misses, own.losses, say)]
    for mode in (Mode.CHALLENGE, Mode.HOSTED, Mode.HOSTING):
        wins, losses, *_ = score.tallies[mode]
        if wins or losses:
            lines.append(say(f"score.{mode}", wins=wins, losses=losses))
    streak, best = score.daily_streaks
    if best:
        lines.append(say("daily.streak", streak=streak, best=best))
    if score.server:
        lines.append(say("score.server", wins=score.server.wins, losses=score.server.losses))
    return message("\n".join(lines))


def leaderboard(board: Leaderboard) -> Payload:
    say, player = catalogue(board.language), mention(board.caller_id)
    lines = [f"**{say('leaderboard.title')}** · {say(f'period.{board.period}')}"]
    lines += [standing_line(each, say) for each in board.standings] or [say("leaderboard.empty")]
    if board.own:
        lines += [
            "",
            say("leaderboard.own", player=player, rank=board.own.rank, count=board.own.points),
        ]
    elif board.standings:
        lines += ["", say("leaderboard.unranked", player=player)]
    if board.pages == 1:
        return message("\n".join(lines))
    lines.append("-# " + say("leaderboard.page", page=board.page, pages=board.pages))
    turns = (
        button(label, custom_id("page", board.period, page), disabled=not 1 <= page <= board.pages)
        for label, page in (
            (say("button.previous"), board.page - 1),
            (say("button.next"), board.page + 1),
        )
    )
    return message("\n".join(lines), row(*turns))


def standing_line(standing: Standing, say: Catalogue) -> str:
    # Not "2." alone: Discord would read a list, and renumber the ties.
    place = f"**{standing.rank}.** {_MEDALS.get(standing.rank, '')}".rstrip()
    return f"{place} {say('standing', player=mention(standing.user_id), count=standing.points)}"


def _chart(wins_by_misses: dict[int, int], losses: int, say: Catalogue) -> str:
    most_misses = max(wins_by_misses, default=-1)
    bars = {str(misses): wins_by_misses.get(misses, 0) for misses in range(most_misses + 1)}
    bars[say("score.chart_lost")] = losses
    width, longest = max(map(len, bars)), max(*bars.values(), 1)
    return code_block(
        [
            f"{label:>{width}} |{'█' * math.ceil(_LONGEST_BAR * games / longest)} {games}"
            for label, games in bars.items()
        ]
    )
