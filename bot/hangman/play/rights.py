"""Who may do what. Checked here, since a server can override who sees a command."""

from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.play.action import Action
from hangman.storage import servers


def require_server(actor: Actor) -> None:
    if not actor.in_server:
        raise Refusal("server_only")


def require_manager(actor: Actor) -> None:
    require_server(actor)
    if not actor.manages:
        raise Refusal("admin.not_allowed")


async def require_teacher(action: Action) -> None:
    actor = action.actor
    require_server(actor)
    if actor.manages:
        return
    role = (await servers.settings(action.tx, actor.guild_id)).teacher_role
    if role is None:
        raise Refusal("admin.not_allowed")
    if role not in (*actor.roles, actor.guild_id):  # the server's id is that of @everyone
        raise Refusal("admin.not_a_teacher")
