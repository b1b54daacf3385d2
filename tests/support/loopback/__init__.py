"""A small Discord on 127.0.0.1: enough REST and gateway to run the bot as a real process."""

from tests.support.loopback.answers import dropped, error
from tests.support.loopback.records import Call, Message
from tests.support.loopback.rest import BODY
from tests.support.loopback.server import Loopback
from tests.support.loopback.state import SEND, SEND_IN_THREADS, TOKEN, VIEW

__all__ = [
    "BODY",
    "SEND",
    "SEND_IN_THREADS",
    "TOKEN",
    "VIEW",
    "Call",
    "Loopback",
    "Message",
    "dropped",
    "error",
]
