"""The rows that the clock acts on."""

from collections.abc import Sequence

from hangman.model.timer import IN_BULK, Due, Timer
from hangman.storage.database import Tx, count
from hangman.storage.placeholders import marks
from hangman.storage.shards import Shards, on_shards

_COLUMNS = "kind, subject, guild_id, channel_id, due_at, detail, ready_ms, changes, set_at"
_INSERT = f"INSERT INTO timers ({_COLUMNS}, scheduled) VALUES ({marks(10)})"
_LONGEST_HOLD_MS = 60_000
_KINDS = ", ".join(f"'{kind}'" for kind in Due)
_THIS_ONE = "kind = $1 AND subject = $2"


async def put(tx: Tx, timer: Timer) -> None:
    """Set a timer, in place of any of its kind for the same subject."""
    await tx.run(
        f"""{_INSERT} ON CONFLICT (kind, subject) DO UPDATE SET
            due_at = excluded.due_at, detail = excluded.detail, ready_ms = excluded.ready_ms,
            set_at = excluded.set_at""",
        *timer._replace(ready_ms=timer.due_at * 1000),
        int(timer.kind in IN_BULK),
    )


async def add_change(tx: Tx, timer: Timer) -> None:
    """Ask for a redraw. One that is waiting, under way or resting keeps its time.

    A time that is far off is left from before the clock was set back.
    """
    await tx.run(
        f"""{_INSERT} ON CONFLICT (kind, subject) DO UPDATE SET
            changes = timers.changes + 1, due_at = excluded.due_at, set_at = excluded.set_at,
            detail = CASE excluded.detail WHEN '' THEN timers.detail ELSE excluded.detail END,
            ready_ms = CASE WHEN timers.ready_ms > excluded.ready_ms + {_LONGEST_HOLD_MS}
                THEN excluded.ready_ms ELSE timers.ready_ms END""",
        *timer._replace(ready_ms=timer.due_at * 1000),
        int(timer.kind in IN_BULK),
    )


async def get(tx: Tx, kind: Due, subject: int) -> Timer | None:
    found = await _select(tx, f"WHERE {_THIS_ONE}", kind, subject)
    return found[0] if found else None


async def earliest(tx: Tx, shards: Shards, limit: int, *, in_bulk: bool) -> list[Timer]:
    where = f"WHERE scheduled = $1 AND {_known(shards)} ORDER BY ready_ms LIMIT $2"
    return await _select(tx, where, int(in_bulk), limit)


async def set_after(tx: Tx, shards: Shards, at: int) -> list[Timer]:
    return await _select(tx, f"WHERE set_at > $1 AND {_known(shards)}", at)


async def cancel(tx: Tx, kind: Due, subject: int) -> None:
    await tx.run(f"DELETE FROM timers WHERE {_THIS_ONE}", kind, subject)


async def take(tx: Tx, timer: Timer) -> bool:
    """Delete a timer. False if another process has taken it, or it has been set anew."""
    sql = f"DELETE FROM timers WHERE {_THIS_ONE} AND due_at = $3"
    return bool(await tx.run(sql, timer.kind, timer.subject, timer.due_at))


async def hold(tx: Tx, timer: Timer, until_ms: int) -> bool:
    """Keep every other process off a timer for a while. False if one got there first."""
    sql = f"UPDATE timers SET ready_ms = $4 WHERE {_THIS_ONE} AND ready_ms = $3"
    return bool(await tx.run(sql, timer.kind, timer.subject, timer.ready_ms, until_ms))


async def rest(tx: Tx, timer: Timer, until_ms: int) -> None:
    """Note that a redraw showed the changes that it knew of, and when the next may follow."""
    await tx.run(
        f"""UPDATE timers SET changes = changes - $4, ready_ms = $5,
            detail = CASE detail WHEN $6 THEN '' ELSE detail END
        WHERE {_THIS_ONE} AND ready_ms = $3""",
        timer.kind,
        timer.subject,
        timer.ready_ms,
        timer.changes,
        until_ms,
        timer.detail,
    )


async def drop_if_shown(tx: Tx, timer: Timer) -> None:
    sql = f"DELETE FROM timers WHERE {_THIS_ONE} AND ready_ms = $3 AND changes = 0"
    await tx.run(sql, timer.kind, timer.subject, timer.ready_ms)


async def reserve_call(tx: Tx, now_ms: int, spacing_ms: int, longest_wait_ms: int) -> int:
    """The time of the next free turn to call Discord. One far off is left from a wrong clock."""
    return await count(
        tx,
        """INSERT INTO pacing (id, next_ms) VALUES (0, $1) ON CONFLICT (id) DO UPDATE SET
            next_ms = CASE WHEN pacing.next_ms + $2 BETWEEN excluded.next_ms AND $3
                THEN pacing.next_ms + $2 ELSE excluded.next_ms END
        RETURNING next_ms""",
        now_ms,
        spacing_ms,
        now_ms + longest_wait_ms,
    )


async def forget_turns(tx: Tx) -> None:
    await tx.run("DELETE FROM pacing")


def _known(shards: Shards) -> str:
    """A row of a kind that this version does not know is passed over."""
    return f"kind IN ({_KINDS}) AND {on_shards(shards)}"


async def _select(tx: Tx, where: str, *args: object) -> list[Timer]:
    rows: Sequence[Sequence[object]] = await tx.all(f"SELECT {_COLUMNS} FROM timers {where}", *args)
    return [Timer._make([Due(str(kind)), *rest]) for kind, *rest in rows]
