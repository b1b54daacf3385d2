"""Refusals and confirmations."""

from collections.abc import Sequence

from hangman.admin.channel_settings import CannotPost
from hangman.engine.refusal import Refusal
from hangman.model.record import Choice
from hangman.render.catalogue import Catalogue, explain
from hangman.render.components import Payload, Style, button, custom_id, layout, message, row
from hangman.render.markdown import mention, plain, quoted
from hangman.render.ways import start_id

_WITH_NO_GAME = ("game.none", "game.outdated_button")


def refusal(
    refused: Refusal, say: Catalogue, retry_id: str | None = None, typed: Sequence[str] = ()
) -> Payload:
    """`retry_id` reopens a form, since Discord lets no form answer another.

    What was `typed` into it is quoted, which is where the new form gets it from.
    """
    lines = [explain(refused, say, plain), *map(quoted, typed)]
    if isinstance(refused, CannotPost):
        lines.append(say("channel.grant", link=f"<{refused.link}>"))
    if retry_id:
        onward = [button(say("button.try_again"), retry_id, Style.PRIMARY)]
    elif refused.reason in _WITH_NO_GAME:
        play = button(say("button.play"), start_id("shared", Choice()), Style.PRIMARY)
        onward = [play, button(say("home.more"), custom_id("home"))]
    else:
        return message("\n".join(lines))
    return message("\n".join(lines), row(*onward))


def in_place_of_board(text: str) -> Payload:
    return layout("-# " + text)


def private_clue(clue: str, say: Catalogue, *, earns_points: bool) -> Payload:
    cost = f"\n-# {say('hint.halves')}" if earns_points else ""
    return message(f"💡 {say('board.clue', clue=plain(clue))}{cost}")


def confirm_forget(user_id: int, say: Catalogue) -> Payload:
    return confirm(say("forget.ask"), say("button.forget"), custom_id("forget", user_id), say)


def confirm_reset(guild_id: int, user_id: int | None, say: Catalogue) -> Payload:
    if user_id is None:
        return confirm(say("reset.ask"), say("button.reset"), custom_id("reset", guild_id), say)
    question = say("reset.ask_player", player=mention(user_id))
    return confirm(question, say("button.reset"), custom_id("reset", guild_id, user_id), say)


def confirm(question: str, label: str, action: str, say: Catalogue) -> Payload:
    cancel = button(say("button.cancel"), custom_id("cancel"))
    return message(question, row(button(label, action, Style.DANGER), cancel))
