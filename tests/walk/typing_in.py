"""What members type and pick. Secrets are coined words, so that one is known wherever it shows.

An option, menu or field that is new to this module is still filled, by its type.
"""

import re
from itertools import count, product

from tests.walk.screen import words_of
from tests.walk.stage import CHANNEL, FORGETFUL, MENTIONABLE, RESTLESS, ROLE, USER, resolve

_SYLLABLES = ("ba", "de", "fi", "lo", "mu", "ne", "pa", "ri", "so", "tu", "va", "ye")
COINED = re.compile(rf"(zq|xq)((?:{'|'.join(_SYLLABLES)}){{4}})")
"""An answer begins with zq. Its clue has the same syllables after xq."""
_STEMS = ["".join(parts) for parts in product(_SYLLABLES, repeat=4)]
PACK_SIZE, DAILY_WORDS = 300, 120
ZONES = ("UTC", "UTC+14", "UTC-12", "UTC+05:30", "Europe/Rome", "Auckland", "PST")
_JUNK = ("", " ", "7", "?", "@everyone", "`*_", "ё", "İ", "🙂", "a b", "w" * 300)
_LISTS = (
    "otter, swims\nheron, wades\nbadger, digs",
    "cat\tgatto\ndog\tcane\nhorse\tcavallo",
    "word,clue,note\nmaple,a tree,red\nbirch,a pale tree,tall",
    "one\ntwo\nthree\n42",
)
CLASS_LIST = _LISTS[0]
_TIMES = ("00:00", "9am", "21:30", "23:30", "off")
_TEXT = {
    "letter": (*"etaoinsrzqlubd", "wrong"),
    "pack": ("coined",) * 6 + ("class", "spare", "animals"),
    "name": ("spare", "spare", "other"),
    "timezone": ZONES,
    "daily_post": _TIMES,
    "time": _TIMES,
    "game_night": ("sunday 23:00", "monday 1am", "monday 8pm", "tue 9am", "wed 21:00", "off"),
    "day": ("yesterday", "friday", "30 jan", "2027-01-31", "1/2"),
    "word": ("otter", "heron, badger", "tree"),
    "assignment": ("class",),
    "entries": _LISTS,
    "challenge": ("jazz", "rhythm", "little house", "qwrtp"),
}
_ANY_TEXT = (*_TIMES, *ZONES, *_LISTS, "spare", "3")
_SELDOM = ("language", "difficulty", "day", "default")
"""They lead away from the coined words, or from what was set up."""
_PICKED_IN_OPTIONS = {6: USER, 7: CHANNEL, 8: ROLE, 9: MENTIONABLE}
_PICKED_IN_MENUS = {5: USER, 6: ROLE, 7: MENTIONABLE, 8: CHANNEL}
_TEXT_BOX, _UPLOAD, _RADIO_GROUP, _CHECKBOX = 4, 19, 21, 23


def coined_pack(guild):
    stems = _STEMS[(guild == RESTLESS) * PACK_SIZE :][:PACK_SIZE]
    return "\n".join(f"zq{stem} | xq{stem}" for stem in stems)


def daily_stems():
    return _STEMS[-DAILY_WORDS:]


class Typist:
    def __init__(self, stage):
        self._stage, self._secrets = stage, count(2 * PACK_SIZE)

    def text(self, chance, name):
        return chance.choice(_TEXT.get(name, _ANY_TEXT) if chance.random() < 0.9 else _JUNK)

    def options(self, chance, spot, command, options):
        shares = dict.fromkeys(_SELDOM, 0.1) | {"pack": 0.7, "timezone": 0.6, "seconds": 0.7}
        usual = min(0.4, 2 / (len(options) or 1))
        values = {
            option["name"]: self._option(chance, spot, option)
            for option in options
            if option.get("required") or chance.random() < shares.get(option["name"], usual)
        }
        if command.endswith("assign"):  # its clues are open, and its answers come round again
            values["pack"] = chance.choice(("class", "class", "spare"))
        if command.endswith("reset-scores") and spot.guild != RESTLESS:
            values.pop("player", None)
        return values

    def picks(self, chance, spot, menu, data):
        """The values picked in a menu. Whatever they name is described in `data`."""
        least = menu.get("min_values", 1) if menu.get("required", True) else 0
        wanted = chance.randint(least, max(least, menu.get("max_values", 1)))
        if kind := _PICKED_IN_MENUS.get(menu["type"]):
            values = sorted({str(_someone(chance, spot, kind)) for _ in range(wanted)})
            for value in values:
                resolve(data, kind, value)
            return values
        return [option["value"] for option in chance.sample(menu["options"], wanted)]

    def form(self, chance, spot, form, answer):
        """A form as it is submitted. `answer` is that of its game, if it has one."""
        stem = _STEMS[next(self._secrets) % (len(_STEMS) - DAILY_WORDS)]
        wrong = "".join(chance.choice("aeiost") if c.isalpha() else c for c in answer)
        is_dare = words_of(form)[0] == "dare"
        known = {
            "secret": self.text(chance, "challenge") if is_dare else f"zq{stem}",
            "clue": chance.choice((f"xq{stem}", f"xq{stem}", "")),
            "answer": answer if chance.random() < 0.8 else wrong,
        }
        data = {"custom_id": form["custom_id"], "components": []}
        for field in (label["component"] for label in form["components"] if "component" in label):
            filled = {"type": field["type"], "custom_id": field["custom_id"]}
            filled |= self._field(chance, spot, field, known, data)
            data["components"].append({"type": 18, "component": filled})
        return data

    def _field(self, chance, spot, field, known, data):
        name, kind = field["custom_id"], field["type"]
        if kind == _TEXT_BOX:
            text = known[name] if name in known else self.text(chance, name)
            if chance.random() < 0.15:
                text = chance.choice(_JUNK[2:-1])
            elif chance.random() < 0.3 and ("value" in field or not field.get("required", True)):
                text = field.get("value", "")
            return {"value": text[: field.get("max_length", 4000)]}
        if kind == _UPLOAD:
            if not field.get("required", True) and chance.random() < 0.5:
                return {"values": []}
            file = self._file(chance)
            described = file._asdict() | {"id": str(file.id), "proxy_url": file.url}
            data.setdefault("resolved", {})["attachments"] = {str(file.id): described}
            return {"values": [str(file.id)]}
        if kind == _CHECKBOX:
            return {"value": chance.random() < 0.5}
        if kind == _RADIO_GROUP:
            return {"value": chance.choice(field["options"])["value"]}
        return {"values": self.picks(chance, spot, field, data)}

    def _option(self, chance, spot, option):
        if choices := option.get("choices"):
            return chance.choice(choices)["value"]
        if kind := _PICKED_IN_OPTIONS.get(option["type"]):
            return _someone(chance, spot, kind)
        match option["type"]:
            case 4:
                least, most = option.get("min_value", 0), option.get("max_value", 100)
                return min(most, chance.choice((least, least + 1, least + 2, most)))
            case 5:
                return chance.random() < (0.1 if option["name"] == "reset" else 0.7)
            case 11:
                return self._file(chance)
        return self.text(chance, option["name"]) or " "

    def _file(self, chance):
        name = f"{self._stage.new_id()}.{chance.choice(('txt', 'csv'))}"
        return self._stage.attach(name, self.text(chance, "entries").encode())


def _someone(chance, spot, kind):
    """A role with its server's id is @everyone."""
    if kind == ROLE:
        return spot.guild + chance.choice((0, 1, 1, 2))
    return spot.channel if kind == CHANNEL else chance.choice((1, 2, *FORGETFUL))
