"""The demo in a phone-sized Chromium."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.processes import eventually

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


# Playwright scrolls a clipped control into view, which a thumb cannot. So ask where things are.
_IS_IN_VIEW = """element => {
    const box = element.getBoundingClientRect();
    const frame = element.closest("#channel-timeline")?.getBoundingClientRect()
        ?? {top: 0, bottom: innerHeight};
    return box.width > 0 && box.left >= 0 && box.right <= innerWidth
        && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
}"""


async def is_in_view(locator):
    return await locator.evaluate(_IS_IN_VIEW)


class Phone:
    def __init__(self, page, url):
        self.page, self._url = page, url
        self.timeline = page.locator("#channel-message-list")
        self.last = self.timeline.locator("article").last
        self.composer = page.locator("#channel-composer-input")
        self.arrow = page.locator("#send-message")
        self.form = page.locator("#modal-root")

    async def choose(self, command, /, **options):
        """Compose a command without sending it."""
        page = self.page
        await self.composer.fill(f"/{command}")
        await page.get_by_role("option").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            field = page.locator(f"input[data-option={name}]")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.get_by_role("option").get_by_text(name, exact=True).click()
            await (field.set_input_files(value) if name == "file" else field.fill(str(value)))

    async def discard(self):
        await self.page.locator(".command-context-close").click()
        await self.composer.fill("")

    async def type(self, command, /, **options):
        await self.choose(command, **options)
        await self.send()

    async def say(self, text):
        await self.composer.fill(text)
        await self.send()

    async def send(self):
        await self.arrow.click()
        await self.settled()

    async def tap(self, *labels):
        for label in labels:
            await self.timeline.get_by_role("button", name=label, exact=True).last.click()
            await self.settled()

    async def fill_form(self, *texts):
        for number, text in enumerate(texts):
            await self.form.get_by_role("textbox").nth(number).fill(text)
        await self.form.get_by_role("button", name="Submit").click()
        await self.settled()

    async def become(self, player):
        await self.page.locator("#viewer-picker").select_option(label=player)
        await self.settled()

    async def another(self):
        return await _open(self.page.context.browser, self._url)

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def phone_on(demo, scale=1):
    """Open the address that a running `hangman demo` prints."""
    found = await eventually(lambda: re.search(r"http://127\.0\.0\.1:\S+", demo.log()))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield await _open(browser, found[0], scale)
        await browser.close()


async def _open(browser, url, scale=1):
    page = await browser.new_page(viewport={"width": 360, "height": 740}, device_scale_factor=scale)
    await page.goto(url)
    phone = Phone(page, url)
    await phone.settled()
    return phone
