"""The Set up form, which makes a channel run itself."""

from typing import Any, NamedTuple, Self

from hangman.admin.channel_settings import ChannelSummary
from hangman.admin.setting_table import SETTINGS, Scope, default_of
from hangman.model.calendar import DAY_MINUTES, zone_label
from hangman.render.catalogue import Catalogue
from hangman.render.components import (
    Payload,
    checkbox_group,
    custom_id,
    field,
    form,
    labelled,
    option,
    select,
)
from hangman.render.panels import values
from hangman.render.panels.editors import MAX_TYPED, USUAL_NIGHT, day_options, hour_options

FEATURES = ("autoplay", "daily_post", "game_night", "typed")
_SUGGESTED = frozenset(FEATURES) - {"typed"}  # reading chat is never on unless it is asked for
_USUAL_MORNING = 9 * 60
_NIGHT_HOURS = (16, 18, 20)


class Plan(NamedTuple):
    """What the form holds."""

    features: frozenset[str]
    daily_post: int
    daily_days: int
    game_night: int
    zone: str
    """As typed, or empty."""

    @classmethod
    def of(cls, summary: ChannelSummary) -> Self:
        """What the channel does now or, if that is nothing, a good start."""
        now, zone = summary.values, summary.values["timezone"]
        on = {name for name in FEATURES if now[name] is not default_of(Scope.CHANNEL, name)}
        return cls(
            features=frozenset(on) or _SUGGESTED,
            daily_post=now["daily_post"] if "daily_post" in on else _USUAL_MORNING,
            daily_days=now["daily_days"],
            game_night=now["game_night"] if "game_night" in on else USUAL_NIGHT,
            zone="" if zone == default_of(Scope.SERVER, "timezone") else zone_label(zone),
        )

    def settings(self) -> dict[str, Any]:
        on = self.features
        return {
            "autoplay": "autoplay" in on,
            "typed": "typed" in on,
            "daily_post": self.daily_post if "daily_post" in on else None,
            "daily_days": self.daily_days,
            "game_night": self.game_night if "game_night" in on else None,
        }

    def retry_id(self) -> str:
        """Of a button that reopens the form with these choices."""
        ticks = "".join(str(int(name in self.features)) for name in FEATURES)
        return custom_id("setup", ticks, self.daily_post, self.daily_days, self.game_night)


def setup_form(plan: Plan, say: Catalogue, *, reads_chat: bool) -> Payload:
    offered = [SETTINGS[Scope.CHANNEL][name] for name in FEATURES if reads_chat or name != "typed"]
    features = [
        option(
            values.name_of(each, say),
            each.name,
            values.about(each, say),
            selected=each.name in plan.features,
        )
        for each in offered
    ]
    usual = {day * DAY_MINUTES + 60 * hour for day in values.WEEK for hour in _NIGHT_HOURS}
    nights = [
        option(values.time_of_week(at, say), at, selected=at == plan.game_night)
        for at in sorted({*usual, plan.game_night})
    ]
    days = checkbox_group("daily_days", day_options(plan.daily_days, say), required=True)
    zone_name, zone_help = say("setting.timezone"), say("about.setup_zone")
    return form(
        custom_id("setup", "form"),
        say("form.setup"),
        labelled(say("form.setup_features"), checkbox_group("features", features)),
        field("timezone", zone_name, MAX_TYPED, plan.zone, required=False, description=zone_help),
        labelled(say("form.setup_night"), select("game_night", nights), say("about.setup_night")),
        labelled(say("form.setup_daily"), select("daily_post", hour_options(plan.daily_post))),
        labelled(say("setting.daily_days"), days),
    )
