"""Word lists, read as people save them and written back."""

import csv
import datetime
import io
import zipfile
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hangman.engine.refusal import Refusal
from hangman.languages import LANGUAGES
from hangman.words.lists.export import export_csv, form_text
from hangman.words.lists.limits import MAX_ENTRIES, MAX_FILE_BYTES
from hangman.words.lists.reader import read_file, read_form
from hangman.words.lists.recipe import FORM
from hangman.words.puzzles import make_puzzle
from tests.words.lists import on_offer, pairs, read_text, reasons, shown, workbook, zipped

CLUED = [("café", "Hot, dark drink"), ("ice cream", "Cold dessert"), ("tiger", "Big cat")]
BARE = [(answer, "") for answer, _ in CLUED]
SHEET = "xl/worksheets/sheet1.xml"


def lines(template, entries=CLUED):
    return "".join(template.format(*entry, n=n) + "\n" for n, entry in enumerate(entries, 1))


def workbook_with(replaced):
    with zipfile.ZipFile(io.BytesIO(workbook(words=CLUED))) as original:
        return zipped({name: original.read(name) for name in original.namelist()} | replaced)


def sheet_xml(rows):
    return {SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>"}


@pytest.mark.parametrize(
    "text",
    [
        *(lines("{}" + mark + "{}") for mark in (",", ", ", ";", "; ", "\t", " | ", " - ", ": ")),
        *(lines("{}\t{}").replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\r\r\n")),
        lines('"{}","{}"'),
        lines('"{}" , "{}" '),
        lines('{},"{}",,') + ",,,\n",
        lines(',,{},"{}"'),
        lines("{n};{};{}"),
        "week;ours;theirs\n" + lines("{n};{};{}"),
        lines("{n}. {} - {}"),
        lines("•\t{}\t{}"),
        lines("{};{};easy"),
        lines('{},"{}"').replace("Hot, dark", "Hot,\n\ndark"),
        "sep=;\n" + lines("{};{}"),
        "WORD , Clue (optional)\n" + lines("{}, {}"),
        "Indice;Mot\n" + lines("{1};{0}"),
        "clue,word\n" + lines('"{1}",{0}'),
        "#,Thema,Wort,Hinweis\n" + lines('{n},x,{},"{}"'),
        "№\tСлово\tПодсказка\n" + lines("{n}\t{}\t{}"),
        "Français;English\n" + lines("{1};{0}"),
        "Animal;Hint\n" + lines("{};{}"),
        "Class:,5B\nUnit 3, revised\n\npalabra,pista\n" + lines('{},"{}"'),
        "Things I like;\n;\n" + lines("{};{}"),
        "# Things, mostly\n" + lines("{}\t{}") + '# "end\n',
        "```csv\n" + lines('{},"{}"') + "```",
        "| word | clue |\n|---|---|\n" + lines("| {} | {} |"),
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        + lines("x{n}\tDeck\t<b>{}</b>[sound:a.mp3]\t<div>{}&nbsp;</div>\ttag"),
        "#separator:Semicolon\n#columns:Back;Front\n" + lines("{1};{0}"),
        lines("{}\t{}<br>"),
        lines("{}\t{}").replace("\n", ";"),
        lines("{}:{}").replace("\n", ";"),
    ],
)
def test_every_form_of_a_clued_list_gives_the_same_pack(text):
    reading = read_text(text, "en")
    assert (pairs(reading), reading.rejected) == (CLUED, [])


@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ("{}", " {} ", '"{}"', "{},", ";{};", "- {}", "{n}) {}", "{n} {}", "{n},{}")),
        *(top + lines("{}") for top in ("Words\n", "My things\n\n", "Week 3 spelling\n", "Do:\n")),
        "Report\n\nword\n" + lines("{}"),
        "word\n" + lines("{}"),
        "Things\n" + lines("* {}"),
        "café, ice cream, tiger",
        "café;ice cream;tiger;",
    ],
)
def test_every_form_of_a_bare_list_gives_the_same_pack(text):
    reading = read_text(text, "en")
    assert (pairs(reading), reading.rejected) == (BARE, [])


def test_each_row_left_out_is_named():
    text = 'Pets\n\nword,clue\nCafé\nowl,"a\nb"\nC A F É!,drink\n42,sum\nкот\n,lost\nR2\nR3\n'
    reading = read_text(text + "x" * 200, "en")
    assert pairs(reading) == [("Café", "drink"), ("owl", "a b"), ("R2", ""), ("R3", "")]
    assert reasons(reading.skipped) == [(1, "file.title")]
    assert reasons(reading.rejected) == [
        (7, "file.duplicate"),
        (8, "puzzle.no_letters"),
        (9, "puzzle.foreign_letter"),
        (10, "file.no_answer"),
        (13, "puzzle.too_long"),
    ]
    assert reading.rejected[0].why.fields == {"first": 4}
    assert reading.rejected[-1].text == "x" * 39 + "…"


