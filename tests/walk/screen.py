"""Reading the controls of a message or a form, whatever their layout."""

from hangman.render.components import ID_PREFIX

_NAMING_A_GAME = (
    *("key", "pick", "solve", "hint", "on", "next"),
    *("share", "rerun", "review", "rematch", "swap"),
)


def parts_of(body):
    """Every component, however deep it lies."""
    inside = [body[key] for key in ("accessory", "component") if key in body]
    for part in (*(body.get("components") or ()), *inside):
        yield part
        yield from parts_of(part)


def controls_of(body, *, disabled_too=False):
    usable = (part for part in parts_of(body) if disabled_too or not part.get("disabled"))
    return [part for part in usable if "custom_id" in part]


def words_of(control):
    """The action and the arguments in the id of a control or a form."""
    return control["custom_id"].partition(f"{ID_PREFIX}:")[2].split(":")


def ids_in(body):
    return [words_of(control) for control in controls_of(body, disabled_too=True)]


def game_in(body):
    """The id of the game that a board shows."""
    named = (each[1] for each in ids_in(body) if each[0] in _NAMING_A_GAME and each[1:])
    return next((int(number) for number in named if number.isdigit()), None)


def is_board(body):
    """A refusal may name a game too, on Try again, but it is a message of plain content."""
    return bool(game_in(body)) and not body.get("content")
