"""Which reading of a list comes first, which are offered, and when one is certain."""

from pathlib import Path

import pytest

from hangman.engine.refusal import Refusal
from hangman.words.lists.reader import read_file
from hangman.words.lists.reading import telling_entries
from tests.words.lists import TOOLS, on_offer, read_text, shown

HERE = Path(__file__).parent
AWKWARD = (HERE / "awkward_readings.tsv").read_text("utf-8").splitlines()[1:]


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case.split()[0])
def test_awkward_files(case):
    name, language, certainty, expected = case.split("\t")
    reading = read_file(data := (HERE / "awkward_lists" / name).read_bytes(), language, name)
    assert reading.is_certain == (certainty == "certain")
    assert expected in (
        on_offer(data, language) if certainty == "offered" else [shown(reading.puzzles)]
    )


@pytest.mark.parametrize(
    "line",
    [
        *("{}" + mark + "{}" for mark in ("---", " == ", "/////", "=", ":", " -> ", " ~ ", "::")),
        *("{}" + mark + "{}" for mark in (" → ", "—", "- ", " -- ", "    ", " => ", " : ", " > ")),
        "{:<12}{}",
        "{:<12}- {}",
        "{}\t\t\t{}",
        "- **{}**: {}",
        "**{}** – {}",
        "* **{}** {}",
        "'{}','{}'",
        '"{},{}"',
        "'{}'; '{}'",
    ],
)
def test_any_separator_that_the_lines_share(line):
    assert shown(read_text("\n".join(line.format(*tool) for tool in TOOLS)).puzzles) == shown(TOOLS)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("apple\n\nbanana\nwell-known\n#hashtag", "apple|banana|well-known|#hashtag"),
        ("word search\nice cream", "word search|ice cream"),
        ("Paris\ncat\nword\ndog", "Paris|cat|word|dog"),
        ("# mine\n- [ ] mop\n- [x] jug", "mop|jug"),
        ("AC/DC\nkm/h\nR&D\nJaws\nUp (2009)\n<div>", "AC/DC|km/h|R&D|Jaws|Up (2009)|<div>"),
        ("phrase\nParis, France\nRome, Italy", "Paris, France|Rome, Italy"),
        ("word, clue\napple, A red, round fruit\ntiger", "apple=A red, round fruit|tiger"),
        ("word,clue\n1. FC,club\n2. Liga,tier\ncat,pet", "1. FC=club|2. Liga=tier|cat=pet"),
        ("word\ncat\nice cream\nowl", "cat|ice cream|owl"),
        ("word – clue\npre- and post-war – both", "pre- and post-war=both"),
        ("word,clue,,word,clue\ncat,pet,,owl,bird", "cat=pet|owl=bird"),
        ("Unit 3, revised\n\nword;clue\nmop;cleans, dries", "mop=cleans, dries"),
        ("Latin;English\ncanis;dog", "dog=canis"),
        ("word,pos,Spanish\ncat,noun,gato", "cat=gato"),
        ("word,sentence\ncat,It is a cat.", "cat=It is a cat."),
        ("ANLAMI;Sözcük\nkedi;cat", "cat=kedi"),
    ],
)
def test_certain_lists(written, expected):
    reading = read_text(written)
    assert (shown(reading.puzzles), reading.is_certain) == (expected, True)


