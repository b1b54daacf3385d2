"""Games as this process's last tap left them, which spares the next tap reading and decoding one.

It may be out of date, so it serves only a write that checks the stored game to be the same.
"""

from hangman.model.record import Record

_MOST_GAMES = 1000


class LastTaps:
    def __init__(self) -> None:
        self._records: dict[int, Record] = {}

    def take(self, game_id: int) -> Record | None:
        return self._records.pop(game_id, None)

    def keep(self, record: Record) -> None:
        """Only once it has been committed."""
        self._records[record.id] = record
        if len(self._records) > _MOST_GAMES:
            self.take(next(iter(self._records)))
