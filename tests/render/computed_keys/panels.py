from hangman.admin.setting_table import SETTINGS, Scope
from hangman.render.panels.channel_test import Check
from hangman.render.panels.editors import TYPED_EXAMPLES

ROWS = [row for table in SETTINGS.values() for row in table.values()]
BUTTONS = ("turn_on", "turn_off", "no_role", "use_default", "type_time")
CURES = ("automod", "closed_thread", "private_thread", "voice", "other")
KEYS = {
    **{key: set() for row in ROWS for key in (f"setting.{row.name}", row.unset, row.about) if key},
    **{f"panel.{prefix}{scope}": set() for scope in Scope for prefix in ("", "reset_")},
    **{key: set() for key in TYPED_EXAMPLES.values()},
    **{f"button.{name}": set() for name in BUTTONS},
    **{f"test.{check}": set() for check in Check},
    **{f"cure.{name}": {"code"} for name in (*CURES, "edit_reply", "edit_reply_later")},
}
