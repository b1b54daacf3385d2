"""How long an assignment's results are kept."""

import pytest

from tests.modes.playing import add_words


@pytest.mark.parametrize("noticed_after_days", [0, 20])
async def test_results_go_180_days_after_the_due_date(club, noticed_after_days):
    await add_words(club)
    await club.bob.tap(await club.admin.slash("hangman-admin assign", pack="words"), "Start")
    await club.wait(days=7 + noticed_after_days)
    await club.wait(days=179 - noticed_after_days)
    assert await club.rows("SELECT user_id FROM entrants") == [(club.bob.id,)]
    await club.wait(days=2)
    assert await club.rows("SELECT user_id FROM entrants") == []
