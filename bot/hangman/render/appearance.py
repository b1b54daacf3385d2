"""How a mode's messages look. The base is the plain game; a mode overrides what differs."""

from collections.abc import Callable

from hangman import solver
from hangman.engine.game import Status
from hangman.engine.view import View
from hangman.model.scene import Post, Scene
from hangman.play.mode import MODES
from hangman.play.scoring import Earnings
from hangman.render import narration, play_next
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import Payload, Style, button, custom_id, row
from hangman.render.markdown import code_block, countdown, mention, plain
from hangman.render.mask import in_words, spaced, wrapping_gap
from hangman.render.ways import menu_of_buttons

_EARNINGS_ROOM = 900


_APPEARANCES: dict[str, "Appearance"] = {}


class Appearance:
    """Subclass it with `mode="name"` to give that mode its look."""

    restarts_as = "shared"
    """The mode in which Play next starts another theme."""

    def __init_subclass__(cls, mode: str = "") -> None:
        if mode:
            _APPEARANCES[mode] = cls()

    def title(self, scene: Scene, say: Catalogue) -> str:
        return say(f"title.{scene.view.rules.drawing}")

    def about(self, scene: Scene, say: Catalogue) -> list[str]:
        """The rest of the heading."""
        view = scene.view
        unranked = [] if view.rules.ranked else [say("unranked")]
        return [plain(view.theme), say(f"level.{view.difficulty}"), *unranked]

    def opening(self, scene: Scene, say: Catalogue) -> list[str]:
        """Shown until the first guess."""
        return [say("board.just_type") if scene.flags.takes_typed else say("board.tap")]

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        return narration.outcome(scene.view, say, answer_of(scene.view, say, quote))

    def ending(self, scene: Scene, say: Catalogue) -> list[str]:
        """What follows the answer on a finished board."""
        return [*earned_lines(scene.ending, say), *autoplay_line(scene, say)]

    def ending_in_terminal(self, scene: Scene, say: Catalogue) -> list[str]:
        earnings: Earnings = scene.ending
        return [narration.tally_line(earnings.tally, say)] if earnings.tally else []

    def buttons(self, scene: Scene, say: Catalogue) -> list[Payload]:
        again = button(say("button.rematch"), custom_id("rematch", scene.game_id), Style.PRIMARY)
        return [again, *review_button(scene, say)]

    def next_games(self, scene: Scene, say: Catalogue) -> list[Payload]:
        """The options of Play next. A private mode has none unless it says so."""
        if MODES[scene.mode].private:
            return []
        levels = play_next.other_levels(scene, say)
        theme = play_next.another_theme(scene, say, self.restarts_as)
        return [theme, *levels, *play_next.other_games(scene, say)]

    def frames(self, scene: Scene, say: Catalogue) -> list[Payload]:
        """Messages to show one after another, in place of a board."""
        return []

    def shared(self, scene: Scene, say: Catalogue) -> Payload:
        """What Share posts, for a mode that offers it."""
        raise NotImplementedError

    def post(self, shown: Post, say: Catalogue) -> Payload:
        """The public message, for a mode that has one."""
        raise NotImplementedError

    def reminder(self, shown: Post, say: Catalogue) -> Payload:
        """What is posted a day before the deadline, for a mode that sets such a timer."""
        raise NotImplementedError


class SeriesAppearance(Appearance):
    """A puzzle that is one of several, so that solving it is not yet winning."""

    def outcome(self, scene: Scene, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
        answer = answer_of(scene.view, say, quote)
        if scene.view.status is Status.WON:
            return say("own.solved", answer=answer)
        if scene.view.status is Status.TIMED_OUT:
            return say("game.timed_out", answer=answer)
        return say("own.missed", answer=answer)


def appearance_of(mode: str) -> Appearance:
    return _APPEARANCES.get(mode) or Appearance()


def drawn(view: View, say: Catalogue, *, in_plain: bool) -> str:
    if in_plain:
        return in_words(view, say)
    return code_block([narration.figure(view), "", *spaced(view.cells, view.rules.word_gap)])


def answer_of(view: View, say: Catalogue, quote: Callable[[str], str] = plain) -> str:
    gap = wrapping_gap(view)
    answer = "".join(gap if cell == " " else cell or "" for cell in view.answer)
    return quote(answer) or say("board.withheld")


def finished_controls(scene: Scene, say: Catalogue) -> list[Payload]:
    """The buttons come last, since a double tap on the first then lands on the next Solve."""
    look = appearance_of(scene.mode)
    games, buttons = look.next_games(scene, say), look.buttons(scene, say)
    rows = [[menu_of_buttons(say("next.menu"), games, scene.game_id)] if games else [], buttons]
    return [row(*controls) for controls in rows if controls]


def earned_lines(earnings: Earnings, say: Catalogue) -> list[str]:
    lines = [
        say("board.earned_before", player=mention(user_id))
        if had_before
        else say("board.earned", player=mention(user_id), count=points)
        for user_id, points, had_before in earnings.earned
    ]
    lines = within(lines, _EARNINGS_ROOM, say, earnings.unlisted)
    if tally := earnings.tally:
        whose = f"{mention(earnings.tally_of)}: " if len(earnings.earned) > 1 else ""
        lines.append(f"-# {whose}{narration.tally_line(tally, say)}")
    return ["", *lines] if lines else []


def autoplay_line(scene: Scene, say: Catalogue) -> list[str]:
    at = scene.flags.autoplay_at
    return ["-# " + say("board.next_puzzle", time=countdown(at))] if at else []


def review_button(scene: Scene, say: Catalogue) -> list[Payload]:
    if not (scene.view.moves and solver.available(scene.view.alphabet.code)):
        return []
    return [button(say("button.review"), custom_id("review", scene.game_id))]


def next_button(scene: Scene, label: str) -> Payload:
    """Deals the next game onto the same message."""
    return button(label, custom_id("on", scene.game_id), Style.PRIMARY)


def share_button(scene: Scene, say: Catalogue) -> Payload:
    action, done = custom_id("share", scene.game_id), scene.flags.shared
    return button(say("button.share"), action, Style.PRIMARY, disabled=done)
