"""Messages that no reply carries: redrawn boards, standings and scheduled posts.

Each has a timer, which whoever sends it holds meanwhile. So a message that many actions change has
one writer across all processes, which sends the newest state and then rests.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from hangman.model.actor import Actor
from hangman.model.record import HANDED_ON, NOWHERE, BoardAddress
from hangman.model.settings import Channel
from hangman.model.timer import TO_THE_BOTTOM, Due, Timer
from hangman.modes.daily import post as daily
from hangman.modes.daily.look import daily_post as render_daily_post
from hangman.play import clockwork, schedules, showing
from hangman.play.action import claim
from hangman.play.showing import ShownGame
from hangman.render import board as render
from hangman.render.components import Payload
from hangman.render.pings import with_ping
from hangman_cogs.delivery.courier import Courier, Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS

_HOLD_MS = 15_000
_REST_MS = 2000
_REST_AFTER_MOVE_MS = 2600
"""A move is two calls, and a channel allows about five in five seconds."""
_DAILY_REST_MS = 30_000
"""Discord allows few edits of a message that is over an hour old."""

log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, courier: Courier) -> None:
        self._courier = courier
        self._backend = courier.backend

    async def redraw_board(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        await self._redraw(timer, lambda held: self._board(actor, held, channel))

    async def redraw_post(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        await self._redraw(timer, lambda held: self._post(actor, held, channel))

    async def daily_post(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        """If sending fails, the timer comes up again when its hold runs out."""
        if not await self._hold(timer):
            return
        post = await daily.new_post(self._backend, actor, timer)
        done = partial(schedules.note_done, timer=timer, posted=False)
        if post:
            with suppress(Unreachable):
                messages = map(render_daily_post, (post, post.without_words()))
                sent = await self._announce(actor, channel, f"daily:{timer.detail}", *messages)
                done = partial(
                    daily.note_posted, timer=timer, post=post, message_id=int(sent["id"])
                )
        # Not claimed, since a change of settings may have replaced the timer meanwhile.
        await self._backend.write(actor, done)

    async def redraw_daily(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        await self._redraw(timer, lambda held: self._daily(actor))

    async def remind(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        """Only a channel with a `ping_role` has asked for reminders."""
        if not await self._hold(timer):
            return
        post, is_open = await showing.post(self._backend, actor, timer.subject) or (None, False)
        if post and is_open and channel.running.ping_role:
            with suppress(Unreachable):
                occasion = f"reminder:{post.series_id}:{timer.due_at}"
                await self._announce(actor, channel, occasion, render.reminder(post))
        await claim(self._backend, actor)

    async def confirm_post(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        """Take back a series whose post Discord does not have, as after a kill before the reply."""
        if found := await showing.post(self._backend, actor, timer.subject):
            post, _ = found
            try:
                # A later address is from a press of its button, so it is there.
                if post.was_at.reachable(actor.now) and post.was_at.at <= timer.set_at:
                    await self._courier.edit(actor, post.was_at, render.post(post))
            except Unreachable:
                await showing.withdraw_series(self._backend, actor, post.series_id)
        await claim(self._backend, actor)

    async def remove_board(self, actor: Actor, timer: Timer, channel: Channel) -> None:
        """Unless it has been tapped, which makes it the game's board again."""
        if not await self._hold(timer):
            return
        game_id, spare = showing.board_to_remove(timer)
        if not (schedules.is_too_late(timer, actor.now) or await self._is_board(game_id, spare)):
            with suppress(Unreachable):
                await self._courier.delete(actor, spare)
            if await self._is_board(game_id, spare):
                await showing.ask_for_redraw(self._backend, actor, game_id)
        await claim(self._backend, actor)

    async def _is_board(self, game_id: int, address: BoardAddress) -> bool:
        stored = await showing.stored_boards(self._backend, [game_id])
        return game_id in stored and stored[game_id][1] == address.number

    async def _redraw(self, timer: Timer, send: Callable[[Timer], Awaitable[bool]]) -> None:
        db = self._backend.db
        if not timer.changes:
            await clockwork.drop_if_shown(db, timer)
        elif held := await self._hold(timer):
            try:
                shown = await send(held)
            except SEND_ERRORS as error:
                log.info("A message could not be redrawn: %s", error)
                shown = schedules.is_too_late(held, int(self._courier.clock()))
            unshown = held._replace(changes=0, detail="")
            rest = _REST_AFTER_MOVE_MS if held.detail == TO_THE_BOTTOM else _REST_MS
            rest = _DAILY_REST_MS if held.kind is Due.REDRAW_DAILY else rest
            await clockwork.rest(db, held if shown else unshown, self._after(rest))

    async def _board(self, actor: Actor, timer: Timer, channel: Channel) -> bool:
        """False if the board may still be behind."""
        game = await showing.board(self._backend, actor, timer.subject)
        if game is None:
            return True
        may_post = game.worth_posting and (channel.running.autoplay or channel.running.typed)
        if may_post and timer.detail == TO_THE_BOTTOM:
            with suppress(Unreachable):
                return await self._post_board(actor, game)
            may_post = False
        with suppress(Unreachable):
            return await self._edit_board(actor, game)
        if game.address.reachable(actor.now):
            game = game._replace(address=await self._abandon(actor, game))
        if may_post:
            with suppress(Unreachable):
                return await self._post_board(actor, game)
        return True

    async def _edit_board(self, actor: Actor, game: ShownGame) -> bool:
        scene = game.scene
        await self._courier.edit(
            actor, game.address, render.board(scene), render.board_without_words(scene)
        )
        # A tap's reply may have landed first, and been painted over.
        stored = await showing.stored_boards(self._backend, [scene.game_id])
        version, number, _ = stored.get(scene.game_id, (scene.version, scene.board, ""))
        if number not in (scene.board, HANDED_ON) and not scene.view.over:
            with suppress(Unreachable):
                await self._courier.edit(actor, game.address, render.result_line(scene))
        return version == scene.version

    async def _abandon(self, actor: Actor, game: ShownGame) -> BoardAddress:
        """Never try an address again that Discord has refused."""
        nowhere = BoardAddress(game.address.number, at=actor.now)
        await showing.move_board(self._backend, actor, game.scene.game_id, game.address, nowhere)
        return nowhere

    async def _post_board(self, actor: Actor, game: ShownGame) -> bool:
        old, scene = game.address, game.scene._replace(board=game.scene.version)
        board = render.board(scene)
        occasion = f"{scene.game_id}:{old.number}:{old.at}:{old.message_id}"
        sent = await self._courier.post(actor, occasion, board, render.board_without_words(scene))
        new = BoardAddress(scene.board, "", actor.now, int(sent["id"]))
        version = await showing.adopt_posted_board(self._backend, actor, scene.game_id, old, new)
        return not version or (version == scene.version + 1 and _says_the_same(sent, board))

    async def _post(self, actor: Actor, timer: Timer, channel: Channel) -> bool:
        found = await showing.post(self._backend, actor, timer.subject)
        if found is None:
            return True
        post, is_open = found
        address, message, shown = post.was_at, render.post(post), True
        try:
            if address == BoardAddress() and is_open and channel.running.posts:
                sent = await self._announce(actor, channel, str(post.series_id), message)
                address = BoardAddress(0, "", actor.now, int(sent["id"]))
                shown = _says_the_same(sent, with_ping(message, channel))
            else:
                await self._courier.edit(actor, address, message)
        except Unreachable:
            address = NOWHERE
        if address != post.was_at:
            await showing.move_post(self._backend, actor, post.series_id, post.was_at, address)
        return shown

    async def _daily(self, actor: Actor) -> bool:
        if found := await daily.standing_post(self._backend, actor):
            message_id, post = found
            messages = map(render_daily_post, (post, post.without_words()))
            try:
                await self._courier.edit(actor, BoardAddress(message_id=message_id), *messages)
            except Unreachable:
                await self._backend.write(actor, partial(daily.note_lost, message_id=message_id))
        return True

    async def _announce(
        self, actor: Actor, channel: Channel, occasion: str, *messages: Payload
    ) -> Payload:
        """Post something that the channel has scheduled. A second message is the plainer one."""
        sent = await self._courier.post(actor, occasion, *(with_ping(m, channel) for m in messages))
        if channel.running.autoplay:
            await self._backend.write(actor, showing.move_untouched_board_down)
        return sent

    async def _hold(self, timer: Timer) -> Timer | None:
        """Keep other processes off a timer while its message is sent. None if one has it."""
        return await clockwork.hold(self._backend.db, timer, self._after(_HOLD_MS))

    def _after(self, milliseconds: int) -> int:
        return int(1000 * self._courier.clock()) + milliseconds


def _says_the_same(sent: Payload, message: Payload) -> bool:
    """It may not, if an earlier attempt got through and Discord answered with that."""
    return bool(sent["components"][0]["content"] == message["components"][0]["content"])
