"""The JSON that the loopback Discord sends, shaped after Discord's documentation."""

from typing import NamedTuple

APPLICATION = 1_000_000_000_000_000_001
GUILD = 2**60
MANAGER = 999
"""The one member with Manage Server."""
_WHEN = "2026-01-01T00:00:00+00:00"
_MEMBER_PERMISSIONS, _MANAGE_GUILD = 2_147_552_256, 32


class Attachment(NamedTuple):
    id: int
    filename: str
    size: int
    url: str


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"member{user_id}",
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
    }


BOT = user(APPLICATION) | {"username": "Hangman", "bot": True}


def install_defaults(*scopes):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": "0"}}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Hangman",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(MANAGER),
        "verify_key": "0",
        "flags": 0,
        "integration_types_config": {
            "0": install_defaults("applications.commands", "bot"),
            "1": install_defaults("applications.commands"),
        },
    }


def registered(command):
    permissions = command.get("default_member_permissions")
    added = {"id": "1", "application_id": str(APPLICATION), "version": "1"}
    return command | added | {"default_member_permissions": permissions and str(permissions)}


def ready(session_id, shard, guilds, url, flags):
    return {
        "v": 10,
        "user": BOT,
        "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        "session_id": session_id,
        "resume_gateway_url": url,
        "shard": shard,
        "application": {"id": str(APPLICATION), "flags": flags},
    }


def guild(guild_id, channels=0, roles=0, community_locale=None):
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "unavailable": False,
        "features": ["COMMUNITY"] if community_locale else [],
        "preferred_locale": community_locale or "en-US",
        "members": [{"user": BOT, "roles": [], "joined_at": _WHEN, "flags": 0}],
        "roles": [_role(guild_id + n, n) for n in range(roles)],
        "channels": [_channel(guild_id + roles + n, n, guild_id) for n in range(channels)],
    }


def _role(role_id, position):
    return {
        "id": str(role_id),
        "name": f"role{position}",
        "permissions": str(_MEMBER_PERMISSIONS),
        "position": position,
        "color": 0,
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "flags": 0,
    }


def _channel(channel_id, position, everyone):
    return {
        "id": str(channel_id),
        "type": 0,
        "name": f"channel{position}",
        "position": position,
        "topic": None,
        "parent_id": None,
        "permission_overwrites": [{"id": str(everyone), "type": 0, "allow": "0", "deny": "0"}],
    }


def thread(channel_id, parent_id, guild_id):
    return {
        "id": str(channel_id),
        "type": 11,
        "name": "thread",
        "guild_id": str(guild_id),
        "parent_id": str(parent_id),
        "owner_id": str(MANAGER),
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": _WHEN,
        },
    }


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5, Attachment: 11}
    files = {
        str(v.id): v._asdict() | {"proxy_url": v.url}
        for v in options.values()
        if type(v) is Attachment
    }
    given = [
        {"name": key, "type": kinds[type(v)], "value": str(v.id) if type(v) is Attachment else v}
        for key, v in options.items()
    ]
    root, *path = name.split()
    for depth, part in enumerate(reversed(path), start=1):
        given = [{"name": part, "type": depth, "options": given}]
    return {
        "id": "1",
        "name": root,
        "type": 1,
        "options": given,
        "resolved": {"attachments": files},
    }


def submission(custom_id, values):
    boxes = [{"type": 4, "custom_id": name, "value": value} for name, value in values.items()]
    return {"custom_id": custom_id, "components": [{"type": 18, "component": b} for b in boxes]}


def interaction(interaction_id, kind, data, user_id, channel_id, guild_id):
    permissions = _MEMBER_PERMISSIONS | _MANAGE_GUILD * (user_id == MANAGER)
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-token-{interaction_id}-".ljust(200, "x"),
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "guild_locale": "en-US",
        "locale": "en-US",
        "channel_id": str(channel_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "games", "position": 0},
        "member": {
            "user": user(user_id),
            "roles": [],
            "joined_at": _WHEN,
            "flags": 0,
            "permissions": str(permissions),
        },
        "app_permissions": "0",
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id)},
        "context": 0,
        "attachment_size_limit": 10 * 2**20,
    }


def message(message_id, channel_id, body, flags=0):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 20,
        "author": BOT,
        "content": body.get("content") or "",
        "components": body.get("components", []),
        "flags": flags,
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def chat(message_id, channel_id, user_id, text):
    member = {"roles": [], "joined_at": _WHEN, "flags": 0, "deaf": False, "mute": False}
    said = {"type": 0, "author": user(user_id), "member": member}
    return message(message_id, channel_id, {"content": text}) | said


def callback_response(call, kind):
    response = {"interaction": {"id": call.event["id"], "type": call.event["type"]}}
    if kind in (4, 7):
        shown = call.original
        response["interaction"]["response_message_id"] = str(shown.id)
        response["interaction"]["response_message_ephemeral"] = shown.private
        response["resource"] = {"type": kind, "message": shown.payload()}
    return response
