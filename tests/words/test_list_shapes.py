"""Lists in the shapes that teachers and other bots keep. All of them are invented."""

import io
import json

import pytest
import xlwt
import yaml
from odf import opendocument, table, text

from hangman.engine.refusal import Refusal
from hangman.words.files import read_file
from tests.words.lists import read_text, reasons, shown, workbook, zipped

TOOLS = [("kettle", "it boils water"), ("ladder", "it has rungs"), ("oil lamp", "it gives light")]
WORDS = "kettle|ladder|oil lamp"


@pytest.mark.parametrize(
    "line",
    [
        *("{}" + mark + "{}" for mark in ("---", " == ", "/////", "=", ":", " -> ", " ~ ", "::")),
        *("{}" + mark + "{}" for mark in (" → ", "—", "- ", " -- ", "    ", " => ", " : ", " > ")),
        "{:<12}{}",
        "{:<12}- {}",
        "{}\t\t\t: {}",
        "- **{}**: {}",
        "**{}** – {}",
        "* **{}** {}",
        "'{}','{}'",
        '"{},{}"',
        '"{};""{}""";',
        "'{}'; '{}'",
    ],
)
def test_any_separator_that_the_lines_share(line):
    assert shown(read_text("\n".join(line.format(*tool) for tool in TOOLS)).puzzles) == shown(TOOLS)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("mop\t\t\tcleans\nwheelbarrow\tcarries", "mop=cleans|wheelbarrow=carries"),
        ("mop\t\teasy\njug\tit pours well\teasy", "mop|jug=it pours well"),
        ("mop - cleans\njug – pours\npeg - holds", "mop=cleans|jug=pours|peg=holds"),
        ("mop--cleans, dries\njug----pours", "mop=cleans, dries|jug=pours"),
        ("1. to mop - to clean it\n2. to go - to move", "to mop=to clean it|to go=to move"),
        ("to mop, to clean it\nto go, to move", "to mop=to clean it|to go=to move"),
        (
            "Food chain - who eats whom.\nOld age - late life.",
            "Food chain=who eats whom.|Old age=late life.",
        ),
        ("mop, jug, peg ,axe, saw,awl, hoe", "mop|jug|peg|axe|saw|awl|hoe"),
        ("Tools:\nmop\njug\n\nBirds:\nwren\nWeek 2\nowl", "mop|jug|wren|owl"),
        ("Unit 3, revised\n\nword;clue\nmop;cleans, dries", "mop=cleans, dries"),
        ("a) mop\nb) jug", "mop|jug"),
        ("- [ ] mop\n- [x] jug", "mop|jug"),
        ("1. mop 2. jug 3. oil lamp", "mop|jug|oil lamp"),
        ("1 - mop - cleans\n2 - jug - pours", "mop=cleans|jug=pours"),
        ("[Tools]\nmop\n=== Birds ===\nowl", "mop|owl"),
        ('"mop",\n"jug",\n"peg"', "mop|jug|peg"),
        (
            "mop\xa0-\xa0cleans\njug - pours\npeg - holds\naxe- cuts",
            "mop=cleans|jug=pours|peg=holds|axe=cuts",
        ),
        ("mop (v) to clean\nbrisk adj. quick", "mop=(v) to clean|brisk=adj. quick"),
        ("Our trip\nLearn these.\n\nmop,cleans\njug,pours", "mop=cleans|jug=pours"),
        ("well-known\nx-ray\nmother-in-law", "well-known|x-ray|mother-in-law"),
        ("AC/DC\nand/or\nkm/h\ncat\ndog", "AC/DC|and/or|km/h|cat|dog"),
        ("Spanish word,English meaning\ngato,cat", "cat=gato"),
        ("Latin;English\ncanis;dog", "dog=canis"),
        ("fr,en\nchat,cat", "cat=chat"),
        ("word,pos,Spanish\ncat,noun,gato", "cat=gato"),
        ("KELİME;İPUCU\ncat;kedi", "cat=kedi"),
        ("ANLAMI;Sözcük\nkedi;cat", "cat=kedi"),
        ("Indizio,Parola\ngatto,cat", "cat=gatto"),
        ("parole\njudge", "parole|judge"),
        (
            "| **Tool** | Use |\n|:--|--:|\n| **Mop** | `Cleans` |\n| *Jug* | Pours |",
            "Mop=Cleans|Jug=Pours",
        ),
        (
            "# Tools\nLearn these.\n\nTool | Use\n--- | ---\n[Mop](a.html) | Cleans\n\n"
            "Bird | Call\n-|-\nOwl | Hoot",
            "Mop=Cleans|Owl=Hoot",
        ),
        ("'mop',\n'jack o'lantern',\n'it''s \"hot\", too'", "mop|jack o'lantern|it's \"hot\", too"),
        ("'tis\n'twas\nrock 'n' roll", "'tis|'twas|rock 'n' roll"),
        ("mop:cleans;jug:pours", "mop=cleans|jug=pours"),
        ('"Paris, France"\n"Rome, Italy"', "Paris, France|Rome, Italy"),
        ("mop;cleans\njug,pours\npeg;holds", "mop=cleans|jug=pours|peg=holds"),
        (
            "mop, cleans\njug; pours\npeg, holds\naxe; cuts\nawl, bores",
            "mop=cleans|jug=pours|peg=holds|axe=cuts|awl=bores",
        ),
        ("mop;cleans\nParis, France\npeg;holds", "mop=cleans|Paris, France|peg=holds"),
        (
            "mop - cleans\njug — pours\npeg – holds — tight\naxe - cuts",
            "mop=cleans|jug=pours|peg=holds — tight|axe=cuts",
        ),
        (
            "- Big Fish\n- Soul\n- Honey, I Shrunk the Kids\n- Up",
            "Big Fish|Soul|Honey, I Shrunk the Kids|Up",
        ),
        ("Big Fish\nMad Max: Fury Road\nUp", "Big Fish|Mad Max: Fury Road|Up"),
        ("country,país\ncity,ciudad\nsea,mar", "country=país|city=ciudad|sea=mar"),
        (
            "Big: large, huge, vast\nWet: damp, moist, soggy",
            "Big=large, huge, vast|Wet=damp, moist, soggy",
        ),
        ("| | |\n|---|---|\n| mop | cleans |", "mop=cleans"),
    ],
)
def test_text_that_needs_no_question(written, expected):
    reading = read_text(written)
    assert (shown(reading.puzzles), reading.rejected) == (expected, [])


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("fr", "l'échelle (f)\tladder\nle seau\tbucket", "l'échelle=ladder (f)|le seau=bucket"),
        ("fr", "chat n.m.;cat\nétudiant(e);student", "chat=cat (n.m.)|étudiant=student (e)"),
        ("fr", "acteur/actrice,actor", "acteur=actor"),
        ("fr", "où,where\nou,or\npêcher,fish\npécher,sin", "où=where|ou=or|pêcher=fish|pécher=sin"),
        ("de", "die Tür, -en\nder Korb, -¨e\nder Eimer, -", "die Tür=-en|der Korb=-¨e|der Eimer=-"),
        ("de", "der Eimer, - - pail\ndas Zelt, -e - tent", "der Eimer=pail (-)|das Zelt=tent (-e)"),
        ("de", "das Zelt, -e\ttent\nder Hut, ¨-e\that", "das Zelt=tent (-e)|der Hut=hat (¨-e)"),
        ("de", "das Zelt, -e, tent\ndas Ei, -er, egg", "das Zelt=tent (-e)|das Ei=egg (-er)"),
        ("de", "Wort,Hinweis\ndas Kind, -(e)s, -er,child", "das Kind=child (-(e)s) (-er)"),
        (
            "de",
            "das Buch, ü-er\tbook\nder Apfel, Ä\tapple",
            "das Buch=book (ü-er)|der Apfel=apple (Ä)",
        ),
        ("es", "el niño/la niña = child\nel/la guía = guide", "el niño=child|el guía=guide"),
        ("es", "amigo/a: friend\nel / la artista: artist", "amigo=friend (a)|el artista=artist"),
        ("en", "(to) run = go fast\ncat /kæt/ = pet", "run=go fast (to)|cat=pet /kæt/"),
        ("en", "colour / color, hue\ngrey/gray, dull", "colour=hue|grey=dull"),
        ("en", "colour / color\ngrey / gray\ntyre / tire", "colour|grey|tyre"),
        ("en", "lift (UK) / elevator (US)\tit rises", "lift=it rises (UK)"),
        ("en", "A Mop (2 Words, 4 Letters)\nJug (1, 3)", "A Mop=(2 Words, 4 Letters)|Jug=(1, 3)"),
        ("en", "go (went, gone), move\nsee [v], look", "go=move (went, gone)|see=look [v]"),
        ("en", "He left (at last) for home.", "He left (at last) for home."),
        ("en", f"cat (n)\t{'x' * 200}", f"cat={'x' * 200}"),
        (
            "de",
            "der Hut, die Hüte\that\nder Tag, die Nacht\tall",
            "der Hut=hat|der Tag, die Nacht=all",
        ),
        ("en", "to go | went, gone |\tgehen", "to go=gehen (| went, gone |)"),
        (
            "it",
            "- uovo* (egg) -- uova\n- pane (bread)\n- sale",
            "uovo=* (egg) -- uova|pane=(bread)|sale",
        ),
        ("tr", "ILIK\nılık\nİLİK\nilik", "ILIK|İLİK"),
        ("it", "Parole\npero\nperò", "pero|però"),
    ],
)
def test_notes_move_to_the_clue_and_accents_tell_words_apart(language, written, expected):
    assert shown(read_text(written, language).puzzles) == expected


