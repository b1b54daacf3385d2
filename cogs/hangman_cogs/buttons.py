"""Every button, menu and form. All they need is in their custom id, so they outlive a restart."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord
from discord import InteractionType
from discord.ext import commands

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.render import challenge as render_challenge
from hangman.render import endings
from hangman.render import scores as render_scores
from hangman.render.catalogue import catalogue
from hangman.render.components import ID_PREFIX, custom_id, message
from hangman.services import admin, challenge, own_packs, play, privacy, scores, start
from hangman.services.calendar import PERIODS
from hangman.services.play import Target
from hangman_cogs import forms
from hangman_cogs.admin import report_import
from hangman_cogs.app import App
from hangman_cogs.exchange import Exchange, admit, refuse
from hangman_cogs.responder import Reply

Handler = Callable[..., Awaitable[None]]
_LARGEST_NUMBER = 2**63 - 1
_NUMBER = "([0-9]{1,19})"
_BOARD = f"{_NUMBER}:{_NUMBER}"
_LANGUAGE = f"({'|'.join(LANGUAGES)})"


class _Route(NamedTuple):
    pattern: re.Pattern[str]
    reply: Reply
    handler: Handler


_routes: dict[str, _Route] = {}


def _on(action: str, arguments: str, reply: Reply) -> Callable[[Handler], Handler]:
    """Handle the ids `hm:action:arguments`. The pattern's groups are passed on as text."""

    def register(handler: Handler) -> Handler:
        pattern = custom_id(action, arguments) if arguments else custom_id(action)
        _routes[action] = _Route(re.compile(pattern), reply, handler)
        return handler

    return register


class ButtonsCog(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        if not await admit(self.app, interaction):
            return
        pressed = _data(interaction)["custom_id"]
        route = _routes.get(pressed.removeprefix(f"{ID_PREFIX}:").partition(":")[0])
        match = route and route.pattern.fullmatch(pressed)
        if not route or not match:
            await refuse(self.app, interaction, Refusal("game.outdated_button"))
            return
        async with Exchange(self.app, interaction, route.reply) as x:
            await route.handler(x, *match.groups())


@_on("key", f"{_BOARD}:(.)", Reply.IN_PLACE)
async def _key(x: Exchange, game: str, board: str, guess: str) -> None:
    await x.show(await play.guess(x.db, x.caller, guess, Target(_number(game), _number(board))))


@_on("pick", f"{_BOARD}:[0-9]+", Reply.IN_PLACE)
async def _pick(x: Exchange, game: str, board: str) -> None:
    await _key(x, game, board, "".join(_data(x.interaction).get("values", ())))


@_on("solve", _BOARD, Reply.FORM)
async def _solve(x: Exchange, game: str, board: str) -> None:
    await forms.open_solve(x, _number(game), _number(board))


@_on("answer", _BOARD, Reply.IN_PLACE)
async def _answer(x: Exchange, game: str, board: str) -> None:
    await _key(x, game, board, _typed(x, "answer"))


@_on("hint", _BOARD, Reply.IN_PLACE)
async def _hint(x: Exchange, game: str, board: str) -> None:
    await x.show(await play.hint(x.db, x.caller, Target(_number(game), _number(board))))


@_on("rematch", _NUMBER, Reply.PUBLIC)
async def _rematch(x: Exchange, game: str) -> None:
    await x.show(await start.rematch(x.db, x.caller, _number(game)))


@_on("next", _NUMBER, Reply.PUBLIC)
async def _next_round(x: Exchange, game: str) -> None:
    await x.show(await start.next_round(x.db, x.caller, _number(game)))


@_on("review", _NUMBER, Reply.PRIVATE)
async def _review(x: Exchange, game: str) -> None:
    language, review = await challenge.review(x.db, x.caller, _number(game))
    await x.responder.send(render_challenge.review(review, catalogue(language)))


@_on("share", _NUMBER, Reply.PUBLIC)
async def _share(x: Exchange, game: str) -> None:
    scene = await play.finished_scene(x.db, x.caller, _number(game))
    if scene.daily is None:
        raise Refusal("game.outdated_button")
    await x.responder.send(endings.shared_daily(scene, scene.daily))


_on("host", _LANGUAGE, Reply.FORM)(forms.open_host)
_on("challenge", "", Reply.FORM)(forms.open_challenge)


@_on("secret", _LANGUAGE, Reply.PUBLIC)
async def _secret(x: Exchange, language: str) -> None:
    x.retry_id = custom_id("host", language)
    await x.show(await start.host(x.db, x.caller, language, _typed(x, "secret"), _typed(x, "clue")))


@_on("dare", "", Reply.PUBLIC)
async def _dare(x: Exchange) -> None:
    x.retry_id = custom_id("challenge")
    played = await challenge.challenge(x.db, x.caller, _typed(x, "secret"))
    await x.responder.send(render_challenge.challenge(played))


@_on("page", f"({'|'.join(PERIODS)}):{_NUMBER}", Reply.IN_PLACE)
async def _page(x: Exchange, period: str, page: str) -> None:
    found = await scores.leaderboard(x.db, x.caller, period, _number(page))
    await x.responder.send(render_scores.leaderboard(found))


@_on("pack", f"{_LANGUAGE}:(.+)", Reply.PRIVATE)
async def _pack(x: Exchange, language: str, name: str) -> None:
    entries = x.unsaved_text = _typed(x, "entries")
    await report_import(x, await own_packs.import_text(x.db, x.caller, name, language, entries))


@_on("forget", _NUMBER, Reply.IN_PLACE)
async def _forget(x: Exchange, user: str) -> None:
    if _number(user) != x.caller.user_id:
        raise Refusal("game.outdated_button")
    await privacy.forget(x.db, x.caller)
    await x.responder.send(message((await x.say())("forget.done")))


@_on("reset", _NUMBER, Reply.IN_PLACE)
async def _reset(x: Exchange, guild: str) -> None:
    if _number(guild) != x.caller.guild_id:
        raise Refusal("game.outdated_button")
    await admin.reset_scores(x.db, x.caller)
    await x.responder.send(message((await x.say())("reset.done")))


@_on("cancel", "", Reply.IN_PLACE)
async def _cancel(x: Exchange) -> None:
    await x.responder.send(message((await x.say())("cancelled")))


def _number(digits: str) -> int:
    if int(digits) > _LARGEST_NUMBER:
        raise Refusal("game.outdated_button")
    return int(digits)


def _data(interaction: discord.Interaction) -> Any:
    return interaction.data


def _typed(x: Exchange, name: str) -> str:
    """What was typed into one field of a form."""
    for label in _data(x.interaction).get("components", ()):
        if (box := label.get("component", {})).get("custom_id") == name:
            return str(box.get("value") or "")
    return ""
