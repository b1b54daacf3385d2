from hangman.engine.puzzle import DIFFICULTIES
from hangman.engine.rules import PRESETS
from hangman.model.calendar import PERIODS
from hangman.model.settings import Pause
from hangman.modes.race.rules import MAX_TEAMS
from hangman.play.standings import KINDS
from hangman.render.drawings import DRAWINGS

STEPS = [step for by_lives in DRAWINGS.values() for d in by_lives.values() for step in d.stages]
KEYS = {
    **{f"part.{step.part}": set() for step in STEPS},
    **{f"title.{drawing}": set() for drawing in DRAWINGS},
    **{f"level.{level}": set() for level in DIFFICULTIES},
    **{f"period.{period}": set() for period in PERIODS},
    **{f"paused.{why}": set() for why in Pause},
    **{f"team.{number + 1}": set() for number in range(MAX_TEAMS)},
    **{f"{preset}.hit": {"guess", "count"} for preset in PRESETS},
    **{f"{preset}.miss": {"guess", "part"} for preset in PRESETS},
    **{f"{preset}.won": {"answer"} for preset in PRESETS},
    **{f"{name}.lost": {"answer"} for name in ("sentence", "aussie", "snowman")},
    **{f"game.{status}": {"answer"} for status in ("conceded", "cancelled", "timed_out", "void")},
    **{f"score.{mode}": {"wins", "losses"} for mode in ("hosted", "hosting")},
    **{f"challenge.{why}": set() for why in ("unknown_word", "used_before")},
    **{f"standing.{kind}": {"player", "count"} for kind in KINDS},
    **{f"leaderboard.{kind}.{part}": set() for kind in KINDS for part in ("title", "empty")},
    **{f"leaderboard.{kind}.own": {"player", "rank", "count"} for kind in KINDS},
}
