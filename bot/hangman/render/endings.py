"""What follows the answer on a finished board: points, standings, streaks and buttons."""

from hangman.engine.game import Status
from hangman.render.catalogue import Catalogue, catalogue
from hangman.render.components import Payload, Style, button, custom_id, message
from hangman.render.markdown import fit, mention, plain
from hangman.render.narration import tally_line
from hangman.render.scores import standing_line
from hangman.services.scene import LISTED_PLAYERS, Daily, Match, Scene

_UNSOLVED_BUDGET = 2000
"""Characters for the words that beat the group, which leaves the rest of the board its room."""


def text(scene: Scene, say: Catalogue) -> list[str]:
    if scene.daily:
        return ["", *_daily(scene.daily, say)]
    view, lines = scene.view, [""]
    for user_id, points, tally in scene.earned:
        if view.moves:
            lines.append(say("board.earned", player=mention(user_id), count=points))
        if not view.hosted and not scene.match:
            lines.append("-# " + tally_line(tally, say))
    if scene.unlisted_players:
        lines.append(say("and_more", more=scene.unlisted_players))
    if view.hosted:
        lines.append("-# " + say("hosted.unranked"))
    if scene.match:
        lines += _match(scene.match, say)
    return lines if lines[1:] else []


def buttons(scene: Scene, say: Catalogue) -> list[Payload]:
    if scene.daily:
        label, action = say("button.share"), custom_id("share", scene.game_id)
    elif scene.match and scene.match.round < scene.match.rounds:
        label, action = say("button.next_round"), custom_id("next", scene.game_id)
    elif scene.view.hosted:
        label, action = say("button.rematch"), custom_id("host", scene.language)
    else:
        label, action = say("button.rematch"), custom_id("rematch", scene.game_id)
    review = button(say("button.review"), custom_id("review", scene.game_id))
    return [button(label, action, Style.PRIMARY), review]


def shared_daily(scene: Scene, daily: Daily) -> Payload:
    """A square for each guess, and no letters."""
    say, view = catalogue(scene.language), scene.view
    squares = "".join("🟩" if move.found else "🟥" for move in view.moves) + "💡" * view.hinted
    player = mention(view.starter)
    if view.status is Status.WON:
        result = say("daily.shared_won", player=player, count=view.misses)
    else:
        result = say("daily.shared_lost", player=player)
    title = f"**{say('daily.title', day=daily.day)}**"
    streak = say("daily.streak", streak=daily.streak, best=daily.best_streak)
    return message("\n".join([title, result, squares, f"🔥 {streak}"]))


def _match(match: Match, say: Catalogue) -> list[str]:
    finished = match.round >= match.rounds
    lines = ["### " + (say("match.podium") if finished else say("match.standings"))]
    lines += [standing_line(each, say) for each in match.standings[:LISTED_PLAYERS]]
    if more := len(match.standings[LISTED_PLAYERS:]):
        lines.append(say("and_more", more=more))
    if not match.standings:
        lines.append(say("match.nobody"))
    if finished and match.unsolved:
        lines.append("### " + say("match.unsolved"))
        room = _UNSOLVED_BUDGET // len(match.unsolved)
        for puzzle in match.unsolved:
            answer = f"- **{fit(plain(puzzle.answer), room)}**"
            left = room - len(answer)
            lines.append(
                answer + (fit(f": {plain(puzzle.clue)}", left) if puzzle.clue and left > 3 else "")
            )
    return lines


def _daily(daily: Daily, say: Catalogue) -> list[str]:
    lines = [
        "🔥 " + say("daily.streak", streak=daily.streak, best=daily.best_streak),
        say("daily.next", time=f"<t:{daily.next_at}:R>"),
    ]
    if daily.played:
        lines.append(f"**{say('daily.server', solved=daily.solved, played=daily.played)}**")
    for user_id, won, misses in daily.best:
        result = say("daily.result", player=mention(user_id), count=misses)
        lines.append(f"{'✅' if won else '❌'} {result}")
    return lines
