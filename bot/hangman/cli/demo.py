"""hangman demo"""

import asyncio
import logging
import threading
import webbrowser
from argparse import Namespace
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from hangman.client import HangmanBot
from hangman.errors import SetupError
from hangman.hosting.signals import stop_signal
from hangman.render.catalogue import catalogue
from hangman.storage import open_database
from hangman_cogs import welcome
from hangman_cogs.app import App

try:
    import simcord

    from hangman.cli.live_preview import LivePreview, set_to_real_time
except ModuleNotFoundError as missing:
    raise SetupError(
        'The demo needs an extra: run pip install ".[demo]" in the project folder.'
    ) from missing

_PLAYERS = 4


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
        app = App(db, lambda: env.now().timestamp(), chat_guesses=True)
        bot = HangmanBot(app, shard_count=1)
        env = simcord.Env(bot, settle_timeout=15.0)
        set_to_real_time(env)
        async with AsyncExitStack() as stack:
            await env.start()
            stack.push_async_callback(env.shutdown)
            await bot.register_commands()
            if bot.user:
                await bot.user.edit(username=say("title.gallows"))
            guild = env.create_guild("Hangman demo")
            channel = guild.create_text_channel("hangman", topic=say("demo.topic"))
            powers = discord.Permissions(manage_guild=True, manage_messages=True)
            moderators = guild.create_role("Moderators", permissions=powers)
            players = [
                guild.add_member(env.create_user(f"player{n}"), roles=[moderators] * (n == 1))
                for n in range(1, _PLAYERS + 1)
            ]
            await guild.create_webhook(channel, "Demo").send(say("demo.welcome"))
            # SimCord announces a server before it has any channel, so there was nowhere to greet.
            await welcome.post(bot.runtime, channel.id, say.language)
            preview = env.preview(channel, viewers=players, layout="channel", port=port)
            live = LivePreview(preview, port)
            await stack.enter_async_context(preview)
            print(say("demo.started", url=preview.url), flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await live.run_clock(stopping)
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"Cannot start the demo: {error}") from error
    finally:
        await db.close()
