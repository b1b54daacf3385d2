"""Everything that one message shows."""

from typing import Any, NamedTuple

import msgspec

from hangman.engine.view import View, view_of
from hangman.model.record import BoardAddress, BoardFlags, Choice, Record


class Scene(NamedTuple):
    """A game's board."""

    game_id: int
    version: int
    board: int
    mode: str
    language: str
    view: View
    series_id: int
    round: int
    deadline: int
    flags: BoardFlags
    state: msgspec.Raw
    choice: Choice
    owner: int
    ending: Any = None
    """Once the game is over, what its mode has to add."""


class Post(NamedTuple):
    """A series' public message."""

    series_id: int
    mode: str
    language: str
    content: Any
    """Whatever its mode has to show."""
    was_at: BoardAddress = BoardAddress()
    """Where it was shown before this action."""
    is_private: bool = False
    """It is not the public message, but a word about it to one member."""


class BoardReply(NamedTuple):
    """The reply to a member who acted on a game."""

    scene: Scene
    private: bool
    previous: Record | None = None
    """The game as it was, whose board this one redraws or takes the place of."""
    is_copy: bool = False
    """Only this member sees it, so the channel's board stays where it was."""
    replaced: Scene | None = None
    """An idle game that this one took the place of."""
    resumed: bool = False
    """A new game was asked for, and this is the one already being played."""
    clue: str = ""
    """For this member's eyes only."""
    follows: int = 0
    """The game whose message this one takes over."""


def bare_scene(record: Record) -> Scene:
    """A scene without its ending, which is all there is to a live game."""
    return Scene(
        game_id=record.id,
        version=record.version,
        board=record.board.number,
        mode=record.mode,
        language=record.language,
        view=view_of(record.game),
        series_id=record.series_id,
        round=record.round,
        deadline=record.deadline,
        flags=record.flags,
        state=record.state,
        choice=record.choice,
        owner=record.owner,
    )
