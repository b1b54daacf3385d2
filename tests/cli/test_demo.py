"""hangman demo, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, phone_on
from tests.support.processes import HANGMAN


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH; .ci/run installs it")
async def test_two_players_tap_and_type_through_a_game(host):
    expect.set_options(timeout=30_000)
    demo = await host.spawn(HANGMAN, "demo", "--no-browser", DISCORD_TOKEN=None)
    async with phone_on(demo) as phone:
        shows = expect(phone.timeline).to_contain_text
        await shows("Discord is simulated")
        await phone.type("hangman host")
        await phone.fill_form("seven seas")
        await phone.become("player2")
        await phone.tap("V")
        await shows("_ _ V _ _ / _ _ _ _")
        await phone.type("guess", "e")
        await shows("_ E V E _ / _ E _ _")
        await phone.tap("Solve")
        await phone.fill_form("Seven Seas")
        await shows("Answer was: SEVEN/SEAS")
        await phone.type("hangman start")
        await shows("Pick a letter")
    demo.terminate()
    assert await demo.wait() == 0 and "Traceback" not in demo.log()
    assert not (host.folder / "hangman.db").exists()