@pytest.mark.parametrize(
    "data",
    [b"", b"\n \n", b"word,clue\n", workbook(empty=[])],
    ids=["nothing", "blank", "header", "workbook"],
)
def test_an_empty_list_has_no_puzzles(data):
    assert read_file(data, "en").puzzles == []


UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("cp1252", "mac_roman", "cp850")


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        (language, text, encoding)
        for language, text, encodings in [
            ("fr", "élève\nforêt\ngarçon", UNICODE + WESTERN),
            ("de", "Bär\nGröße\nTür", WESTERN),
            ("es", "niño\ndía\n¿Qué tal?", WESTERN),
            ("pt", "coração\navô\npão", WESTERN),
            ("en", "don’t\nà la carte\nthe “end”", ("cp1252", "mac_roman")),
            ("ru", "Москва\nсемья\nёж", (*UNICODE, "cp1251", "cp866", "koi8_r", "mac_cyrillic")),
            ("ru", "прихожая\nСтупеньки\nЗолушка", ("cp1251", "mac_cyrillic")),
            ("ru", "кот\t«Мяу» — его слово", ("cp1251",)),
            ("it", "città\nperché\npiù\ncosì", ("cp1252", "mac_roman")),
            ("tr", "ışık\nİzmir\nçığ\nöğrenci\nüç", (*UNICODE, "cp1254", "cp857", "mac_turkish")),
            ("en", "turtle\tżółw\nbook\tksiążka\nswan\tłabędź\nsnake\twąż", ("cp1250",)),
            ("en", "hedgehog\tїжак\nporch\tґанок\nunity\tєдність\ncat\tкіт", ("cp1251",)),
            ("en", "door\tkapı\nsun\tgüneş", ("cp1254",)),
            ("en", "cat\tкошка\ndog\tсобака", ("cp1251",)),
        ]
        for encoding in encodings
    ],
)
def test_encodings(language, text, encoding):
    reading = read_file(text.encode(encoding), language)
    assert ["\t".join(pair).strip() for pair in pairs(reading)] == text.split("\n")


def test_a_guessed_code_page_is_shown_with_the_others_on_offer():
    data = "word,clue\nturtle,żółw".encode("cp1250")
    reading = read_file(data, "en")
    assert not reading.is_certain
    assert {"turtle=żółw", "turtle=¿ó³w"} <= {shown(reading.puzzles), *on_offer(data)}
    assert read_file("word,clue\nturtle,żółw".encode("utf-16"), "en").is_certain


def test_a_russian_code_page_is_not_read_as_accented_english():
    reading = read_file("кот\nсобака".encode("cp1251"), "en")
    assert reasons(reading.rejected) == [(1, "puzzle.foreign_letter"), (2, "puzzle.foreign_letter")]


@pytest.mark.parametrize(
    "sheets",
    [
        {"words": CLUED},
        {"words": [["Title"], [], ["Clue", "Word"], *(pair[::-1] for pair in CLUED)]},
        {"words": [[], *([None, n, *pair] for n, pair in enumerate(CLUED, 1))]},
        {"words": [["word;clue"], *([";".join(pair)] for pair in CLUED)]},
        {"Notes": [["Made on Monday"]] * 5, "words": CLUED, "blank": []},
    ],
)
def test_workbooks(sheets):
    assert pairs(read_file(workbook(**sheets), "en")) == CLUED


def test_cell_types_and_sheet_rows():
    rows = [[], [], [None, True, 1], [None, 42, "sum"], [None, "leap", datetime.date(2024, 2, 29)]]
    reading = read_file(workbook(words=rows, more=[["cat"]]), "en")
    assert pairs(reading) == [("TRUE", "1"), ("leap", "2024-02-29")]
    assert reasons(reading.rejected) == [(4, "puzzle.no_letters")]
    assert [(row.text, row.why.reason) for row in reading.skipped] == [("more", "file.other_sheet")]


def test_formatting_far_from_the_list_is_harmless():
    cells = '<row><c t="inlineStr"><is><t>cat</t></is></c></row><row><c r="XFD1048576"/></row>'
    assert pairs(read_file(workbook_with(sheet_xml(cells)), "en")) == [("cat", "")]


