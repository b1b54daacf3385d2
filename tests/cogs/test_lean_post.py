"""The lean POST, against aiohttp's server over TLS and against answers written by hand."""

import asyncio
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from hangman_cogs import lean_post
from tests.support.certificates import self_signed


async def test_it_sends_what_a_session_would_and_shares_its_connection(tmp_path):
    certificate, key = self_signed(tmp_path, "discord")
    serving, seen = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    serving.load_cert_chain(certificate, key)

    async def note(request):
        headers = [request.headers[name] for name in ("Host", "User-Agent", "Content-Type")]
        peer = request.transport.get_extra_info("peername")
        seen.append((request.raw_path, headers, peer, await request.json()))
        return web.json_response({"id": "ё"})

    server = Server(web.Application(), scheme="https")
    server.app.router.add_post("/api/v10/hook", note)
    await server.start_server(ssl=serving)
    base, body = str(server.make_url("/api/v10")), {"content": "❤️ ё"}
    trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
    async with server, aiohttp.ClientSession(connector=trusting) as session:
        for _ in range(2):
            assert (await lean_post.post(session, base, "/hook?a=1", body)).body == {"id": "ё"}
            async with session.post(base + "/hook?a=1", json=body) as response:
                await response.read()
        assert seen == [seen[1]] * 4
        async with aiohttp.ClientSession() as wary:
            with pytest.raises(aiohttp.ClientConnectorCertificateError):
                await lean_post.post(wary, base, "/hook", body)


@asynccontextmanager
async def answering(answer, *, hangs_up=True):
    """Yields a way to post, and an event for the client closing its connection."""
    closed = asyncio.Event()

    async def serve(reader, writer):
        await reader.readuntil(b"{}")
        writer.write(answer)
        if not hangs_up:
            await reader.read()
            closed.set()
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    base = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    async with server, aiohttp.ClientSession() as session:
        yield lambda: lean_post.post(session, base, "/", {}), closed


@pytest.mark.parametrize(
    ("answer", "status", "body"),
    [
        (b"HTTP/1.1 204 No Content\r\nContent-Type: application/json\r\n\r\n", 204, ""),
        (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n", 204, ""),
        (b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n<html>", 502, "<html>"),
        (
            b"HTTP/1.1 400 Bad\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n"
            b'\r\n5\r\n{"cod\r\n5\r\ne":1}\r\n0\r\n\r\n',
            400,
            {"code": 1},
        ),
    ],
)
async def test_each_shape_of_answer(answer, status, body):
    async with answering(answer) as (post, _):
        told = await post()
    assert (told.status, told.body) == (status, body)


@pytest.mark.parametrize(
    "answer", [b"", b"nonsense\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\ncut"]
)
async def test_a_broken_answer_is_an_error_that_is_retried(answer):
    async with answering(answer) as (post, _):
        with pytest.raises((aiohttp.ClientConnectionError, aiohttp.ClientPayloadError)):
            await post()


async def test_silence_is_given_up_on_and_its_connection_is_not_used_again(monkeypatch):
    monkeypatch.setattr(lean_post, "_PATIENCE_SECONDS", 0.05)
    async with answering(b"", hangs_up=False) as (post, closed):
        with pytest.raises(aiohttp.ClientConnectionError):
            await post()
        await closed.wait()


async def test_a_cancelled_post_leaves_no_answer_for_the_next_to_take():
    async with answering(b"", hangs_up=False) as (post, closed):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(post(), 0.3)
        await asyncio.wait_for(closed.wait(), 10)
