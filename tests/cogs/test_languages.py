"""Playing in each language."""

import pytest

from hangman.languages import ALPHABETS, LANGUAGES
from hangman.render.catalogue import catalogue


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_letter_is_on_the_board_and_a_game_can_be_won(club, language):
    say = catalogue(language)
    board = await club.ann.slash("hangman start", language=language)
    shown = [*board.buttons, *(option["label"] for m in board.menus for option in m["options"])]
    assert [label.lower() for label in shown if len(label) == 1] == list(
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
        ("en", "rock ’n’ roll", "rock 'n' roll", "ROCK/’N’/ROLL"),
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


async def test_discords_locale_is_the_next_default(host):
    await host.bot()
    for channel, (locale, language) in enumerate(
        {"pt-BR": "pt", "es-419": "es", "ja": "en"}.items()
    ):
        call = host.discord.command("hangman start", channel=channel + 1)
        call.event["guild_locale"] = locale
        assert catalogue(language)("button.hint") in (await host.discord.ask(call)).buttons


async def test_command_descriptions_are_translated(club):
    guess = club.commands["guess"]
    translated = guess["description_localizations"]
    assert set(translated) == {"es-ES", "es-419", "fr", "de", "pt-BR", "ru"}
    assert translated["fr"] == catalogue("fr")("command.guess") != guess["description"]
