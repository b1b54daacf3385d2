"""Grammar notes and alternatives, which are not letters to guess."""

import pytest

from tests.words.lists import read_text, shown


@pytest.mark.parametrize(
    ("language", "written", "expected"),
    [
        ("fr", "l'échelle (f)\tladder\nle seau\tbucket", "l'échelle=ladder (f)|le seau=bucket"),
        ("fr", "chat n.m.;cat\nétudiant(e);student", "chat=cat (n.m.)|étudiant=student (e)"),
        ("fr", "seau （m）\t桶", "seau=桶 （m）"),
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
        ("en", "to go/to walk, ir\nhis/her, su\nTCP/UDP, net", "to go=ir|his/her=su|TCP/UDP=net"),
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
