"""Whatever a member types is shown as text, judged by SimCord's Markdown parser."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simcord.preview._markdown import markdown_tokens

from hangman.engine.text import tidy
from hangman.render.markdown import fit, length, plain, quotations, quoted
from tests.support.reading import text_of

MARK = "zq"
PIECES = [
    *("`", "`\u0301", "```", "\\", "# ", "-# ", "> ", "- ", "1. ", "\n", "\u202e", "\u200d", " "),
    *("*", "**", "__", "~~", "||", "[", "<", ":"),
    *(f"{pair}{MARK}{pair}" for pair in ("*", "**", "_", "__", "~~", "||", "`")),
    *(f"[{MARK}](http://a.b)", "<http://a.b>", "http://a.b", "@everyone", "<@7>", "<t:7:R>"),
]
CONTEXT = {"users": {"7": MARK}, "everyone": True}


def tokens(nodes):
    for node in nodes:
        yield node
        yield from tokens(node.get("children", ()))


def markup(text):
    """All that a message holds but text."""
    found = tokens(markdown_tokens(text, "text_display", context=CONTEXT))
    return [token["type"] for token in found if token["type"] != "text"]


def test_the_judge_sees_markup():
    live = ["*a*", "||a||", "`a`", "[a](http://a.b)", "http://a.b", "<@7>", "<t:7:R>", "@everyone"]
    assert all(markup(text) != markup("a") for text in [*live, "# a", "> a", "- a"])


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join).map(tidy))
def test_escaped_text_reads_as_it_was_typed(text):
    line = f"a {plain(text)} a"
    assert markup(line) == markup("a")
    shown = "".join(token.get("content", "") for token in tokens(markdown_tokens(line)))
    assert shown.replace("\u200b", "") == f"a {text} a"
    assert quotations(f"Refused.\n{quoted(text)}") == [text]
    assert length(fit(line, 9)) <= 9


async def tour(club, name, pack, text):
    """Every message that shows a name, a pack's name, or something typed into a form or a list."""
    mark, admin, bob = len(club.env.http_requests), club.admin, club.bob
    channel = club.guild.create_text_channel("tour")
    ann = club.member(name).at(channel)
    admin, bob = admin.at(channel), bob.at(channel)
    answer, clue = f"{text} x", f"{text} y"

    await ann.submit(await ann.slash("hangman host"), secret=f"{text} ж", clue=clue)
    board = await ann.submit(await ann.slash("hangman host"), secret=answer, clue=clue)
    await bob.tap(board, *"ZQHTPAB", "Hint")
    await bob.solve(board, f"{text} xx")
    await bob.solve(board, f"{text} j")
    await bob.guess("c")
    await ann.slash("hangman stop")
    await ann.submit(await ann.slash("hangman challenge"), secret=answer)
    await club.wait(30)

    quoted_answer = answer.replace('"', '""')
    form = await admin.slash("hangman-admin pack edit", name=pack)
    preview = await admin.submit(form, entries=f'"{quoted_answer}", {clue}\nж {text}')
    (readings,) = preview.menus
    if "form" in [option["value"] for option in readings["options"]]:
        await admin.actor.select(preview.message, ["form"], custom_id=readings["custom_id"])
    await admin.tap(preview, "Save")
    unclear = f"cat\ndog\nemu\nParis, {answer}".encode()
    await admin.slash("hangman-admin pack import", name="other", file=("list.txt", unclear))
    await admin.slash("hangman-admin pack list")
    await admin.slash("hangman-admin settings", pack=pack)
    await admin.slash("hangman-admin settings", timezone=text)
    await admin.slash("hangman-admin channel", daily_post=text)
    await ann.slash("hangman start", pack=text)
    for command in ("pack export", "pack delete"):
        await admin.slash(f"hangman-admin {command}", name=text)
    for command in ("block", "unblock", "unblock"):
        await admin.slash(f"hangman-admin {command}", word=answer)

    await ann.solve(await ann.slash("hangman match", rounds=2), answer)
    await ann.tap(club.posts(channel)[-1], "Next round")
    await ann.slash("hangman stop")
    race = await ann.slash("hangman race")
    await ann.solve(await ann.tap(race, "Play"), answer)
    await ann.tap(race, "End")
    assignment = await admin.slash("hangman-admin assign", pack=pack)
    board = await ann.tap(assignment, "Start")
    await ann.tap(board, "J")
    await ann.solve(board, f"*{''.join(filter(str.isalpha, text))}* ||ẋ||")
    report = await admin.slash("hangman-admin report")
    await club.win(ann, await ann.slash("hangman daily"))
    await ann.slash("hangman score")
    await ann.slash("hangman leaderboard")
    await admin.tap(await admin.slash("hangman-admin pack delete", name=pack), "Undo")
    bodies = [request.json or {} for request in club.env.http_requests[mark:]]
    texts = [text_of(body.get("data") or body) for body in bodies]
    assert "Nearly right" in board.text and "hardest words" in report.text
    return [*texts, report.text]


HOSTILE = [
    f"# `\u0301[{MARK}](http://a.b) @everyone <@7> ||{MARK}|| **{MARK}** ```",
    *(" ".join(random.Random(seed).sample(PIECES, 8)).replace("\n", "") + MARK for seed in (1, 2)),
]


@pytest.mark.parametrize("text", HOSTILE)
async def test_no_message_lets_a_members_text_act(club, text):
    name = f"{text[:14]}*{MARK}* <@7>"
    messages = await tour(club, name, f"a _{MARK}_ __{MARK}__", text)
    assert sum(MARK in message.lower() for message in messages) >= 25
    for message in messages:
        found = list(tokens(markdown_tokens(message, "text_display", context=CONTEXT)))
        kinds = {token["type"] for token in found}
        assert not kinds & {"link_open", "mention", "em_open", "u_open", "s_open"}, message
        assert "spoiler_open" not in kinds and 7 not in [t.get("unix") for t in found], message
        assert len(re.findall("^```$", message, re.M)) == message.count("```"), message
        # With the member's text taken out, the message has the same structure.
        harmless = message
        for typed in (name, text, text.upper(), text.upper().replace(" ", "/")):
            harmless = re.sub(re.escape(plain(tidy(typed))), "a", harmless)
        assert markup(message) == markup(harmless), message
