"""hangman play, solve and pack check, as a person at a terminal runs them."""

import asyncio
import os
import re
import signal
from pathlib import Path

import pytest

from hangman.render.drawings import picture
from tests.support.processes import HANGMAN, eventually

TRANSCRIPTS = Path(__file__).parents[2] / "docs/transcripts.md"


def in_order(text, *pieces):
    for piece in pieces:
        assert piece in text
        text = text.partition(piece)[2]
    return True


async def play(host, guesses, *flags):
    finished = await host.run("play", *flags, typed="".join(f"{each}\n" for each in guesses))
    assert (finished.status, finished.err) == (0, "")
    return finished.out


async def test_classic_and_its_saved_tally(host):
    assert in_order(
        await play(host, "vembqxyzjn", "--word", "SEVEN SEAS"),
        "\n_EVE_/_E__\n",
        "Q is incorrect\nIncorrect guesses so far are: B, M, Q\n",
        "\n_EVE_/_E__\nA B\u0336 C D E\u0336 F",
        "That is 7 incorrect guesses so you lose; I win!\nAnswer was: SEVEN/SEAS\n",
        "Computer has won 1 game to your 0\n",
        "Would you like a rematch (Y/N)?",
    )
    again = await play(host, ["", "7", "seven seas"], "--word", "seven seas")
    assert again.count("Please guess one letter") == 2 and "1 game to your 1\n" in again


async def test_aussie(host):
    repeat = "You have already guessed this letter"
    assert in_order(
        await play(host, "aabccyelw", "--rules", "aussie", "--word", "wallaby"),
        *("_a__a__", repeat, "_a__ab_", picture("gallows", 6, 1), repeat, "_a__aby"),
        *(picture("gallows", 6, 2), "_allaby", "\nwallaby\n", "You win!"),
    )
    assert in_order(
        await play(host, "bcdefg", "--rules", "aussie", "--word", "platypus"),
        *(picture("gallows", 6, misses) for misses in range(7)),
        "You lose. The word was platypus",
    )


async def test_sentence(host):
    assert in_order(
        await play(host, "Ooabcdfgjkmq", "--rules", "sentence", "--word", "I love Python"),
        *("O appears 2 times", "\n_ _o__ ____o_\n", "already guessed", "Part added: head"),
        *("left eye", "mouth", "neck", "Sorry. You lose", "I love Python"),
    )


async def test_the_transcripts_in_the_docs_are_true(host):
    blocks = re.findall(
        r"```console\n\$ hangman play (.*?)\n(.*?)```", TRANSCRIPTS.read_text("utf-8"), re.S
    )
    assert len(blocks) == 3
    (host.folder / "pets.txt").write_text("cat\n")
    for flags, shown in blocks:
        typed = re.findall(
            r"^(?:Guess a letter:|Would you like a rematch \(Y/N\)\?) (.*)$", shown, re.M
        )
        assert await play(host, typed, *flags.split()) == shown


async def test_ctrl_c_shows_the_answer_and_scores_nothing(host):
    process = await host.spawn(HANGMAN, "play", "--word", "wombat", stdin=asyncio.subprocess.PIPE)
    process.stdin.write(b"x\n")
    await eventually(lambda: process.log().count("Guess a letter:") == 2)
    process.send_signal(signal.SIGINT)
    assert await process.wait() == 0
    assert "Answer was: WOMBAT" in process.log() and "Traceback" not in process.log()
    assert "0 games to your 1" in await play(host, ["ox"], "--word", "ox")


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


async def test_a_word_list_is_checked_and_played(host):
    (host.folder / "mots.csv").write_bytes(
        "Mot;Indice\r\nélève;En classe\r\n42;\r\n".encode("cp1252")
    )
    checked = await host.run("pack", "check", "mots.csv", "--language", "fr")
    assert (checked.status, checked.out) == (0, "élève\tEn classe\n")
    assert "Row 3" in checked.err
    played = await host.run("play", "--pack", "mots.csv", "--language", "fr", typed="e\n/hint\n")
    assert in_order(played.out, "É_È_E", "En classe")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --word 123", "at least one letter"),
        ("play --word кот", "not in the alphabet"),
        ("play --pack nope", "Choose from: animals"),
        ("play --pack nope.txt", "No such file"),
        ("play --challenge --language fr", "only English"),
        ("solve --lives 0 cat", "1 or more"),
    ],
)
async def test_a_mistake_is_one_clear_line(host, arguments, cause):
    finished = await host.run(*arguments.split())
    assert finished.status == 1 and cause in finished.err and finished.err.count("\n") == 1


async def test_solve(host):
    by_argument = await host.run("solve", "--lives", "6", "elephant", "Jazz", "42")
    (word, result, letters), jazz = [line.split("\t") for line in by_argument.out.splitlines()]
    assert (word, result) == ("elephant", "won") and set(word) <= set(letters)
    assert jazz[:2] == ["Jazz", "lost"] and len(set(jazz[2]) - set("jaz")) == 6
    assert by_argument.status == 1 and "42" in by_argument.err
    piped = await host.run(
        "solve", "--lives", "6", typed="elephant\r\n\r\nJazz\r\n".encode("utf-16")
    )
    assert piped == (0, by_argument.out, "")


async def test_challenge(host):
    out = await play(host, ["123", "elephant", "y", "jazz", "n"], "--challenge")
    assert in_order(
        out, "at least one letter", "Words possible", "I win!", "you win!", "won 1, lost 1"
    )
