"""The panel of a server's packs or a member's own lists, and its replies."""

import re

from hangman.admin.packs import Deleted, Owner
from hangman.languages import LANGUAGES
from hangman.model.settings import PackInfo
from hangman.render.catalogue import Catalogue, within
from hangman.render.components import (
    MAX_OPTIONS,
    Payload,
    Style,
    button,
    custom_id,
    menu,
    message,
    option,
    row,
)
from hangman.render.markdown import fit, plain

ID_PREFIXES = {Owner.SERVER: "", Owner.MEMBER: "my_"}
_LIST_ROOM = 1800
_RANGE_END_LENGTH = 12


def pack_id(owner: Owner, action: str, *arguments: object) -> str:
    """A control's id, which says whose packs it is about. A pack's name goes last."""
    return custom_id(ID_PREFIXES[owner] + action, *arguments)


def menus_of(menu_id: str, placeholder: str, options: list[Payload]) -> list[Payload]:
    """As many rows as the options need. Each id ends in a number, to keep it unique."""
    rows = []
    for start in range(0, len(options), MAX_OPTIONS):
        some = options[start : start + MAX_OPTIONS]
        first, last = (fit(each["label"], _RANGE_END_LENGTH) for each in (some[0], some[-1]))
        text = f"{placeholder} ({first} – {last})" if len(options) > MAX_OPTIONS else placeholder
        rows.append(row(menu(f"{menu_id}:{start}", text, some)))
    return rows


def pack_line(pack: PackInfo, say: Catalogue) -> str:
    language = LANGUAGES[pack.language].name
    return say("pack.line", name=plain(pack.name), language=language, count=pack.size)


def pack_list(owner: Owner, packs: list[PackInfo], say: Catalogue) -> Payload:
    lines = within([f"- {pack_line(pack, say)}" for pack in packs], _LIST_ROOM, say)
    options = [option(pack.name, pack.name) for pack in packs]
    if owner is Owner.MEMBER:
        title, empty = say("pack.lists_title"), say("pack.no_lists_yet")
        new, pick = say("button.new_list"), say("pack.open_list")
    else:
        title, empty = say("pack.packs_title"), say("pack.no_packs_yet")
        new, pick = say("button.new_pack"), say("pack.open_pack")
    return message(
        "\n".join([f"### {title}", *(lines or [empty])]),
        *menus_of(pack_id(owner, "pack_pick"), pick, options),
        row(button(new, pack_id(owner, "pack_new"), Style.PRIMARY)),
    )


def pack_panel(owner: Owner, pack: PackInfo, say: Catalogue) -> Payload:
    changes = [
        button(say("button.edit_pack"), pack_id(owner, "pack_edit", pack.name)),
        button(say("button.upload_pack"), pack_id(owner, "pack_upload", pack.name)),
        button(say("button.export_pack"), pack_id(owner, "pack_export", pack.name)),
    ]
    delete = button(say("button.delete"), pack_id(owner, "pack_ask", pack.name), Style.DANGER)
    return message(
        pack_line(pack, say),
        row(*use_buttons(owner, pack, say)),
        row(*changes),
        row(_back_button(owner, say), delete),
    )


def use_buttons(owner: Owner, pack: PackInfo, say: Catalogue) -> list[Payload]:
    """What a pack is for: Assign or Study, and Play."""
    play_id = pack_id(owner, "pack_play", pack.name)
    if owner is Owner.MEMBER:
        study = button(say("button.study"), custom_id("study_list", pack.name), Style.PRIMARY)
        return [study, button(say("button.play_here"), play_id)]
    assign = button(say("button.assign"), custom_id("pack_assign", pack.name), Style.PRIMARY)
    return [assign, button(say("button.play"), play_id)]


def confirm_deleting(owner: Owner, pack: PackInfo, say: Catalogue) -> Payload:
    return message(
        say("pack.delete_ask", pack=pack_line(pack, say)),
        row(
            button(say("button.delete"), pack_id(owner, "pack_delete", pack.name), Style.DANGER),
            button(say("button.cancel"), pack_id(owner, "pack_open", pack.name)),
        ),
    )


def exported(pack: PackInfo, say: Catalogue) -> Payload:
    return message(pack_line(pack, say))


def export_filename(pack: PackInfo) -> str:
    """The pack's name, without what a file system or Discord would make something of."""
    return (" ".join(re.findall(r"\w+(?:[-.'’]\w+)*", pack.name)) or "pack") + ".csv"


def deleted(owner: Owner, change: Deleted, say: Catalogue) -> Payload:
    text = say("pack.deleted", name=plain(change.pack.name))
    return message(text, row(undo_button(owner, change.undo_id, say), _back_button(owner, say)))


def restored(owner: Owner, pack: PackInfo, say: Catalogue) -> Payload:
    text = say("pack.restored", pack=pack_line(pack, say))
    return message(text, row(_back_button(owner, say)))


def undo_button(owner: Owner, change_id: int, say: Catalogue) -> Payload:
    return button(say("button.undo"), pack_id(owner, "undo", change_id))


def _back_button(owner: Owner, say: Catalogue) -> Payload:
    label = say("button.my_lists") if owner is Owner.MEMBER else say("button.all_packs")
    return button(label, pack_id(owner, "pack_list"))
