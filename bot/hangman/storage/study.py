"""Each member's decks, words and progress.

A query with a `limit` reads no more rows than that, however many words the member has.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hangman.engine.puzzle import Puzzle
from hangman.model.study import Deck, Scope, Word
from hangman.storage.database import Row, Tx, count
from hangman.storage.documents import StoredPuzzle
from hangman.storage.placeholders import marks

_DECK = "deck, title, language, revision, has_more, chosen_by"
_SELECT_WORDS = "SELECT deck, puzzle, due_at, reviews FROM study_words"
_WORD = "user_id = $1 AND deck = $2 AND answer = $3"
_SCHEDULED = "due_at IS NOT NULL AND dropped_at IS NULL"


class Copy(NamedTuple):
    """A word of a deck, with its puzzle still as text."""

    answer: str
    puzzle: str
    place: int | None
    """None once it is no longer new."""
    is_dropped: bool = False

    @classmethod
    def of(cls, puzzle: Puzzle, place: int | None) -> "Copy":
        return cls(puzzle.answer, StoredPuzzle.of(puzzle).text(), place)


async def decks(tx: Tx, user_id: int) -> list[Deck]:
    """The one that was chosen last comes first."""
    sql = f"SELECT {_DECK} FROM study_decks WHERE user_id = $1 ORDER BY chosen_by DESC"
    return [Deck(*row)._replace(has_more=bool(row[4])) for row in await tx.all(sql, user_id)]


async def has_deck(tx: Tx, user_id: int, key: str) -> bool:
    sql = "SELECT 1 FROM study_decks WHERE user_id = $1 AND deck = $2"
    return bool(await tx.one(sql, user_id, key))


async def add_deck(tx: Tx, user_id: int, deck: Deck) -> None:
    """Does nothing if the member has it already."""
    sql = f"INSERT INTO study_decks (user_id, {_DECK}) VALUES ({marks(7)}) ON CONFLICT DO NOTHING"
    await tx.run(sql, user_id, *_deck_row(deck))


async def update_deck(tx: Tx, user_id: int, deck: Deck) -> None:
    sql = """UPDATE study_decks SET title = $3, language = $4, revision = $5, has_more = $6,
        chosen_by = $7 WHERE user_id = $1 AND deck = $2"""
    await tx.run(sql, user_id, *_deck_row(deck))


async def choose_deck(tx: Tx, user_id: int, deck: Deck) -> None:
    sql = "UPDATE study_decks SET chosen_by = $3 WHERE user_id = $1 AND deck = $2"
    await tx.run(sql, user_id, deck.key, deck.chosen_by)


async def delete_deck(tx: Tx, user_id: int, key: str) -> None:
    await tx.run("DELETE FROM study_decks WHERE user_id = $1 AND deck = $2", user_id, key)


async def decks_with_new_words(tx: Tx, user_id: int) -> set[str]:
    sql = """SELECT deck FROM study_decks WHERE user_id = $1 AND (SELECT place FROM study_words
        WHERE user_id = $1 AND deck = study_decks.deck AND place IS NOT NULL
        ORDER BY place LIMIT 1) IS NOT NULL"""
    return {row[0] for row in await tx.all(sql, user_id)}


async def copies(tx: Tx, user_id: int, key: str) -> list[Copy]:
    """Every word of a deck, so this grows with it."""
    sql = """SELECT answer, puzzle, place, dropped_at FROM study_words
        WHERE user_id = $1 AND deck = $2"""
    return [
        Copy(row[0], row[1], row[2], row[3] is not None) for row in await tx.all(sql, user_id, key)
    ]


async def put_words(tx: Tx, user_id: int, deck: Deck, words: Iterable[Copy]) -> None:
    """Add words to a deck. One that it has or had keeps its progress."""
    await tx.run_many(
        f"""INSERT INTO study_words (user_id, deck, language, answer, puzzle, place)
        VALUES ({marks(6)}) ON CONFLICT (user_id, deck, answer) DO UPDATE SET
            language = excluded.language, puzzle = excluded.puzzle, dropped_at = NULL,
            place = CASE WHEN study_words.due_at IS NULL THEN excluded.place END""",
        [(user_id, deck.key, deck.language, *word[:3]) for word in words],
    )


async def drop_words(tx: Tx, user_id: int, key: str, answers: Sequence[str], now: int) -> None:
    """Take words out of a deck. Those with progress are kept until they are pruned."""
    rows = [(user_id, key, answer) for answer in answers]
    await tx.run_many(f"DELETE FROM study_words WHERE {_WORD} AND due_at IS NULL", rows)
    sql = f"UPDATE study_words SET dropped_at = $4 WHERE {_WORD}"
    await tx.run_many(sql, [(*row, now) for row in rows])


async def make_due(tx: Tx, user_id: int, key: str, puzzle: Puzzle, now: int) -> None:
    await tx.run(
        f"""INSERT INTO study_words (user_id, deck, language, answer, puzzle, due_at)
        VALUES ({marks(6)}) ON CONFLICT (user_id, deck, answer) DO UPDATE SET
            puzzle = excluded.puzzle, place = NULL, dropped_at = NULL, due_at = excluded.due_at""",
        *(user_id, key, puzzle.language, puzzle.answer, StoredPuzzle.of(puzzle).text(), now),
    )


async def scheduled(tx: Tx, user_id: int, scope: Scope, *, until: int, limit: int) -> list[Word]:
    """The words that are due by a time, earliest first."""
    column, value = ("deck", scope.deck) if scope.deck else ("language", scope.language)
    narrowed, values = (f"AND {column} = $4", [value]) if value else ("", [])
    sql = f"""{_SELECT_WORDS} WHERE user_id = $1 AND {_SCHEDULED} AND due_at <= $2 {narrowed}
        ORDER BY due_at LIMIT $3"""
    return list(map(_word, await tx.all(sql, user_id, until, limit, *values)))


async def new_words(tx: Tx, user_id: int, key: str, *, limit: int) -> list[Word]:
    sql = f"""{_SELECT_WORDS} WHERE user_id = $1 AND deck = $2 AND place IS NOT NULL
        ORDER BY place LIMIT $3"""
    return list(map(_word, await tx.all(sql, user_id, key, limit)))


async def count_due(tx: Tx, user_id: int, now: int) -> int:
    sql = f"SELECT COUNT(*) FROM study_words WHERE user_id = $1 AND {_SCHEDULED} AND due_at <= $2"
    return await count(tx, sql, user_id, now)


async def count_started(tx: Tx, user_id: int, *, since: int, limit: int) -> int:
    """How many new words have had their first review."""
    sql = """SELECT COUNT(*) FROM (SELECT 1 FROM study_words
        WHERE user_id = $1 AND started_at >= $2 LIMIT $3) AS started"""
    return await count(tx, sql, user_id, since, limit)


async def card(tx: Tx, user_id: int, word: Word) -> str | None:
    """What the scheduler knows of a word, which is "" before its first review.

    None if the word has been reviewed or dropped since it was read.
    """
    sql = f"SELECT card FROM study_words WHERE {_WORD} AND reviews = $4 AND dropped_at IS NULL"
    row = await tx.one(sql, user_id, word.deck, word.puzzle.answer, word.reviews)
    return (row[0] or "") if row else None


async def review(tx: Tx, user_id: int, word: Word, *, card: str, due_at: int, now: int) -> bool:
    """False if another board has reviewed the word since it was read."""
    sql = f"""UPDATE study_words SET card = $5, due_at = $6, reviews = reviews + 1, place = NULL,
        started_at = CASE WHEN place IS NULL THEN started_at ELSE $7 END
        WHERE {_WORD} AND reviews = $4"""
    key = (user_id, word.deck, word.puzzle.answer, word.reviews)
    return bool(await tx.run(sql, *key, card, due_at, now))


def _deck_row(deck: Deck) -> Row:
    return [int(value) if isinstance(value, bool) else value for value in deck]


def _word(row: Row) -> Word:
    return Word(row[0], StoredPuzzle.read(row[1]).puzzle(), row[2], row[3])
