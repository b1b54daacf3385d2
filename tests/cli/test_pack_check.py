"""`hangman pack check` and `play`, choosing a reading by flags."""

import shlex

import pytest

from hangman.cli import main
from tests.words.lists import workbook


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, flags="", name="list.txt"):
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        status = main(["pack", "check", str(path), *shlex.split(flags)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "content",
    [
        "Food chain, who eats whom.\nSolar system, our planets.",
        "Easy;Medium;Hard\nmop (n);kettle;gazebo\njug;ladder;quartz",
        "1. mop --- cleans\n  Date: today\n2. jug --- pours\n  Date: then",
        "cat / gato\ndog / perro\nowl / buho",
        "cat\npet\n\ndog\npal\n\nowl\nbird",
        '{"cat": ["gato"], "dog": ["perro", "can"]}',
        '{"easy": ["cat", "dog", "emu"], "very hard": ["owl", "ibis", "wren"]}',
    ],
)
def test_a_guess_is_printed_and_named_with_flags_that_each_give_their_sample(check, content):
    status, best, err = check(content)
    taken, _, *offers = err[err.index("Read as: ") :].splitlines()
    assert status == 0 and check(content, taken[taken.index("(--") + 1 : -1])[1] == best
    assert len(offers) >= 4
    for flags, sample in zip(offers[::2], offers[1::2], strict=True):
        status, out, _ = check(content, flags)
        entries = [" → ".join(filter(None, line.split("\t")[:2])) for line in out.splitlines()]
        shown, _, size = sample.strip().rpartition(" (")
        assert status == 0 and shown in " | ".join(entries) and size == f"{len(entries)} in all)"


def test_a_certain_list_gets_no_remark_unless_it_is_in_another_language(check):
    assert check("gray\nsofa") == (0, "gray\t\nsofa\t\n", "")
    assert check("word,clue\ngray / grey,dull")[1] == "gray\tdull\tgrey\n"
    assert "--language es" in check("la niña\nel año")[2]


@pytest.mark.parametrize(
    ("content", "flags", "expected"),
    [
        ("cat,pet", "--columns 2,1", "pet\tcat\n"),
        ("cat,pet", "--whole-lines", "cat,pet\t\n"),
        ("cat,pet", "--every-cell", "cat\t\npet\t\n"),
        ("cat is a pet", "--separator ' is '", "cat\ta pet\n"),
        ("word,clue\ncat,pet", "--no-header", "word\tclue\ncat\tpet\n"),
        ("mop,cleans\nyes,sir,reply", "--divide-last", "mop\tcleans\nyes,sir\treply\n"),
        ("mop, cleans\nyes, a b, reply", "--divide-last", "mop\tcleans\nyes, a b\treply\n"),
        ("a\nb\nc\nd\n- mop", "--marked-only", "mop\t\n"),
        ("chat (m)", "--keep-notes", "chat (m)\t\n"),
        (workbook(a=[["cat"], ["dog"]], b=[["owl"]]), "--sheet 2", "owl\t\n"),
    ],
    ids=range(10),
)
def test_flags_overrule_a_plain_reading(check, content, flags, expected):
    assert check(content, flags)[:2] == (0, expected)


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("cat,pet", "--columns 1,3", "no such separator, column"),
        ("cat,pet", "--separator tab", "no such separator, column"),
        ("cat,pet", "--encoding nonsense", "encoding"),
        ("word,clue\nкошка,cat\nсобака,dog", "", "--columns 2,1\n      cat → кошка"),
        ("cat ~ pet\nowl @ bird\nfox ~ red\nbee @ busy", "", "equally well"),
    ],
)
def test_a_refusal_names_its_cause(check, content, flags, cause):
    status, out, err = check(content, flags)
    assert (status, out) == (1, "") and cause in err


async def test_play_takes_the_same_flags(host):
    (host.folder / "quiz.csv").write_text("What purrs?,cat\nWhat is feline?,CAT!", encoding="utf-8")
    played = await host.run("play", "--pack", "quiz.csv", "--columns", "2,1", typed="cat\n")
    assert played.status == 0 and "CAT" in played.out.upper()
