from hangman.words.bundled import PRESET_PACKS

WAYS = [
    *("theme", "solo", "match", "teams", "quiz", "host", "challenge", "missed", "language"),
    *("leaderboard", "board", "stop", "forget", *PRESET_PACKS),
]
KEYS = {f"way.{way}{part}": set() for way in WAYS for part in ("", ".about")}
