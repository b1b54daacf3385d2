"""hangman demo"""

import asyncio
import logging
import threading
import webbrowser
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from hangman.client import HangmanBot
from hangman.errors import SetupError
from hangman.hosting.signals import stop_signal
from hangman.render.catalogue import catalogue
from hangman.storage import open_database
from hangman_cogs.app import App

try:
    import simcord
except ModuleNotFoundError as missing:
    raise SetupError(
        'The demo needs an extra: run pip install ".[demo]" in the project folder.'
    ) from missing


def main(args: Namespace) -> int:
    logging.basicConfig(level=logging.ERROR)
    # SimCord hands out the same ids on every run, so each run needs a new database.
    with TemporaryDirectory(prefix="hangman-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db", args.port, open_browser=not args.no_browser))
    return 0


async def _serve(database: Path, port: int | None, *, open_browser: bool) -> None:
    say, stopping = catalogue("en"), stop_signal()
    db = await open_database(f"sqlite:///{database}")
    try:
        bot = HangmanBot(App(db), shard_count=1)
        async with simcord.run(bot, settle_timeout=15.0) as env:
            await bot.register_commands()
            if bot.user:
                await bot.user.edit(username=say("title.gallows"))
            guild = env.create_guild("Hangman demo")
            channel = guild.create_text_channel("hangman", topic=say("demo.topic"))
            powers = discord.Permissions(manage_guild=True, manage_messages=True)
            moderators = guild.create_role("Moderators", permissions=powers)
            players = [
                guild.add_member(env.create_user("player1"), roles=[moderators]),
                guild.add_member(env.create_user("player2")),
            ]
            await guild.create_webhook(channel, "Demo").send(say("demo.welcome"))
            async with env.preview(
                channel,
                viewers=players,
                layout="channel",
                port=port,
                presentation_time=datetime.now(UTC),
            ) as preview:
                print(say("demo.started", url=preview.url), flush=True)
                if open_browser:
                    threading.Thread(
                        target=webbrowser.open, args=[preview.url], daemon=True
                    ).start()
                endings = [asyncio.create_task(w) for w in (stopping.wait(), preview.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"Cannot start the demo: {error}") from error
    finally:
        await db.close()
