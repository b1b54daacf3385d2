"""The forms that make, change and assign a pack."""

from hangman.admin.packs import MAX_FORM_LENGTH, MAX_NAME_LENGTH, Owner
from hangman.languages import LANGUAGES
from hangman.model.settings import PackInfo
from hangman.render.catalogue import Catalogue
from hangman.render.components import (
    MAX_OPTIONS,
    Payload,
    custom_id,
    field,
    file_upload,
    form,
    labelled,
    option,
    select,
)
from hangman.render.packs import pack_id

_NUMBER_LENGTH = 3


def new_pack(owner: Owner, say: Catalogue) -> Payload:
    languages = [option(each.name, code) for code, each in LANGUAGES.items()][:MAX_OPTIONS]
    return form(
        pack_id(owner, "pack_create"),
        say("button.new_list") if owner is Owner.MEMBER else say("button.new_pack"),
        field("name", say("form.pack_name"), MAX_NAME_LENGTH, ""),
        labelled(say("form.pack_language"), select("language", languages, required=False)),
        field("entries", say("form.entries"), MAX_FORM_LENGTH, "", required=False, tall=True),
        labelled(say("form.or_file"), file_upload("file", required=False), say("pack.file_kinds")),
    )


def edit_pack(
    owner: Owner, pack: PackInfo, text: str, say: Catalogue, *, language_chosen: bool
) -> Payload:
    """The id of a new pack's form has no language unless one was chosen, so it can be asked."""
    language = pack.language if language_chosen or pack.revision else ""
    entries = field("entries", say("form.entries"), MAX_FORM_LENGTH, text, tall=True)
    return form(pack_id(owner, "list", language, pack.revision, pack.name), pack.name, entries)


def replace_pack(owner: Owner, pack: PackInfo, say: Catalogue) -> Payload:
    file = labelled(say("form.replacement"), file_upload("file"), say("pack.file_kinds"))
    return form(pack_id(owner, "pack_replace", pack.name), pack.name, file)


def assign(
    pack: PackInfo, say: Catalogue, *, days: int, most_days: int, most_words: int
) -> Payload:
    words = min(pack.size, most_words)
    return form(
        custom_id("pack_assigned", pack.name),
        say("form.assign_title", name=pack.name),
        field("days", say("form.assign_days", most=most_days), _NUMBER_LENGTH, str(days)),
        field("words", say("form.assign_words", most=words), _NUMBER_LENGTH, str(words)),
    )
