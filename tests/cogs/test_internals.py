"""These fail if discord.py or aiosqlite change the private parts that the bot leans on."""

import inspect
import threading

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from discord.state import ConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from hangman.client import HangmanBot
from hangman.storage import driver_for
from hangman.storage.sqlite.connection import connected, on_thread_of
from hangman_cogs import internals
from hangman_cogs.app import App
from tests.support import payloads


def test_the_addresses_can_be_redirected(monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    internals.use_api("http://127.0.0.1:1/api/v10")
    assert Route("GET", "/gateway").url == "http://127.0.0.1:1/api/v10/gateway"
    assert "DEFAULT_GATEWAY" in inspect.getsource(discord.AutoShardedClient.launch_shards)
    assert "session_start_limit" in inspect.getsource(HTTPClient.get_bot_gateway)


def parameters(function):
    return set(inspect.signature(function).parameters)


def test_the_librarys_own_requests_take_what_is_passed_to_them():
    assert isinstance(async_context.get(), AsyncWebhookAdapter)
    assert list(inspect.signature(AsyncWebhookAdapter.request).parameters)[1:3] == [
        "route",
        "session",
    ]
    assert {"payload", "multipart", "files", "params"} <= parameters(AsyncWebhookAdapter.request)
    assert "self.__session" in inspect.getsource(HTTPClient.static_login)
    assert "'json' in kwargs" in inspect.getsource(HTTPClient.request)
    assert {"channel_id", "message_id"} <= parameters(HTTPClient.delete_message)
    assert "translator" in parameters(app_commands.Group.get_translated_payload)


def test_rate_limits_are_kept_apart_by_token_and_by_channel():
    hook = Route("POST", "/{webhook_id}/{webhook_token}", webhook_id=1, webhook_token="t")
    assert (hook.webhook_id, hook.webhook_token) == (1, "t")
    assert Route("POST", "/channels/{channel_id}/messages", channel_id=7).major_parameters == "7"


def test_the_parsers_that_are_replaced_are_the_ones_that_the_gateway_calls():
    assert "client._connection.parsers" in inspect.getsource(DiscordWebSocket.from_client)
    original = inspect.getsource(ConnectionState.parse_interaction_create)
    assert "Interaction(data=data, state=self)" in original
    assert "self._command_tree._from_interaction(interaction)" in original


async def test_only_what_is_read_is_parsed_and_kept():
    heard = []
    async with HangmanBot(App(driver_for("sqlite:///unused.db")), shard_count=1) as bot:
        bot.dispatch = lambda name, *args: heard.append((name, *args))
        parsers, said = bot._connection.parsers, payloads.chat(5, 1, 1, "e")
        bot._connection.user = discord.ClientUser(state=bot._connection, data=payloads.BOT)
        parsers["GUILD_CREATE"](payloads.guild(9, channels=3, roles=3, community_locale="de"))
        (name, whole), guild = heard.pop(), bot.get_guild(9)
        assert name == "joined" and len(whole.channels) == 3 and whole.me.joined_at
        parsers["GUILD_CREATE"](payloads.guild(9, community_locale="de"))  # known: no join
        assert guild.features == ["COMMUNITY"] and not (guild.channels or guild.roles)
        parsers["GUILD_UPDATE"](payloads.guild(9, roles=3))
        assert not (guild.features or guild.roles)
        for name in ("CHANNEL_CREATE", "GUILD_ROLE_CREATE", "THREAD_LIST_SYNC", "MESSAGE_UPDATE"):
            parsers[name](None)

        parsers["MESSAGE_CREATE"](said)
        bot.runtime.typed_channels["1"] = 0
        parsers["MESSAGE_CREATE"](said)
        tap = payloads.interaction(6, 3, {"custom_id": "x"}, 1, 1, 9) | {"message": said}
        parsers["INTERACTION_CREATE"](tap)
        assert heard == [("chat", said), ("press", tap)]


async def test_work_runs_on_aiosqlites_thread_with_a_durable_connection(tmp_path):
    def look(connection):
        return threading.current_thread(), connection.execute("PRAGMA synchronous").fetchone()

    (tmp_path / "a.db").touch()
    async with connected(tmp_path / "a.db", write=True, wait=0) as connection:
        thread, synchronous = await on_thread_of(connection, look)
    assert thread is not threading.current_thread() and synchronous == (2,)
