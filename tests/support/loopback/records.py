"""The messages and interactions that the loopback Discord remembers."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.support import payloads
from tests.support.reading import buttons_of, mask_of, text_of, walk

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    body: dict
    private: bool
    deleted: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    written_at: list[float] = field(default_factory=list)
    """When it was posted, and each time that it was edited."""

    text = property(lambda self: text_of(self.body))
    mask = property(lambda self: mask_of(self.text))
    buttons = property(lambda self: buttons_of(self.body))
    menus = property(lambda self: [c for c in walk(self.body.get("components")) if c["type"] == 3])

    def edit(self, changes):
        """False if Discord would refuse it. What an edit leaves out stays as it was."""
        body = self.body | changes
        body["flags"] = (self.body.get("flags", 0) | changes.get("flags", 0)) & ~EPHEMERAL
        if body["flags"] & COMPONENTS_V2 and body.get("content"):
            return False
        self.body = body
        self.written_at.append(time.perf_counter())
        return True

    def payload(self):
        flags = self.body.get("flags", 0) | EPHEMERAL * self.private
        return payloads.message(self.id, self.channel, self.body, flags)


@dataclass(eq=False)
class Call:
    """One interaction, and what became of it."""

    event: dict
    guild: int
    channel: int
    source: Message | None = None
    forced_private: bool = False
    sent_at: float = 0.0
    expired: bool = False
    acknowledged: bool = False
    answered_after: float | None = None
    deferred: bool = False
    requests: int = 0
    """Made with its token."""
    original: Message | None = None
    form: dict | None = None
    answered: asyncio.Future = field(default_factory=asyncio.Future)
    """Gives the message that the member was finally shown."""

    def finish(self, message):
        if not self.answered.done():
            self.answered_after = time.perf_counter() - self.sent_at
            self.answered.set_result(message)
