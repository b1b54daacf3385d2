"""What Anki and Excel write above a list, and the markup that flash cards carry."""

import html
import re
from dataclasses import dataclass, field

from hangman.words.files.rows import Row

_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"])"?[,;\t ]*', re.IGNORECASE)
_ANKI_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|(?:guid|notetype|deck|tags) column):"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_MARKUP = re.compile(r"</(?:b|i|u|div|span|p|font)>|<br ?/?>|<img |&nbsp;|\[sound:")
_LINE_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")


@dataclass
class Directives:
    lines: int = 0
    separator: str | None = None
    from_anki: bool = False
    has_html: bool | None = None
    column_names: str = ""
    bookkeeping_columns: set[int] = field(default_factory=set)


def read_directives(lines: list[str]) -> Directives:
    found = Directives()
    for line in lines:
        if excel := _EXCEL_SEPARATOR.fullmatch(line):
            found.separator = excel[1]
        elif anki := _ANKI_DIRECTIVE.match(line):
            found.from_anki = True
            key, value = anki[1], line[anki.end() :]
            setting = value.strip().lower()
            if key == "separator":
                literal = value[:1] if value[:1] in _SEPARATORS.values() else None
                found.separator = _SEPARATORS.get(setting, literal)
            elif key == "html":
                found.has_html = setting == "true"
            elif key == "columns":
                found.column_names = value
            elif key.endswith(" column") and setting.isdecimal() and len(setting) < 4:
                found.bookkeeping_columns.add(int(setting) - 1)
        else:
            break
        found.lines += 1
    return found


def has_markup(rows: list[Row]) -> bool:
    return any(_MARKUP.search(row.text) for row in rows)


def plain_card(row: Row, directives: Directives) -> Row:
    """A card's own fields, as plain text."""
    cells = [
        _plain_field(cell, directives.has_html is not False)
        for column, cell in enumerate(row.cells)
        if column not in directives.bookkeeping_columns
    ]
    return row._replace(cells=cells)


def _plain_field(text: str, has_html: bool) -> str:
    if "[" in text or "{" in text:
        text = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], _SOUND.sub("", text))
    if has_html and "<" in text:
        text = _TAG.sub("", _LINE_BREAK.sub(" ", text))
    # Longer text is refused later anyway, and could hold a number too long for int().
    return html.unescape(text) if has_html and len(text) < 4000 else text
