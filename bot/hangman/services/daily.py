"""The daily puzzle. It is drawn at random and stored, so the source code cannot predict it."""

from hangman.engine.game import Game
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.services import calendar, choosing
from hangman.services.caller import Caller, changes_user
from hangman.services.play import advance
from hangman.services.scene import Turn, bare_scene
from hangman.services.start import new_record
from hangman.storage import daily, games, servers
from hangman.storage.database import Tx
from hangman.storage.games import Choice
from hangman.words import bundled

_DAYS_WITHOUT_REPEAT = 400


@changes_user
async def play_today(tx: Tx, caller: Caller, language: str | None) -> Turn:
    """Start the caller's daily game, or show it as they left it."""
    settings = await servers.settings(tx, caller.guild_id)
    language = language or caller.language(settings)
    day = calendar.today(caller.now, settings.timezone).isoformat()
    seat = f"daily:{caller.user_id}:{language}:{day}"
    if record := await games.at_seat(tx, seat):
        return await advance(tx, caller, record, record.game)

    puzzle = await _puzzle_of_day(tx, language, day, daily.EVERYONE, ())
    blocked = await servers.blocked_words(tx, caller.guild_id)
    if choosing.is_blocked(puzzle, blocked):
        puzzle = await _puzzle_of_day(tx, language, day, caller.guild_id, blocked)
    # Everyone has the same lives, so that results compare.
    game = Game(puzzle, CLASSIC._replace(drawing=settings.drawing), caller.user_id, solo=True)
    record = new_record(caller, game, language, Choice())._replace(seat=seat, day=day)
    await games.insert(tx, record)
    return Turn(bare_scene(record))


async def _puzzle_of_day(
    tx: Tx, language: str, day: str, guild_id: int, blocked: tuple[str, ...]
) -> Puzzle:
    stored = await daily.puzzle(tx, language, day, guild_id)
    if stored and not choosing.is_blocked(stored, blocked):
        return stored
    recent = await daily.recent_answers(tx, language, _DAYS_WITHOUT_REPEAT)
    drawn = choosing.pick((p for p in bundled.puzzles(language) if p.answer not in recent), blocked)
    if drawn is None:
        raise Refusal("pack.all_blocked")
    # A server that blocks its stand-in too gets a different puzzle for each player.
    return drawn if stored else await daily.offer_puzzle(tx, language, day, guild_id, drawn)