@pytest.mark.parametrize(
    ("cause", "written", "best"),
    [
        (
            "line",
            "Food chain, who eats whom.\nSolar system, our planets.",
            "Food chain=who eats whom.|Solar system=our planets.",
        ),
        ("line", "easy come, easy go\nno pain, no gain", "easy come=easy go|no pain=no gain"),
        ("line", "cat\nParis, France\ndog", "cat|Paris=France|dog"),
        (
            "line",
            "to be on the ball, estar atento\nto cost a great deal, ser caro",
            "to be on the ball=estar atento|to cost a great deal=ser caro",
        ),
        (
            "line",
            "under the weather = ill\nover the moon\non the fence",
            "under the weather=ill|over the moon|on the fence",
        ),
        ("line", "cat / gato\ndog / perro\nowl / búho", "cat=gato|dog=perro|owl=búho"),
        ("line", "cat-a pet\ndog-a pal\nowl-a bird", "cat=a pet|dog=a pal|owl=a bird"),
        ("line", "the 500\nof 300\nand 200", "the=500|of=300|and=200"),
        ("line", "cat\npet\n\ndog\npal\n\nowl\nbird", "cat=pet|dog=pal|owl=bird"),
        (
            "line",
            "go, went - ir\nsee, saw - ver\neat, ate - comer",
            "go=went - ir|see=saw - ver|eat=ate - comer",
        ),
        ("columns", "cat, dog, owl\nfox, bee, ant", "cat|dog|owl|fox|bee|ant"),
        (
            "columns",
            "Easy,Medium,Hard\nmop,kettle,gazebo\njug,oil lamp,",
            "mop|kettle|gazebo|jug|oil lamp",
        ),
        (
            "columns",
            "1,2,3\nMOP,KETTLE,ROLLING PIN\nJUG,LADDER,LAMP",
            "MOP|KETTLE|ROLLING PIN|JUG|LADDER|LAMP",
        ),
        (
            "columns",
            "U1.1\tmop\t(n)\tcleans\nU1.2\tjug\t(n)\tpours\nU1.3\tgo\t(v)\tmove",
            "mop=cleans|jug=pours|go=move",
        ),
        (
            "columns",
            "pets,cat,purrs\npets,dog,barks\npets,hen,clucks",
            "cat=purrs|dog=barks|hen=clucks",
        ),
        ("columns", "What purrs?,cat\nWhat barks?,dog", "cat=What purrs?|dog=What barks?"),
        ("columns", "pet,cat\npet,dog\npet,hen", "cat=pet|dog=pet|hen=pet"),
        ("columns", "1. cat\t3. dog\n2. owl\t4. fox", "cat|dog|owl|fox"),
        ("columns", "word,clue,,word,clue\ncat,pet,,owl,bird", "cat=pet"),
        ("line", "apple 苹果\npear 梨", "apple=苹果|pear=梨"),
        ("header", "Animal;Sound\ncat;purrs\ndog;barks", "cat=purrs|dog=barks"),
        (
            "marked",
            "1. Cubo — Pail\n  Fecha: hoy\n  Nota: no\n2. Escoba — Broom\n  Fecha: ayer",
            "Cubo=Pail|Escoba=Broom",
        ),
        ("header", "Country,Capital\nChad,N'Djamena\nPeru,Lima", "Chad=N'Djamena|Peru=Lima"),
        (
            "header",
            "Adet,Asıl,Öteki\n1,Mop,It cleans the floor\n2,Jug,It pours",
            "Mop=It cleans the floor|Jug=It pours",
        ),
        (
            "columns",
            "a1\tmop\t/mɒp/\tcleans\na2\tjug\t/dʒʌg/\tpours\na3\tpeg\t/peg/\tholds",
            "mop=cleans|jug=pours|peg=holds",
        ),
        ("columns", '# mine\nwords = (\n  "a", "b", "c",\n  "d", "e", "f",\n)', "a|b|c|d|e|f"),
        (
            "line",
            "over the moon\nunder the weather, A bit ill\non the fence",
            "over the moon|under the weather=A bit ill|on the fence",
        ),
        (
            "marked",
            "Write a word on each line - and then its clue.\n- mop - cleans\n- jug - pours",
            "mop=cleans|jug=pours",
        ),
        ("marked", "Pets\n- cat\n- dog\nTrees\n- oak", "cat|dog|oak"),
    ],
)
def test_an_ambiguous_list_is_a_question_that_each_choice_settles(cause, written, best):
    asked = read_file(written.encode(), "en")
    assert asked.ambiguous and asked.doubt.reason == f"file.doubt_{cause}"
    settled = [read_file(written.encode(), "en", how=choice.how) for choice in asked.choices]
    assert shown(settled[0].puzzles) == best
    assert len({shown(reading.puzzles) for reading in settled}) == len(settled) > 1
    for choice, reading in zip(asked.choices, settled, strict=True):
        assert not reading.ambiguous and choice in reading.choices and reading.how == choice.how
        assert (len(reading.puzzles), shown(reading.puzzles[:3])) == (
            choice.count,
            shown(choice.sample),
        )


