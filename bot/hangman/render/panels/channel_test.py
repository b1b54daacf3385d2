"""What Test this channel posts, and its report."""

from collections.abc import Mapping
from enum import StrEnum

from hangman.admin.setting_table import Scope
from hangman.engine.refusal import Refusal
from hangman.render.catalogue import Catalogue
from hangman.render.components import Payload, button, custom_id, layout, row
from hangman.render.panels.overview import cure

_SILENT = 1 << 12


class Check(StrEnum):
    REPLY = "reply"
    EDIT_REPLY = "edit_reply"
    EDIT_REPLY_LATER = "edit_reply_later"
    """Through the channel, as the bot must once the reply's token has expired."""
    DELETE_REPLY = "delete_reply"
    POST = "post"
    EDIT_POST = "edit_post"
    DELETE_POST = "delete_post"


Results = dict[Check, Refusal | None]
"""Why each step failed, or None if it worked. One that could not be tried is left out."""


def trial(say: Catalogue) -> Payload:
    return layout("-# " + say("test.trial"))


def silent(message: Payload) -> Payload:
    """For a post that is about to be deleted again, and should notify nobody."""
    return message | {"flags": message["flags"] | _SILENT}


def trial_edited(say: Catalogue) -> Payload:
    return layout("-# " + say("test.trial_edited"))


def report(results: Mapping[Check, Refusal | None], say: Catalogue) -> Payload:
    lines = [f"**{say('button.test_channel')}**"]
    for check in Check:
        step = say(f"test.{check}")
        if check not in results:
            lines.append(f"➖ {say('test.skipped', step=step)}")
        elif failure := results[check]:
            lines += [f"❌ {step}", *(f"> {line}" for line in cure(failure, say).split("\n"))]
        else:
            lines.append(f"✅ {step}")
    if not any(results.values()):
        lines += ["", say("test.passed")]
    again = button(say("button.test_again"), custom_id("test"))
    back = button(say("button.to_channel"), custom_id("panel", Scope.CHANNEL))
    return layout("\n".join(lines), row(again, back))
