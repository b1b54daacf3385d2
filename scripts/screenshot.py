"""Retakes docs/board.png from the demo. Run it from the project's root, as a module."""

import asyncio

from tests.support.browser import demo_phone


async def main() -> None:
    async with demo_phone(scale=2) as phone:
        await phone.say("/hangman host")
        await phone.fill_form("seven seas")
        await phone.become("player2")
        await phone.tap(*"VEMBQ")
        await phone.page.evaluate("document.activeElement.blur()")
        await phone.screenshot("docs/board.png", phone.last)


if __name__ == "__main__":
    asyncio.run(main())
