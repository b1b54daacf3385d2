"""Choosing another reading, the pack form, and reading in a child process."""

import sys
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS, LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.render.readings import describe
from hangman.words import worker
from hangman.words.files import form_text, read_file, read_form
from hangman.words.files.how import How
from hangman.words.puzzles import make_puzzle
from tests.words.lists import reasons, shown, workbook, zipped


def test_a_plain_list_offers_the_other_readings():
    reading = read_file(b"cat (n);a pet\ndog;pal, x", "en")
    assert not reading.doubt and reading.choices[0].how == reading.how
    assert {describe(c.how, catalogue("en")): shown(c.sample) for c in reading.choices} == {
        "Word, then clue · Divided at “;”": "cat=a pet (n)|dog=pal, x",
        "Clue, then word · Divided at “;”": "a pet=cat (n)|pal, x=dog",
        "Every cell is a word · Divided at “;”": "cat=(n)|a pet|dog",
        "Notes stay in the word · Word, then clue · Divided at “;”": "cat (n)=a pet|dog=pal, x",
        "First row is a header · Word, then clue · Divided at “;”": "dog=pal, x",
        "Whole lines": "cat (n);a pet|dog;pal, x",
        "Word, then clue · Divided at “,”": "cat=a pet (n)|dog;pal=x",
        "Column 1 alone · Divided at “;”": "cat=(n)|dog",
    }


def test_a_long_list_in_doubt_counts_each_reading_in_full():
    reading = read_file("".join(f"Is it {n}?\tpet {n}y\n" for n in range(300)).encode(), "en")
    assert [choice.count for choice in reading.choices[:3]] == [300, 300, 600]


@pytest.mark.parametrize(
    ("written", "label", "expected"),
    [
        (
            "Ship,Captain\nArgo,Jason\nPequod,Ahab",
            "First row is a header",
            "Argo=Jason|Pequod=Ahab",
        ),
        (
            "mop,cleans\nred,white and blue,flag",
            "At the last",
            "mop=cleans|red,white and blue=flag",
        ),
        ("input/output,data\nmop,cleans", "Notes stay", "input/output=data|mop=cleans"),
    ],
)
def test_the_menu_corrects_what_no_reader_could_tell(written, label, expected):
    choices = read_file(written.encode(), "en").choices
    how = next(x.how for x in choices if describe(x.how, catalogue("en")).startswith(label))
    assert shown(read_file(written.encode(), "en", how=how).puzzles) == expected


def test_a_doubt_far_down_a_long_list_is_still_a_question():
    data = "".join(f"cat{n}\n" for n in range(500)).encode() + b"Paris, France"
    assert read_file(data, "en").doubt


def test_code_pages_that_spell_equally_well_are_a_question():
    reading = read_file(data := "ant\tdağarcık".encode("cp1254"), "en")
    assert reading.doubt.reason == "file.doubt_encoding"
    settled = [read_file(data, "en", how=choice.how) for choice in reading.choices[:2]]
    assert [(shown(x.puzzles), x.doubt) for x in settled] == [
        ("ant=dağarcık", None),
        ("ant=daðarcýk", None),
    ]


@pytest.mark.parametrize(
    ("language", "written", "encoding"),
    [
        ("pt", "garçom", "cp850"),
        ("de", "Floß", "cp850"),
        ("es", "sábana", "cp850"),
        ("en", "marathon=maratón", "mac_roman"),
    ],
)
def test_a_word_that_the_bot_knows_settles_the_code_page(language, written, encoding):
    reading = read_file(written.replace("=", "\t").encode(encoding), language)
    assert (shown(reading.puzzles), reading.doubt) == (written, None)


