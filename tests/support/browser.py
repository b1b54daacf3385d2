"""The demo in a phone-sized Chromium, for tests and for looking at a feature.

async with demo_phone() as phone:
    await phone.say("/hangman start theme:animals")
    await phone.tap("E", "A")
    await phone.screenshot("board.png")
"""

import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from tests.support.loopback import Loopback
from tests.support.processes import HANGMAN, Host, eventually

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NO_GPU = "--disable-gpu"  # or Chromium emulates one


# Playwright scrolls a clipped control into view, which a thumb cannot. So ask where things are.
_IS_IN_VIEW = """element => {
    const box = element.getBoundingClientRect();
    const frame = element.closest(".select-list, .modal-body, #channel-timeline")
        ?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
    return box.width > 0 && box.left >= 0 && box.right <= innerWidth
        && box.top >= Math.max(0, frame.top) - 1
        && box.bottom <= Math.min(innerHeight, frame.bottom) + 1;
}"""
_IS_SETTLED = "() => window.simcordPreview?.ready && !('waiting' in document.body.dataset)"


async def is_in_view(locator):
    return await locator.evaluate(_IS_IN_VIEW)


def _listed(value):
    return value if isinstance(value, list | tuple) else [value]


class Phone:
    """One page of the demo. Each action returns when the bot's answer is on the screen."""

    def __init__(self, page, url):
        self.page, self._url = page, url
        self.timeline = page.locator("#channel-message-list")
        self.last = self.timeline.locator("article").last
        self.composer = page.locator("#channel-composer-input")
        self.arrow = page.locator("#send-message")
        self.problem = page.locator("#line-problem")
        self.form = page.locator("#modal-root")

    async def become(self, player):
        """Switch to one of player1 (a moderator) to player4."""
        await self.page.locator("#viewer-picker").select_option(label=player)
        await self.settled()

    async def say(self, line):
        """Send chat, or a command such as `/hangman start theme:animals`. It must be taken."""
        await self.composer.fill(line)
        await self.composer.press("Enter")
        await self.settled()
        problem = await self.problem.text_content()
        assert not problem, problem

    async def choose(self, command, /, **options):
        """Compose a command from the list, without sending it. A `Path` is uploaded."""
        page = self.page
        await self.composer.fill(f"/{command}")
        await page.get_by_role("option").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            field = page.locator(f"input[data-option={name}]")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.get_by_role("option").get_by_text(name, exact=True).click()
            is_upload = isinstance(value, Path)
            await (field.set_input_files(value) if is_upload else field.fill(str(value)))

    async def discard(self):
        """Drop the command that `choose` composed."""
        await self.page.locator(".command-context-close").click()
        await self.composer.fill("")

    async def type(self, command, /, **options):
        """Compose a command from the list, and send it."""
        await self.choose(command, **options)
        await self.arrow.click()
        await self.settled()

    def button(self, label):
        """The button in the newest message that has it. Its emoji may be left out."""
        named = self.timeline.get_by_role("button", name=label, exact=True)
        text = self.page.locator(".button-label").get_by_text(label, exact=True)
        return named.or_(self.timeline.locator(".component-button", has=text)).last

    async def tap(self, *labels):
        for label in labels:
            await self.button(label).click()
            await self.settled()

    async def pick(self, *labels, menu=None):
        """Choose in the newest menu that offers the first label, or has the placeholder `menu`."""
        if menu:
            having = self.page.get_by_role("combobox", name=menu)
        else:
            having = self.page.locator(".select-option").get_by_text(labels[0], exact=True)
        await self._pick_in(self.timeline.locator(".preview-select", has=having).last, labels)

    async def _pick_in(self, menu, labels):
        """Leave exactly these options chosen."""
        await menu.locator(".select-trigger").click()
        await self.settled()
        takes_many = await menu.locator(".select-apply").count()
        while takes_many and await (chosen := menu.locator(".select-option.is-selected")).count():
            await chosen.first.click()
            await self.settled()
        for label in labels:
            await menu.get_by_role("option").get_by_text(label, exact=True).click()
            await self.settled()
        if takes_many:
            await menu.locator(".select-apply").click()
            await self.settled()

    def field(self, label):
        """The open form's field whose label starts with these words."""
        labels = self.page.locator(":scope > [id^=control-label], :scope > .modal-choice")
        start = re.compile(rf"^\s*{re.escape(label)}")
        return self.form.locator(".modal-field", has=labels.filter(has_text=start)).first

    async def fill(self, fields):
        """Set the open form's fields, by label.

        A text box takes text, a checkbox a bool, and an upload a path. A menu, radio group or
        checkbox group takes the label of an option, or a list of them.
        """
        for label, value in fields.items():
            field = self.field(label)
            await field.wait_for()
            if await field.locator(".preview-select").count():
                await self._pick_in(field, _listed(value))
            elif await field.locator(".upload-input").count():
                await field.locator(".upload-input").set_input_files(value)
            elif await field.locator(".modal-choice").count():
                await self._tick(field, value)
            else:
                await field.get_by_role("textbox").fill(str(value))
            await self.settled()

    async def _tick(self, field, value):
        labels = await field.locator(".choice-label").all_text_contents()
        wanted = labels * value if isinstance(value, bool) else _listed(value)
        assert set(wanted) <= set(labels), f"the choices are {labels}"
        for label, choice in zip(labels, await field.locator(".modal-choice").all(), strict=True):
            box = choice.locator("input")
            can_change = label in wanted or await box.get_attribute("type") == "checkbox"
            if can_change and await box.is_checked() != (label in wanted):
                await choice.click()

    async def submit(self, fields=None):
        """Set any fields as `fill` does, and submit the form."""
        await self.fill(fields or {})
        await self.form.get_by_role("button", name="Submit").click()
        await self.settled()

    async def fill_form(self, *texts):
        """Fill the form's text boxes in order, and submit it."""
        for number, text in enumerate(texts):
            await self.form.get_by_role("textbox").nth(number).fill(text)
        await self.submit()

    async def screenshot(self, path, part=None):
        """Save a picture of the screen, or of a part such as `phone.last`."""
        await self.page.mouse.move(0, 0)
        await (part or self.page).screenshot(path=path)

    async def another(self):
        """A second phone on the same demo."""
        return await _open(self.page.context.browser, self._url)

    async def settled(self):
        await self.page.wait_for_function(_IS_SETTLED)


@asynccontextmanager
async def demo_phone(scale=1):
    """Start a demo of its own and open it. Afterwards, print any errors that the bot logged."""
    with TemporaryDirectory() as folder:
        async with Loopback() as unused, Host(Path(folder), unused, None) as host:
            demo = await host.spawn(HANGMAN, "demo", "--no-browser")
            try:
                async with phone_on(demo, scale) as phone:
                    yield phone
            finally:
                if "Traceback" in demo.log():
                    print(demo.log())
                if demo.returncode is None:
                    demo.terminate()
                    await demo.wait()


@asynccontextmanager
async def phone_on(demo, scale=1):
    """Open the address that a running `hangman demo` prints."""
    found = await eventually(lambda: re.search(r"http://127\.0\.0\.1:\S+", demo.log()))
    async with phone_at(found[0], scale) as phone:
        yield phone


@asynccontextmanager
async def phone_at(url, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*_OFFLINE, _NO_GPU]
        )
        yield await _open(browser, url, scale)
        await browser.close()


async def _open(browser, url, scale=1):
    page = await browser.new_page(viewport={"width": 360, "height": 740}, device_scale_factor=scale)
    await page.goto(url)
    phone = Phone(page, url)
    await phone.settled()
    return phone
