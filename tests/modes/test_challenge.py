"""The bot guessing, and reviewing."""

import re

import pytest

from hangman import solver
from hangman.languages import LANGUAGES
from hangman.render.catalogue import catalogue
from hangman.words import bundled
from tests.modes.playing import block, forget, record, score
from tests.support.reading import text_of


async def challenge(club, secret, by=None, **options):
    """The reply, once the bot has shown all its guesses."""
    member = by or club.ann
    played = await member.submit(await member.slash("hangman challenge", **options), secret=secret)
    await club.wait(5)
    return played


def guesses_in(text):
    return re.findall(r"(\w) [✓✗] +([\d,]+)", text)


async def test_the_bot_shows_its_guesses_in_a_few_edits(club):
    mark = len(club.env.http_requests)
    played = await challenge(club, "Eastern-Station matinée")
    assert not played.private and "so I win!" in played.text and "+----+" in played.text
    rows = guesses_in(played.text)
    assert set("EASTRNIOM") <= {letter for letter, _ in rows}
    possible = [int(count.replace(",", "")) for _, count in rows]
    assert possible == sorted(possible, reverse=True) and possible[0] > 1000

    edits = [text_of(r.json) for r in club.env.http_requests[mark:] if r.method == "PATCH"]
    shown = [len(guesses_in(edit)) for edit in edits]
    assert 2 <= len(edits) <= 5 and shown == sorted(set(shown)) and edits[-1] == played.text
    assert all("_" in edit and "Answer was" not in edit for edit in edits[:-1])
    assert "Challenges: won 0, lost 1" in played.text and await record(club.ann) == (0, 0)
    assert "unranked" not in (await challenge(club, "station")).text
    assert (await club.bob.tap(played, "Rematch")).result.modal["title"] == "Challenge the bot"


async def test_a_word_wins_once_and_gibberish_never(club):
    won = await challenge(club, "jazz a")
    assert "you win!" in won.text and won.text.count("✗") == 7 and "unranked" not in won.text
    for old in ("JAZZ!", "jazz i", "jazz jab"):
        assert "already beaten me" in (await challenge(club, old)).text
    for gibberish in ("zqxjv", "x", "q z cat", "q-z-cat"):
        assert "unranked: that is not in my" in (await challenge(club, gibberish)).text
    assert "Challenges: won 1, lost 0" in await score(club.ann)
    assert "unranked" not in (await challenge(club, "a station")).text
    assert "unranked" not in (await challenge(club, "jazz", club.bob)).text
    assert "unranked" not in (await challenge(club, "I don't have an X-ray", club.bob)).text


async def test_a_challenge_leaves_the_channels_game_alone(club):
    await club.start("wombat")
    await challenge(club, "station")
    assert (await club.ann.guess("w")).mask == "W_____"


async def test_blocked_and_offensive_words_are_refused(club):
    await block(club, "spider")
    assert (await challenge(club, "spider")).refuses("Secret: “spider” is blocked")
    assert (await challenge(club, "shit")).refuses("Secret: “shit” can be offensive")


async def test_a_language_with_no_solver_offers_neither_challenge_nor_review(club, monkeypatch):
    await club.configure(language="fr")
    monkeypatch.setattr(solver, "available", lambda language: language != "fr")
    say = catalogue("fr")
    unavailable = say("solver.unavailable", language=LANGUAGES["fr"].name)
    assert (await club.ann.slash("hangman challenge")).refuses(unavailable)
    await club.start("maison", language="fr")
    assert list((await club.ann.guess("maison")).buttons) == [say("button.rematch")]


@pytest.mark.parametrize("language", list(filter(solver.available, LANGUAGES)))
async def test_challenge_and_review_in_every_language_that_has_a_solver(club, language):
    say, bot = catalogue(language), solver.load(language)
    fold = LANGUAGES[language].alphabet.fold
    words = (line.partition("\t")[0] for line in bundled.packs(language)["animals"].lines)
    word = next(w for w in words if w.isalpha() and len(w) > 6 and bot.knows(fold(w)))
    played = await challenge(club, word, language=language)
    assert say("challenge.title", player=club.ann.mention) in played.text
    assert guesses_in(played.text) and say("challenge.unknown_word") not in played.text

    await club.start(word, language=language)
    review = await club.bob.tap(await club.ann.guess(word[0], word), say("button.review"))
    assert review.refuses(say("review.title")) and re.search(r"\w ✓ +\d+% +\w +\d+%", review.text)
    for seen in (played, review):
        assert max(map(len, seen.text.split("```")[1].splitlines())) <= 25


async def test_review(club):
    await club.start("elephant")
    final = await club.ann.guess("q", "e", "elephony", "l", "p", "h", "elephant")
    review = await club.bob.tap(final, "Review")
    table = review.text.split("```")[1].strip("\n").splitlines()
    assert review.private and len(table) == 8
    assert (table[3], table[7]) == ("ELEPHONY ✗", "ELEPHANT ✓")
    chance, best, best_chance = re.fullmatch(r" *Q ✗ +(\d+)% +(\w) +(\d+)%", table[1]).groups()
    assert int(chance) < 5 and best == "E" and int(best_chance) > 50
    assert re.search(r"in this game: 2 · Misses the bot would have needed: [01]\n", review.text)


async def test_review_is_not_offered_where_nobody_guessed(club):
    await club.start("elephant")
    assert list((await club.ann.slash("hangman stop")).buttons) == ["Rematch"]


async def test_a_challenge_has_the_servers_drawing_and_goes_with_its_member(club):
    await club.configure(drawing="snowman")
    assert "~~~~~" in (await challenge(club, "station")).text
    await forget(club.ann)
    assert await club.rows("SELECT id FROM games") == []
