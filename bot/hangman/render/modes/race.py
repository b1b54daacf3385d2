"""A race: its public standings, and each player's private board."""

from hangman.model.scene import Post, Scene
from hangman.modes.race import RaceSoFar, RaceTable, Runner, Team
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import Payload, Style, button, custom_id, layout, row
from hangman.render.lists import place
from hangman.render.markdown import countdown, member, plain
from hangman.render.modes.base import OwnLook, earned_lines, next_button

_TEAM_MARKS = ("", "🔴", "🔵", "🟢", "🟡")
_LISTED_RUNNERS = 15
_RUNNERS_ROOM = 1500
_ANSWERS_ROOM = 1800


class RaceLook(OwnLook):
    def title(self, scene: Scene, say: Catalogue) -> str:
        return say("race.round", round=scene.round, rounds=scene.notes["rounds"])

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        return [say("race.opening")]

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        race: RaceSoFar = scene.ending
        lines = earned_lines(race.earnings, say) or [""]
        lines.append(say("race.so_far", solved=race.entrant.solved, misses=race.entrant.misses))
        if race.race_over:
            lines.append(say("race.over"))
        elif race.entrant.finished:
            lines.append(say("race.finished"))
        return lines

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        race: RaceSoFar = scene.ending
        done = race.race_over or race.entrant.finished
        return [] if done else [next_button(scene, say("button.next"))]

    def post(self, shown: Post, say: Catalogue) -> Payload:
        race: RaceTable = shown.content
        if race.series_ended:
            lines = ["### 🏁 " + say("race.podium")]
        else:
            ends = say("race.ends", count=race.rounds, time=countdown(race.deadline))
            lines = ["### 🏁 " + say("race.title"), ends, "-# " + say("race.how")]
            if race.rounds < race.asked_rounds:
                lines.append("-# " + say("race.few_words", count=race.rounds))
        teams = [_team_line(team, say) for team in race.teams if team.members]
        runners = [_runner_line(runner, race, say) for runner in race.runners[:_LISTED_RUNNERS]]
        listed = within(runners, _RUNNERS_ROOM, say, len(race.runners) - len(runners))
        lines += teams + [""] * bool(teams) + (listed or [say("race.nobody")])
        if race.answers:
            answers = [
                "- " + say("race.answer", answer=plain(answer) or say("board.withheld"), solved=n)
                for answer, n in race.answers
            ]
            lines += ["### " + say("race.answers"), *within(answers, _ANSWERS_ROOM, say)]
        return layout("\n".join(lines), *_controls(shown.series_id, race, say))


def _controls(series_id: int, race: RaceTable, say: Catalogue) -> list[Payload]:
    if race.series_ended:
        return [row(button(say("button.rematch"), custom_id("again", series_id), Style.PRIMARY))]
    teams = [
        button(
            say(f"team.{number}"), custom_id("play", series_id, number), emoji=_TEAM_MARKS[number]
        )
        for number in range(1, len(race.teams) + 1)
    ]
    play = button(say("button.play"), custom_id("play", series_id, 0), Style.PRIMARY)
    main = row(play, button(say("button.end"), custom_id("end", series_id)))
    return [row(*teams), main] if teams else [main]


def _runner_line(runner: Runner, race: RaceTable, say: Catalogue) -> str:
    entrant = runner.entrant
    player = f"{_TEAM_MARKS[entrant.team]} {member(entrant.user_id, runner.name)}".lstrip()
    minutes, seconds = divmod(entrant.seconds, 60)
    result = say(
        "race.standing",
        player=player,
        solved=f"{entrant.solved}/{race.rounds}",
        count=entrant.misses,
        time=f"{minutes}:{seconds:02}",
    )
    # With teams the medals are theirs, and a phone has no room for a second mark.
    return f"{place(runner.place, scored=entrant.solved > 0 and not entrant.team)} {result}"


def _team_line(team: Team, say: Catalogue) -> str:
    name = f"{_TEAM_MARKS[team.number]} **{say(f'team.{team.number}')}**"
    result = say("race.team", team=name, solved=f"{float(team.solved):.3g}", count=team.members)
    return f"{place(team.place, scored=team.solved > 0)} {result}"
