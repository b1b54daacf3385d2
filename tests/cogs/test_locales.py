"""Whose locale chooses a game's language."""

import json

from tests.support.payloads import GUILD, MANAGER
from tests.support.processes import eventually
from tests.support.storage import rows
from tests.support.unattended import set_channel


async def test_a_community_servers_else_the_starters_and_a_setting_over_both(host):
    discord, community, english_community = host.discord, GUILD + 1, GUILD + 2
    discord.guilds |= dict.fromkeys((community, english_community), "available")
    discord.community = {community: "de", english_community: "en-US"}
    discord.locales = {1: "fr", 2: "ja", MANAGER: "es-419"}
    await host.bot()
    await discord.slash("hangman start", channel=1)
    await discord.slash("hangman start", channel=2, user=2)
    await discord.slash("hangman start", channel=3, guild=community)
    await discord.slash("hangman start", channel=4, guild=english_community)
    await set_channel(discord, 5, autoplay=True)
    await eventually(lambda: discord.posts(5))
    await discord.slash("hangman-admin settings", user=MANAGER, guild=community, language="it")
    await discord.slash("hangman start", channel=6, guild=community)
    games = await rows(host.database_url, "SELECT setup FROM games ORDER BY channel_id")
    languages = [json.loads(setup)["puzzle"]["language"] for (setup,) in games]
    assert languages == ["fr", "en", "de", "en", "es", "it"]
