"""Lists too short or too plain to show their own pattern. All of them are invented."""

import pytest

from hangman.words.files import read_file
from tests.words.lists import pairs, read_text, reasons, shown, workbook


@pytest.mark.parametrize(
    "text",
    [
        "mop",
        "rock ’n’ roll",
        "the “end”\nwait … what",
        "Apollo 13\nCatch 22",
        "2,000 leagues\n5,000 miles",
        "10:30 train\n11:45 bus",
        "the old grey goose flew over our barn at dawn today",
        "We left before the rain came down, and nobody saw us go",
        "E=mc2",
        "Soon ripe, soon rotten.\nFair words, poor deeds.",
        "When it rains, we stay in.\nMany hands, light work.",
        "Soon ripe — soon rotten.\nHurry — and you will fall.",
        "Week 2",
    ],
)
def test_one_or_two_lines_stay_whole(text):
    assert pairs(read_text(text)) == [(line, "") for line in text.split("\n")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("mop, it cleans", "mop=it cleans"),
        ("mop -> it cleans", "mop=it cleans"),
        ('mop,"Wet, long; it cleans, too",3', "mop=Wet, long; it cleans, too"),
        ("Week 3 spelling\nTime flies.: it goes fast", "Time flies.=it goes fast"),
        ("If it rains, stay in., Wise, or lazy", "If it rains, stay in.=Wise, or lazy"),
        ("Go on.: Urging\nOne rule: be kind.: Motto", "Go on.=Urging|One rule: be kind.=Motto"),
        ("word, clue\nGo on., Urging\nOh, do stop., Plea", "Go on.=Urging|Oh, do stop.=Plea"),
        ("word, clue\nmop, Dust, mud, etc., it takes", "mop=Dust, mud, etc., it takes"),
        # Quotes
        ('owl, it says, "Hoo", at night', 'owl=it says, "Hoo", at night'),
        ('owl, "Hoo", it says\nmop, it cleans', 'owl="Hoo", it says|mop=it cleans'),
        ('owl,"Wise, old",bird\nmop,cleans\njug,pours', "owl=Wise, old|mop=cleans|jug=pours"),
        # Levels
        ("mop,balai,3\njug,cruche,hard", "mop=balai|jug=cruche"),
        ("mop,tool,easy\njug,tool,hard\nowl,bird,B1", "mop=tool|jug=tool|owl=bird"),
        ("mop, it cleans, easy\njug, it pours, hard", "mop=it cleans|jug=it pours"),
        ("mop,,easy\njug,,hard", "mop|jug"),
        ("mop, , easy\njug, , hard", "mop|jug"),
        ("mop\t\t2\njug\t\t1", "mop|jug"),
        ("mop;;leicht", "mop"),
        ("mop,,cleans\njug,,pours", "mop=cleans|jug=pours"),
        ("soft, wet, hard", "soft|wet|hard"),
        # No footers
        ("tiger,5\ntotal,5", "tiger=5|total=5"),
        ("1. tiger\n2. total", "tiger|total"),
        ("mop\n101 Dalmatians", "mop|101 Dalmatians"),
    ],
)
def test_short_lists_need_no_question(written, expected):
    reading = read_text(written)
    assert (shown(reading.puzzles), reading.rejected) == (expected, [])


def test_one_line_may_have_its_own_separator():
    assert pairs(read_text("cat=pet")) == [("cat", "pet")]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ru", "Мал золотник, да дорог.\nДелу время, потехе час."),
        ("ru", "Повторение — мать учения.\nТише едешь — дальше будешь."),
        ("es", "Al mal tiempo, buena cara.\nBarriga llena, corazón contento."),
        ("en", "Easy come, easy go.\nWaste not, want not."),
    ],
)
def test_proverbs_stay_whole_even_if_all_have_the_same_mark(language, text):
    assert pairs(read_text(text, language)) == [(line, "") for line in text.split("\n")]


def test_levels_can_still_be_chosen_as_clues():
    choices = read_text("one,,1\ntwo,,2").choices
    assert "one=1|two=2" in [shown(choice.sample) for choice in choices]


@pytest.mark.parametrize(
    "footer", ["Total: 2 words", "2 words", "Total,2", "Page 1 of 1", "Всего: 2 слова"]
)
@pytest.mark.parametrize("rows", ["mop\njug", "1. mop\n2. jug", "mop,cleans\njug,pours"])
def test_a_footer_is_left_out_and_named(rows, footer):
    reading = read_text(f"{rows}\n\n{footer}")
    assert (pairs(reading), reading.rejected) == (pairs(read_text(rows)), [])
    assert reasons(reading.skipped) == [(4, "file.title")]


def test_a_sheet_with_levels_and_a_footer():
    rows = [["mop", None, "easy"], ["jug", None, "hard"], ["Total", 2]]
    assert shown(read_file(workbook(words=rows), "en").puzzles) == "mop|jug"


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("text", ["moulin à vent", "un bâton", "reste là, toi qui dors."])
def test_one_accent_is_enough_where_only_one_page_spells_it_well(text, encoding):
    reading = read_file(f"{text}\tthing".encode(encoding), "fr")
    assert (pairs(reading), reading.doubt) == ([(text, "thing")], None)


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("en", "naïve", "mac_roman"),
        ("en", "Zoë", "mac_roman"),
        ("fr", "et puis…", "cp1252"),
        ("es", "maní", "cp850"),
        ("pt", "baraço", "cp850"),
        *((code, "Voilà", page) for code in ("en", "fr") for page in ("mac_roman", "cp850")),
    ],
)
def test_a_lone_accent_is_read_as_the_language_writes_it(language, text, encoding):
    reading = read_file(text.encode(encoding), language)
    assert (pairs(reading), reading.doubt) == ([(text, "")], None)