@pytest.mark.parametrize(
    "tree",
    [
        TOOLS,
        [["word", "clue"], *TOOLS],
        dict(TOOLS),
        [{word: clue} for word, clue in TOOLS],
        [{"id": 7, "hint": clue, "word": word, "tags": ["a"]} for word, clue in TOOLS],
        [{"Category": "Home", "Question": clue, "Answer": word} for word, clue in TOOLS],
        [{"question": clue, "answers": [word, "other"]} for word, clue in TOOLS],
        [{"w": word, "d": clue} for word, clue in TOOLS],
        [{"name": word, "description": clue} for word, clue in TOOLS],
        {word: {"definition": clue, "level": 1} for word, clue in TOOLS},
        {str(n): {"term": word, "hints": [clue]} for n, (word, clue) in enumerate(TOOLS)},
        {
            "title": "Tools",
            "meta": {"by": "A"},
            "words": [{"word": w, "clue": c} for w, c in TOOLS],
        },
        [{"synopsis": clue, "answer": word} for word, clue in TOOLS],
        {"words": [word for word, _ in TOOLS], "hints": [clue for _, clue in TOOLS]},
        {"kitchen": dict(TOOLS[:1]), "shed": dict(TOOLS[1:])},
        {"AUTHOR": "Nobody", "CONFIG": {"delay": 9}, **{c: [w, "other"] for w, c in TOOLS}},
    ],
)
def test_json_and_yaml_with_clues(tree):
    plain = json.loads(json.dumps(tree))
    for name, written in {
        "": json.dumps(tree, indent=1),
        "a.yml": yaml.dump(plain, sort_keys=False),
    }.items():
        reading = read_text(written, filename=name)
        assert (shown(reading.puzzles), reading.rejected) == (shown(TOOLS), [])


