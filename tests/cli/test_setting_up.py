"""An owner sets a channel up on a phone, from the welcome, with no command typed."""

import pytest
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, is_in_view, phone_on
from tests.support.processes import HANGMAN


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH; .ci/run installs it")
async def test_an_owner_sets_up_a_channel_by_tapping(host):
    expect.set_options(timeout=30_000)
    demo = await host.spawn(HANGMAN, "demo", "--no-browser", DISCORD_TOKEN=None)
    async with phone_on(demo) as phone:
        assert await is_in_view(phone.button("Set up"))
        await phone.tap("Set up")
        assert await is_in_view(phone.form.get_by_role("button", name="Submit"))
        await phone.submit({"Time zone": "München", "Daily post days": ["Monday", "Friday"]})

        for line in ("Autoplay: on", "Monday, Friday", "Europe/Berlin", "This channel is live"):
            await expect(phone.last).to_contain_text(line)
        next_times = await phone.last.get_by_text("next:").all()
        assert len(next_times) == 2
        for part in (*next_times, phone.button("Test this channel"), phone.button("Reset")):
            assert await is_in_view(part)
        await expect(phone.button("Solve")).to_be_enabled()

        await phone.tap("Test this channel")
        await expect(phone.last).to_contain_text("Everything works here")
    assert "Traceback" not in demo.log()
