"""A race's public standings, and each racer's private board."""

from collections.abc import Callable

from hangman.engine.game import Status
from hangman.model.scene import Post, Scene
from hangman.model.series import Series
from hangman.modes.race.ranking import COUNTED_MEMBERS, Runner, Team
from hangman.modes.race.rules import RaceSoFar, RaceTable, Waiting
from hangman.modes.race.state import RaceRound, RaceState
from hangman.render import play_next
from hangman.render.appearance import SeriesAppearance, earned_lines, next_button
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import Payload, Style, button, custom_id, layout, row
from hangman.render.lists import place
from hangman.render.markdown import countdown, member, plain

_TEAM_MARKS = ("", "🔴", "🔵", "🟢", "🟡")
_LISTED_RUNNERS = 15
_RUNNERS_ROOM = 1500
_ANSWERS_ROOM = 1600


class RaceAppearance(SeriesAppearance, mode="race"):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("race.round", round=scene.round, rounds=RaceRound.of(scene).rounds)

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        state = RaceRound.of(scene)
        team = _team_name(state.team, say) if state.team else ""
        return [team, say("unranked") * state.unranked, *super().about(scene, say)]

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        return [say("race.opening")]

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        if scene.view.status is not Status.WON and not scene.view.answer:
            timed_out = scene.view.status is Status.TIMED_OUT
            return say("race.timed_out") if timed_out else say("race.missed")
        return super().outcome(scene, say, quote)

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        race: RaceSoFar = scene.ending
        state, lines = RaceRound.of(scene), earned_lines(race.earnings, say) or [""]
        if race.race_over:
            lines.append("### 🏁 " + say("race.over"))
        if state.place:
            lines.append(say("race.own_place", place=state.place))
        if state.team_place:
            team = _team_name(state.team, say)
            lines.append(say("race.team_place", team=team, place=state.team_place))
        lines.append(say("race.so_far", solved=race.entrant.solved, misses=race.entrant.misses))
        if race.entrant.finished and not race.race_over:
            lines.append(say("race.finished"))
        return lines

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        race: RaceSoFar = scene.ending
        done = race.race_over or race.entrant.finished
        return [] if done else [next_button(scene, say("button.next"))]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        if not scene.ending.race_over:
            return []
        return [play_next.another_theme(scene, say, "race"), *play_next.other_games(scene, say)]

    def post(self, shown: Post, say: Catalogue) -> Payload:
        if isinstance(shown.content, Waiting):
            series = shown.content.series
            starts = f"<t:{RaceState.of(series).starts_at}:t>"
            return layout(say("night.joined", time=starts), row(_play_button(series, say)))
        race: RaceTable = shown.content
        is_game_night = RaceState.of(race.series).starts_at
        if is_game_night and race.series.ended and not (race.runners and race.series.deadline):
            return layout("-# 🏁 " + (say("night.off") if race.runners else say("night.nobody")))
        if not (race.series.deadline or race.series.ended):
            return _announcement(race, say)
        teams = [_team_line(team, race.teams, say) for team in race.teams]
        runners = [_runner_line(runner, race, say) for runner in race.runners[:_LISTED_RUNNERS]]
        listed = within(runners, _RUNNERS_ROOM, say, len(race.runners) - len(runners))
        lines = [*_heading(race, say), *teams, *[""] * bool(teams)]
        lines += listed or [say("race.nobody")]
        if race.answers:
            answers = [
                "- " + say("race.answer", answer=plain(answer) or say("board.withheld"), solved=n)
                for answer, n in race.answers
            ]
            lines += ["### " + say("race.answers"), *within(answers, _ANSWERS_ROOM, say)]
        return layout("\n".join(lines), *_controls(race, say))


def _announcement(race: RaceTable, say: Catalogue) -> Payload:
    series = race.series
    starts = countdown(RaceState.of(series).starts_at)
    lines = [
        "### 🏁 " + say("night.title"),
        say("night.starts", count=len(series.puzzles), time=starts),
        "-# " + say("race.how"),
    ]
    if names := [member(runner.entrant.user_id, runner.name) for runner in race.runners]:
        lines.append(say("night.players", players=", ".join(within(names, _RUNNERS_ROOM, say))))
    return layout("\n".join(lines), *_controls(race, say))


def _play_button(series: Series, say: Catalogue) -> Payload:
    return button(say("button.play"), custom_id("play", series.id, 0), Style.PRIMARY)


def _heading(race: RaceTable, say: Catalogue) -> list[str]:
    series, rounds = race.series, len(race.series.puzzles)
    if series.ended:
        lines = ["### 🏁 " + say("race.podium")]
    else:
        ends = say("race.ends", count=rounds, time=countdown(series.deadline))
        lines = ["### 🏁 " + say("race.title"), ends, "-# " + say("race.how")]
        lines += ["-# " + say("race.few_words", count=rounds)] * (rounds < series.choice.rounds)
    if series.choice.teams:
        lines.append("-# " + say("race.how_teams", best=COUNTED_MEMBERS))
    return lines


def _controls(race: RaceTable, say: Catalogue) -> list[Payload]:
    series = race.series
    if series.ended:
        return [row(button(say("button.rematch"), custom_id("again", series.id), Style.PRIMARY))]
    teams = [
        button(say(f"team.{team}"), custom_id("play", series.id, team), emoji=_TEAM_MARKS[team])
        for team in range(1, series.choice.teams + 1)
    ]
    main = row(_play_button(series, say), button(say("button.end"), custom_id("end", series.id)))
    return [row(*teams), main] if teams else [main]


def _runner_line(runner: Runner, race: RaceTable, say: Catalogue) -> str:
    entrant = runner.entrant
    player = f"{_TEAM_MARKS[entrant.team]} {member(entrant.user_id, runner.name)}".lstrip()
    result = say(
        "race.standing",
        player=player,
        solved=f"{entrant.solved}/{len(race.series.puzzles)}",
        count=entrant.misses,
        time=_duration(entrant.seconds),
    )
    if not runner.place:
        return f"-# {say('unranked')}: {result}"
    # With teams the medals are theirs, and a phone has no room for a second mark.
    return f"{place(runner.place, scored=entrant.solved > 0 and not entrant.team)} {result}"


def _team_line(team: Team, teams: list[Team], say: Catalogue) -> str:
    name = f"{_TEAM_MARKS[team.number]} **{say(f'team.{team.number}')}**"
    parts = [say("race.team", team=name, solved=team.solved, count=team.members)]
    level = [other for other in teams if other is not team and other.solved == team.solved > 0]
    if any(other.misses == team.misses and other.place != team.place for other in level):
        parts.append(say("race.tie_time", time=_duration(team.seconds)))
    elif any(other.misses != team.misses for other in level):
        parts.append(say("race.tie_misses", misses=team.misses))
    return f"{place(team.place, scored=team.solved > 0)} {' · '.join(parts)}"


def _team_name(number: int, say: Catalogue) -> str:
    return f"{_TEAM_MARKS[number]} {say(f'team.{number}')}"


def _duration(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))
