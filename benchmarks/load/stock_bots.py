"""The bots to compare with, written as discord.py's documentation would have them."""

import os
import re
import string
import sys
from typing import Self

import discord
from discord import ui
from discord.ext import commands

BOARD_TEXT = "```\n +----+\n |    |\n |\n |\n |\n===\n\n_ _ _ _ _ _ _\n```\n7 lives left"


class Key(ui.DynamicItem[ui.Button[ui.LayoutView]], template="key:(?P<letter>[A-Z])"):
    def __init__(self, letter: str) -> None:
        super().__init__(ui.Button(label=letter, custom_id=f"key:{letter}"))

    @classmethod
    async def from_custom_id(cls, _: object, item: object, match: re.Match[str]) -> Self:
        return cls(match["letter"])

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(view=board())


def board() -> ui.LayoutView:
    view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay(BOARD_TEXT))
    for start in range(0, 26, 5):
        view.add_item(ui.ActionRow(*map(Key, string.ascii_uppercase[start : start + 5])))
    return view


def main(kind: str) -> None:
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    reads = kind == "reader"
    intents = discord.Intents(guilds=True, guild_messages=reads, message_content=reads)
    bot = commands.AutoShardedBot(commands.when_mentioned, intents=intents)
    bot.add_dynamic_items(Key)

    @bot.tree.command()
    async def guess(interaction: discord.Interaction, letter: str) -> None:
        if kind != "board":
            await interaction.response.send_message("E is correct")
        else:
            await interaction.response.send_message(view=board())

    bot.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main(sys.argv[1])
