"""What members type. Secrets are coined words, so that one is known wherever it shows."""

import re
from itertools import count, product

from tests.walk.stage import FORGETFUL, RESTLESS

_SYLLABLES = ("ba", "de", "fi", "lo", "mu", "ne", "pa", "ri", "so", "tu", "va", "ye")
COINED = re.compile(rf"(zq|xq)((?:{'|'.join(_SYLLABLES)}){{4}})")
"""An answer begins with zq. Its clue has the same syllables after xq."""
_STEMS = ["".join(parts) for parts in product(_SYLLABLES, repeat=4)]
_PACK_SIZE = 600
ZONES = ("UTC", "UTC+14", "UTC-12", "UTC+05:30", "Europe/Rome", "Auckland", "America/Los_Angeles")
_JUNK = ("", " ", "7", "?", "@everyone", "`*_", "ё", "İ", "🙂", "a b", "w" * 300)
_LISTS = (
    "otter, swims\nheron, wades\nbadger, digs",
    "cat\tgatto\ndog\tcane\nhorse\tcavallo",
    "word,clue,note\nmaple,a tree,red\nbirch,a pale tree,tall",
    "one\ntwo\nthree\n42",
)
_TEXT = {
    "letter": (*"etaoinsrzqlubd", "wrong"),
    "pack": ("coined",) * 6 + ("class", "spare", "animals"),
    "name": ("spare", "spare", "other"),
    "timezone": ZONES,
    "daily_post": ("00:00", "9am", "23:30", "off"),
    "game_night": ("sunday 23:00", "monday 1am", "friday 8pm", "off"),
    "word": ("otter", "heron, badger", "tree"),
    "assignment": ("class",),
    "entries": _LISTS,
    "challenge": ("jazz", "rhythm", "little house", "qwrtp"),
}


def coined_pack(guild):
    stems = _STEMS[(guild == RESTLESS) * _PACK_SIZE :][:_PACK_SIZE]
    return "\n".join(f"zq{stem} | xq{stem}" for stem in stems)


def class_list():
    return _LISTS[0]


class Typist:
    def __init__(self, stage):
        self._stage, self._secrets = stage, count(2 * _PACK_SIZE)

    def text(self, chance, name):
        return chance.choice(_TEXT[name] if name in _TEXT and chance.random() < 0.9 else _JUNK)

    def options(self, chance, spot, command, options):
        """An option that is new to this module is still filled, by its type."""
        share = min(0.4, 2 / (len(options) or 1))
        values = {
            option["name"]: self._value(chance, spot, option)
            for option in options
            if option.get("required")
            or chance.random() < (0.7 if option["name"] in ("pack", "timezone") else share)
        }
        if command.endswith("assign"):  # its clues are open, and its answers come round again
            values["pack"] = chance.choice(("class", "class", "spare"))
        if command.endswith("reset-scores") and spot.guild != RESTLESS:
            values.pop("player", None)
        return values

    def form(self, chance, action, fields, answer):
        """`answer` is that of the form's game, if it has one."""
        if chance.random() < 0.2:
            return dict.fromkeys(fields, chance.choice(_JUNK[2:-1]))
        stem = _STEMS[next(self._secrets) % len(_STEMS)]
        wrong = "".join(chance.choice("aeiost") if c.isalpha() else c for c in answer)
        typed = {
            "secret": self.text(chance, "challenge") if action == "dare" else f"zq{stem}",
            "clue": chance.choice((f"xq{stem}", f"xq{stem}", "")),
            "answer": answer if chance.random() < 0.8 else wrong,
        }
        return {name: typed[name] if name in typed else self.text(chance, name) for name in fields}

    def _value(self, chance, spot, option):
        if choices := option.get("choices"):
            return chance.choice(choices)["value"]
        match option["type"]:
            case 4:
                least, most = option["min_value"], option["max_value"]
                return chance.choice((least, least + 1, least + 2, most))
            case 5:
                return chance.random() < (0.15 if option["name"] == "reset" else 0.7)
            case 6:
                return chance.choice((1, 2, *FORGETFUL))
            case 8:
                return spot.guild
            case 11:
                name = f"{self._stage.new_id()}.{chance.choice(('txt', 'csv'))}"
                return self._stage.attach(name, self.text(chance, "entries").encode())
        return self.text(chance, option["name"]) or " "
