"""The bot guessing, and reviewing."""

import re

from hangman.render.catalogue import catalogue


async def challenge(member, secret):
    return await member.submit(await member.slash("hangman challenge"), secret=secret)


async def test_the_bot_shows_its_guesses(club):
    played = await challenge(club.ann, "Eastern-Station matinée")
    assert not played.private and "so I win!" in played.text and "+----+" in played.text
    rows = re.findall(r"([A-Z]) [✓✗] +([\d,]+)", played.text)
    assert set("EASTRNIOM") <= {letter for letter, _ in rows}
    possible = [int(count.replace(",", "")) for _, count in rows]
    assert possible == sorted(possible, reverse=True) and possible[0] > 1000
    score = (await club.ann.slash("hangman score")).text
    assert "Challenges: won 0, lost 1" in score and "0 games to your 0" in score


async def test_a_word_wins_once_and_gibberish_never(club):
    assert "you win!" in (await challenge(club.ann, "jazz")).text
    for old in ("JAZZ!", "jazz band"):
        assert "already beaten me" in (await challenge(club.ann, old)).text
    for gibberish in ("zqxjv", "x", "q z cat", "q-z-cat"):
        assert "unranked: that is not in my" in (await challenge(club.ann, gibberish)).text
    assert "Challenges: won 1, lost 0" in (await club.ann.slash("hangman score")).text
    assert "unranked" not in (await challenge(club.bob, "jazz")).text
    assert "unranked" not in (await challenge(club.bob, "I don't have an X-ray")).text


async def test_blocked_words_and_other_languages_are_refused(club):
    await club.admin.slash("hangman-admin block", word="spider")
    for word in ("spider", "shit"):
        assert (await challenge(club.ann, word)).refuses("blocked or offensive")
    await club.configure(language="fr")
    unavailable = catalogue("fr")("solver.english_only")
    assert (await club.ann.slash("hangman challenge")).refuses(unavailable)
    await club.ann.slash("hangman start")
    final = await club.ann.guess(await club.secret())
    assert (await club.ann.tap(final, catalogue("fr")("button.review"))).refuses(unavailable)


async def test_review(club):
    await club.start("elephant")
    final = await club.ann.guess("q", "e", "elephony", "l", "p", "h", "elephant")
    review = await club.bob.tap(final, "Review")
    table = review.text.split("```")[1].strip("\n").splitlines()
    assert review.private and len(table) == 8 and max(map(len, table)) <= 30
    chance, best, best_chance = re.fullmatch(r" *Q ✗ +(\d+)% +(\w) +(\d+)%", table[1]).groups()
    assert int(chance) < 5 and best == "E" and int(best_chance) > 50
    assert re.search(r"Your misses: 2 · Misses the bot would have needed: [01]\n", review.text)
