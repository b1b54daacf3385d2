"""Sleeping until a time, or until woken."""

from contextlib import suppress

import discord


class Alarm:
    """Built on `Client.wait_for`, which a simulated Discord runs on its own clock."""

    def __init__(self, client: discord.Client, name: str) -> None:
        self._client = client
        self._event = f"alarm_{name}"

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await self._client.wait_for(self._event, check=bool, timeout=seconds)
        # The library lets go of a listener that timed out only at the next event of its name.
        self._client.dispatch(self._event, False)

    def ring(self) -> None:
        self._client.dispatch(self._event, True)