@pytest.mark.parametrize(
    ("reason", "build"),
    [
        ("too_large", lambda: b"a" * (MAX_FILE_BYTES + 1)),
        ("too_many", lambda: b"cat\n" * (MAX_ENTRIES + 1)),
        ("too_many", lambda: b"cat," * (MAX_ENTRIES + 1)),
        ("too_many", lambda: b'"a,' * 600_000),
        ("too_many", lambda: b'"a,b\n' * 58_000),
        ("too_many_lines", lambda: b"\n" * 200_000 + b"cat"),
        ("binary", lambda: bytes(range(256))),
        ("encoding", lambda: "cat".encode("utf-16")[:-1]),
        ("unsupported", lambda: b"%PDF-1.7"),
        ("unsupported", lambda: zipped({"word/document.xml": "<a/>"})),
        ("damaged", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        ("damaged", lambda: workbook(words=CLUED)[:-40]),
        ("workbook_too_large", lambda: workbook_with({SHEET: b" " * 25 * 2**20})),
        ("sheet_too_large", lambda: workbook_with(sheet_xml('<c r="XFD1048576"><v>1</v></c>'))),
        ("sheet_too_large", lambda: workbook_with(sheet_xml("<c><v>1</v></c>" * 200))),
    ],
)
def test_unusable_files_are_refused(reason, build):
    with pytest.raises(Refusal) as refused:
        read_file(build(), "en")
    assert refused.value.reason == f"file.{reason}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_bundled_packs_read_exactly(language):
    pack = files("hangman_data") / "languages" / language / "packs" / "sentences.txt"
    written = [tuple(line.split("\t")) for line in pack.read_text("utf-8").splitlines()[1:]]
    assert pairs(read_file(pack.read_bytes(), language)) == written


PIECES = [
    *"=+-@'#\",;|:\t\n .aÉя🙂",
    "word",
    "clue",
    "1. ",
    " - ",
    "sep=",
    "<b>",
    "#html:true",
    "(f)",
    " / ",
    "&amp;",
    "</b>",
]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(awkward_text, awkward_text | st.text(max_size=8)), max_size=6))
@example([("word", "clue"), ("=cmd", "'=x;@y"), ("# a", '"'), ("'tis", "-")])
@example([("word", ""), ("cat", "")])
@example([("1. a", ""), ("2. b", "")])
@example([("chat (m)", "- a"), ("a / b", "- b"), ("Week 1", ""), ("**a**", ""), ("x?:", "- y")])
def test_exports_read_back_unchanged(entries):
    puzzles = []
    for number, (answer, clue) in enumerate(entries):
        with suppress(Refusal):
            # The tail keeps answers apart, since duplicates are dropped on reading.
            puzzles.append(
                make_puzzle(answer + "z" * number, "en", clue, "", ["=b, c"] * (number == 2))
            )
    exported = export_csv(puzzles)
    reading = read_file(exported, "en")
    assert (reading.puzzles, reading.rejected, reading.is_certain) == (puzzles, [], True)
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(exported.decode("utf-8-sig")), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.binary(max_size=40) | st.lists(awkward_text).map(lambda rows: "\n".join(rows).encode()))
def test_any_bytes_give_a_reading_or_a_refusal(data):
    with suppress(Refusal):
        read_file(data, "en")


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
    reading = read_form(typed, "en", FORM)
    assert (shown(reading.puzzles), reading.rejected) == (expected, [])


def test_the_form_reports_a_repeat_and_leaves_the_first_as_it_was():
    reading = read_form("cat\nCat, pet", "en", FORM)
    assert (shown(reading.puzzles), reasons(reading.rejected)) == ("cat", [(2, "file.duplicate")])


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(awkward_text, awkward_text), max_size=5), awkward_text, awkward_text)
@example([('"a"', ""), ('a, "b', '"c"'), ("word", "clue")], '"', '"')
def test_what_the_form_shows_reads_back_whatever_is_added(entries, above, below):
    puzzles = []
    for number, (answer, clue) in enumerate(entries, 1):
        with suppress(Refusal):  # the z's keep the answers apart, and apart from what is added
            puzzles.append(
                make_puzzle(
                    answer[:3] + "z" * number + answer[3:],
                    "en",
                    clue,
                    "",
                    ["a, b", "c"][: number % 3],
                )
            )
    read = read_form(f"{above}\n{form_text(puzzles)}\n{below}", "en", FORM).puzzles
    assert [puzzle for puzzle in read if "z" in puzzle.answer] == puzzles
