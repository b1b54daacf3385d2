"""Finding an assignment, and telling it from others of the same pack."""

from collections import Counter
from typing import NamedTuple

from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model import calendar
from hangman.model.actor import seconds_between
from hangman.model.series import Series
from hangman.modes.assignment.rules import ASSIGNMENT
from hangman.modes.assignment.state import AssignmentState
from hangman.play.action import Action, reads
from hangman.play.rights import require_teacher
from hangman.storage import series as stored
from hangman.storage import servers

_LONGEST_CHANNEL_NAME = 30
_TIME_OF_ID_ZERO = 1_420_070_400


class Heading(NamedTuple):
    """What an assignment is known by."""

    id: int
    title: str
    channel_id: int
    channel_name: str
    set_at: int
    stamp: str
    """When it was set, on the server's clock. It is numbered if that does not tell it apart."""

    @property
    def label(self) -> str:
        return f"{self.title} · #{self.channel_name} · {self.stamp}"


@reads
async def suggestions(action: Action) -> dict[str, str]:
    """Labels by id."""
    return {str(heading.id): heading.label for heading in await headings(action)}


async def headings(action: Action) -> list[Heading]:
    """For a teacher: this channel's assignments and then the others, each newest first."""
    await require_teacher(action)
    actor = action.actor
    zone = (await servers.settings(action.tx, actor.guild_id)).timezone
    listed = await stored.listing(action.tx, actor.guild_id, ASSIGNMENT.name)
    oldest_first = [(each, AssignmentState.of(each)) for each in reversed(listed)]
    names = {each.channel_id: kept.channel_name for each, kept in oldest_first if kept.channel_name}
    found, alike = [], Counter[str]()
    for each, kept in oldest_first:
        name = names.get(each.channel_id, str(each.channel_id))[:_LONGEST_CHANNEL_NAME]
        set_at = kept.set_at or _TIME_OF_ID_ZERO + seconds_between(0, each.id)
        heading = Heading(each.id, kept.title, each.channel_id, name, set_at, stamp(set_at, zone))
        alike[heading.label] += 1
        if (number := alike[heading.label]) > 1:
            heading = heading._replace(stamp=f"{heading.stamp} ({number})")
        found.append(heading)
    return sorted(found, key=lambda each: (each.channel_id != actor.channel_id, -each.id))


async def find(action: Action, named: str | None) -> tuple[Series, Heading]:
    """`named` is an id, a label or a pack's name. The first of `headings` that it fits is taken."""
    known = await headings(action)
    if not known:
        raise Refusal("assignment.none_yet")
    wanted = tidy(named or "").casefold()
    for heading in known:
        # Discord sends a suggestion's label, not its value, once the command has been edited.
        names = ("", str(heading.id), heading.title.casefold(), heading.label.casefold())
        if wanted in names and (series := await stored.by_id(action.tx, heading.id)):
            return series, heading
    raise Refusal("assignment.unknown")


def stamp(at: int, zone: str) -> str:
    """A date and time, for where Discord's own timestamps do not show."""
    return f"{calendar.local_time(at, zone):%Y-%m-%d %H:%M}"
