"""One POST of JSON on aiohttp's connections, without the request and response objects of a session.

Those are much of a tap's cost, for redirects, cookies and uploads that a reply never needs. The
pool, TLS and the parser are still aiohttp's, through parts that it does not document.
"""

import asyncio
from functools import lru_cache
from http import HTTPStatus
from typing import Any, NamedTuple

import aiohttp
import orjson
import yarl
from aiohttp.http import SERVER_SOFTWARE, HttpProcessingError

_PATIENCE_SECONDS = 30


class Answer(NamedTuple):
    status: int
    reason: str
    headers: Any
    body: Any
    """Parsed if it is JSON, and otherwise text."""


@lru_cache(maxsize=1)
def _origin(base: str, loop: asyncio.AbstractEventLoop) -> tuple[aiohttp.ClientRequest, str, str]:
    """A request that tells the pool where to connect, and what stands before and after a path."""
    request = aiohttp.ClientRequest("POST", yarl.URL(base), loop=loop)
    headers = {name: request.headers.get(name) for name in ("Host", "Authorization")}
    headers |= {"User-Agent": SERVER_SOFTWARE, "Content-Type": "application/json"}
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    return request, f"POST {request.url.raw_path.rstrip('/')}", f" HTTP/1.1\r\n{fields}"


async def post(session: aiohttp.ClientSession, base: str, path: str, body: object) -> Answer:
    """`path` must be encoded already."""
    loop, data = asyncio.get_running_loop(), orjson.dumps(body)
    request, before, after = _origin(base, loop)
    if session.connector is None or session.closed:
        raise aiohttp.ClientConnectionError("the session is closed")
    connection = await session.connector.connect(request, [], session.timeout)
    giving_up = loop.call_later(_PATIENCE_SECONDS, connection.close)
    try:
        protocol, transport = connection.protocol, connection.transport
        if protocol is None or transport is None or transport.is_closing():
            raise aiohttp.ServerDisconnectedError
        protocol.set_response_params(read_until_eof=True)
        transport.write(f"{before}{path}{after}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        message, stream = await protocol.read()
        while message.code < HTTPStatus.OK:
            message, stream = await protocol.read()
        content = await stream.read()
        connection.release()
    except HttpProcessingError as error:
        raise aiohttp.ClientPayloadError(error.message) from error
    finally:
        giving_up.cancel()
        connection.close()  # unless it was released
    is_json = content and message.headers.get("Content-Type", "").startswith("application/json")
    told = orjson.loads(content) if is_json else content.decode(errors="replace")
    return Answer(message.code, message.reason, message.headers, told)
