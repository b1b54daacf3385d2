"""The buttons and forms that players use."""

from contextlib import suppress

from hangman.engine.refusal import Refusal
from hangman.model.calendar import PERIODS
from hangman.model.record import Choice
from hangman.modes.challenge.rules import CHALLENGE
from hangman.modes.daily.rules import DAILY
from hangman.modes.hosted.rules import HOSTED, check_own_turn
from hangman.play import guessing, posts, review, standings, starting
from hangman.play.drawing import Request
from hangman.play.finding import TappedBoard, Vanished
from hangman.render import board as render
from hangman.render import forms, notices
from hangman.render import scores as render_scores
from hangman.render.components import custom_id
from hangman.render.review import review as render_review
from hangman.storage.database import Unavailable
from hangman_cogs.components.router import (
    BOARD,
    LANGUAGE,
    NUMBER,
    chosen,
    number,
    on,
    typed,
    typed_before,
)
from hangman_cogs.delivery.responder import Reply
from hangman_cogs.exchange import Exchange

_PERIOD = f"({'|'.join(PERIODS)})"


@on("key", f"{BOARD}:(.)", Reply.IN_PLACE)
async def _key(exchange: Exchange, game: str, board: str, guess: str) -> None:
    try:
        await exchange.show(
            await exchange.run(guessing.guess, guess, TappedBoard(number(game), number(board)))
        )
    except Vanished:
        # A live board ends in Solve or Hint, whose ids end in its numbers.
        last_row = str(exchange.event.get("message", {}).get("components"))
        if exchange.actor.in_private_message or f":{game}:{board}'" not in last_row:
            raise
        await exchange.responder.send(
            notices.in_place_of_board((await exchange.say())("board.gone"))
        )


@on("pick", f"{BOARD}:[0-9]+", Reply.IN_PLACE)
async def _pick(exchange: Exchange, game: str, board: str) -> None:
    await _key(exchange, game, board, chosen(exchange))


@on("solve", BOARD, Reply.FORM)
@on("solve", NUMBER, Reply.FORM)
async def _solve(exchange: Exchange, game: str, board: str | None = None) -> None:
    target, language = (
        TappedBoard(number(game), None if board is None else number(board)),
        exchange.actor.locale,
    )
    with suppress(Unavailable):
        language = await exchange.in_time(exchange.run(guessing.check_may_guess, target))
    await exchange.responder.open_form(forms.solve(*target, language, *typed_before(exchange)[:1]))


@on("answer", BOARD, Reply.IN_PLACE)
@on("typed", NUMBER, Reply.PUBLIC)
async def _answer(exchange: Exchange, game: str, board: str | None = None) -> None:
    answer, target = (
        typed(exchange, "answer"),
        TappedBoard(number(game), None if board is None else number(board)),
    )
    try:
        await exchange.show(await exchange.run(guessing.guess, answer, target))
    except (Refusal, Unavailable) as error:
        if not isinstance(error, Refusal) or not error.reason.startswith("game."):
            exchange.offer_retry(custom_id("solve", game), answer)
        raise


@on("hint", BOARD, Reply.IN_PLACE)
async def _hint(exchange: Exchange, game: str, board: str) -> None:
    await exchange.show(await exchange.run(guessing.hint, TappedBoard(number(game), number(board))))


@on("rematch", NUMBER, Reply.PUBLIC)
@on("rerun", NUMBER, Reply.PRIVATE)
async def _rematch(exchange: Exchange, game: str) -> None:
    await exchange.show(await exchange.run(starting.rematch, number(game)))


@on("next", NUMBER, Reply.PUBLIC)
@on("on", NUMBER, Reply.IN_PLACE)
async def _next(exchange: Exchange, game: str) -> None:
    await exchange.show(await exchange.run(starting.next_game, number(game)))


@on("review", NUMBER, Reply.PRIVATE)
async def _review(exchange: Exchange, game: str) -> None:
    await exchange.responder.send(render_review(await exchange.run(review.review, number(game))))


@on("share", NUMBER, Reply.PUBLIC)
async def _share(exchange: Exchange, game: str) -> None:
    await exchange.responder.send(render.shared(await exchange.run(guessing.share, number(game))))


@on("daily", LANGUAGE, Reply.PRIVATE)
async def _daily(exchange: Exchange, language: str) -> None:
    await exchange.show(
        await exchange.run(starting.start, DAILY, Request(Choice(language=language)))
    )


@on("play", f"{NUMBER}:([0-9])", Reply.PRIVATE)
async def _play(exchange: Exchange, series: str, team: str) -> None:
    post, shown = await exchange.run(posts.join, number(series), int(team))
    if post and post.is_private:
        await exchange.responder.send(render.post(post))
    elif post:
        await exchange.responder.promise(Reply.IN_PLACE)
        await exchange.show(post)
    if post and shown:
        await exchange.responder.add_privately(render.board(shown.scene))
    elif shown:
        await exchange.show(shown)


@on("end", NUMBER, Reply.IN_PLACE)
async def _end(exchange: Exchange, series: str) -> None:
    await exchange.show(await exchange.run(posts.end, number(series)))


@on("again", NUMBER, Reply.PUBLIC)
async def _again(exchange: Exchange, series: str) -> None:
    await exchange.show(await exchange.run(posts.again, number(series)))


@on("host", LANGUAGE, Reply.FORM)
async def open_host(exchange: Exchange, language: str | None) -> None:
    language = language or await exchange.language()
    # The check only saves typing in vain. It is made again when the form comes back.
    with suppress(Unavailable):
        await exchange.in_time(exchange.run(starting.check_may_host))
    await exchange.responder.open_form(forms.host(language, *typed_before(exchange)[:2]))


@on("swap", NUMBER, Reply.FORM)
async def _your_turn(exchange: Exchange, game: str) -> None:
    await open_host(exchange, await exchange.in_time(exchange.run(check_own_turn, number(game))))


@on("secret", LANGUAGE, Reply.PUBLIC)
async def _secret(exchange: Exchange, language: str) -> None:
    secret, clue = typed(exchange, "secret"), typed(exchange, "clue")
    exchange.offer_retry(custom_id("host", language), secret, *filter(None, [clue]))
    request = Request(Choice(language=language), secret=secret, clue=clue, may_resume=False)
    await exchange.show(await exchange.run(starting.start, HOSTED, request))


@on("challenge", LANGUAGE, Reply.FORM)
async def open_challenge(exchange: Exchange, language: str) -> None:
    starting.check_may_challenge(language)
    await exchange.responder.open_form(forms.challenge(language, *typed_before(exchange)[:1]))


@on("dare", LANGUAGE, Reply.PUBLIC)
async def _challenge_secret(exchange: Exchange, language: str) -> None:
    secret = typed(exchange, "secret")
    exchange.offer_retry(custom_id("challenge", language), secret)
    await exchange.show(
        await exchange.run(
            starting.start, CHALLENGE, Request(Choice(language=language), secret=secret)
        )
    )


@on("table", f"({'|'.join(standings.KINDS)}):{_PERIOD}:{NUMBER}", Reply.IN_PLACE)
async def _page(exchange: Exchange, kind: str, period: str, page: str) -> None:
    found = await exchange.run(standings.leaderboard, kind, period, number(page))
    await exchange.responder.send(render_scores.leaderboard(found))
