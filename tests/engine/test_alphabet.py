"""An alphabet of its own, whose table of keys no other test has filled."""

from hangman.engine.alphabet import Alphabet


def test_an_alphabet_is_what_its_description_says():
    alphabet = Alphabet("xx", "aeiısäñ", "aeiısñ", {"i": "İ", "ı": "I"}, ["el"], ["y"], {})
    assert (alphabet.code, alphabet.letters, alphabet.keys) == ("xx", "aeiısäñ", "aeiısñ")
    assert (alphabet.articles, alphabet.words_for_and) == (["el"], ["y"])
    assert (alphabet.upper("iıß"), alphabet.lower("İIA")) == ("İIß", "iıa")
    assert alphabet.fold("İI Ä-Ñ æß ʼℹ7 я") == "iıañaess"
    assert alphabet.foreign_letter("ʼℹ7 äя") == "я" and alphabet.foreign_letter("ʼℹ7") is None
