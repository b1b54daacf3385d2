"""A log that holds no token, password or live answer."""

import logging
import re
from urllib.parse import unquote

from hangman.config import Settings

_HIDDEN = "[hidden]"
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_URL_PASSWORD = re.compile(r"://[^:/]*:(.+)@|[?&]password=([^&]+)")


class RedactingFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        found = _URL_PASSWORD.search(settings.database_url)
        password = (found[1] or found[2]) if found else ""
        self._secrets = [
            secret for secret in (settings.token, password, unquote(password)) if secret
        ]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, _HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", line)


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG the libraries print what members type into forms, and every query's values.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    for ours in ("hangman", "hangman_cogs"):
        logging.getLogger(ours).setLevel(level)
    # It warns about message content, which slash commands do not need.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
