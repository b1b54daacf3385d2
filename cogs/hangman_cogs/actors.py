"""Who is acting, and what the bot may do there, from an event as Discord sent it."""

import discord
from discord import Permissions

from hangman.admin.channel_settings import Powers
from hangman.engine.refusal import Term
from hangman.languages import DEFAULT_LANGUAGE, LANGUAGE_OF_LOCALE
from hangman.model.actor import DIRECT_MESSAGES, Actor
from hangman.render.components import EPHEMERAL, Payload
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.responder import Reply

_THREADS = (10, 11, 12)
_PRIVATE_CHANNEL = 2
_ADMINISTERS = Permissions(administrator=True).value
_MODERATES = Permissions(manage_messages=True).value | _ADMINISTERS
_MANAGES = Permissions(manage_guild=True).value | _ADMINISTERS
_FOR_POSTING = {
    Term("permission.view_channel"): Permissions(view_channel=True).value,
    Term("permission.send_messages"): Permissions(send_messages=True).value,
}
_FOR_POSTING_IN_THREADS = {
    Term("permission.view_channel"): Permissions(view_channel=True).value,
    Term("permission.send_in_threads"): Permissions(send_messages_in_threads=True).value,
}


def event_of(interaction: discord.Interaction) -> Payload:
    event: Payload = interaction.extras["event"]
    return event


def user_of(event: Payload) -> Payload:
    user: Payload = (event.get("member") or event)["user"]
    return user


def of_interaction(runtime: Runtime, event: Payload, reply: Reply = Reply.PRIVATE) -> Actor:
    member = event.get("member") or {}
    user, channel = user_of(event), event.get("channel") or {}
    permissions = int(member.get("permissions") or 0)
    source = event.get("message") if reply is Reply.IN_PLACE else None
    private = bool(source and source.get("flags", 0) & EPHEMERAL)
    return Actor(
        action_id=int(event["id"]),
        user_id=int(user["id"]),
        guild_id=int(event.get("guild_id") or DIRECT_MESSAGES),
        channel_id=int(channel.get("id") or event.get("channel_id") or user["id"]),
        now=runtime.now(),
        locale=_language(runtime, event),
        name=_name(member, user),
        token=event["token"],
        message_id=_editable_id(runtime, event) if source and not private else 0,
        in_private_message=private,
        parent_id=_parent_id(channel),
        roles=tuple(map(int, member.get("roles", ()))),
        moderates=bool(permissions & _MODERATES),
        manages=bool(permissions & _MANAGES),
        reply_may_be_public=reply is Reply.PUBLIC,
        in_chat=event.get("context") == _PRIVATE_CHANNEL,
        app_language=LANGUAGE_OF_LOCALE.get(event.get("locale", ""), DEFAULT_LANGUAGE),
    )


def _editable_id(runtime: Runtime, event: Payload) -> int:
    return int(event["message"]["id"]) if may_post(runtime, event) else 0


def _parent_id(channel: Payload) -> int:
    return int(channel.get("parent_id") or 0) if channel.get("type") in _THREADS else 0


def of_chat(runtime: Runtime, event: Payload) -> Actor:
    author = event["author"]
    ids = map(int, (event["id"], author["id"], event["guild_id"], event["channel_id"]))
    action_id, user_id, guild_id, channel_id = ids
    name = _name(event.get("member") or {}, author)
    return Actor(action_id, user_id, guild_id, channel_id, runtime.now(), name=name)


def may_post(runtime: Runtime, event: Payload) -> bool:
    return not _missing(runtime, event)


def powers(runtime: Runtime, event: Payload) -> Powers:
    wanted = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
    link = discord.utils.oauth_url(
        runtime.client.application_id or 0,
        permissions=wanted,
        guild=discord.Object(event.get("guild_id") or 0),
        disable_guild_select=True,
    )
    return Powers(_missing(runtime, event), link, runtime.app.chat_guesses)


def _missing(runtime: Runtime, event: Payload) -> tuple[Term, ...]:
    in_thread = (event.get("channel") or {}).get("type") in _THREADS
    # Where only the commands are installed there is no member to post as.
    is_member = runtime.client.get_guild(int(event.get("guild_id") or 0)) is not None
    held = int(event.get("app_permissions") or 0) if is_member else 0
    needed = _FOR_POSTING_IN_THREADS if in_thread else _FOR_POSTING
    return tuple([name for name, bit in needed.items() if not held & (bit | _ADMINISTERS)])


def _language(runtime: Runtime, event: Payload) -> str:
    """Only a Community server can choose its locale. The others all report English."""
    locale = event.get("locale", "")
    if event.get("guild_locale", locale) != locale:
        cached = runtime.client.get_guild(int(event.get("guild_id") or 0))
        features = [
            *(event.get("guild") or {}).get("features", ()),
            *(cached.features if cached else ()),
        ]
        if "COMMUNITY" in features:
            locale = event["guild_locale"]
    return LANGUAGE_OF_LOCALE.get(locale, DEFAULT_LANGUAGE)


def _name(member: Payload, user: Payload) -> str:
    return str(member.get("nick") or user.get("global_name") or user.get("username") or "")
