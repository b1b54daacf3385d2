"""SimCord's preview with a running clock, fitted to a phone. Only this uses its private parts."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_TICK_SECONDS = 0.25

_STYLE = """
.channel-composer { grid-template-columns: minmax(0, 1fr); }
#channel-message-list {
  display: flex; flex-direction: column; justify-content: flex-end; min-height: 100%;
}
#refresh { display: none; }
.channel-message .command-mention { margin: 0; }
@media (max-width: 760px) {
  .preview-shell { --toolbar-height: 44px; }
  .preview-toolbar { flex-wrap: nowrap; }
  .preview-brand, .toolbar-button, .messages-sidebar { display: none; }
  .attachment-preview { min-height: 0; max-height: 72px; }
  .viewer-control { flex: none; }
  #action-status { display: block; min-height: 0; max-height: 32px; overflow: hidden; }
  .session-menu { order: 1; margin-left: auto; }
}
"""

_SCRIPT = """
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  function countDown() {
    for (const time of list.querySelectorAll("time.discord-timestamp")) {
      if (/\\d:\\d/.test(time.textContent)) continue;  // a time of day
      const left = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(left) >= size) ?? units.at(-1);
      const text = relative.format(Math.round(left / size), unit);
      time.ariaLive = "off";
      if (time.textContent !== text) time.textContent = text;
    }
  }
  setInterval(countDown, 250);

  let newest = null;
  new MutationObserver(() => {
    countDown();
    if (list.lastElementChild === newest) return;
    newest = list.lastElementChild;
    const action = window.simcordPreview.pendingAction;
    if (action && action.kind !== "history") timeline.scrollTop = timeline.scrollHeight;
  }).observe(list, { childList: true, subtree: true });

  // A form opens on its first field, not on its Close button.
  const form = document.getElementById("modal-root");
  form.addEventListener("focusin", ({ target, relatedTarget }) => {
    if (target !== form.querySelector("button") || form.contains(relatedTarget)) return;
    form.querySelector("input, textarea")?.focus();
  });
}
"""


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := {"/preview.css": _STYLE, "/app.js": _SCRIPT}.get(request.path):
            response.text += addition
        return response


def set_to_real_time(env: simcord.Env) -> None:
    env.backend.clock._epoch += datetime.now(UTC) - env.now()


class LivePreview:
    """SimCord does one thing at a time, so the clock and the pages' actions take turns."""

    def __init__(self, preview: Preview, port: int | None) -> None:
        self._preview = preview
        self._turn = asyncio.Lock()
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
                # Like Discord, take an action from a page that has not yet seen the latest edit.
                revision = self._preview._get_page(context_id).revision
                body = {**body, "published_revision": revision}
            return await self._act(context_id, body)
