"""A simulated server with the real bot in it."""

import asyncio
import contextvars
import json
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend import serializers

from hangman.client import HangmanBot
from hangman.storage import open_database
from hangman_cogs.app import App
from tests.support.reading import buttons_of, mask_of, text_of, walk
from tests.support.storage import skip_migrations


class Seen:
    """A reply, read afresh each time, so that later edits show."""

    def __init__(self, env, result, message=None):
        self._env = env
        self.result = result
        self.message = message or (result.followups[-1] if result.followups else result.response)

    @property
    def body(self):
        stored = self._env.backend.get_message(self.message.channel_id, self.message.id)
        return serializers.message_payload(self._env.backend, stored)

    @property
    def text(self):
        return text_of(self.body)

    @property
    def mask(self):
        return mask_of(self.text)

    @property
    def buttons(self):
        return buttons_of(self.body)

    @property
    def menus(self):
        return [c for c in walk(self.body["components"]) if c["type"] == 3]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def file(self):
        return self._env.backend.cdn.get(self.message.attachments[0].url)

    @property
    def game_id(self):
        ids = (c["custom_id"].split(":") for c in walk(self.body["components"]) if "custom_id" in c)
        return int(next(ids)[2])

    def refuses(self, words):
        assert words in self.text, self.text
        return self.private


