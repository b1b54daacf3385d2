"""Giving commands the names that a member's own app shows. Messages name them in English."""

import re

from hangman.languages import DEFAULT_LANGUAGE
from hangman.render.catalogue import catalogue
from hangman.render.components import Payload

# A member's own backticks are escaped, so their text never matches.
_IN_BACKTICKS = re.compile(r"(?<![\\`])`(/[a-z][^`\\\n]*|[a-z_]+(?::[^`\\\n]*)?)`(?!`)")
_NAME = re.compile(r"(?<![^\s/])[a-z][a-z_-]*(?![^\s:])")


def in_language(message: Payload, language: str) -> Payload:
    """A message whose `/command option:value` and `option` have their names in a language."""
    if language == DEFAULT_LANGUAGE:
        return message
    say = catalogue(language)

    def name(found: re.Match[str]) -> str:
        key = f"name.{found[0]}"
        return found[0] if say(key) == key else say(key)

    def renamed(part: Payload) -> Payload:
        if "content" not in part:
            return part
        text = _IN_BACKTICKS.sub(lambda found: f"`{_NAME.sub(name, found[1])}`", part["content"])
        return part | {"content": text}

    if "components" in message:
        message = message | {"components": [renamed(part) for part in message["components"]]}
    return renamed(message)