@pytest.mark.parametrize(
    ("name", "written", "expected"),
    [
        ("", '["kettle", "ladder", "oil lamp"]', WORDS),
        ("", "['kettle', 'ladder',\n 'oil lamp',]", WORDS),
        ("", '{"kettle": 1, "ladder": 1, "oil lamp": 1}', WORDS),
        ("", '{"version": 2, "words": ["kettle", "ladder", "oil lamp"]}', WORDS),
        ("", '{"word": "kettle"}\n{"word": "ladder"}\n{"word": "oil lamp"}\n', WORDS),
        ("", '{"EASY": ["a", "b", "c"], "HARD": ["d", "e", "f"]}', "a|b|c|d|e|f"),
        (
            "",
            '[{"name": "Pets", "words": ["cat"]}, {"name": "Trees", "words": ["oak"]}]',
            "cat|oak",
        ),
        ("", '{"Pets": [{"Word": "Cat", "ImageUrl": ""}], "Trees": [{"Word": "Oak"}]}', "Cat|Oak"),
        ("", '["words", "Paris, France", null]', "words|Paris, France"),
        ("", "- word: Mop\n  imageUrl: https://example.org/a.png\n- word: Jug", "Mop|Jug"),
        ("", "AUTHOR: Nobody\nWhat boils?:\n- Kettle\n- pot", "Kettle=What boils?"),
        ("a.yaml", "- no\n- on\n- null\n- True\n- 0x1F", "no|on|null|True|0x1F"),
        ("a.yaml", "leap day: 2024-02-29\nyes: no", "leap day=2024-02-29|yes=no"),
        ("a.yaml", "- !!python/name:os.getcwd cat", "cat"),
        ("", '// mine\n```json\n["cat", "dog"]\n```', "cat|dog"),
        ("", 'const words = ["cat", "dog"];', "cat|dog"),
        ("", '# mine\nexport const words = {\n"cat": "It&#039;s a pet"};', "cat=It's a pet"),
        ("a.yml", "AUTHORS:\n- Nobody\nWhat purrs?:\n- cat", "cat=What purrs?"),
        ("a.yml", "- cat - a pet\n- dog - a pal", "cat=a pet|dog=a pal"),
        ("a.yaml", "cat\ndog", "cat|dog"),
        ("", "[sic] indeed\n{brace}", "indeed=[sic]|{brace}"),
    ],
)
def test_other_json_and_yaml(name, written, expected):
    assert shown(read_text(written, filename=name).puzzles) == expected


