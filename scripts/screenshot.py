"""Retakes docs/board.png from the demo. Run it from the project's root, as a module."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import phone_on
from tests.support.loopback import Loopback
from tests.support.processes import HANGMAN, Host


async def main(folder: Path) -> None:
    async with Loopback() as unused, Host(folder, unused, None) as host:
        demo = await host.spawn(HANGMAN, "demo", "--no-browser")
        async with phone_on(demo, scale=2) as phone:
            await phone.type("hangman host")
            await phone.fill_form("seven seas")
            await phone.become("player2")
            await phone.tap(*"VEMBQ")
            await phone.page.mouse.move(0, 0)
            await phone.page.evaluate("document.activeElement.blur()")
            await phone.last.screenshot(path="docs/board.png")
        demo.terminate()
        await demo.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
