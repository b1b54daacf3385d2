"""What the tests of several modes do and read."""

import re

WORDS = {"rate": "Speed", "tear": "Rip", "tare": "Empty weight"}
"""The same letters solve each, so a test need not know which was drawn."""
HITS, MISSES = "RATE", "BCDFGHIJKL"


async def add_words(club, name="words"):
    await club.add_pack(name, *(f"{answer}\t{clue}" for answer, clue in WORDS.items()))


def level(board):
    """What a board's points are multiplied by."""
    return 1 + ["easy", "medium", "hard"].index(re.search("· (easy|medium|hard)", board.text)[1])


def countdown(club, seconds):
    return f"<t:{int(club.now()) + seconds}:R>"


async def stop_the_clock(club):
    """As if it were running late."""
    await club.db.transact(lambda tx: tx.run("DELETE FROM timers"), club.guild.id)


def places(seen):
    """The lines of a table of standings."""
    return re.findall(r"^\*\*\d+\.\*\*.*", seen.text, re.MULTILINE)


async def score(member):
    return (await member.slash("hangman score")).text


async def record(member):
    """A member's wins and losses against the bot."""
    text = await score(member)
    if "No games against the bot yet" in text:
        return 0, 0
    losses, wins = re.search(r"has won (\d+) games? to your (\d+)", text).groups()
    return int(wins), int(losses)


async def points(member):
    found = re.search(r"Points: (\d+)", await score(member))
    return int(found[1]) if found else 0


async def block(club, word):
    await club.admin.slash("hangman-admin block", word=word)


async def forget(member):
    await member.tap(await member.slash("hangman forget"), "Delete my data")


async def host(member, secret, clue="", **options):
    form = await member.slash("hangman host", **options)
    return await member.submit(form, secret=secret, clue=clue)
