"""HTTP responses as Discord gives them, rate limits included."""

import math
import time

import msgspec
from aiohttp import web


def reply(data, status=200):
    # The library reads JSON only under this exact content type, and retries a 429 only with Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=msgspec.json.encode(data), status=status, headers=headers)


def error(status, code=0, **extra):
    return reply({"code": code, "message": f"Error {code}", **extra}, status)


def dropped(request):
    """Reset the connection, so that no response arrives."""
    if request.transport:
        request.transport.abort()
    return web.Response(status=204)


class Limit:
    """So many calls for each key, in a window that opens with the first of them."""

    def __init__(self, name, calls, seconds):
        self.name, self.calls, self.seconds = name, calls, seconds
        self._windows = {}

    def take(self, key=None):
        """The calls left, which is negative if this is one too many, and the seconds to wait."""
        now = time.monotonic()
        left, closes_at = self._windows.get(key, (0, now))
        if now >= closes_at:
            left, closes_at = self.calls, now + self.seconds
        self._windows[key] = left - 1, closes_at
        return left - 1, math.ceil(1000 * (closes_at - now)) / 1000

    async def apply(self, key, respond):
        left, wait = self.take(key)
        response = too_many(wait, "user") if left < 0 else await respond()
        response.headers.update(
            {
                "X-RateLimit-Bucket": self.name,
                "X-RateLimit-Limit": str(self.calls),
                "X-RateLimit-Remaining": str(max(left, 0)),
                "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
                "X-RateLimit-Reset-After": str(wait),
            }
        )
        return response


def too_many(wait, scope):
    body = {"message": "You are being rate limited.", "retry_after": wait}
    response = reply(body | {"global": scope == "global"}, 429)
    response.headers.update({"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": scope})
    if scope == "global":
        response.headers["X-RateLimit-Global"] = "true"
    return response
