"""The first screen of the server's and of the channel's panel, and the question before Reset."""

from collections.abc import Mapping

from hangman.admin.channel_settings import CannotPost, ChannelSummary
from hangman.admin.server_settings import ServerSummary
from hangman.admin.setting_table import SETTINGS, Scope, Setting, changed
from hangman.engine.refusal import Refusal
from hangman.model.settings import Channel
from hangman.model.timer import Due
from hangman.render.catalogue import Catalogue, catalogue, explain, within
from hangman.render.components import Payload, Style, button, custom_id, layout, menu, option, row
from hangman.render.markdown import plain
from hangman.render.panels import values

Summary = ServerSummary | ChannelSummary
_CHANNELS_ROOM = 2800


def scope_of(summary: Summary) -> Scope:
    return Scope.SERVER if isinstance(summary, ServerSummary) else Scope.CHANNEL


def panel(summary: Summary, note: str = "", *answers: Payload) -> Payload:
    """A `note` follows the settings. If it asks something, its `answers` replace the controls."""
    say, scope = catalogue(summary.language), scope_of(summary)
    lines = [f"**{say(f'panel.{scope}')}**"]
    if isinstance(summary, ServerSummary):
        lines += _server_lines(summary, say)
    else:
        lines += [*_channel_lines(summary, say), *_channel_troubles(summary, say)]
    lines += ["", note] if note else []
    return layout("\n".join(lines), *(answers or _controls(summary, say)))


def confirm_reset(summary: Summary) -> Payload:
    say, scope = catalogue(summary.language), scope_of(summary)
    lost = [
        "- " + values.line(setting, summary.values[setting.name], say)
        for setting in changed(scope, summary.values)
    ]
    reset = button(say("button.reset_settings"), custom_id("panel", scope, "reset"), Style.DANGER)
    cancel = button(say("button.cancel"), custom_id("panel", scope))
    return layout("\n".join([say(f"panel.reset_{scope}"), *lost]), row(reset, cancel))


def back_button(scope: Scope, say: Catalogue) -> Payload:
    return button(say("button.back_to_panel"), custom_id("panel", scope))


def cure(obstacle: Refusal, say: Catalogue) -> str:
    """Why the bot cannot do something in a channel, and what to do about it."""
    told = explain(obstacle, say, plain)
    if isinstance(obstacle, CannotPost):
        return f"{told}\n{say('channel.grant', link=f'<{obstacle.link}>')}"
    return told


def _controls(summary: Summary, say: Catalogue) -> list[Payload]:
    scope = scope_of(summary)
    options = [
        option(values.name_of(setting, say), setting.name, values.about(setting, say))
        for setting in SETTINGS[scope].values()
    ]
    choose = row(menu(custom_id("panel", scope, "edit"), say("panel.change"), options))
    packs = button(say("button.to_packs"), custom_id("packs"))
    reset = button(
        say("button.reset_settings"),
        custom_id("panel", scope, "ask"),
        disabled=not changed(scope, summary.values),
    )
    if scope is Scope.SERVER:
        channel = button(say("button.to_channel"), custom_id("panel", Scope.CHANNEL))
        blocked = button(say("button.blocked_words"), custom_id("blocked", 0))
        scores = button(say("button.reset"), custom_id("panel", scope, "scores"))
        return [choose, row(blocked, channel), row(packs, reset, scores)]
    set_up = button(say("button.set_up_channel"), custom_id("setup"), Style.PRIMARY)
    test = button(say("button.test_channel"), custom_id("test"))
    server = button(say("button.to_server"), custom_id("panel", Scope.SERVER))
    return [choose, row(set_up, test), row(server, packs, reset)]


def _server_lines(summary: ServerSummary, say: Catalogue) -> list[str]:
    lines = [
        values.line(setting, summary.values[name], say)
        for name, setting in SETTINGS[Scope.SERVER].items()
    ]
    listed = [
        _listed_channel(channel, summary.next_times[channel.channel_id], say)
        for channel in summary.channels
    ]
    if listed:
        lines += ["", f"**{say('settings.channels')}**", *within(listed, _CHANNELS_ROOM, say)]
    return lines


def _listed_channel(channel: Channel, times: Mapping[Due, int | None], say: Catalogue) -> str:
    parts = []
    for setting in changed(Scope.CHANNEL, channel.settings._asdict()):
        when = [_next(at, say) if at else say("panel.resting") for at in _time_of(setting, times)]
        parts.append(values.name_of(setting, say) + "".join(f" ({each})" for each in when))
    paused = " " + _paused(channel.paused, say) if channel.paused else ""
    return f"- <#{channel.channel_id}>: {', '.join(parts)}{paused}"


def _channel_lines(summary: ChannelSummary, say: Catalogue) -> list[str]:
    lines = []
    for name, setting in SETTINGS[Scope.CHANNEL].items():
        lines.append(values.line(setting, summary.values[name], say))
        for at in _time_of(setting, summary.next_times):
            lines.append("-# " + (_next(at, say) if at else say("panel.resting_why")))
    return lines


def _time_of(setting: Setting, times: Mapping[Due, int | None]) -> list[int | None]:
    """The one entry of a setting that is scheduled. Its timer has the same name."""
    return [at for kind, at in times.items() if kind.value == setting.name]


def _channel_troubles(summary: ChannelSummary, say: Catalogue) -> list[str]:
    obstacle, lines = summary.posts and summary.powers.obstacle, []
    if summary.was_paused:
        lines.append(_paused(summary.was_paused, say))
        lines += [say("channel.resumed")] * (summary.posts and not obstacle)
    if obstacle:
        lines.append(cure(obstacle, say))
    if summary.values["typed"] and not summary.powers.reads_chat:
        lines.append("⚠️ " + say("channel.chat_is_off"))
    return ["", *lines] if lines else []


def _paused(why: str, say: Catalogue) -> str:
    return "⚠️ " + say("channel.paused", why=say(f"paused.{why}"))


def _next(at: int, say: Catalogue) -> str:
    return say("channel.next", time=f"<t:{at}:f>")
