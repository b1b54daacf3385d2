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
from hangman.services import schedules
from hangman.steps import selection
from hangman.steps.defaults import defaults
from hangman.steps.rights import require_manager
from hangman.steps.step import Step, World, changes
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


class CannotPost(Refusal):
    def __init__(self, powers: Powers) -> None:
        super().__init__("channel.lacks", permissions=powers.missing)
        self.link = powers.link


@changes
async def change(
    step: Step, given: dict[str, Any], powers: Powers, *, reset: bool
) -> ChannelSummary:
    """Change the settings that are given. A paused channel resumes if the bot can post again."""
    tx, actor = step.tx, step.actor
    require_manager(actor)
    old = await channels.get(tx, actor.guild_id, actor.channel_id)
    given = _understood(given, given.get("language") or (await defaults(step)).language)
    settings = (ChannelSettings() if reset else old.settings)._replace(**given)
    if ChannelSettings()._replace(**given).posts and powers.missing:
        raise CannotPost(powers)
    if given.get("typed") and not powers.reads_chat:
        raise Refusal("channel.chat_is_off")
    paused = old.paused if powers.missing and settings.posts else None
    locale = actor.locale if given or not old.locale else old.locale
    new = Channel(old.channel_id, old.guild_id, settings, actor.parent_id, locale, paused)
    await channels.save(tx, new, step.now)
    if (
        old.settings == ChannelSettings()
        and len(await channels.of_server(tx, old.guild_id)) > MAX_CHANNELS
    ):
        raise Refusal("channel.too_many", limit=MAX_CHANNELS)

    current = await defaults(step)
    if given.get("pack") or (given.get("difficulty") and settings.pack):
        await selection.select(step, Choice(pack=settings.pack), current)
    await schedules.arrange(step, old.running, new, current.server.timezone)
    if new.running.autoplay and (given.get("autoplay") or not old.running.autoplay):
        await step.set_timer(Due.AUTOPLAY, new.channel_id, actor, step.now)
    title = settings.pack and await selection.title_of(step, settings.pack, current.language)
    return ChannelSummary(
        current.language, current.server.timezone, settings._replace(pack=title), old.paused, powers
    )


async def pause(world: World, actor: Actor, why: Pause) -> None:
    async def work(step: Step) -> None:
        old = await channels.get(step.tx, actor.guild_id, actor.channel_id)
        if old.running.posts:
            paused = old._replace(paused=why)
            await channels.save(step.tx, paused, step.now)
            await schedules.arrange(step, old.running, paused, "UTC")

    await world.write(actor, work)


async def typed_channels(world: World, shards: Shards) -> list[int]:
    return await world.db.scan(lambda tx: channels.typed(tx, shards))


async def current(world: World, guild_id: int, channel_id: int) -> Channel:
    return await world.db.read(lambda tx: channels.get(tx, guild_id, channel_id))


def _understood(given: dict[str, Any], language: str) -> dict[str, Any]:
    readers: dict[str, Callable[[str], object]] = {
        "daily_post": schedule.time_of_day,
        "game_night": lambda typed: schedule.time_of_week(typed, language),
        "pack": lambda typed: tidy(typed) or None,
    }
    return given | {name: read(given[name]) for name, read in readers.items() if given.get(name)}