def test_short_lists_under_short_keys_are_a_question():
    reading = read_file(b'{"cat": ["gato"], "dog": ["perro", "can"]}', "en")
    assert reading.doubt.reason == "file.doubt_items"
    samples = {shown(choice.sample) for choice in reading.choices}
    assert {"gato|perro|can", "gato=cat|perro=dog"} <= samples


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            '{"mop": ["cleans", "wet", "long"], "jug": ["pours", "tall", "full"]}',
            "mop=cleans|jug=pours",
        ),
        ("Animals: cat, dog, owl\nTools: mop, jug, oil lamp", "cat|dog|owl|mop|jug|oil lamp"),
        ("Set A: a, b, c, d, e, f\nSet B: g, h, i, j, k, l", "a|b|c|d|e|f|g|h|i|j|k|l"),
    ],
)
def test_a_name_before_a_list_may_be_its_topic_or_a_word(written, expected):
    asked = read_file(written.encode(), "en")
    settled = [read_file(written.encode(), "en", how=choice.how) for choice in asked.choices]
    assert asked.ambiguous and not any(reading.ambiguous for reading in settled)
    assert expected in [shown(reading.puzzles) for reading in settled]


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("reason", "name", "written"),
    [
        ("too_nested", "a.json", "[" * 21 + '"cat"' + "]" * 21),
        ("too_nested", "a.yml", "- " * 100_000),
        ("too_nested", "a.yml", ALIASES),
        ("bad_syntax", "a.yml", "&a [*a]"),
        ("bad_syntax", "a.yml", "? [a]\n: b"),
        ("bad_syntax", "", '["cat",\n"dog"\n"owl"]'),
    ],
    ids=range(6),
)
def test_broken_or_outsized_json_and_yaml(reason, name, written):
    with pytest.raises(Refusal, match=f"file.{reason}"):
        read_file(written.encode(), "en", name)


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("words")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="words"))
    for row in rows:
        sheet.addElement(cells := table.TableRow())
        for value in row:
            cells.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    sheet.addElement(blank := table.TableRow(numberrowsrepeated=1_000_000))  # as Calc ends a sheet
    blank.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("save", [xls, ods])
def test_other_workbooks(save):
    reading = read_file(save([["Tools"], ["Clue", "Word"], *(t[::-1] for t in TOOLS)]), "en")
    assert shown(reading.puzzles) == shown(TOOLS)
    assert reasons(reading.skipped) == [(1, "file.title"), (2, "file.header")]


def test_an_opendocument_text_is_no_workbook():
    document = zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""})
    with pytest.raises(Refusal, match=r"file\.unsupported"):
        read_file(document, "en")


def test_each_sheet_is_a_choice():
    data = workbook(tools=TOOLS, birds=[["owl"]])
    birds = next(choice for choice in read_file(data, "en").choices if choice.count == 1)
    assert shown(read_file(data, "en", how=birds.how).puzzles) == "owl"


def test_whole_lines_in_one_column_of_a_sheet_are_a_question():
    reading = read_file(workbook(tools=[[";".join(tool)] for tool in TOOLS]), "en")
    assert reading.ambiguous and reading.choices[1].sample == TOOLS
