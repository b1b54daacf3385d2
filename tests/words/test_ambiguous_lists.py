"""Lists that are a question before anything is saved. All of them are invented."""

import pytest

from hangman.words.files import read_file
from tests.words.lists import read_text, shown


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
        (
            "line",
            "White blood cell, fights germs.\nFood chain, who eats whom.",
            "White blood cell=fights germs.|Food chain=who eats whom.",
        ),
        ("line", "White blood cell, fights germs.\nlung", "White blood cell=fights germs.|lung"),
        ("slash", "rubber/eraser;goma\ncat (n);gato", "rubber=goma|cat=gato (n)"),
        ("columns", "cat,,animals\nowl,,animals\nmop,,tools", "cat|owl|mop"),
        ("columns", "cat, a pet, furry", "cat|a pet|furry"),
        (
            "header",
            "outil,usage,page\nmop,it is wet,4\njug,it pours,4",
            "mop=it is wet|jug=it pours",
        ),
        (
            "header",
            "Ship,Story\n" + "".join(f"{x},It sank at sea\n" for x in "ABCD"),
            "|".join(f"{x}=It sank at sea" for x in "ABCD"),
        ),
        ("marked", "- cat\n- dog\n- owl\n\nSource\nmine", "cat|dog|owl"),
        ("marked", "Pets\n- cat\n- dog\nTrees\n- oak", "cat|dog|oak"),
    ],
)
def test_an_ambiguous_list_is_a_question_that_each_choice_settles(cause, written, best):
    asked = read_file(written.encode(), "en")
    assert asked.doubt.reason == f"file.doubt_{cause}"
    settled = [read_file(written.encode(), "en", how=choice.how) for choice in asked.choices]
    assert shown(settled[0].puzzles) == best
    assert len({shown(reading.puzzles) for reading in settled}) == len(settled) > 1
    for choice, reading in zip(asked.choices, settled, strict=True):
        assert not reading.doubt and choice in reading.choices and reading.how == choice.how
        assert (len(reading.puzzles), shown(reading.puzzles[:3])) == (
            choice.count,
            shown(choice.sample),
        )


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
    assert asked.doubt and not any(reading.doubt for reading in settled)
    assert expected in [shown(reading.puzzles) for reading in settled]


@pytest.mark.parametrize(
    ("top", "entries"),
    [
        ("Biology\n", "cell,unit\ngene,code\nrib,bone"),
        ("Biologie\n", "Zelle;cell\nGen;gene\nRippe;rib\nHaut;skin\nHerz;heart"),
        ("Tiere\n\n", "Hund\nKatze\nMaus"),
        ("Ms Lee's class\nAutumn term\n\n", "Mop\nJug\nPeg"),
        ("Year 7\n", "Mop\nJug\nPeg"),
        ("HOUSEHOLD\n", "mop\njug\npeg"),
        ("Animals\n", "cat\ndog\nowl"),
        ("Term\n", "mop\njug\npeg"),
        ("Biology\nWord\n", "cell\ngene\nrib"),
        ("Vocabulary\nTerm\n", "cell\ngene\nrib"),
    ],
)
def test_a_likely_title_is_asked_about(top, entries):
    data = (top + entries).encode()
    reading, plain = read_file(data, "en"), read_file(entries.encode(), "en")
    assert reading.doubt.reason == "file.doubt_header"
    without, *others = (read_file(data, "en", how=choice.how) for choice in reading.choices)
    assert without.puzzles == plain.puzzles and without.skipped and not without.doubt
    assert any(len(other.puzzles) > len(plain.puzzles) for other in others)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Apple\npear\nplum\nfig", "Apple|pear|plum|fig"),
        ("NASA\nmoon\nstar\nsun", "NASA|moon|star|sun"),
        ("Mop\nJug,Pours\nPeg,Holds\nPan,Fries", "Mop|Jug=Pours|Peg=Holds|Pan=Fries"),
        ("term\nschool\npupil\ndesk", "term|school|pupil|desk"),
        ("word\nBarriga llena, corazón contento.", "Barriga llena, corazón contento."),
        ("Elis Regina, A Singer\nChico Buarque", "Elis Regina=A Singer|Chico Buarque"),
    ],
)
def test_a_first_entry_that_only_differs_a_little_is_no_question(written, expected):
    assert shown(read_text(written).puzzles) == expected
