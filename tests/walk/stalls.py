"""What runs by itself never stalls, once the clock has done all that is due."""

from hangman.storage import channels, timers
from tests.walk.stage import CHANNELS

_SLACK_SECONDS = 60
_NOTICE_SECONDS = 10 * 60


async def stalled(tx, facts):
    """What is overdue, or has to wait longer than it ever should."""
    found = []

    async def expect(kind, subject, within):
        timer = await timers.get(tx, kind, subject)
        if not timer or timer.due_at > facts.now + within + _SLACK_SECONDS:
            found.append(f"at {facts.now}, {kind} {subject} waits for {timer}")

    for record in facts.games.values():
        left = record.deadline - facts.now
        if record.deadline and not record.game.over:
            if not 0 < left <= record.choice.seconds + _SLACK_SECONDS:
                found.append(f"a {record.mode} game has {left} seconds left")
        elif record.deadline and record.seat and _is_open_match(facts, record):
            await expect("game", record.id, 0)
    for series in facts.open_series():
        if series.mode == "race" and series.deadline:
            await expect("series", series.id, series.choice.seconds)
        elif series.mode == "race":
            await expect("race_start", series.id, _NOTICE_SECONDS)
    seated = {record.seat: record for record in facts.games.values()}
    for channel_id, guild in CHANNELS.items():
        record = seated.get(f"channel:{channel_id}")
        is_free = not record or (record.game.over and not _is_open_match(facts, record))
        if is_free and (await channels.get(tx, guild, channel_id)).running.autoplay:
            await expect("autoplay", channel_id, 0)
    return found


def _is_open_match(facts, record):
    series = facts.series.get(record.series_id)
    return record.mode == "match" and series and not series.ended
