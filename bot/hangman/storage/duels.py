"""The running score between two members who set words for each other."""

from hangman.storage.database import Tx


async def add_win(tx: Tx, group_id: int, *, winner: int, loser: int) -> None:
    await tx.run_many(
        """INSERT INTO duels (user_id, guild_id, rival_id, wins) VALUES ($1, $2, $3, $4)
        ON CONFLICT (user_id, guild_id, rival_id)
        DO UPDATE SET wins = duels.wins + excluded.wins""",
        [(winner, group_id, loser, 1), (loser, group_id, winner, 0)],
    )


async def wins(tx: Tx, group_id: int, one: int, other: int) -> dict[int, int]:
    """By member. Empty if the two have no score."""
    sql = """SELECT user_id, wins FROM duels
        WHERE user_id IN ($1, $2) AND guild_id = $3 AND rival_id IN ($1, $2)"""
    return {row[0]: row[1] for row in await tx.all(sql, one, other, group_id)}
