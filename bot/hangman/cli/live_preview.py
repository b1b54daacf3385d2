"""SimCord's preview with a running clock, fitted to a phone. Only this uses its private parts."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_TICK_SECONDS = 0.25
_PAGE_FILES = {
    file.name: file.read_text(encoding="utf-8")
    for file in (files("hangman.cli") / "demo_page").iterdir()
    if file.name.endswith((".js", ".css"))
}
_ADDITIONS = {"/preview.css": _PAGE_FILES["phone.css"], "/app.js": 'import "/app.js?main.js";'}


class _Server(PreviewServer):
    """Adds our style and scripts to the page. Its routes are fixed, so a query names a script."""

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if script := _PAGE_FILES.get(request.query_string):
            response.text = script
        elif addition := _ADDITIONS.get(request.path):
            response.text += addition
        return response


def set_to_real_time(env: simcord.Env) -> None:
    env.backend.clock._epoch += datetime.now(UTC) - env.now()


class LivePreview:
    """SimCord does one thing at a time, so the clock and the pages' actions take turns."""

    def __init__(self, preview: Preview, port: int | None) -> None:
        self._preview = preview
        self._turn = asyncio.Lock()
        self._last_actions: dict[str | None, Mapping[str, Any]] = {}
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._server = _Server(preview, port or 0)

    async def run_clock(self, stopping: asyncio.Event) -> None:
        """Until told to stop, or until a page ends the session."""
        env, calls_shown = self._preview.env, 0
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._turn:
                if stopping.is_set() or self._preview._closed:
                    return
                # After the computer has slept, catching up may take several ticks.
                with suppress(TimeoutError):
                    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
                    if (calls := len(env.http_requests)) != calls_shown:
                        await self._preview.refresh()
                        calls_shown = calls

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            if isinstance(body, Mapping):
                body = self._with_latest_revision(context_id, body)
            receipt = await self._act(context_id, body)
            # After an action that failed, SimCord refuses all others until a refresh.
            if receipt["presentation"] == "stale":
                with suppress(TimeoutError):
                    await self._preview.refresh()
            return receipt

    def _with_latest_revision(
        self, context_id: str | None, body: Mapping[str, Any]
    ) -> Mapping[str, Any]:
        """Like Discord, take an action from a page that has not yet seen the latest edit."""
        last = self._last_actions.get(context_id)
        # SimCord answers a repeated request without acting again, but only if it is identical.
        if last is None or last.get("request_id") != body.get("request_id"):
            revision = self._preview._get_page(context_id).revision
            self._last_actions[context_id] = {**body, "published_revision": revision}
        return self._last_actions[context_id]
