"""These fail if discord.py or aiosqlite change the private parts that the bot leans on."""

import inspect
import threading

import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter

from hangman.storage.sqlite_connection import connected, on_thread_of
from hangman_cogs import internals


def test_the_addresses_can_be_redirected(monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    internals.use_api("http://127.0.0.1:1/api/v10")
    assert Route("GET", "/gateway").url == "http://127.0.0.1:1/api/v10/gateway"
    assert "DEFAULT_GATEWAY" in inspect.getsource(discord.AutoShardedClient.launch_shards)
    assert "session_start_limit" in inspect.getsource(HTTPClient.get_bot_gateway)


def test_replies_use_the_librarys_own_request():
    parameters = list(inspect.signature(AsyncWebhookAdapter.request).parameters)
    assert parameters[:4] == ["self", "route", "session", "payload"]
    assert "parent._session" in inspect.getsource(discord.InteractionResponse.send_message)


async def test_a_taps_board_is_not_parsed(club):
    taps = []

    async def on_interaction(interaction):
        taps.append(interaction.message)

    board = await club.start("wombat")
    club.bot.add_listener(on_interaction)
    await club.ann.tap(board, "W")
    assert taps == [None] and board.mask == "W_____"


async def test_work_runs_on_aiosqlites_thread_with_a_durable_connection(tmp_path):
    def look(connection):
        return threading.current_thread(), connection.execute("PRAGMA synchronous").fetchone()

    (tmp_path / "a.db").touch()
    async with connected(tmp_path / "a.db", write=True, wait=0) as connection:
        thread, synchronous = await on_thread_of(connection, look)
    assert thread is not threading.current_thread() and synchronous == (2,)
