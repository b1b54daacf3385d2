"""Starting games: against the bot, as the rounds of a match, or with a member's own word."""

from collections.abc import Sequence

from hangman.engine.game import Game, Status
from hangman.engine.puzzle import Puzzle
from hangman.engine.refusal import Refusal
from hangman.services import choosing
from hangman.services.caller import Caller, changes_channel, reads
from hangman.services.play import advance, find_finished, holds_seat, is_idle
from hangman.services.scene import Turn, bare_scene
from hangman.storage import games, servers
from hangman.storage.database import Tx
from hangman.storage.games import Board, Choice, Record
from hangman.words.puzzles import make_puzzle

MAX_ROUNDS = 20


@changes_channel
async def start(
    tx: Tx, caller: Caller, choice: Choice, puzzles: Sequence[Puzzle] | None = None
) -> Turn:
    """Start a game or a match, or show the one being played. `puzzles` stands in for a pack."""
    seated = await games.at_seat(tx, caller.seat)
    if seated and _is_busy(seated, caller):
        return (await advance(tx, caller, seated, seated.game))._replace(resumed=True)
    return await _seat(tx, caller, await _deal(tx, caller, choice, seated, puzzles), seated)


@changes_channel
async def rematch(tx: Tx, caller: Caller, game_id: int) -> Turn:
    old = await find_finished(tx, caller, game_id)
    seated = await _free_seat(tx, caller)
    return await _seat(tx, caller, await _deal(tx, caller, old.choice, seated), seated)


@changes_channel
async def next_round(tx: Tx, caller: Caller, game_id: int) -> Turn:
    last = await games.at_seat(tx, caller.seat)
    if not last or last.id != game_id or not last.game.over or last.round >= last.rounds:
        raise Refusal("match.moved_on")
    record = await _deal(tx, caller, last.choice, last)
    record = record._replace(
        game=record.game._replace(starter=last.game.starter),
        match_id=last.match_id,
        round=last.round + 1,
    )
    return await _seat(tx, caller, record, last)


@reads
async def check_seat_free(tx: Tx, caller: Caller) -> None:
    await _free_seat(tx, caller)


@changes_channel
async def host(tx: Tx, caller: Caller, language: str, secret: str, clue: str) -> Turn:
    puzzle = make_puzzle(secret, language, clue)
    await choosing.check_allowed(tx, caller, language, puzzle.answer, puzzle.clue)
    seated = await _free_seat(tx, caller)
    rules = choosing.rules_for(None, await servers.settings(tx, caller.guild_id))
    game = Game(puzzle, rules, caller.user_id, hosted=True)
    return await _seat(tx, caller, new_record(caller, game, language, Choice()), seated)


def new_record(caller: Caller, game: Game, language: str, choice: Choice) -> Record:
    record = Record(
        caller.interaction_id,
        caller.seat,
        caller.guild_id,
        caller.channel_id,
        language,
        game,
        choice,
        active_at=caller.now,
        board=Board(0, caller.token, caller.now),
    )
    if choice.rounds:
        return record._replace(match_id=record.id, round=1, rounds=choice.rounds)
    return record


def _is_busy(seated: Record, caller: Caller) -> bool:
    return holds_seat(seated) and not is_idle(seated, caller.now)


async def _free_seat(tx: Tx, caller: Caller) -> Record | None:
    """The game that is about to lose its seat, if any."""
    seated = await games.at_seat(tx, caller.seat)
    if seated and _is_busy(seated, caller):
        raise Refusal("game.in_progress")
    return seated


async def _deal(
    tx: Tx,
    caller: Caller,
    choice: Choice,
    seated: Record | None,
    puzzles: Sequence[Puzzle] | None = None,
) -> Record:
    settings = await servers.settings(tx, caller.guild_id)
    puzzles = puzzles or await choosing.selection(tx, caller, choice, settings)
    last_answer = seated.game.puzzle.answer if seated else ""
    puzzle = await choosing.draw(tx, caller, puzzles, choice.difficulty, last_answer)
    game = Game(puzzle, choosing.rules_for(choice.rules, settings), caller.user_id, choice.solo)
    return new_record(caller, game, choice.language or caller.language(settings), choice)


async def _seat(tx: Tx, caller: Caller, record: Record, seated: Record | None) -> Turn:
    turn = Turn(bare_scene(record))
    if seated:
        if not seated.game.over:
            cancelled = seated.game._replace(status=Status.CANCELLED)
            ended = await advance(tx, caller, seated._replace(rounds=seated.round), cancelled)
            earlier = ended.earlier and ended.earlier._replace(scene=ended.scene)
            turn = turn._replace(replaced=ended.scene, earlier=earlier)
        await games.give_up_seat(tx, seated.id)
    await games.insert(tx, record)
    return turn
