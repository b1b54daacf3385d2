"""A channel's own settings, and pausing what Discord refuses."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hangman.admin import server_settings
from hangman.engine.refusal import Refusal, Term
from hangman.engine.text import tidy
from hangman.model import schedule
from hangman.model.actor import Actor
from hangman.model.record import Choice
from hangman.model.settings import Channel, ChannelSettings, Pause
from hangman.model.timer import Due
from hangman.play import schedules, selection
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.defaults import defaults
from hangman.play.rights import require_manager
from hangman.storage import channels, games
from hangman.storage.shards import Shards

MAX_CHANNELS = 100


class Powers(NamedTuple):
    """What the bot can do where the command was used."""

    missing: tuple[Term, ...]
    """The permissions that it lacks for posting."""
    link: str
    """Grants them."""
    reads_chat: bool
    refused: Refusal | None = None
    """Why a trial post failed, though no permission is missing."""

    @property
    def obstacle(self) -> Refusal | None:
        """What stops the bot from posting, with its cure."""
        return CannotPost(self) if self.missing else self.refused


class ChannelSummary(NamedTuple):
    language: str
    values: dict[str, Any]
    """By setting, with the server's time zone, and the pack's title in place of its name."""
    posts: bool
    was_paused: Pause | None
    powers: Powers
    next_times: dict[Due, int | None]
    """None for what is resting."""


class CannotPost(Refusal):
    def __init__(self, powers: Powers) -> None:
        super().__init__("channel.lacks", permissions=powers.missing)
        self.link = powers.link


@changes
async def change(
    action: Action, given: dict[str, Any], powers: Powers, *, reset: bool
) -> ChannelSummary:
    """Change the settings that are given. A paused channel resumes if the bot can post again."""
    actor = action.actor
    require_manager(actor)
    if "timezone" in given:
        await server_settings.apply(action, {"timezone": given["timezone"]}, reset=False)
    old = await channels.get(action.tx, actor.guild_id, actor.channel_id)
    given = await _understood(action, given)
    _check_possible(given, powers, actor)
    settings = (ChannelSettings() if reset else old.settings)._replace(**given)
    paused = old.paused if powers.obstacle and settings.posts else None
    locale = actor.locale if given or not old.locale else old.locale
    new = Channel(old.channel_id, old.guild_id, settings, actor.parent_id, locale, paused)
    await _save(action, old, new)
    if given.get("pack") or (given.get("difficulty") and settings.pack):
        await selection.select(action, Choice(pack=settings.pack), await defaults(action))
    await schedules.arrange(action, old.running, new)
    if new.running.autoplay and (given.get("autoplay") or not old.running.autoplay):
        await action.set_timer(Due.AUTOPLAY, new.channel_id, actor, action.now)
    return await _summary(action, new._replace(paused=old.paused), powers)


@reads
async def show(action: Action, powers: Powers) -> ChannelSummary:
    actor = action.actor
    require_manager(actor)
    channel = await channels.get(action.tx, actor.guild_id, actor.channel_id)
    return await _summary(action, channel, powers)


@reads
async def starts_posting(action: Action, given: dict[str, Any], *, reset: bool) -> bool:
    """Whether a change would switch on, or resume, something that posts."""
    actor = action.actor
    require_manager(actor)
    old = await channels.get(action.tx, actor.guild_id, actor.channel_id)
    new = (ChannelSettings() if reset else old.settings)._replace(
        **await _understood(action, given)
    )
    return bool(new.posting - old.running.posting)


@reads
async def shows_a_board(action: Action) -> bool:
    seated = await games.at_seat(action.tx, action.actor.channel_seat)
    return bool(seated and seated.board.reachable(action.now))


@changes
async def begin_test(action: Action) -> None:
    require_manager(action.actor)


def _check_possible(given: dict[str, Any], powers: Powers, actor: Actor) -> None:
    if given.get("ping_role") == actor.guild_id:  # the server's id is that of @everyone
        raise Refusal("channel.not_everyone")
    if ChannelSettings()._replace(**given).posts and powers.obstacle:
        raise powers.obstacle
    if given.get("typed") and not powers.reads_chat:
        raise Refusal("channel.chat_is_off")


async def _save(action: Action, old: Channel, new: Channel) -> None:
    await channels.save(action.tx, new, action.now)
    is_first = old.settings == ChannelSettings()
    if is_first and len(await channels.of_server(action.tx, new.guild_id)) > MAX_CHANNELS:
        raise Refusal("channel.too_many", limit=MAX_CHANNELS)


async def _summary(action: Action, channel: Channel, powers: Powers) -> ChannelSummary:
    current, settings = await defaults(action), channel.settings
    zone = current.server.timezone
    title = settings.pack and await selection.title_of(action, settings.pack, current.language)
    return ChannelSummary(
        language=current.language,
        values=settings._asdict() | {"pack": title, "timezone": zone},
        posts=settings.posts,
        was_paused=channel.paused,
        powers=powers,
        next_times=await server_settings.upcoming(action, channel.channel_id, zone),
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


async def _understood(action: Action, given: dict[str, Any]) -> dict[str, Any]:
    """The channel's own settings among those given, with what was typed read into values."""
    language = given.get("language") or (await defaults(action)).language
    readers: dict[str, Callable[[str], object]] = {
        "daily_post": schedule.time_of_day,
        "game_night": lambda typed: schedule.time_of_week(typed, language),
        "pack": lambda typed: tidy(typed) or None,
    }
    return {
        name: readers[name](value) if name in readers and isinstance(value, str) else value
        for name, value in given.items()
        if name in ChannelSettings._fields
    }
