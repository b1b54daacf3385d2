"""Help, refusals and confirmations."""

from hangman.engine.points import LETTER_POINTS, SOLVE_BONUS
from hangman.engine.refusal import Refusal
from hangman.render.catalogue import Catalogue, explain
from hangman.render.components import Payload, Style, button, custom_id, layout, message, row
from hangman.render.markdown import plain


def help_text(say: Catalogue) -> Payload:
    scoring = say("help.points", letter=LETTER_POINTS, solve=SOLVE_BONUS)
    return layout("\n\n".join([say("help.play"), say("help.more"), scoring, say("help.admin")]))


def refusal(refused: Refusal, say: Catalogue, retry_id: str | None = None) -> Payload:
    """`retry_id` reopens a form, since Discord lets no form answer another."""
    retry = [row(button(say("button.try_again"), retry_id, Style.PRIMARY))] if retry_id else []
    return message(explain(refused, say, plain), *retry)


def confirm_forget(user_id: int, say: Catalogue) -> Payload:
    return _confirm(say("forget.ask"), say("button.forget"), custom_id("forget", user_id), say)


def confirm_reset(guild_id: int, say: Catalogue) -> Payload:
    return _confirm(say("reset.ask"), say("button.reset"), custom_id("reset", guild_id), say)


def _confirm(question: str, label: str, action: str, say: Catalogue) -> Payload:
    cancel = button(say("button.cancel"), custom_id("cancel"))
    return message(question, row(button(label, action, Style.DANGER), cancel))
