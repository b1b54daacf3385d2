"""The home panel, the welcome, Play next, and the lists that they open."""

from typing import Any

from discord import Permissions

from hangman.engine.puzzle import DIFFICULTIES
from hangman.languages import LANGUAGES
from hangman.model.calendar import PERIODS
from hangman.model.record import Choice
from hangman.modes.daily.rules import DAILY, missed_days
from hangman.modes.match.rules import MATCH
from hangman.modes.race.rules import RACE, USUAL_RACE
from hangman.modes.shared.rules import SHARED
from hangman.modes.solo.rules import SOLO
from hangman.modes.survival.rules import SURVIVAL
from hangman.play import guessing, home, standings, starting
from hangman.play.drawing import Request
from hangman.play.mode import MODES, Mode
from hangman.render import home as render
from hangman.render import notices, pickers, ways
from hangman.render import scores as render_scores
from hangman.render.board import plain_copy
from hangman.render.catalogue import catalogue
from hangman.render.ways import CHOICE
from hangman.storage.database import Unavailable
from hangman_cogs.components.router import LANGUAGE, NUMBER, chosen, number, on
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_IN_PUBLIC = f"({'|'.join(mode.name for mode in (SHARED, SOLO, MATCH, RACE))})"
_IN_PRIVATE = f"({DAILY.name}|{SURVIVAL.name})"
_ANY_LANGUAGE = f"({'|'.join(LANGUAGES)}|)"
_USUAL = {RACE.name: USUAL_RACE, MATCH.name: Choice(rounds=5)}
_SERVER_INSTALL = "0"


@on("home", "", Reply.PRIVATE)
@on("home", LANGUAGE, Reply.IN_PLACE)
async def show_home(exchange: Exchange, language: str | None = None) -> None:
    try:
        visitor = await exchange.in_time(exchange.run(home.visitor))
    except Unavailable:  # the rules and the link to support are still worth showing
        visitor = home.Visitor(exchange.actor.locale)
    await exchange.responder.send(render.home(visitor, _surroundings(exchange), language))


def _surroundings(exchange: Exchange) -> render.Surroundings:
    actor, event, runtime = exchange.actor, exchange.event, exchange.runtime
    is_member = runtime.client.get_guild(actor.guild_id) is not None
    is_installed = actor.in_server and (
        is_member or _SERVER_INSTALL in event.get("authorizing_integration_owners", ())
    )
    held = Permissions(int(event.get("member", {}).get("permissions") or 0))
    return render.Surroundings(
        has_standings=bool(actor.group_id),
        has_audience=actor.in_chat or is_installed or held.use_external_apps,
        is_installed=is_installed,
        is_member=is_member,
        support_url=runtime.app.support_url,
        privacy_url=runtime.app.privacy_url,
    )


@on("plain", f"([01]):{_ANY_LANGUAGE}", Reply.IN_PLACE)
async def _choose_plain(exchange: Exchange, wanted: str, language: str) -> None:
    await exchange.run(home.choose_plain, wanted=wanted == "1")
    await show_home(exchange, language or None)


@on("go", f"{_IN_PUBLIC}:{CHOICE}", Reply.PUBLIC)
@on("go", f"{_IN_PRIVATE}:{CHOICE}", Reply.PRIVATE)
async def _start(exchange: Exchange, mode: str, written: str, pack: str | None = None) -> None:
    choice, usual = ways.read(written), _USUAL.get(mode, Choice())
    choice = choice._replace(
        pack=pack, rounds=choice.rounds or usual.rounds, seconds=choice.seconds or usual.seconds
    )
    await exchange.show(await exchange.run(starting.start, MODES[mode], Request(choice)))


@on("themes", f"{_IN_PUBLIC}:{CHOICE}", Reply.PRIVATE)
@on("themes", f"{_IN_PRIVATE}:{CHOICE}", Reply.PRIVATE)
async def _themes(exchange: Exchange, mode: str, written: str) -> None:
    await show_themes(exchange, MODES[mode], ways.read(written))


async def show_themes(exchange: Exchange, mode: Mode[Any], choice: Choice) -> None:
    language = choice.language or await exchange.language()
    titles = await exchange.run(starting.suggest_packs, language)
    await exchange.responder.send(pickers.themes(titles, mode.name, choice, catalogue(language)))


@on("theme", f"{_IN_PUBLIC}:{CHOICE}:[0-9]+", Reply.PUBLIC)
@on("theme", f"{_IN_PRIVATE}:{CHOICE}:[0-9]+", Reply.PRIVATE)
async def _theme(exchange: Exchange, mode: str, written: str) -> None:
    await _start(exchange, mode, written, chosen(exchange))


@on("level", f"{NUMBER}:({'|'.join(DIFFICULTIES)})", Reply.PUBLIC)
async def _rematch_at(exchange: Exchange, game: str, level: str) -> None:
    await exchange.show(await exchange.run(starting.rematch, number(game), level))


@on("days", _ANY_LANGUAGE, Reply.PRIVATE)
async def _missed_days(exchange: Exchange, language: str) -> None:
    days = await exchange.run(missed_days, language or None)
    say = catalogue(language or await exchange.language())
    await exchange.responder.send(pickers.missed_days(days, language, say))


@on("day", f"{_ANY_LANGUAGE}:[0-9]+", Reply.PRIVATE)
async def _missed_day(exchange: Exchange, language: str) -> None:
    request = Request(Choice(language=language or None), day=chosen(exchange))
    await exchange.show(await exchange.run(starting.start, DAILY, request))


@on("languages", "", Reply.PRIVATE)
async def _languages(exchange: Exchange) -> None:
    await exchange.responder.send(pickers.languages(await exchange.say()))


@on("score", "", Reply.PRIVATE)
async def _score(exchange: Exchange) -> None:
    actor = exchange.actor
    found = await exchange.run(standings.score, actor.user_id)
    await exchange.responder.send(render_scores.score(found, actor.user_id, actor.name))


@on("leaders", f"({'|'.join(standings.KINDS)}):({'|'.join(PERIODS)})", Reply.PRIVATE)
async def _leaderboard(exchange: Exchange, kind: str, period: str) -> None:
    found = await exchange.run(standings.leaderboard, kind, period, page=1)
    await exchange.responder.send(render_scores.leaderboard(found))


@on("board", "", Reply.PUBLIC)
async def show_board(exchange: Exchange) -> None:
    if copy := await exchange.run(home.copy_for_plain_reader):
        await exchange.responder.send_privately(plain_copy(copy))
    else:
        await exchange.show(await exchange.run(guessing.show_board))


@on("words", NUMBER, Reply.PRIVATE)
async def _plain_copy(exchange: Exchange, game: str) -> None:
    await exchange.responder.send(plain_copy(await exchange.run(home.plain_copy, number(game))))


@on("stop", "", Reply.PUBLIC)
async def stop(exchange: Exchange) -> None:
    await exchange.show(await exchange.run(guessing.stop))


@on("leave", "", Reply.PRIVATE)
async def ask_to_forget(exchange: Exchange) -> None:
    question = notices.confirm_forget(exchange.actor.user_id, await exchange.say())
    await exchange.responder.send(question)
