"""Interactions that arrive incomplete, or are answered too late."""

from tests.support.payloads import MANAGER
from tests.support.storage import rows
from tests.support.unattended import until_no_rows


async def test_an_interaction_that_the_library_cannot_parse_costs_only_itself(host):
    discord = host.discord
    await host.bot()
    for kind in (0, 1, 2, 3, 11):
        call = discord.command("hangman start", channel=10 + kind)
        call.event["channel"] = {"id": str(10 + kind), "type": kind}
        assert "Solve" in (await discord.ask(call)).buttons
    call = discord.command("hangman score")
    call.event["entitlements"] = [{}]
    assert "went wrong" in (await discord.ask(call)).text
    assert "Solve" in (await discord.slash("hangman start")).buttons


async def test_an_assignment_whose_reply_was_too_late_is_taken_back(host):
    discord = host.discord
    await host.bot()
    await discord.slash("hangman-admin assign", user=MANAGER, pack="animals", words=2)
    late = discord.command("hangman-admin assign", user=MANAGER, pack="food", words=3)
    late.expired = True
    await discord.send(late)
    await discord.quiet()
    await until_no_rows(
        host.database_url, f"SELECT 1 FROM series WHERE id = {late.event['id']}", 10
    )
    assert await rows(
        host.database_url, f"SELECT 1 FROM interactions WHERE id = {late.event['id']}"
    )
    assert "2 words" in (await discord.slash("hangman-admin report", user=MANAGER)).text