class Member:
    def __init__(self, club, actor, channel):
        self._club, self.actor, self.channel = club, actor, channel
        self.id, self.mention, self.name = actor.id, actor.mention, actor.name

    def at(self, channel):
        return Member(self._club, self.actor, channel)

    def in_dm(self):
        return Member(self._club, self.actor.user, None)

    async def slash(self, command, /, **options):
        where = [self.channel] if self.channel else []
        return self._seen(await self.actor.slash(*where, command, **options))

    async def guess(self, *guesses):
        for letter in guesses:
            seen = await self.slash("guess", letter=letter)
        return seen

    async def tap(self, seen, *labels):
        for label in labels:
            result = await self.actor.click(seen.message, label=label)
        return self._seen(result)

    async def pick(self, seen, letter):
        (menu,) = [m for m in seen.menus if letter in [o["label"] for o in m["options"]]]
        chosen = await self.actor.select(
            seen.message, [letter.lower()], custom_id=menu["custom_id"]
        )
        return self._seen(chosen)

    async def submit(self, form, **values):
        return self._seen(await self.actor.submit_modal(form.result, values))

    async def solve(self, board, answer):
        return await self.submit(await self.tap(board, "Solve"), answer=answer)

    async def suggestions(self, command, option, typed, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def say(self, *texts):
        for text in texts:
            await self.actor.send(self.channel, text)

    def _seen(self, result):
        assert result.acknowledged
        return Seen(self._club.env, result)


class Club:
    """ann and bob are members, mod has Manage Messages, and admin has Manage Server."""

    poll_seconds = 3600  # no other process sets timers, and a wait would simulate every poll

    @classmethod
    @asynccontextmanager
    async def open(cls, database_url):
        await skip_migrations(database_url)
        club = cls(database_url, await open_database(database_url))
        club.env = simcord.Env(club._new_bot(), settle_timeout=30.0)
        await club._in_own_context(club.env.start())
        try:
            await club._in_own_context(club._move_in())
            yield club
            club.env.raise_errors()
        finally:
            await club._in_own_context(club.env.shutdown())
            await club.db.close()

    def _in_own_context(self, coroutine):
        # SimCord must stop in the context that it started in, which a fixture's steps do not share.
        return asyncio.create_task(coroutine, context=self._context)

    def __init__(self, database_url, db):
        self.url, self.db, self.env = database_url, db, None
        self._context = contextvars.Context()
        self._skipped = 0

    def _new_bot(self):
        app = App(self.db, self.now, chat_guesses=True, poll_seconds=self.poll_seconds)
        self.bot = HangmanBot(app, shard_count=1)
        return self.bot

    async def _move_in(self):
        env = self.env
        await self.bot.tree.set_translator(None)  # it would take a third of each test's time
        await self.bot.tree.sync()
        await self.bot.fetch_commands()
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob = self.member("ann"), self.member("bob")
        self.mod = self.member("mod", manage_messages=True)
        self.admin = self.member("admin", manage_guild=True)
        await env.settle()

    def member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return Member(
            self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel
        )

    async def elsewhere(self, member):
        """The same person as a manager of another server."""
        guild = self.env.create_guild("Elsewhere")
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        actor = guild.add_member(member.actor.user, roles=[role])
        channel = guild.create_text_channel("games")
        await self.env.settle()
        return Member(self, actor, channel)

    def now(self):
        """Starts on Thursday 2026-01-01 at midnight UTC."""
        return self.env.now().timestamp() + self._skipped

    async def wait(self, seconds=0, *, hours=0, days=0):
        """Only the last hour is simulated, which is enough for tokens and for housekeeping."""
        total = seconds + 3600 * hours + 86_400 * days
        self._skipped += max(0, total - 3600)
        await self.env.advance_time(min(total, 3600))

    async def restart(self):
        await self.db.close()
        self.db = await open_database(self.url)
        await self._in_own_context(self.env.restart_bot(self._new_bot()))

    async def add_pack(self, name, *lines, **options):
        file = ("list.txt", "\n".join(lines).encode())
        seen = await self.admin.slash("hangman-admin pack import", name=name, file=file, **options)
        if "Save" in seen.buttons:
            await self.admin.tap(seen, "Save")
        return seen

    async def start(self, entry, by=None, graded=None, **options):
        """Start a game whose puzzle is known, by way of a pack with one entry."""
        language = {"language": options["language"]} if "language" in options else {}
        await self.add_pack("test", entry, **language)
        if graded:
            await self.grade("test", graded)
        return await (by or self.ann).slash("hangman start", pack="test", **options)

    async def grade(self, pack, level):
        """Fix the difficulty of a pack's entries, so that their points are known."""
        ((stored,),) = await self.rows("SELECT entries FROM packs WHERE name = $1", pack)
        entries = json.dumps([[answer, clue, level] for answer, clue, _ in json.loads(stored)])
        sql = "UPDATE packs SET entries = $1 WHERE name = $2"
        await self.db.transact(lambda tx: tx.run(sql, entries, pack), 0)

    async def configure(self, **settings):
        return await self.admin.slash("hangman-admin settings", **settings)

    async def rows(self, sql, *args):
        return [tuple(row) for row in await self.db.read(lambda tx: tx.all(sql, *args))]

    async def secret(self, board=None):
        """The answer of a board's game, or else of the one that was active last."""
        where = f"WHERE id = {board.game_id}" if board else ""
        ((setup,),) = await self.rows(
            f"SELECT setup FROM games {where} ORDER BY active_at DESC, id DESC LIMIT 1"
        )
        return json.loads(setup)["puzzle"]["answer"]

    async def win(self, member, board):
        return await member.solve(board, await self.secret(board))

    async def misses_for(self, board):
        answer = (await self.secret(board)).upper()
        return [key for key in "ZQXJVKWFYBGPMHUCDL" if key not in answer]

    async def lose(self, member, board):
        for key in await self.misses_for(board):
            if "Solve" in board.buttons:
                await member.tap(board, key)
        return board

    def posts(self, channel=None):
        """What the bot has said in public, oldest first."""
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        own = [m for m in stored if m.author_id == self.bot.user.id and not m.flags & 64]
        return [Seen(self.env, None, simcord.ResponseMessage(self.env, m)) for m in own]

    async def set_channel(self, **settings):
        return await self.admin.slash("hangman-admin channel", **settings)

    @property
    def commands(self):
        *_, sent = [request.json for request in self.env.http_requests if request.method == "PUT"]
        return {command["name"]: command for command in sent}

    def calls_since(self, mark):
        return [request.method for request in self.env.http_requests[mark:]]
