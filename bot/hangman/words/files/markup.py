"""What Anki and Excel write above a list, and the markup of flash cards and Markdown."""

import html
import re

from hangman.words.files.limits import ROWS_JUDGED
from hangman.words.files.rows import most

_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"])"?[,;\t ]*', re.IGNORECASE)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
CARD_MARKUP = re.compile(r"</(?:b|i|u|div|span|p|font)>|<br ?/?>|<img |&nbsp;|\[sound:")
_TAG = re.compile(r"(?i)</?(?:(br|div|p|li)\b|[a-z])[^<>]*>")  # the named ones break a line
_SOUND_OR_CLOZE = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}:]*)[^{}]*\}\}")
_BOLD = re.compile(r"(?<![\w*])\*\*([^*\s][^*]{0,300})\*\*(?![\w*])")
_BOLD_TERM = re.compile(r"^(\W{0,4}|\d+[.)] +)\*\*([^*]{1,300}?):?\*\* +(?=[\w`*])")
_IN_QUOTES = re.compile(r"(?:^|(?<=[,;\t])) *+'((?:[^']|''|'(?=\w))*+)'(?= *+(?:[,;\t]|$))")
_WRAPPED = re.compile(r'"(?=.{1,200}?[,;\t][^\s\d])((?:[^"]|"")*+)"[,;]*')
_EMPHASIS = re.compile(r"(?<![\w*])([*_`]{1,3})([^*_`\s][^*_`|]{0,300})\1(?![\w*])")
_LINK = re.compile(r"\[\[?([^\[\]]{1,300})\](?:\]|\([^() ]{0,500}\))")
_TABLE_RULE = re.compile(r"(?=[- :]*+\|)[ |:]*+-[- |:]*+")


def take_directives(lines: list[str]) -> tuple[str | None, dict[str, str]]:
    """The separator that the first lines declare, and Anki's settings. Those lines are blanked."""
    separator, settings = None, {}
    for place, line in enumerate(lines):
        if excel := _EXCEL_SEPARATOR.fullmatch(line):
            separator = excel[1]
        elif anki := _DIRECTIVE.match(line):
            settings[anki[1]] = anki[2]
        else:
            break
        lines[place] = ""
        if "columns" in settings:  # they become the header, just above the cards
            lines[max(place - 1, 0)], lines[place] = "", settings["columns"]
    named = settings.get("separator", "")
    return _SEPARATORS.get(named.strip().lower(), named[:1]) or separator, settings


def plain_card(cells: list[str], settings: dict[str, str]) -> list[str]:
    """A card's own fields, as plain text."""
    bookkeeping = [value.strip() for key, value in settings.items() if key.endswith(" column")]
    own = (cell for column, cell in enumerate(cells, 1) if str(column) not in bookkeeping)
    fields = [_SOUND_OR_CLOZE.sub(r"\1", cell[:4000]) for cell in own]  # longer is refused anyway
    is_html = settings.get("html", "").strip().lower() != "false"
    return [_without_html(field) if is_html else field for field in fields]


def _without_html(text: str) -> str:
    return html.unescape(_TAG.sub(lambda tag: " " if tag[1] else "", text))


def plain_lines(lines: list[str], is_markdown: bool) -> tuple[list[str], bool | None]:
    """The lines without Markdown or odd quoting, and whether a table in them has a header."""
    rules = [place for place, line in enumerate(lines) if _TABLE_RULE.fullmatch(line)]
    top = [line for line in lines[:ROWS_JUDGED] if line.strip() and line[0] != "#"]
    if most([_IN_QUOTES.match(line) for line in top]):  # single ones, which CSV does not know
        lines = [_IN_QUOTES.sub(r'"\1"', x.replace('"', '""')).replace("''", "'") for x in lines]
    if top[1:] and most([_WRAPPED.fullmatch(x) for x in top], 0.7):  # Excel saved it as one column
        lines = [y[1].replace('""', '"') if (y := _WRAPPED.fullmatch(x)) else x for x in lines]
    if most([_BOLD_TERM.match(line) for line in top]):  # nothing else divides it from its clue
        lines = [_BOLD_TERM.sub(r"\1\2\t", line) for line in lines]
    if not (rules or is_markdown):
        return [_BOLD.sub(r"\1", x) if "**" in x and '"' not in x else x for x in lines], None
    lines = [_EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _without_html(line))) for line in lines]
    later_headers = {rule - 1 for rule in rules[1:]}
    for place, line in enumerate(lines if rules else ()):
        aside = line.strip() and ("|" not in line or place in later_headers)
        lines[place] = f"# {line}" if aside else line.strip().removeprefix("|").replace("\\|", "¦")
    above = lines[rules[0] - 1] if rules else ""
    return lines, "|" in above and bool(above.strip("| ")) if rules else None
