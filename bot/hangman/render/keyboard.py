"""The letters and buttons under a live board. A key keeps its size and place all game."""

import math

from hangman.model.scene import Scene
from hangman.render.catalogue import Catalogue
from hangman.render.components import (
    MAX_COMPONENTS,
    ROW_WIDTH,
    Payload,
    Style,
    button,
    custom_id,
    menu,
    row,
)

_MENU_OPTIONS = 25
_OTHER_COMPONENTS = 4
"""The text, and the row with Solve and Hint."""
_KEYS_BESIDE_A_BUTTON = 2
_UNTRIED = Style.SECONDARY.value
_MARKS = {True: {"name": "✅"}, False: {"name": "❌"}}
_TRIED: dict[bool, Payload] = {
    True: {"style": Style.SUCCESS, "disabled": True},
    False: {"style": Style.DANGER, "disabled": True},
}


def keyboard(scene: Scene, say: Catalogue) -> list[Payload]:
    view, board = scene.view, (scene.game_id, scene.board)
    hits = {move.guess: bool(move.found) for move in view.moves if move.is_letter}
    actions = [button(say("button.solve"), custom_id("solve", *board), Style.PRIMARY, emoji="✏️")]
    if view.has_clue and (view.hints or not view.clue):
        taken = bool(view.clue)
        actions.append(button(say("button.hint"), custom_id("hint", *board), disabled=taken))

    letters = view.alphabet.letters
    spare = MAX_COMPONENTS - len(letters) - math.ceil(len(letters) / ROW_WIDTH) - _OTHER_COMPONENTS
    in_words = _plain_board_button(scene, say)
    if spare < 0:
        return [*_menus(scene, hits), row(*actions, *in_words)]
    prefix = custom_id("key", *board, "")
    keys = [
        {"type": 2, "style": _UNTRIED, "label": label, "custom_id": prefix + letter}
        for letter, label in zip(letters, view.alphabet.upper(letters), strict=True)
    ]
    for letter, hit in hits.items():
        keys[letters.index(letter)].update(_TRIED[hit])
    if spare and 0 < len(letters) % ROW_WIDTH <= _KEYS_BESIDE_A_BUTTON:
        if scene.series_id and in_words and len(actions) > 1:
            # Next round is wider than Solve, so a double tap on it would reach Hint.
            keys.append(actions.pop())
            actions += in_words
        else:
            keys += in_words
    else:
        actions += in_words[: spare + 2 - len(actions)]
    rows = [row(*keys[start : start + ROW_WIDTH]) for start in range(0, len(keys), ROW_WIDTH)]
    # A double tap on Rematch or Next lands at the bottom left. Solve is there, and costs nothing.
    return [*rows, row(*actions)]


def _plain_board_button(scene: Scene, say: Catalogue) -> list[Payload]:
    """Only on a board that is shared. A member's own follows their choice."""
    if scene.owner or scene.flags.alone or scene.flags.plain:
        return []
    return [button(say("button.plain_board"), custom_id("words", scene.game_id))]


def _menus(scene: Scene, hits: dict[str, bool]) -> list[Payload]:
    alphabet = scene.view.alphabet
    letters = alphabet.letters
    size = math.ceil(len(letters) / math.ceil(len(letters) / _MENU_OPTIONS))
    rows = []
    for start in range(0, len(letters), size):
        options: list[Payload] = []
        for letter in letters[start : start + size]:
            hit = hits.get(alphabet.fold(letter))
            mark = {} if hit is None else {"emoji": _MARKS[hit]}
            options.append({"label": alphabet.upper(letter), "value": letter, **mark})
        span = f"{options[0]['label']} – {options[-1]['label']}"
        made = menu(custom_id("pick", scene.game_id, scene.board, start), span, options)
        # A client shows the last pick in place of the label until it sees a new component. The
        # custom id stays, so that a menu opened before someone else's guess still works.
        tried = sum("emoji" in option for option in options)
        rows.append(row(made | {"id": 100 * (start + 1) + tried}))
    return rows
