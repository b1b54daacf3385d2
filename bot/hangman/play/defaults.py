"""What a game gets where nothing is asked for."""

from hangman.engine.rules import CLASSIC, PRESETS, Rules
from hangman.model.settings import ChannelSettings, Defaults
from hangman.play.action import Action
from hangman.storage import channels, servers


async def defaults(action: Action) -> Defaults:
    """A thread's settings over its channel's, and those over the server's."""
    actor = action.actor
    server = await servers.settings(action.tx, actor.guild_id)
    own = inherited = ChannelSettings()
    if actor.in_server:
        own = (await channels.get(action.tx, actor.guild_id, actor.channel_id)).settings
    if actor.parent_id:
        inherited = (await channels.get(action.tx, actor.guild_id, actor.parent_id)).settings
    return Defaults(
        server,
        own.language or inherited.language or server.language or actor.locale,
        own.pack or inherited.pack or server.pack,
        own.difficulty or inherited.difficulty,
        own.lives or inherited.lives or server.lives,
        own.clues or inherited.clues,
    )


def rules_for(name: str | None, given: Defaults) -> Rules:
    server = given.server
    preset = PRESETS[name or server.rules or CLASSIC.name]
    return preset._replace(
        lives=given.lives or preset.lives, drawing=server.drawing, miss_cap=server.miss_cap
    )
