"""A person at a terminal, using the same services that Discord's members use."""

import asyncio
import getpass
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hangman.engine.refusal import Refusal
from hangman.model.actor import TERMINAL, Actor
from hangman.play.action import Backend, P, T, UseCase
from hangman.render.catalogue import catalogue, explain
from hangman.storage.database import Database

HOST = 2
"""The second person, who types the secret."""
_PLAYER = 1
_QUIT = ("/quit", "/exit", "/q")


class Terminal:
    def __init__(self, runner: asyncio.Runner, db: Database, language: str) -> None:
        self._runner = runner
        self._backend = Backend(db)
        self._language = language
        self._last_id = 0
        self.say = catalogue(language)
        if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def actor(self, user_id: int | None = None) -> Actor:
        # Microseconds are far below the ids that Discord hands out today, so they never clash.
        self._last_id = max(self._last_id + 1, time.time_ns() // 1000)
        return Actor(
            self._last_id, user_id or _PLAYER, TERMINAL, TERMINAL, int(time.time()), self._language
        )

    def call(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return self.call_as(self.actor(), use_case, *args, **kwargs)

    def call_as(
        self, actor: Actor, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self._runner.run(use_case(self._backend, actor, *args, **kwargs))

    def ask(self, question: str, *, echo: bool = True) -> str:
        try:
            answer = input(f"\n{question} ")
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not sys.stdin.isatty():
            print(answer if echo else "")  # so that piped play reads as typed play does
        return _unless_quitting(answer)

    def ask_unseen(self, question: str) -> str:
        if sys.stdin.isatty():
            return _unless_quitting(getpass.getpass(f"{question} "))
        return self.ask(question, echo=False)

    def wants_rematch(self) -> bool:
        while True:
            answer = self.ask(self.say("terminal.rematch")).strip().casefold()
            if answer in ("y", "yes", *self.say("terminal.yes").split()):
                return True
            if answer in ("n", "no", *self.say("terminal.no").split()):
                return False

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            print(explain(refusal, self.say))


def _unless_quitting(answer: str) -> str:
    if answer.strip().lower() in _QUIT:
        raise EOFError
    return answer
