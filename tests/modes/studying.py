"""What the tests of study and of packs do."""

import re

WORDS = {"cat": "purrs", "dog": "barks", "hen": "clucks"}


def lines_of(words):
    return "\n".join(f"{answer}, {clue}" for answer, clue in words.items())


async def add_list(member, words=WORDS, name="pets", **options):
    file = (f"{name}.csv", f"word,clue\n{lines_of(words)}".encode())
    saved = await member.slash("hangman study", file=file, **options)
    if "Save" in saved.buttons:
        await member.tap(saved, "Save")
    return saved


async def choose(member, seen, placeholder, label):
    """Pick an option in the menu whose placeholder starts with these words."""
    ((menu, value),) = [
        (menu, option["value"])
        for menu in seen.menus
        for option in menu["options"]
        if menu["placeholder"].startswith(placeholder) and option["label"] == label
    ]
    return member._seen(
        await member.actor.select(seen.message, [value], custom_id=menu["custom_id"])
    )


async def open_list(member, name):
    """The panel of one of a member's own lists, by way of the study panel."""
    panel = await member.slash("hangman study", language="tr")  # in which they have no words
    lists = await member.tap(panel, "My lists")
    await choose(member, lists, "Open a list", name)
    return lists


async def sit(club, member, board):
    """Type each word as it is dealt, until the summary. Returns them in order."""
    answers = []
    while "More" not in board.buttons:
        if "Next" in board.buttons:
            await member.tap(board, "Next")
        answers.append(await club.secret(board))
        await member.solve(board, answers[-1])
    return answers


def days_until_back(board):
    return int(re.search(r"comes back in (\d+) day", board.text)[1])
