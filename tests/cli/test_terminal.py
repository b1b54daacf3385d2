"""hangman play, solve and pack check, as a person at a terminal runs them."""

import asyncio
import io
import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from hangman.cli import main
from hangman.languages import LANGUAGES
from hangman.render.drawings import picture
from tests.support.processes import HANGMAN, Finished, eventually

TRANSCRIPTS = Path(__file__).parent / "transcripts.md"


def in_order(text, *pieces):
    for piece in pieces:
        assert piece in text
        text = text.partition(piece)[2]
    return True


@pytest.fixture
def run(tmp_path, sqlite_url, monkeypatch, capsys):
    """The command in this process, which is quicker than starting one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)

    def run(*arguments, typed=""):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        return Finished(main(arguments), *capsys.readouterr())

    return run


def play(run, guesses, *flags):
    finished = run("play", *flags, typed="".join(f"{each}\n" for each in guesses))
    assert (finished.status, finished.err) == (0, "")
    return finished.out


def test_classic_and_its_saved_tally(run):
    assert in_order(
        play(run, "vembqxyzjn", "--word", "SEVEN SEAS"),
        "\n_EVE_/_E__\n",
        "Q is incorrect\nIncorrect guesses so far are: B, M, Q\n",
        "\n_EVE_/_E__\nA B\u0336 C D E\u0336 F",
        "That is 7 incorrect guesses so you lose; I win!\nAnswer was: SEVEN/SEAS\n",
        "Computer has won 1 game to your 0\n",
        "Would you like a rematch (Y/N)?",
    )
    again = play(run, ["", "7", "seven seas"], "--word", "seven seas")
    assert again.count("Please guess one letter") == 2 and "1 game to your 1\n" in again


def test_aussie(run):
    repeat = "You have already guessed this letter"
    assert in_order(
        play(run, "aabccyelw", "--rules", "aussie", "--word", "wallaby"),
        *("_a__a__", repeat, "_a__ab_", picture("gallows", 6, 1), repeat, "_a__aby"),
        *(picture("gallows", 6, 2), "_allaby", "\nwallaby\n", "You win!"),
    )
    assert in_order(
        play(run, "bcdefg", "--rules", "aussie", "--word", "platypus"),
        *(picture("gallows", 6, misses) for misses in range(7)),
        "You lose. The word was platypus",
    )


def test_sentence(run):
    assert in_order(
        play(run, "Ooabcdfgjkmq", "--rules", "sentence", "--word", "I love Python"),
        *("O appears 2 times", "\n_ _o__ ____o_\n", "already guessed", "Part added: head"),
        *("left eye", "mouth", "neck", "Sorry. You lose", "I love Python"),
    )


def test_the_transcripts_are_true(run):
    blocks = re.findall(
        r"```console\n\$ hangman play (.*?)\n(.*?)```", TRANSCRIPTS.read_text("utf-8"), re.S
    )
    assert len(blocks) == 3
    Path("pets.txt").write_text("cat\n")
    for flags, shown in blocks:
        typed = re.findall(
            r"^(?:Guess a letter:|Would you like a rematch \(Y/N\)\?) (.*)$", shown, re.M
        )
        assert play(run, typed, *flags.split()) == shown


async def test_ctrl_c_shows_the_answer_and_scores_nothing(host):
    # A run in the background ignores SIGINT, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = await host.spawn(HANGMAN, "play", "--word", "wombat", stdin=asyncio.subprocess.PIPE)
    process.stdin.write(b"x\n")
    await eventually(lambda: process.log().count("Guess a letter:") == 2)
    process.send_signal(signal.SIGINT)
    assert await process.wait() == 0
    assert "Answer was: WOMBAT" in process.log() and "Traceback" not in process.log()
    assert "0 games to your 1" in (await host.run("play", "--word", "ox", typed="ox\n")).out


async def test_the_hosts_word_is_not_echoed(host):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    process = await host.spawn(HANGMAN, "play", "--host", stdin=terminal)
    await eventually(lambda: "unseen" in process.log())
    os.write(keyboard, b"wombat\n")
    await eventually(lambda: "______" in process.log())
    os.write(keyboard, b"q\n")
    assert os.read(keyboard, 100).split() == [b"q"]
    assert "wombat" not in process.log().lower()
    os.close(keyboard), os.close(terminal)


def test_a_word_list_is_checked_and_played(run):
    Path("mots.csv").write_bytes("Mot;Indice\r\nélève;En classe\r\n42;\r\n".encode("cp1252"))
    checked = run("pack", "check", "mots.csv", "--language", "fr")
    assert (checked.status, checked.out) == (0, "élève\tEn classe\n")
    assert "Row 3" in checked.err
    played = run("play", "--pack", "mots.csv", "--language", "fr", typed="e\n/hint\n")
    assert in_order(played.out, "É_È_E", "En classe")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --word 123", "at least one letter"),
        ("play --word кот", "not in the alphabet"),
        ("play --pack nope", "Choose from: Animals"),
        ("play --pack nope.txt", "No such file"),
        ("play --survival --difficulty easy", "neither"),
        ("solve --lives 0 cat", "1 or more"),
    ],
)
def test_a_mistake_is_one_clear_line(run, arguments, cause):
    finished = run(*arguments.split())
    assert finished.status == 1 and cause in finished.err and finished.err.count("\n") == 1


async def test_solve(run, host):
    by_argument = run("solve", "--lives", "6", "elephant", "Jazz", "42")
    (word, result, letters), jazz = [line.split("\t") for line in by_argument.out.splitlines()]
    assert (word, result) == ("elephant", "won") and set(word) <= set(letters)
    assert jazz[:2] == ["Jazz", "lost"] and len(set(jazz[2]) - set("jaz")) == 6
    assert by_argument.status == 1 and "42" in by_argument.err
    piped = await host.run(
        "solve", "--lives", "6", typed="elephant\r\n\r\nJazz\r\n".encode("utf-16")
    )
    assert piped == (0, by_argument.out, "")


def test_challenge(run):
    out = play(run, ["123", "elephant", "y", "jazz", "n"], "--challenge")
    assert in_order(
        out, "at least one letter", "Words possible", "I win!", "you win!", "won 1, lost 1"
    )


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("tr", "."), ("fr", "\u00a0")])
def test_a_challenge_groups_digits_as_the_language_does(run, language, separator):
    out = play(run, ["radar", "n"], "--challenge", "--language", language)
    assert re.search(rf"[✓✗] +\d+{re.escape(separator)}\d{{3}}\n", out)


def test_commands_cost_no_life(run):
    out = play(run, ["/help", "/Hnit", "o", "/QUIT", "x"], "--word", "onion")
    assert out.count("/quit leaves") == 2 and "6 lives" not in out and "X is" not in out
    assert out.endswith("no result.\nAnswer was: ONION\n")


def test_a_hosted_game_is_not_against_the_bot(run):
    out = play(run, ["123", "ox", "o", "x", "y", "/quit", "q"], "--host")
    assert in_order(out, "at least one letter", "\n__\n", "Answer was: OX", "unseen")
    assert "quit" not in out.lower() and out.count("7 lives left") == 2
    assert "0 games to your 1" in play(run, ["ox"], "--word", "ox")


def test_a_survival_run_carries_its_lives_over_and_resumes(run):
    Path("pets.txt").write_text("cat\nact\n")
    flags = ("--survival", "--pack", "pets.txt")
    out = play(run, "zqxcat", *flags)
    assert in_order(out, "puzzle 1", "Solved: 1. You go on with", "puzzle 2")
    lives = re.search(r"go on with (\d+ lives)", out)[1]
    resumed = play(run, "catn", *flags)
    assert in_order(resumed, "puzzle 2", f"{lives} left", "over, with 2 puzzles solved", "rematch")
    lost = play(run, "bdefghijklmnop", *flags)
    assert in_order(lost, "puzzle 1", "Answer was:", "over, with 0 puzzles solved")


async def test_a_language_is_added_by_adding_its_folder(host):
    languages = host.folder / "hangman_data/languages"
    (languages / "nl/packs").mkdir(parents=True)
    shutil.copytree(
        LANGUAGES["en"].folder, languages / "en", ignore=shutil.ignore_patterns("solver")
    )
    shutil.copytree(languages / "en/messages", languages / "nl/messages")
    for file in (languages / "en").glob("*.toml"):
        text = file.read_text("utf-8").replace('"en-US", "en-GB"', '"nl"')
        (languages / "nl" / file.name).write_text(text.replace('"the", "a", "an"', '"de"'), "utf-8")
    (languages / "nl/packs/dieren.txt").write_text("# Dieren\nde egel\tStekels\n")
    (languages.parent / "__init__.py").touch()
    played = await host.run("play", "--language", "nl", typed="egel\n", PYTHONPATH=host.folder)
    assert "Dieren" in played.out and "You got it" in played.out, played
