"""The demo in a phone-sized Chromium."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.processes import eventually

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Phone:
    def __init__(self, page):
        self.page = page
        self.timeline = page.locator("#channel-message-list")

    async def type(self, command, first_option=""):
        composer = self.page.locator("#channel-composer-input")
        await composer.fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        await self.page.keyboard.type(first_option)
        await self.page.locator("#channel-composer button:visible").last.click()
        await self.settled()

    async def tap(self, label):
        await self.timeline.get_by_role("button", name=label, exact=True).last.click()
        await self.settled()

    async def fill_form(self, text):
        dialog = self.page.locator("#modal-root")
        await dialog.get_by_role("textbox").first.fill(text)
        await dialog.get_by_role("button", name="Submit").click()
        await self.settled()

    async def become(self, player):
        await self.page.locator("#viewer-picker").select_option(label=player)
        await self.settled()

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def phone_on(demo, height=844):
    """Open the address that a running `hangman demo` prints."""
    found = await eventually(lambda: re.search(r"http://127\.0\.0\.1:\S+", demo.log()))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(
            viewport={"width": 390, "height": height}, device_scale_factor=2
        )
        await page.goto(found[0])
        phone = Phone(page)
        await phone.settled()
        yield phone
        await browser.close()
