"""Playing in each language."""

import re

import pytest
from simcord import interactions

from hangman.languages import ALPHABETS, LANGUAGE_OF_LOCALE, LANGUAGES
from hangman.render.catalogue import catalogue


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_letter_is_on_the_board_and_a_game_can_be_won(club, language):
    say = catalogue(language)
    board = await club.ann.slash("hangman start", language=language)
    shown = [*board.buttons, *(option["label"] for m in board.menus for option in m["options"])]
    assert [ALPHABETS[language].lower(label) for label in shown if len(label) == 1] == list(
        ALPHABETS[language].letters
    )
    assert {say("button.solve"), say("button.hint")} <= set(board.buttons)
    assert (await club.ann.guess("7")).refuses(say("guess.junk"))
    final = await club.ann.guess(*dict.fromkeys(ALPHABETS[language].fold(await club.secret())))
    assert say("tally", count=0, wins=1) in final.text


@pytest.mark.parametrize(
    ("language", "word", "guess", "mask"),
    [
        ("fr", "élève", "e", "É_È_E"),
        ("fr", "cœur", "e", "_Œ__"),
        ("es", "niño", "n", "N___"),
        ("es", "niño", "n\u0303", "__Ñ_"),
        ("de", "Straße", "ẞ", "____ß_"),
        ("de", "Straße", "STRASSE", "STRAßE"),
        ("pt", "maçã", "C", "__Ç_"),
        ("ru", "ёжик", "е", "Ё___"),
        ("ru", "мойки", "и", "____И"),
        ("tr", "ırmak", "IRMAK", "IRMAK"),
        ("tr", "ışık ili", "I", "I_I_/___"),
        ("tr", "ışık ili", "İ", "____/İ_İ"),
        ("it", "perché", "e", "_E___É"),
        ("en", "rock ’n’ roll\tMusic", "rock 'n' roll", "ROCK/’N’/ROLL"),
    ],
)
async def test_what_a_guess_reveals(club, language, word, guess, mask):
    await club.start(word, language=language)
    assert (await club.ann.guess(guess)).mask == mask


async def test_russian_is_played_through_menus(club):
    board = await club.start("ёж", language="ru")
    assert (await club.ann.pick(board, "Ё")).mask == "Ё_"
    marked = [o["label"] for o in board.menus[0]["options"] if o.get("emoji")]
    assert marked == ["Е", "Ё"]
    assert (await club.ann.pick(board, "Ж")).mask == "ЁЖ"


async def test_the_servers_setting_is_the_default_language(club):
    await club.configure(language="es")
    say = catalogue("es")
    assert (await club.ann.guess("a")).refuses(say("game.none"))
    assert "Ñ" in (await club.ann.slash("hangman start")).buttons
    await club.ann.slash("hangman stop")
    english_words = await club.ann.slash("hangman start", rules="aussie")
    assert "Ñ" not in english_words.buttons and say("button.solve") in english_words.buttons


async def test_only_a_community_server_has_a_locale_of_its_own(club, monkeypatch):
    async def hint_label(locale, *features):
        def localised(*args, **kwargs):
            record, event = usual(*args, **kwargs)
            guild = {"id": event["guild_id"], "features": features}
            return record, event | {"locale": locale, "guild_locale": "de", "guild": guild}

        monkeypatch.setattr(interactions, "base_payload", localised)
        board = await club.ann.slash("hangman start")
        (label,) = [key for key, b in board.buttons.items() if ":hint:" in b["custom_id"]]
        await club.ann.slash("hangman stop")
        return label

    usual = interactions.base_payload
    for locale, language in {"pt-BR": "pt", "es-419": "es", "ja": "en"}.items():
        assert await hint_label(locale) == catalogue(language)("button.hint")
    assert await hint_label("fr", "COMMUNITY") == catalogue("de")("button.hint")
    await club.configure(language="ru")
    assert await hint_label("fr", "COMMUNITY") == catalogue("ru")("button.hint")


def test_turkish_has_29_keys():
    assert len(set(ALPHABETS["tr"].keys)) == 29
    for alphabet in ALPHABETS.values():
        assert set(alphabet.fold(alphabet.letters)) == set(alphabet.keys)


def in_locale(node, field, locale):
    return (node.get(f"{field}_localizations") or {}).get(locale, node.get(field, ""))


def descendants(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from descendants(child)


async def test_commands_are_translated_within_discords_rules(club):
    await club.restart()  # which brings back the bot's translator
    await club.bot.register_commands()
    assert await club.bot.commands_are_current()
    commands = list(club.commands.values())
    locales = {locale for locale, code in LANGUAGE_OF_LOCALE.items() if code != "en"}
    nodes = [node for command in commands for node in descendants(command)]
    for node in nodes:
        # Discord may drop a translation that equals the default.
        assert node["name"] not in node.get("name_localizations", {}).values()
        if "description" in node:
            assert set(node["description_localizations"]) == locales, node["name"]
    for locale in ["en-US", *locales]:
        for node in nodes:
            name = in_locale(node, "name", locale)
            if "description" in node:
                assert re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), (locale, name)
                assert 0 < len(in_locale(node, "description", locale)) <= 100, (locale, name)
            assert 0 < len(name) <= 100
        groups = [node.get(part, []) for node in nodes for part in ("options", "choices")]
        for siblings in (commands, *groups):
            # Discord also refuses a translation that is the English name of a sibling.
            names = [n for s in siblings for n in {s["name"], in_locale(s, "name", locale)}]
            assert len(names) == len(set(names)), (locale, names)
    for command in commands:
        longest = [
            max(len(in_locale(node, field, locale)) for locale in ["en-US", *locales])
            for node in descendants(command)
            for field in ("name", "description", "value")
        ]
        assert sum(longest) <= 8000, command["name"]
    assert in_locale(club.commands["guess"], "description", "fr") == catalogue("fr")(
        "command.guess"
    )
    assert in_locale(club.commands["guess"], "name", "ru") != "guess"
