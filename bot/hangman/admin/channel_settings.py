"""A channel's own settings, and pausing what Discord refuses."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hangman.engine.refusal import Refusal, Term
from hangman.engine.text import tidy
from hangman.model import schedule
from hangman.model.actor import Actor
from hangman.model.record import Choice
from hangman.model.settings import Channel, ChannelSettings, Pause
from hangman.model.timer import Due
from hangman.play import schedules, selection
from hangman.play.action import Action, Backend, changes
from hangman.play.defaults import defaults
from hangman.play.rights import require_manager
from hangman.storage import channels
from hangman.storage.shards import Shards

MAX_CHANNELS = 100


class Powers(NamedTuple):
    """What the bot can do where the command was used."""

    missing: tuple[Term, ...]
    """The permissions that it lacks for posting."""
    link: str
    """Grants them."""
    reads_chat: bool


class ChannelSummary(NamedTuple):
    language: str
    zone: str
    settings: ChannelSettings
    """With its pack's title in place of the name."""
    was_paused: Pause | None
    powers: Powers
    next_times: dict[Due, int]


class CannotPost(Refusal):
    def __init__(self, powers: Powers) -> None:
        super().__init__("channel.lacks", permissions=powers.missing)
        self.link = powers.link


@changes
async def change(
    action: Action, given: dict[str, Any], powers: Powers, *, reset: bool
) -> ChannelSummary:
    """Change the settings that are given. A paused channel resumes if the bot can post again."""
    tx, actor = action.tx, action.actor
    require_manager(actor)
    old = await channels.get(tx, actor.guild_id, actor.channel_id)
    given = _understood(given, given.get("language") or (await defaults(action)).language)
    settings = (ChannelSettings() if reset else old.settings)._replace(**given)
    if ChannelSettings()._replace(**given).posts and powers.missing:
        raise CannotPost(powers)
    if given.get("typed") and not powers.reads_chat:
        raise Refusal("channel.chat_is_off")
    paused = old.paused if powers.missing and settings.posts else None
    locale = actor.locale if given or not old.locale else old.locale
    new = Channel(old.channel_id, old.guild_id, settings, actor.parent_id, locale, paused)
    await channels.save(tx, new, action.now)
    if (
        old.settings == ChannelSettings()
        and len(await channels.of_server(tx, old.guild_id)) > MAX_CHANNELS
    ):
        raise Refusal("channel.too_many", limit=MAX_CHANNELS)

    current = await defaults(action)
    if given.get("pack") or (given.get("difficulty") and settings.pack):
        await selection.select(action, Choice(pack=settings.pack), current)
    await schedules.arrange(action, old.running, new)
    if new.running.autoplay and (given.get("autoplay") or not old.running.autoplay):
        await action.set_timer(Due.AUTOPLAY, new.channel_id, actor, action.now)
    title = settings.pack and await selection.title_of(action, settings.pack, current.language)
    return ChannelSummary(
        current.language,
        current.server.timezone,
        settings._replace(pack=title),
        old.paused,
        powers,
        await schedules.next_times(action, new.channel_id),
    )


async def pause(backend: Backend, actor: Actor, why: Pause) -> None:
    async def work(action: Action) -> None:
        old = await channels.get(action.tx, actor.guild_id, actor.channel_id)
        if old.running.posts:
            paused = old._replace(paused=why)
            await channels.save(action.tx, paused, action.now)
            await schedules.arrange(action, old.running, paused)

    await backend.write(actor, work)


async def typed_channels(backend: Backend, shards: Shards) -> list[int]:
    return await backend.db.scan(lambda tx: channels.typed(tx, shards))


async def current(backend: Backend, guild_id: int, channel_id: int) -> Channel:
    return await backend.db.read(lambda tx: channels.get(tx, guild_id, channel_id))


def _understood(given: dict[str, Any], language: str) -> dict[str, Any]:
    readers: dict[str, Callable[[str], object]] = {
        "daily_post": schedule.time_of_day,
        "game_night": lambda typed: schedule.time_of_week(typed, language),
        "pack": lambda typed: tidy(typed) or None,
    }
    return given | {name: read(given[name]) for name, read in readers.items() if given.get(name)}
