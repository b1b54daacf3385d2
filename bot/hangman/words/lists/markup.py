"""Removing HTML, Markdown and the markup of flash cards from a cell."""

import html
import re
from html.parser import HTMLParser

# A lone "<div>" or "R&D" is what a list about programming means, so only sure signs count.
_HTML = re.compile(r"</[a-z]\w*>|<br ?/?>|<img ", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_SOUND_OR_CLOZE = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}:]*)[^{}]*\}\}")
_BOLD = re.compile(r"(?<![\w*])\*\*([^*\s][^*]{0,300})\*\*(?![\w*])")
_EMPHASIS = re.compile(r"(?<![\w*])([*_`]{1,3})([^*_`\s][^*_`|]{0,300})\1(?![\w*])")
_LINK = re.compile(r"\[\[?([^\[\]]{1,300})\](?:\]|\([^() ]{0,500}\))")
_BOLD_TERM = re.compile(r"^(\W{0,4}|\d+[.)] +)\*\*([^*]{1,300}?):?\*\* +(?=[\w`*])")


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.text += " " if tag in ("br", "div", "p", "li") else ""

    def handle_data(self, data: str) -> None:
        self.text += data


def without_html(cell: str) -> str:
    cell = _SOUND_OR_CLOZE.sub(r"\1", cell)
    if not _HTML.search(cell) or "<![" in cell:  # the parser asserts on a broken "<![" section
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    parser = _TextOfHtml()
    parser.feed(cell)
    parser.close()
    return parser.text


def without_markdown(line: str, is_markdown: bool) -> str:
    """Any text loses its bold. A tab stands for the end of a bold word that starts the line."""
    if "**" in line:
        line = _BOLD.sub(r"\1", _BOLD_TERM.sub(r"\1\2\t", line) if "|" not in line else line)
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line)) if is_markdown else line