@pytest.mark.parametrize(
    "how",
    [
        "",
        "x",
        "form",
        How(columns=(0,)).id,
        How(separator=1).id,
        *(
            way.id
            for way in (How(sheet=2), How(separator=";"), How(columns=(1, 3)), How(items="all"))
        ),
    ],
)
def test_a_reading_that_does_not_fit_is_refused(how):
    with pytest.raises(Refusal, match="no_such_reading"):
        read_file(b"cat,pet", "en", how=how)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_label_fits_a_menu(language):
    longest = How(12, "first", "=>", (10, 11), False, True, True, "mac_cyrillic")
    assert len(describe(longest.id, catalogue(language))) == 100


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "apple, red\nbanana, yellow\ncherry\ngrape\nlemon",
            "apple=red|banana=yellow|cherry|grape|lemon",
        ),
        ("Food chain, who eats whom.", "Food chain=who eats whom."),
        ("word, clue\n# one\nWeek 1\n\n1. chat (m)", "word=clue|# one|Week 1|1. chat (m)"),
        ('"Well, ""no""", a, b\nOh, yes\tc, d\n"a, b"\te', 'Well, "no"=a, b|Oh, yes=c, d|a, b=e'),
        ('"Hello" she said, "x"\ncat - purrs', '"Hello" she said="x"|cat - purrs'),
    ],
)
def test_the_form_reads_each_line_as_its_label_says(typed, expected):
    reading = read_form(typed, "en")
    assert (shown(reading.puzzles), reading.doubt) == (expected, None)
    assert reading.rejected == reading.skipped == []


def test_the_form_reports_a_repeat_and_leaves_the_first_as_it_was():
    reading = read_form("cat\nCat, pet", "en")
    assert (shown(reading.puzzles), reasons(reading.rejected)) == ("cat", [(2, "file.duplicate")])


def test_the_form_offers_the_readings_of_a_file():
    own, other, *_ = read_form("cat - purrs\ndog - barks", "en").choices
    chosen = read_form("cat - purrs\ndog - barks", "en", other.how)
    assert shown(chosen.puzzles) == "cat=purrs|dog=barks" and chosen.choices[:2] == [own, other]
    assert shown(read_form("cat - purrs", "en", own.how).puzzles) == "cat - purrs"


PIECES = [*"=-'#\",;|:\t\n .aÉ🙂[{", "word", "clue", "1. ", " - ", "(f)", " / ", '""', "\u2028"]
awkward = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(awkward, awkward), max_size=5), awkward, awkward)
@example([('"a"', ""), ('a, "b', '"c"'), ("word", "clue")], '"', '"')
def test_what_the_form_shows_reads_back_whatever_is_added(entries, above, below):
    puzzles = []
    for number, (answer, clue) in enumerate(entries, 1):
        with suppress(Refusal):  # the z's keep the answers apart, and apart from what is added
            puzzles.append(make_puzzle(answer[:3] + "z" * number + answer[3:], "en", clue))
    read = read_form(f"{above}\n{form_text(puzzles)}\n{below}", "en").puzzles
    assert [puzzle for puzzle in read if "z" in puzzle.answer] == puzzles


def test_a_child_process_returns_the_same_reading_with_our_own_alphabet():
    data, how = workbook(words=[["kedi", "cat"]]), How(columns=(2, 1)).id
    reading = worker.read_apart(data, "tr", "a.xlsx", how)
    assert reading == read_file(data, "tr", "a.xlsx", how)
    assert reading.puzzles[0].alphabet is ALPHABETS["tr"]
    with pytest.raises(Refusal, match="damaged"):
        worker.read_apart(data[:-40], "tr", "a.xlsx")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_small_workbook_that_asks_for_gigabytes_costs_only_its_child_process():
    cell = '<table:table-cell table:number-columns-repeated="100" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="900000">{cell}<text:p>cat</text:p>'
    sheet = f'<table:table table:name="a">{row}</table:table-cell></table:table-row></table:table>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": sheet})
    with pytest.raises(Refusal, match="too_complex"):
        worker.read_apart(data, "en", "a.ods")


def test_a_child_process_that_takes_too_long_is_a_refusal(monkeypatch):
    monkeypatch.setattr(worker, "_TIME_LIMIT_SECONDS", 0)
    with pytest.raises(Refusal, match="too_complex"):
        worker.read_apart(workbook(words=[["cat"]]), "en", "a.xlsx")
