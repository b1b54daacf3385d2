"""Alphabets, typed text, and which answers can be puzzles."""

import pytest

from hangman.engine.alphabet import Alphabet, without_accents
from hangman.engine.puzzle import check_playable
from hangman.engine.text import split_cells, tidy
from tests.engine.playing import refusal

LATIN = "abcdefghijklmnopqrstuvwxyz"


def alphabet(extra="", capitals=None):
    """A new one each time, since an alphabet remembers the characters that it has met."""
    return Alphabet("xx", LATIN + extra, extra + LATIN, capitals or {}, ["the"], ["and"], {})


def test_an_alphabet_keeps_what_it_was_given():
    made = alphabet("ñ")
    assert (made.code, made.letters, made.keys) == ("xx", LATIN + "ñ", "ñ" + LATIN)
    assert (made.articles, made.words_for_and) == (["the"], ["and"])


@pytest.mark.parametrize(
    ("extra", "text", "keys"),
    [
        ("", "Élève à 7 h!", "eleveah"),
        ("", "Œuf Straße Ærø Łódź Đakovo ılık", "oeufstrasseaerolodzdakovoilik"),
        ("", "ﬁn ŀ Ａ 𝐁", "finlab"),
        ("", "lʼeau ℹ ʰ", "leau"),
        ("", "aжb", "ab"),
        ("ñß", "ÑuẞÉ", "ñuße"),
    ],
)
def test_folding(extra, text, keys):
    assert alphabet(extra).fold(text) == keys


def test_foreign_letters():
    found = [alphabet().foreign_letter(text) for text in ("é? 7 🎉ℹʼ", "aжб", "aþ", "ﹰ")]
    assert found == [None, "ж", "þ", "ﹰ"]


def test_an_alphabet_is_still_right_once_it_has_stopped_remembering():
    made = alphabet()
    assert made.fold("".join(map(chr, range(0x4E00, 0x6000))) + "É") == "e"
    assert len(made._table) == 4096


def test_case():
    plain, dotted = alphabet(), alphabet("ı", {"i": "İ", "ı": "I"})
    assert (plain.upper("straße iı"), plain.lower("IÉ")) == ("STRAßE II", "ié")
    assert (dotted.upper("iıa"), dotted.lower("İIA"), dotted.fold("İI")) == ("İIA", "iıa", "iı")
    assert without_accents("ÑanDÚ ß-Ё") == "nandu ss-е"


def test_tidying():
    assert tidy(" e\u0301\u200b\x00\ud800a\t\n b\u202e ") == "éa b"
    assert tidy("a\u00a0👩\u200d🚀") == "a 👩\u200d🚀"


def test_a_cell_is_a_character_with_its_marks():
    assert split_cells("a b") == ["a", " ", "b"]
    cells = ["\u0301", "q\u0301\u0302", " ", "\u0301", "👩\u200d", "🚀", "é"]
    assert split_cells("".join(cells)) == cells


def test_what_cannot_be_a_puzzle():
    check_playable("a" * 120, "c" * 200, alphabet())
    for answer, clue, why in (
        ("a" * 121, "", ("puzzle.too_long", {"limit": 120})),
        ("a", "c" * 201, ("puzzle.clue_too_long", {"limit": 200})),
        ("aж", "", ("puzzle.foreign_letter", {"letter": "ж", "language": "xx"})),
        ("42!", "", ("puzzle.no_letters", {})),
    ):
        assert refusal(check_playable, answer, clue, alphabet()) == why
