"""A six-week term, whose gradebook must equal a ledger that is kept beside it."""

import random
from decimal import ROUND_HALF_UP, Decimal

from tests.modes.playing import forget
from tests.support.classroom import Pupil, assign, end, extend, gradebook, report

WORDS = {"la casa": "house", "habló": "he spoke", "hablo": "I speak", "el año": "year"}
SLIPS = {"la casa": "casa", "habló": "hablo", "hablo": "habló", "el año": "el ano"}
# What each does from week to week: on time, late, late but excused, half of it, or nothing.
HABITS = {
    "ann": ("on time", "on time", "on time", "half", "on time", "second start"),
    "bob": ("late", "missed", "excused", "on time", "after the end", "half"),
}


async def work(pupil, chance, words):
    """Play so many boards, or all. Gives how many words were right at their first showing."""
    seen, right = set(), 0
    await pupil.start()
    while True:
        word = pupil.word
        way = "known" if word in seen else chance.choice(("known", "known", "slip", "miss", "stop"))
        right += way == "known" and word not in seen
        seen.add(word)
        if way == "stop":
            pupil.board = await pupil.member.slash("hangman stop")
        elif way == "slip":
            await pupil.member.solve(pupil.board, SLIPS[word])
        if "Solve" in pupil.board.buttons:
            await pupil.solve(misses=int(way == "miss"))
        if len(seen) == words or "Next" not in pupil.board.buttons:
            return right
        await pupil.tap("Next")


async def test_a_terms_gradebook_equals_its_ledger(club):
    chance, ledger = random.Random(3), {name: [] for name in HABITS}
    elsewhere = club.guild.create_text_channel("other-class")
    await club.env.settle()
    await club.bob.at(elsewhere).tap(await assign(club, by=club.admin.at(elsewhere)), "Start")

    async def turn_of(post, week, *habits):
        for name in (name for name in HABITS if HABITS[name][week] in habits):
            habit, pupil = HABITS[name][week], Pupil(getattr(club, name), post, WORDS)
            if habit == "second start":
                await pupil.start()
                await forget(pupil.member)
                ledger[name] = [None] * week
            right = await work(pupil, chance, 2 if habit == "half" else None)
            ledger[name].append(None if habit == "after the end" else 25 * right)

    for week in range(6):
        post = await assign(club, WORDS, "español", "es", days=5)
        await club.admin.tap(post, "Start")
        await turn_of(post, week, "on time", "half", "second start")
        await club.wait(days=6)
        await turn_of(post, week, "late", "excused")
        if week == 1:
            ledger["bob"].append(None)
        elif week == 2:
            await extend(club, await report(club), 2)
        elif week == 4:
            await end(club)
            await turn_of(post, week, "after the end")
            before_forgetting = await gradebook(club)
            assert list(map(grades, before_forgetting)) == list(map(expected, ledger.values()))
            await club.restart()
        await club.wait(days=1)

    ann, bob = await gradebook(club)
    assert [grades(ann), grades(bob)] == list(map(expected, ledger.values()))
    days = ("01-01", "01-08", "01-15", "01-22", "01-29", "02-05")
    assert list(ann)[1:7] == [f"español · #games · 2026-{day} 00:00" for day in days]
    counts = [[row[c] for c in ("pupil", "missed", "late", "second_starts")] for row in (ann, bob)]
    assert counts == [["ann", "5", "0", "1"], ["bob", "2", "1", "0"]]
    assert len(set(grades(before_forgetting[0]))) > 2, "the term had its ups and downs"


def grades(row):
    return [cell for column, cell in row.items() if "#" in column or column == "average"]


def expected(weeks):
    done = [grade for grade in weeks if grade is not None]
    average = (Decimal(sum(done)) / len(done)).quantize(1, ROUND_HALF_UP)
    return ["" if grade is None else str(grade) for grade in (*weeks, average)]
