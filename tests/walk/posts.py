"""Each scheduled post comes once and on time, and pings the channel's role and nobody else."""

import re
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta

from hangman.storage import channels, schedules, servers
from tests.support.reading import text_of
from tests.walk.audit import zone_named
from tests.walk.screen import ids_in
from tests.walk.stage import CHANNELS

_DAY = 86_400
_NOTICE = {"daily_post": 0, "game_night": 600}
_LATEST_SECONDS = 3600
_UNPLAYED_TO_REST = 3


def pinged_by(body):
    """The mentions in a message that notify. Without `allowed_mentions`, they all do."""
    allowed = body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    patterns = {"users": r"<@!?(\d+)>", "roles": r"<@&(\d+)>", "everyone": r"@(everyone|here)"}
    return [
        found
        for kind, pattern in patterns.items()
        for found in re.findall(pattern, text_of(body))
        if kind in allowed.get("parse", ()) or found in allowed.get(kind, ())
    ]


def occasion_of(body):
    """What a post that is no reply is for: a day's puzzle, a series, or else None."""
    for action, *arguments in ids_in(body):
        if action == "daily":
            return date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", text_of(body))[0])
        if action == "play":
            return int(arguments[0])
    return None


class Posts:
    def __init__(self, stage, report):
        self._stage, self._report = stage, report
        self._occasions, self._days, self._to_remind = set(), defaultdict(set), set()
        self._judged_at = self._latest = int(stage.host_time())
        self.made = Counter()

    @property
    def count(self):
        return len(self._occasions)

    def take_new(self):
        """The scheduled posts since the last call. This much holds even if the bot was killed."""
        unasked, self._stage.unasked = self._stage.unasked, []
        for channel, body in unasked:
            if occasion := occasion_of(body):
                # An assignment whose date has been moved has another reminder.
                key = channel, occasion, *re.findall(r"<t:(\d+):f>", text_of(body))
                if key in self._occasions:
                    self._report("post", f"a second post for {occasion} in {channel}")
                self._occasions.add(key)
                self.made["pings"] += len(pinged_by(body))
                yield channel, occasion, body

    async def judge(self, tx, facts):
        """Compare what was posted since the last call with what the settings ask for."""
        new = list(self.take_new())
        self._to_remind.update(
            (each.id, each.deadline)
            for each in facts.open_series()
            if each.mode == "assignment" and each.deadline - facts.now > _DAY
        )
        since, self._judged_at = min(self._judged_at, facts.now), facts.now
        self._latest = max(self._latest, facts.now)  # the clock may have been set back since
        if new or since // 60 != facts.now // 60 or self._reminders(facts):
            for channel_id, guild in CHANNELS.items():
                channel = await channels.get(tx, guild, channel_id)
                posts = [each[1:] for each in new if each[0] == channel_id]
                await self._judge_channel(tx, facts, channel, posts, since)

    async def next_due(self, tx, channel_id, now):
        """The times of the channel's coming posts."""
        channel = await channels.get(tx, CHANNELS[channel_id], channel_id)
        return [
            min(due)
            for kind, notice in _NOTICE.items()
            for moments in [await _moments(tx, channel, kind, now)]
            if (due := [at - notice for at in moments.values() if at - notice > now])
        ]

    async def _judge_channel(self, tx, facts, channel, posts, since):
        role, came = channel.running.ping_role, defaultdict(list)
        for occasion, body in posts:
            if pinged_by(body) != [str(role)] * bool(role):
                self._report("ping", f"{pinged_by(body)} for the role {role} in {text_of(body)}")
            kind = "daily_post" if isinstance(occasion, date) else facts.series[occasion].mode
            came[{"race": "game_night", "assignment": "reminder"}.get(kind, kind)].append(occasion)
        self.made.update({kind: len(occasions) for kind, occasions in came.items()})
        for kind in _NOTICE:
            await self._judge_kind(tx, channel, kind, len(came[kind]), since, facts.now)
        for series in self._reminders(facts):
            if series.channel_id == channel.channel_id:
                self._to_remind.remove((series.id, series.deadline))
                key = channel.channel_id, series.id, str(series.deadline)
                if role and series.deadline > facts.now and key not in self._occasions:
                    self._report("post", f"no reminder of the assignment {series.id}")
        for series_id in came["reminder"]:
            if not role or facts.series[series_id].deadline - self._latest > _DAY:
                self._report("post", f"an unwanted reminder of the assignment {series_id}")

    async def _judge_kind(self, tx, channel, kind, posted, since, now):
        done, moments = self._days[channel.channel_id, kind], await _moments(tx, channel, kind, now)
        # A time that is set within its own minute still counts.
        timely = {
            day: at - _NOTICE[kind]
            for day, at in moments.items()
            if max(since - 59, now - _LATEST_SECONDS) <= at <= now + _NOTICE[kind]
        }
        if posted > len(timely.keys() - done):
            self._report("post", f"a {kind} in {channel.channel_id} that was not due, or twice")
        elif posted:
            done.update(timely)
        for day, due in timely.items():
            is_owed = due > since and day > max(done, default=date.min)
            if is_owed and not await _may_rest(tx, channel.channel_id, kind):
                self._report("post", f"no {kind} for {day} in {channel.channel_id}")

    def _reminders(self, facts):
        """The assignments whose last day has just begun."""
        return [
            each
            for each in facts.open_series()
            if (each.id, each.deadline) in self._to_remind and each.deadline - facts.now <= _DAY
        ]


async def _moments(tx, channel, kind, now):
    """When a channel's daily post or game night falls, on each day around now."""
    settings = channel.running
    if (minutes := getattr(settings, kind)) is None:
        return {}
    zone = zone_named((await servers.settings(tx, channel.guild_id)).timezone)
    weekday, minutes = divmod(minutes, 24 * 60)
    weekdays = settings.daily_days if kind == "daily_post" else 1 << weekday
    days = (datetime.fromtimestamp(now, zone).date() + timedelta(days=n) for n in range(-1, 8))
    return {
        day: int(datetime.combine(day, time(*divmod(minutes, 60)), zone).timestamp())
        for day in days
        if weekdays >> day.weekday() & 1
    }


async def _may_rest(tx, channel_id, kind):
    lasts = [await schedules.last_post(tx, channel_id, each) for each in {kind, "daily_post"}]
    return any(last.unplayed >= _UNPLAYED_TO_REST for last in lasts)
