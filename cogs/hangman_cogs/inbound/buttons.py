"""The buttons and forms that players use."""

from contextlib import suppress

from hangman.engine.refusal import Refusal
from hangman.languages import DEFAULT_LANGUAGE
from hangman.model.calendar import PERIODS
from hangman.model.record import Choice
from hangman.modes import CHALLENGE, DAILY, HOSTED
from hangman.render import board as render
from hangman.render import forms, notices
from hangman.render import scores as render_scores
from hangman.render.catalogue import catalogue
from hangman.render.components import custom_id, message
from hangman.render.review import review as render_review
from hangman.services import play, posts, privacy, review, scores, start
from hangman.services.finding import Target, Vanished
from hangman.steps.drawing import Request
from hangman.storage.database import Unavailable
from hangman_cogs.delivery.courier import Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply
from hangman_cogs.inbound.exchange import Exchange
from hangman_cogs.inbound.router import (
    BOARD,
    LANGUAGE,
    NUMBER,
    chosen,
    number,
    on,
    typed,
    typed_before,
)

_PERIOD = f"({'|'.join(PERIODS)})"


@on("key", f"{BOARD}:(.)", Reply.IN_PLACE)
async def _key(x: Exchange, game: str, board: str, guess: str) -> None:
    try:
        await x.show(await x.do(play.guess, guess, Target(number(game), number(board))))
    except Vanished:
        # A live board ends in Solve or Hint, whose ids end in its numbers.
        last_row = str(x.event.get("message", {}).get("components"))
        if x.actor.in_private_message or f":{game}:{board}'" not in last_row:
            raise
        await x.responder.send(notices.in_place_of_board((await x.say())("board.gone")))


@on("pick", f"{BOARD}:[0-9]+", Reply.IN_PLACE)
async def _pick(x: Exchange, game: str, board: str) -> None:
    await _key(x, game, board, chosen(x))


@on("solve", BOARD, Reply.FORM)
@on("solve", NUMBER, Reply.FORM)
async def _solve(x: Exchange, game: str, board: str | None = None) -> None:
    target, language = (
        Target(number(game), None if board is None else number(board)),
        x.actor.locale,
    )
    with suppress(Unavailable):
        language = await x.in_time(x.do(play.check_may_guess, target))
    await x.responder.open_form(forms.solve(*target, language, *typed_before(x)[:1]))


@on("answer", BOARD, Reply.IN_PLACE)
@on("typed", NUMBER, Reply.PUBLIC)
async def _answer(x: Exchange, game: str, board: str | None = None) -> None:
    answer, target = (
        typed(x, "answer"),
        Target(number(game), None if board is None else number(board)),
    )
    try:
        await x.show(await x.do(play.guess, answer, target))
    except (Refusal, Unavailable) as error:
        if not isinstance(error, Refusal) or not error.reason.startswith("game."):
            x.offer_retry(custom_id("solve", game), answer)
        raise


@on("hint", BOARD, Reply.IN_PLACE)
async def _hint(x: Exchange, game: str, board: str) -> None:
    await x.show(await x.do(play.hint, Target(number(game), number(board))))


@on("rematch", NUMBER, Reply.PUBLIC)
@on("rerun", NUMBER, Reply.PRIVATE)
async def _rematch(x: Exchange, game: str) -> None:
    await x.show(await x.do(start.rematch, number(game)))


@on("next", NUMBER, Reply.PUBLIC)
@on("on", NUMBER, Reply.IN_PLACE)
async def _next(x: Exchange, game: str) -> None:
    await x.show(await x.do(start.next_game, number(game)))


@on("review", NUMBER, Reply.PRIVATE)
async def _review(x: Exchange, game: str) -> None:
    await x.responder.send(render_review(await x.do(review.review, number(game))))


@on("share", NUMBER, Reply.PUBLIC)
async def _share(x: Exchange, game: str) -> None:
    await x.responder.send(render.shared(await x.do(play.share, number(game))))


@on("daily", LANGUAGE, Reply.PRIVATE)
async def _daily(x: Exchange, language: str) -> None:
    await x.show(await x.do(start.start, DAILY, Request(Choice(language=language))))


@on("play", f"{NUMBER}:([0-9])", Reply.PRIVATE)
async def _play(x: Exchange, series: str, team: str) -> None:
    post, turn = await x.do(posts.join, number(series), int(team))
    if post:
        await x.responder.promise(Reply.IN_PLACE)
        await x.show(post)
    if post and turn:
        await x.responder.add_privately(render.board(turn.scene))
    elif turn:
        await x.show(turn)


@on("end", NUMBER, Reply.IN_PLACE)
async def _end(x: Exchange, series: str) -> None:
    await x.show(await x.do(posts.end, number(series)))


@on("again", NUMBER, Reply.PUBLIC)
async def _again(x: Exchange, series: str) -> None:
    await x.show(await x.do(posts.again, number(series)))


@on("host", LANGUAGE, Reply.FORM)
async def open_host(x: Exchange, language: str | None) -> None:
    language = language or await x.language()
    # The check only saves typing in vain. It is made again when the form comes back.
    with suppress(Unavailable):
        await x.in_time(x.do(start.check_may_host))
    await x.responder.open_form(forms.host(language, *typed_before(x)[:2]))


@on("secret", LANGUAGE, Reply.PUBLIC)
async def _secret(x: Exchange, language: str) -> None:
    secret, clue = typed(x, "secret"), typed(x, "clue")
    x.offer_retry(custom_id("host", language), secret, *filter(None, [clue]))
    request = Request(Choice(language=language), secret=secret, clue=clue, may_resume=False)
    await x.show(await x.do(start.start, HOSTED, request))


@on("challenge", "", Reply.FORM)
@on("challenge", LANGUAGE, Reply.FORM)
async def open_challenge(x: Exchange, language: str = DEFAULT_LANGUAGE) -> None:
    start.check_may_challenge(language)
    await x.responder.open_form(forms.challenge(language, *typed_before(x)[:1]))


@on("dare", "", Reply.PUBLIC)
@on("dare", LANGUAGE, Reply.PUBLIC)
async def _challenge_secret(x: Exchange, language: str = DEFAULT_LANGUAGE) -> None:
    secret = typed(x, "secret")
    x.offer_retry(custom_id("challenge", language), secret)
    await x.show(
        await x.do(start.start, CHALLENGE, Request(Choice(language=language), secret=secret))
    )


@on("table", f"({'|'.join(scores.KINDS)}):{_PERIOD}:{NUMBER}", Reply.IN_PLACE)
@on("page", f"(){_PERIOD}:{NUMBER}", Reply.IN_PLACE)
async def _page(x: Exchange, kind: str, period: str, page: str) -> None:
    found = await x.do(scores.leaderboard, kind or "points", period, number(page))
    await x.responder.send(render_scores.leaderboard(found))


@on("forget", NUMBER, Reply.IN_PLACE)
async def _forget(x: Exchange, user: str) -> None:
    if number(user) != x.actor.user_id:
        raise Refusal("game.outdated_button")
    orphaned = await x.do(privacy.forget)
    await x.responder.send(message((await x.say())("forget.done")))
    for record in orphaned:
        there = x.actor._replace(guild_id=record.guild_id, channel_id=record.channel_id)
        gone = notices.in_place_of_board(catalogue(record.language)("board.gone"))
        with suppress(Unreachable, *SEND_ERRORS):  # then the next tap on it says so
            await x.runtime.courier.edit(there, record.board, gone)


@on("cancel", "", Reply.IN_PLACE)
async def _cancel(x: Exchange) -> None:
    await x.responder.send(message((await x.say())("cancelled")))
