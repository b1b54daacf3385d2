"""Answering an interaction with a board or a post, whatever Discord makes of it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from hangman.model.actor import Actor
from hangman.model.record import NOWHERE, BoardAddress
from hangman.model.scene import BoardReply, Post
from hangman.play import showing
from hangman.play.mode import MODES
from hangman.render import board as render
from hangman.render import notices
from hangman.render.catalogue import catalogue
from hangman.render.components import Payload
from hangman_cogs.app import Runtime
from hangman_cogs.delivery.alarm import Alarm
from hangman_cogs.delivery.courier import CONTENT_REFUSED, MESSAGE_GONE, Unreachable
from hangman_cogs.delivery.responder import SEND_ERRORS, Reply, Responder, Unconfirmed

_FRAME_SECONDS = 0.8


class _Hidden(Exception):
    """The reply was meant for the channel, and only the member sees it."""


async def show_board(
    runtime: Runtime, actor: Actor, responder: Responder, shown: BoardReply, *, may_edit: bool
) -> None:
    """`may_edit` says that the bot could reach the message through the channel."""
    scene = shown.scene
    first, *later = render.replies(shown)
    if shown.is_copy or later:
        await _answer(responder, shown, first)
    else:
        with suppress(_Hidden), runtime.settler.replying(actor, shown):
            await _answer(responder, shown, first)
            if responder.hidden:
                raise _Hidden
    await _note_where_it_shows(runtime, actor, responder, shown, may_edit=may_edit, final=not later)
    if shown.clue:
        earns_points = bool(actor.group_id) and not MODES[scene.mode].starter_sets_word
        await responder.add_privately(
            notices.private_clue(shown.clue, catalogue(scene.language), earns_points=earns_points)
        )
    for frame in later:
        await Alarm(runtime.client, "frame").wait(_FRAME_SECONDS)
        await _despite_filter(responder.send, shown, frame)


async def _note_where_it_shows(
    runtime: Runtime,
    actor: Actor,
    responder: Responder,
    shown: BoardReply,
    *,
    may_edit: bool,
    final: bool,
) -> None:
    """`final` is false while more frames are to follow."""
    scene, backend = shown.scene, runtime.backend
    if responder.hidden and final:
        if MODES[scene.mode].needs_audience and await showing.withdraw_game(backend, actor, scene):
            await _explain_hiding(responder, scene.language)
        else:
            await showing.note_hidden_reply(backend, actor, scene)
            await responder.send(render.replies(shown._replace(is_copy=True))[0])
    elif actor.reply_may_be_public and responder.reply is Reply.PRIVATE:
        await showing.note_private_reply(backend, actor, scene)
    elif may_edit and responder.message_id and (scene.deadline or _reads_chat(runtime, actor)):
        # The clock or chat may change this board after its token has expired.
        await showing.note_board_message(backend, actor, scene, responder.message_id)


async def show_post(
    runtime: Runtime, actor: Actor, responder: Responder, post: Post, *, may_edit: bool
) -> None:
    """The post's stored address is this reply. If that is not where it shows, it goes back.

    A new series whose post nobody can see is taken back.
    """
    backend, ours = runtime.backend, BoardAddress(0, actor.token, actor.now, post.was_at.message_id)
    address = before = post.was_at if post.was_at.at else NOWHERE
    try:
        await responder.send(render.post(post))
        if responder.reply is Reply.IN_PLACE:
            address = ours
        elif responder.reply is Reply.PUBLIC and not responder.hidden:
            address = ours._replace(message_id=may_edit * responder.message_id)
    except Unconfirmed:
        if responder.reply is not Reply.PRIVATE:
            address = ours
        raise
    finally:
        if address == NOWHERE and post.series_id == actor.action_id:
            await showing.withdraw_series(backend, actor, post.series_id)
        elif address != ours:
            await showing.move_post(backend, actor, post.series_id, ours, address)
    if responder.hidden and post.series_id == actor.action_id:
        await _explain_hiding(responder, post.language)
    elif responder.reply is Reply.PUBLIC and address != before:
        moved = notices.in_place_of_board(catalogue(post.language)("series.moved"))
        with suppress(Unreachable, *SEND_ERRORS):
            await runtime.courier.edit(actor, before, moved)


async def _answer(responder: Responder, shown: BoardReply, message: Payload) -> None:
    in_place = responder.reply is Reply.IN_PLACE
    send = responder.send_privately if shown.private and not in_place else responder.send
    try:
        await _despite_filter(send, shown, message)
    except discord.HTTPException as error:
        if error.code != MESSAGE_GONE or shown.private:
            raise
        await responder.send_anew(message)


async def _despite_filter(
    send: Callable[[Payload], Awaitable[None]], shown: BoardReply, message: Payload
) -> None:
    try:
        await send(message)
    except discord.HTTPException as error:
        if error.code not in CONTENT_REFUSED:
            raise
        await send(render.board_without_words(shown.scene))


async def _explain_hiding(responder: Responder, language: str) -> None:
    await responder.send(notices.in_place_of_board(catalogue(language)("error.hidden")))


def _reads_chat(runtime: Runtime, actor: Actor) -> bool:
    return str(actor.channel_id) in runtime.typed_channels
