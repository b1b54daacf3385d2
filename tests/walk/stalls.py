"""What runs by itself never stalls, once the clock has done all that is due."""

from hangman.storage import channels, timers
from tests.walk.stage import CHANNELS

_SLACK_SECONDS = 60
_NOTICE_SECONDS = 10 * 60


async def stalled(tx, facts):
    """What is overdue, or has to wait longer than it ever should."""
    found = []
    for record in facts.games.values():
        left = record.deadline - facts.now
        is_timed = record.deadline and not record.game.over
        if is_timed and not 0 < left <= record.choice.seconds + _SLACK_SECONDS:
            found.append(f"a {record.mode} game has {left} seconds left")
    for kind, subject, within in [*_series_timers(facts), *await _autoplay_timers(tx, facts)]:
        timer = await timers.get(tx, kind, subject)
        if not timer or timer.due_at > facts.now + within + _SLACK_SECONDS:
            found.append(f"at {facts.now}, {kind} {subject} waits for {timer}")
    return found


def _series_timers(facts):
    """The kind and subject of each timer that there must be, and how soon."""
    for record in facts.games.values():
        if record.deadline and record.game.over and record.seat and _is_open_match(facts, record):
            yield "game", record.id, 0
    for series in facts.open_series():
        if series.mode == "race" and series.deadline:
            yield "series", series.id, series.choice.seconds
        elif series.mode == "race":
            yield "race_start", series.id, _NOTICE_SECONDS


async def _autoplay_timers(tx, facts):
    seated, needed = {record.seat: record for record in facts.games.values()}, []
    for channel_id, guild in CHANNELS.items():
        record = seated.get(f"channel:{channel_id}")
        is_free = not record or (record.game.over and not _is_open_match(facts, record))
        if is_free and (await channels.get(tx, guild, channel_id)).running.autoplay:
            needed.append(("autoplay", channel_id, 0))
    return needed


def _is_open_match(facts, record):
    series = facts.series.get(record.series_id)
    return record.mode == "match" and series and not series.ended
