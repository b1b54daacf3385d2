"""Lines of text, divided as teachers and other bots divide them. All are invented."""

import pytest

from tests.words.lists import TOOLS, read_text, shown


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
        ("- **Mop:** It cleans\n- **Jug:** It pours", "Mop=It cleans|Jug=It pours"),
        ("Tool | Use\n-|-\n<b>[[mop]]</b> | cleans &amp; dries", "mop=cleans & dries"),
        (
            "Food chain — who eats whom.\nOld age — late life.",
            "Food chain=who eats whom.|Old age=late life.",
        ),
        (
            "Our Shed Words\n\nTools and Uses\n\nMop: Cleans\n\nJug: Pours\n\nPeg: Holds",
            "Mop=Cleans|Jug=Pours|Peg=Holds",
        ),
        (
            "mop, Cleans\nlock, stock and barrel, All of it\njug, Pours, well",
            "mop=Cleans|lock, stock and barrel=All of it|jug=Pours, well",
        ),
        ("word, clue\nIf you can, do it., Urging", "If you can, do it.=Urging"),
        ("word – clue\npre- and post-war – both", "pre- and post-war=both"),
        ("| | |\n|---|---|\n| mop | cleans |", "mop=cleans"),
    ],
)
def test_text_that_needs_no_question(written, expected):
    reading = read_text(written)
    assert (shown(reading.puzzles), reading.rejected) == (expected, [])
