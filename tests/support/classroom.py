"""A teacher and pupils in a club."""

import csv
import io
import re
from itertools import product

import discord

from hangman.model.series import Entrant
from hangman.modes.assignment.state import PupilState
from hangman.storage import names
from hangman.storage import series as stored
from tests.support.club import Member

ANIMALS = {"cat": "purrs", "dog": "barks", "hen": "clucks"}
DAY = 86_400
MISSES = "ZQXJVKWFY"


def many(count):
    words = ["mo" + "".join(letters) for letters in product("bdlmnr", "aeiou", "bdlmnrt")]
    return {word: f"number {n}" for n, word in enumerate(words[:count])}


async def assign(club, entries=ANIMALS, name="animals", language="en", by=None, **options):
    await club.add_pack(name, "word,clue", *map(",".join, entries.items()), language=language)
    return await (by or club.admin).slash("hangman-admin assign", pack=name, **options)


async def enrol(club, pupils):
    """Enter pupils in the latest assignment, each as a name and a result for every word."""

    async def work(tx):
        (latest, *_), *_ = await stored.listing(tx, club.guild.id, "assignment")
        series = await stored.by_id(tx, latest)
        for user_id, (name, words) in enumerate(pupils, 1):
            solved, _, misses, *_ = zip(*words, strict=True)
            entrant = Entrant(user_id, solved=sum(solved), misses=sum(misses))
            await stored.save_entrant(tx, series, entrant.with_state(PupilState(results=words)))
            await names.note(tx, club.guild.id, user_id, name)
        return series

    return await club.db.transact(work, club.guild.id)


async def show_admin_commands_to_all(club):
    (admin,) = [c for c in await club.bot.tree.fetch_commands() if c.name == "hangman-admin"]
    club.guild.set_command_permissions(admin.id, {club.guild.default_role: True})


async def teacher_where_the_bot_may_not_post(club):
    everyone, roles = club.guild.default_role, club.guild.roles
    overwrites = {
        everyone: discord.PermissionOverwrite(send_messages=False),
        **{
            roles[name]: discord.PermissionOverwrite(send_messages=True)
            for name in ("ann", "bob", "admin")
        },
    }
    channel = club.guild.create_text_channel("class", overwrites=overwrites)
    await club.env.settle()
    return club.admin.at(channel)


class Pupil:
    """Knows each word by its clue."""

    def __init__(self, member: Member, post, words=ANIMALS):
        self.member, self.post, self.board = member, post, None
        self._words = {clue: word for word, clue in words.items()}

    async def start(self):
        self.board = await self.member.tap(self.post, "Start")
        return self

    @property
    def word(self):
        return self._words[re.search("💡 Clue: (.*)", self.board.text)[1]]

    async def tap(self, *labels):
        await self.member.tap(self.board, *labels)

    async def solve(self, misses=0):
        word = self.word
        if misses:
            await self.tap(*MISSES[:misses])
        await self.member.solve(self.board, word)
        return word

    async def fail(self):
        word = self.word
        for key in MISSES:
            if "Solve" in self.board.buttons:
                await self.tap(key)
        return word

    async def finish(self, **misses):
        """Solve what is left, and give the words in the order that they came."""
        words = []
        while not words or "Next" in self.board.buttons:
            if "Next" in self.board.buttons:
                await self.tap("Next")
            words.append(await self.solve(misses.get(self.word, 0)))
        return words


async def report(club, **options):
    return await club.admin.slash("hangman-admin report", **options)


async def end(club, told=None):
    told = told or await report(club)
    await club.admin.tap(told, "End assignment", "End assignment")
    return told


async def extend(club, told, days):
    await club.admin.tap(told, "Extend")
    (menu,) = told.menus
    (due,) = [o["value"] for o in menu["options"] if o["description"].startswith(f"{days} day")]
    await club.admin.actor.select(told.message, [due], custom_id=menu["custom_id"])


async def gradebook(club, **options):
    return rows_of((await club.admin.tap(await report(club, **options), "All assignments")).file)


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def results(club, **options):
    """Solved, attempts and misses, by pupil and word."""
    return {
        (row["pupil"], row["word"]): (int(row["solved"]), int(row["attempts"]), int(row["misses"]))
        for row in rows_of((await report(club, **options)).file)
    }
