"""Steady play against the loopback Discord, and checking afterwards that none of it was lost."""

import msgspec

from hangman.engine.game import Move
from tests.support.payloads import GUILD
from tests.support.storage import rows

FREQUENT_FIRST = "EARIOTNSLCUDPMHGBFYWKVXZJQ"


async def keep_playing(discord, channel, users, answered, guild=GUILD):
    """Play game after game, noting each guess that Discord heard an answer to."""
    while True:
        where = {"user": next(users), "guild": guild}
        board = await discord.slash("hangman start", channel=channel, **where)
        while "Solve" in (keys := board.buttons):
            letter = next(key for key in FREQUENT_FIRST if not keys[key].get("disabled"))
            if (await discord.tap(board, letter, **where)).private:
                break
            answered.append((int(keys[letter]["custom_id"].split(":")[2]), letter.lower()))


async def assert_whole(url, answered):
    games = {
        i: msgspec.json.decode(state)
        for i, state in await rows(url, "SELECT id, progress FROM games")
    }
    for game_id, letter in answered:
        assert [move[1] for move in games[game_id]["moves"]].count(letter) == 1
    ended = {i: game for i, game in games.items() if game["status"] != "live"}
    expected = {
        (i, player, game["status"] == "won", _is_answerable(game, player))
        for i, game in ended.items()
        for player, *_ in game["moves"]
    }
    results = await rows(url, "SELECT game_id, user_id, won, tallied FROM results")
    assert set(results) == expected != set()
    for query, total in (
        ("SELECT SUM(wins + losses) FROM tallies WHERE user_id = 0", len(ended)),
        ("SELECT SUM(wins + losses) FROM tallies WHERE user_id > 0", sum(r[3] for r in expected)),
    ):
        assert await rows(url, query) == [(total,)]
    assert await rows(url, "SELECT SUM(points) FROM results") == await rows(
        url, "SELECT SUM(points) FROM standings WHERE period = 'all'"
    )


def _is_answerable(game, player):
    """A player who missed nothing takes no loss."""
    moves = [Move(*move) for move in game["moves"]]
    return game["status"] == "won" or any(m.player == player and not m.found for m in moves)
