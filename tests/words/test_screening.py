"""Which words and phrases are kept out."""

import pytest

from hangman.languages import LANGUAGES
from hangman.words import screening


@pytest.mark.parametrize(
    ("language", "rude", "innocent"),
    [
        ("en", "FUCK-up", "Scunthorpe assassin cocktail, the pen is a tool; he'll grape"),
        ("en", "f.u.c.k", "Sperm Whale, MOBY-DICK and a cul-de-sac"),
        ("es", "hijo de puta", "año negro computadora"),
        ("fr", "enculé", "râpe en retard, véhicule, cul-de-sac"),
        ("de", "Scheisse", "dick Barsch"),
        ("pt", "caralho", "aranha computador"),
        ("ru", "СУКА", "барсука рубля"),
        ("it", "STRONZO", "scazzottata Moby Dick"),
        ("tr", "SİKTİR", "sık sık eksik"),
        ("tr", "SHIT", "Moby Dick"),
    ],
)
def test_only_whole_rude_words_are_caught(language, rude, innocent):
    assert screening.offensive(language).catches(rude)
    assert screening.offensive(language).find(innocent) is None


def test_an_innocent_phrase_excuses_only_its_own_words():
    find = screening.offensive("en").find
    assert [find(text) for text in ("Moby Dick is a dick", "whale sperm")] == ["dick", "sperm"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_innocent_phrase_is_allowed(language):
    lines = (LANGUAGES[language].folder / "innocent.txt").read_text("utf-8").splitlines()
    phrases = [line for line in lines if not line.startswith("#")]
    assert list(filter(screening.offensive(language).catches, phrases)) == []


def test_a_servers_own_list_has_no_exceptions():
    screen = screening.blocked(("ice cream", "sperm", "crème"), "en")
    caught = ["ICE-CREAM", "icecream", "sperm whale", "Creme", "c r e m e", "cre\u200bme"]
    assert all(map(screen.catches, caught))
    assert not any(map(screen.catches, ["ice", "nice cream", "cremes"]))