@pytest.mark.parametrize(
    ("written", "first", "offered"),
    [
        ("cat,pet\nowl,bird", "cat=pet|owl=bird", "pet=cat|bird=owl"),
        ("Big Fish\nMad Max: Fury Road\nUp", None, "Big Fish|Mad Max=Fury Road|Up"),
        ("If you can, do it.\nGo on.\nStop.", None, "If you can=do it.|Go on.|Stop."),
        ("Ship,Captain\nArgo,Jason", "Ship=Captain|Argo=Jason", "Argo=Jason"),
        ("Animals\ncat\ndog", "cat|dog", "Animals|cat|dog"),
        ("| Ship | Captain |\n|-|-|\n| Argo | Jason |", "Argo=Jason", "Ship=Captain|Argo=Jason"),
        ("Country,Capital\nPeru,Lima", "Peru=Lima", "Country=Capital|Peru=Lima"),
        ("word,origin\nmop,Dutch", "mop=Dutch", "mop"),
        ("Tiere\n\nHund\nKatze\nMaus", "Hund|Katze|Maus", "Tiere|Hund|Katze|Maus"),
        (
            "Tools:\nmop\nWeek 2\nowl\nTotal: 2 words",
            "mop|owl",
            "Tools:|mop|Week 2|owl|Total: 2 words",
        ),
        ("Pets\n- cat\n- dog\nTrees\n- oak", "cat|dog|oak", "Pets|cat|dog|Trees|oak"),
        ("cat\npet\n\ndog\npal", "cat=pet|dog=pal", "cat|pet|dog|pal"),
        (
            "der Dom;church;die Dome;Er ist sehr alt.\t\n"
            "die Oper;opera;die Opern;Sie ist neu.\t\ndort;there;;Dort ist es.\t",
            "der Dom=church|die Oper=opera|dort=there",
            "church=der Dom|opera=die Oper|there=dort",
        ),
        ("mop,cleans\nred,white,flag", "mop=cleans|red=white,flag", "mop=cleans|red,white=flag"),
        ("word, clue\nOh, no, A cry", "Oh=no, A cry", "Oh, no=A cry"),
        ("mop, it cleans, easy\njug, it pours, hard", "mop=it cleans|jug=it pours", "mop|jug"),
        (
            "pets,cat,purrs\npets,dog,barks\npets,hen,clucks",
            "cat=purrs|dog=barks|hen=clucks",
            "cat|dog|hen",
        ),
        ("word,clue\ncat (n),pet", "cat=pet (n)", "cat (n)=pet"),
        ("go (went, gone);move", "go (went, gone)=move", "go=move (went, gone)"),
    ],
)
def test_a_guess_is_never_certain_and_its_rival_is_on_offer(written, first, offered):
    reading = read_text(written)
    assert shown(reading.puzzles) == (first or written.replace("\n", "|"))
    assert not reading.is_certain and offered in on_offer(written.encode())


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("word,clue\nWell, no,Denial", "Well, no=Denial"),
        ("clue,word\nHot, dark drink,tea", "tea=Hot, dark drink"),
        ("cat / gato\ndog / perro", "cat=gato|dog=perro"),
        ("apple 苹果\nice cream 冰淇淋", "apple=苹果|ice cream=冰淇淋"),
        ("Animals: cat, dog\nColors: red, tan", "cat|dog|red|tan"),
        ("mop, -s, cleans\njug, -s, pours", "mop=cleans (-s)|jug=pours (-s)"),
        ("cat /kæt/ = pet", "cat=pet /kæt/"),
        ("rubber/eraser;rubs out", "rubber=rubs out"),
        ('{"cat": ["gato"], "dog": ["perro", "can"]}', "cat=gato|dog=perro"),
        ("word\ncat gato chat Katze gatto", "cat|gato|chat|Katze|gatto"),
        ("English Spanish French German Italian\ncat gato chat Katze gatto", "cat=gato"),
        ("Spanish-English\nmother-in-law\ncat", "Spanish-English|mother-in-law|cat"),
    ],
)
def test_an_odd_shape_is_previewed_with_its_right_reading_on_offer(written, right):
    reading = read_text(written)
    assert not reading.is_certain
    assert right == shown(reading.puzzles) or right in on_offer(written.encode())


@pytest.mark.parametrize(("last", "other"), [("Lima, Peru", "Lima=Peru"), ("cat (n)", "cat (n)")])
def test_a_doubt_far_down_a_long_list_is_shown_and_can_be_settled(last, other):
    reading = read_text(written := "".join(f"cat{n}s\n" for n in range(250)) + last)
    assert not reading.is_certain and reading.puzzles[-1] in telling_entries(reading.puzzles)
    assert any(offer.endswith(other) for offer in on_offer(written.encode()))


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("fr", "chat (n.m.);cat\nétudiant(e);student", "chat=cat (n.m.)|étudiant=student (e)"),
        ("fr", "seau （m）\t桶", "seau=桶 （m）"),
        ("de", "das Zelt, -e;tent\ndas Ei, -er;egg", "das Zelt=tent (-e)|das Ei=egg (-er)"),
        (
            "de",
            "der Hut, die Hüte\that\nder Tag, die Nacht\tall",
            "der Hut=hat|der Tag, die Nacht=all",
        ),
        ("es", "amigo/a: friend\nel / la artista: artist", "amigo=friend (a)|el artista=artist"),
        ("en", "(to) run = go fast", "run=go fast (to)"),
        ("en", f"cat (n)\t{'x' * 200}", f"cat={'x' * 200}"),
    ],
)
def test_moved_notes_are_counted(language, written, expected):
    reading = read_text(written, language)
    assert shown(reading.puzzles) == expected
    assert reading.notes_moved and not reading.is_certain


def test_alternatives_are_kept():
    reading = read_text("el niño / la niña = child\nel / la guía = guide\nsí / ya = yes", "es")
    assert [x.alternatives for x in reading.puzzles] == [("la niña",), ("la guía",), ("ya",)]


@pytest.mark.parametrize(
    ("default", "written", "likeliest"),
    [
        ("en", "la niña\nel año", "es"),
        ("en", "la casa\nel perro\nel gato", "es"),
        ("en", "palabra,pista\ncasa,house", "es"),
        ("en", "German word,meaning\nHund,dog", "de"),
        ("en", "кот,cat\nсобака,dog", "ru"),
        ("ru", "the cat\nthe dog", "en"),
        ("en", "café\ntea\nmilk", None),
        ("fr", "élève\nforêt\ngarçon", None),
        ("de", "word,clue\nHund,dog", None),
    ],
)
def test_a_list_that_does_not_fit_its_language_names_a_likelier(default, written, likeliest):
    assert next(iter(read_text(written, default).likelier_languages), None) == likeliest


def test_a_recipe_that_the_last_release_put_in_a_menu_still_reads():
    recipe_id = 'null,null,";",[2,1],null,false,false,null,false'
    assert shown(read_file(b"cat;pet", "en", "", recipe_id).puzzles) == "pet=cat"


@pytest.mark.parametrize("recipe_id", ["x", "form", "2", 'null,null,";"', "null,null,null,[0]"])
def test_a_recipe_that_does_not_fit_is_refused(recipe_id):
    with pytest.raises(Refusal, match="no_such_reading"):
        read_file(b"cat,pet", "en", "", recipe_id)
