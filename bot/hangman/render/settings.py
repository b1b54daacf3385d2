"""A server's and a channel's settings."""

from hangman.admin.channel_settings import ChannelSummary
from hangman.admin.server_settings import ServerSummary
from hangman.engine.rules import CLASSIC
from hangman.languages import LANGUAGES
from hangman.model.calendar import DAY_MINUTES, zone_label
from hangman.model.settings import Channel, ChannelSettings
from hangman.model.timer import Due
from hangman.render.catalogue import Catalogue, catalogue, within
from hangman.render.components import Payload, layout, message
from hangman.render.markdown import plain

_CHANNELS_ROOM = 3200
_WORDS_ROOM = 1600


def of_server(summary: ServerSummary) -> Payload:
    say, current = catalogue(summary.language), summary.settings
    role = current.teacher_role
    lines = [
        say(
            "settings.summary",
            language=_language(current.language) or say("settings.follows_discord"),
            rules=say(f"rules.{current.rules or CLASSIC.name}"),
            pack=plain(current.pack or "") or say("settings.follows_rules"),
            lives=current.lives or say("settings.follows_rules"),
            timezone=plain(zone_label(current.timezone)),
            miss_cap=_switch(current.miss_cap, say),
            drawing=say(f"drawing.{current.drawing}"),
            teacher_role=f"<@&{role}>" if role else say("settings.nobody"),
        )
    ]
    if summary.channels:
        listed = [
            _channel_line(channel, summary.next_times[channel.channel_id], say)
            for channel in summary.channels
        ]
        lines += ["", f"**{say('settings.channels')}**", *within(listed, _CHANNELS_ROOM, say)]
    return layout("\n".join(lines))


def of_channel(summary: ChannelSummary) -> Payload:
    say, current, powers = catalogue(summary.language), summary.settings, summary.powers
    inherited, zone = say("channel.inherited"), plain(zone_label(summary.zone))
    lines = [
        say(
            "channel.summary",
            autoplay=_switch(current.autoplay, say),
            typed=_switch(current.typed, say),
            daily_post=_time(current.daily_post, zone, say, weekly=False)
            + _next(summary.next_times.get(Due.DAILY_POST), say),
            game_night=_time(current.game_night, zone, say, weekly=True)
            + _next(summary.next_times.get(Due.GAME_NIGHT), say),
            language=_language(current.language) or inherited,
            pack=plain(current.pack or "") or inherited,
            difficulty=say(f"level.{current.difficulty}") if current.difficulty else inherited,
            lives=current.lives or inherited,
        )
    ]
    cannot_post = current.posts and powers.missing
    if summary.was_paused:
        lines += ["", "⚠️ " + say("channel.paused", why=say(f"paused.{summary.was_paused}"))]
        lines += [say("channel.resumed")] * (current.posts and not cannot_post)
    if cannot_post:
        missing = ", ".join(map(say, powers.missing))
        lines += [
            say("channel.lacks", permissions=missing),
            say("channel.grant", link=f"<{powers.link}>"),
        ]
    if current.typed and not powers.reads_chat:
        lines.append("⚠️ " + say("channel.chat_is_off"))
    return layout("\n".join(lines))


def blocked(words: tuple[str, ...], say: Catalogue) -> Payload:
    return message(say("block.done", words=_words(words, say)))


def unblocked(words: tuple[str, ...], say: Catalogue) -> Payload:
    return message(say("block.undone", words=_words(words, say)))


def _words(words: tuple[str, ...], say: Catalogue) -> str:
    return ", ".join(within([f"“{plain(word)}”" for word in words], _WORDS_ROOM, say))


def _channel_line(channel: Channel, next_times: dict[Due, int], say: Catalogue) -> str:
    values = zip(ChannelSettings._fields, channel.settings, ChannelSettings(), strict=True)
    named = [
        say(f"name.{name}")
        for name, value, default in values
        if value != default or type(value) is not type(default)
    ]
    why = say("channel.paused", why=say(f"paused.{channel.paused}")) if channel.paused else ""
    return (
        f"- <#{channel.channel_id}>: `{'`, `'.join(named)}` {why and '⚠️ ' + why}".rstrip()
        + "".join(_next(at, say) for at in sorted(next_times.values()))
    )


def _next(at: int | None, say: Catalogue) -> str:
    return " · " + say("channel.next", time=f"<t:{at}:f>") if at else ""


def _language(code: str | None) -> str:
    return LANGUAGES[code].name if code else ""


def _switch(on: bool, say: Catalogue) -> str:
    return say("settings.on") if on else say("settings.off")


def _time(minutes: int | None, zone: str, say: Catalogue, *, weekly: bool) -> str:
    if minutes is None:
        return say("settings.off")
    day, time = divmod(minutes, DAY_MINUTES)
    weekday = f"{LANGUAGES[say.language].weekdays[day]} " if weekly else ""
    return f"{weekday}{time // 60:02}:{time % 60:02} ({zone})"
