"""The one way in which the bot notifies anybody."""

from hangman.model.settings import Channel
from hangman.render.components import Payload


def with_ping(message: Payload, channel: Channel) -> Payload:
    """A layout that mentions the channel's `ping_role`, if it has one."""
    role = channel.running.ping_role
    if role in (None, channel.guild_id):  # the server's id is that of @everyone
        return message
    text, *rows = message["components"]
    return message | {
        "components": [text | {"content": f"<@&{role}>\n{text['content']}"}, *rows],
        "allowed_mentions": {"parse": [], "roles": [str(role)]},
    }
