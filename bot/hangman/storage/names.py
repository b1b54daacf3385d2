"""Members' display names. A mention that does not ping can show as an unknown user."""

from collections.abc import Sequence

from hangman.storage.database import Tx
from hangman.storage.placeholders import marks


async def note(tx: Tx, guild_id: int, user_id: int, name: str) -> None:
    await tx.run(
        """INSERT INTO names (user_id, guild_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name
        WHERE names.name <> excluded.name""",
        user_id,
        guild_id,
        name,
    )


async def of(tx: Tx, guild_id: int, user_ids: Sequence[int]) -> dict[int, str]:
    """An empty name for a member who has not played since names were kept."""
    if not user_ids:
        return {}
    listed = marks(len(user_ids), after=1)
    sql = f"SELECT user_id, name FROM names WHERE guild_id = $1 AND user_id IN ({listed})"
    rows = await tx.all(sql, guild_id, *user_ids)
    return dict.fromkeys(user_ids, "") | {row[0]: row[1] for row in rows}
