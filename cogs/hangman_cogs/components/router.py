"""Routing buttons, menus and forms. All they need is in their id, so they outlive a restart."""

import pkgutil
import re
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import NamedTuple

from discord.ext import commands

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.render.components import ID_PREFIX, Payload, custom_id, without_form_mark
from hangman.render.markdown import quotations
from hangman.render.ways import MENU_OF_BUTTONS
from hangman_cogs import components
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange, admit, refuse

Handler = Callable[..., Awaitable[None]]
NUMBER = "([0-9]{1,19})"
BOARD = f"{NUMBER}:{NUMBER}"
LANGUAGE = f"({'|'.join(LANGUAGES)})"
_LARGEST_NUMBER = 2**63 - 1


class _Route(NamedTuple):
    pattern: re.Pattern[str]
    reply: Reply
    handler: Handler


_routes: dict[str, list[_Route]] = {}


def on(action: str, arguments: str, reply: Reply) -> Callable[[Handler], Handler]:
    """Handle the ids `hm:action:arguments`. The pattern's groups are passed on as text."""

    def register(handler: Handler) -> Handler:
        pattern = custom_id(action, arguments) if arguments else custom_id(action)
        _routes.setdefault(action, []).append(_Route(re.compile(pattern), reply, handler))
        return handler

    return register


class RouterCog(commands.Cog):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        for module in pkgutil.iter_modules(components.__path__):
            import_module(f"{components.__name__}.{module.name}")

    async def cog_unload(self) -> None:
        self.runtime.settler.stop()

    @commands.Cog.listener()
    async def on_unreadable_command(self, event: Payload) -> None:
        await refuse(self.runtime, event, Refusal("error.unexpected"))

    @commands.Cog.listener()
    async def on_press(self, event: Payload) -> None:
        if not await admit(self.runtime, event):
            return
        pressed = without_form_mark(event["data"].get("custom_id", ""))
        if pressed.startswith(MENU_OF_BUTTONS):
            pressed = "".join(event["data"].get("values", ()))
        for route in _routes.get(pressed.removeprefix(f"{ID_PREFIX}:").partition(":")[0], ()):
            if match := route.pattern.fullmatch(pressed):
                async with Exchange(self.runtime, event, route.reply) as exchange:
                    await route.handler(exchange, *match.groups())
                return
        await refuse(self.runtime, event, Refusal("game.outdated_button"))


def number(digits: str) -> int:
    if int(digits) > _LARGEST_NUMBER:
        raise Refusal("game.outdated_button")
    return int(digits)


def chosen(exchange: Exchange) -> str:
    """What was picked in a menu."""
    return "".join(exchange.event["data"].get("values", ()))


def typed(exchange: Exchange, name: str) -> str:
    """What was typed into one field of a form, or the one thing picked there. Empty if nothing."""
    return "".join(picked(exchange, name))


def picked(exchange: Exchange, name: str) -> list[str]:
    """Everything that was picked in one field of a form."""
    for label in exchange.event["data"].get("components", ()):
        if (box := label.get("component", {})).get("custom_id") == name:
            return [str(value) for value in box.get("values") or [box.get("value")] if value]
    return []


def resolved(exchange: Exchange, kind: str, identifier: object) -> Payload:
    """What Discord says of a picked thing, such as one of the "roles". Empty if nothing."""
    found: Payload = exchange.event["data"].get("resolved", {}).get(kind, {})
    return dict(found.get(str(identifier), {}))


def uploaded(exchange: Exchange, name: str) -> Payload:
    """The attachment (filename, size, url) in one field of a form. Empty if there is none."""
    return resolved(exchange, "attachments", typed(exchange, name))


def typed_before(exchange: Exchange) -> list[str]:
    """The text of a refused form, from the refusal whose Try again was pressed."""
    return quotations(exchange.event.get("message", {}).get("content") or "")
