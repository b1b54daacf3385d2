"""Setting an assignment, and dealing each pupil their words until all are solved."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.knowing import strict
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.assignment.state import AssignmentState, PupilState, WordResult, WordState
from hangman.play import boards, drawing
from hangman.play.action import Action, Backend, reads
from hangman.play.drawing import Draw, DrawPool, Request
from hangman.play.mode import PostedMode
from hangman.play.rights import require_teacher
from hangman.play.series import (
    begin_series,
    deal_own,
    end_series,
    entered_before,
    entrant_of,
    new_series,
    own_seat,
    post_as_reply,
    series_of,
)
from hangman.storage import games, servers, timers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

DEFAULT_DAYS, MAX_DAYS = 7, 90
MAX_WORDS = 200
MAX_ASSIGNMENTS = 200
_KEPT_AFTER_DUE_SECONDS = 180 * DAY
_WORDS_BEFORE_A_RETURN = 4
_CONFIRMED_AFTER_SECONDS = 60


class Sample(NamedTuple):
    drawn: Draw
    left_out: int
    """How many words were blocked."""


class Homework(NamedTuple):
    title: str
    words: int
    blocked: int
    deadline: int
    closed: bool
    finished: int


class PupilSoFar(NamedTuple):
    left: int
    """Words before the list, or the practice, is done."""
    to_revise: list[tuple[str, str]]
    """Once it is done, with their clues, hardest first."""


class Assignment(PostedMode[Sample | None]):
    name = "assignment"

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Sample | None:
        if request.follows:
            return None
        await reads(require_teacher)(backend, actor)
        return await drawing.with_pool(backend, actor, request, partial(_sample, request.choice))

    async def open(self, action: Action, request: Request, prepared: Sample | None) -> Post:
        assert prepared is not None
        drawn, due = prepared.drawn, action.now + request.choice.seconds
        if (
            len(await stored.listing(action.tx, action.actor.guild_id, self.name))
            >= MAX_ASSIGNMENTS
        ):
            raise Refusal("assignment.too_many", limit=MAX_ASSIGNMENTS)
        rules = strict(drawn.rules)
        series = new_series(action, self.name, request.choice, drawn._replace(rules=rules))
        state = AssignmentState(drawn.puzzles[0].theme, prepared.left_out)
        series = series._replace(deadline=due).with_state(state)
        await begin_series(action, series, due + _KEPT_AFTER_DUE_SECONDS)
        await action.set_timer(Due.SERIES, series.id, series, due)
        confirm_at = action.now + _CONFIRMED_AFTER_SECONDS
        await action.set_timer(Due.CONFIRM_POST, series.id, series, confirm_at)
        await action.set_timer(Due.REMINDER, series.id, series, max(due - DAY, confirm_at))
        return await post_as_reply(action, series)

    async def join(self, action: Action, series: Series, team: int) -> BoardReply:
        record = await games.at_seat(action.tx, own_seat(series, action.actor.user_id))
        if record and WordState.of(record).word in await playable_words(action, series):
            return await boards.show(action, record)
        return await _deal_word(action, series, record)

    async def deal_next(self, action: Action, last: Record, prepared: Sample | None) -> BoardReply:
        return await _deal_word(action, await series_of(action, last), last)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        has_more = WordState.of(record).left > 1 or record.game.status is not Status.WON
        return not record.game.over or has_more

    async def on_end(self, action: Action, record: Record) -> Record:
        series, pupil = await series_of(action, record), await entrant_of(action, record)
        game, dealt, state = record.game, WordState.of(record), PupilState.of(pupil)
        word, solved = dealt.word, game.status is Status.WON
        if dealt.practice or series.is_over(action.now):
            state = state.changed(practice=_after(state.practice, word, solved=solved))
            await stored.save_entrant(action.tx, series, pupil.with_state(state))
            return record.with_state(dealt.changed(practice=True))
        results = results_of(pupil, series)
        results[word] = WordResult(
            solved=int(solved),
            attempts=results[word].attempts + 1,
            misses=results[word].misses + game.counted_misses,
            misspelt=game.moves[-1].misspelt if solved else "",
        )
        state = state.changed(queue=_after(state.queue, word, solved=solved), results=results)
        pupil = pupil._replace(
            solved=pupil.solved + solved, misses=pupil.misses + game.counted_misses
        )
        await _save_pupil(action, series, pupil.with_state(state))
        return record

    async def ending(self, action: Action, record: Record) -> PupilSoFar:
        series, pupil = await series_of(action, record), await entrant_of(action, record)
        state, playable = PupilState.of(pupil), await playable_words(action, series)
        queue = state.practice if WordState.of(record).practice else state.queue
        if left := sum(word in playable for word in queue):
            return PupilSoFar(left, [])
        puzzles = [series.puzzles[word] for word in _to_revise(pupil, series) if word in playable]
        return PupilSoFar(0, [(puzzle.answer, puzzle.clue) for puzzle in puzzles])

    async def close(self, action: Action, series: Series) -> Series:
        if not action.actor.timer:
            await require_teacher(action)
        if series.ended:
            return series
        await timers.cancel(action.tx, Due.SERIES, series.id)
        await action.redraw(Due.REDRAW_POST, series.id, series)
        overdue_by = max(0, action.now - series.deadline)
        return await end_series(action, series, _KEPT_AFTER_DUE_SECONDS - overdue_by)

    async def post(self, action: Action, series: Series) -> Post:
        _, finished = await stored.headcount(action.tx, series.id)
        state, words = AssignmentState.of(series), len(await playable_words(action, series))
        homework = Homework(
            title=state.title,
            words=words,
            blocked=state.left_out + len(series.puzzles) - words,
            deadline=series.deadline,
            closed=series.is_over(action.now),
            finished=finished,
        )
        return Post(series.id, self.name, series.language, homework)


ASSIGNMENT = Assignment()


async def playable_words(action: Action, series: Series) -> set[int]:
    """The places of the words that have not been blocked since it was set."""
    blocked = await servers.blocked_words(action.tx, series.guild_id)
    return {word for word, puzzle in enumerate(series.puzzles) if not is_blocked(puzzle, blocked)}


def results_of(pupil: Entrant, series: Series) -> list[WordResult]:
    return list(PupilState.of(pupil).results or [WordResult()] * len(series.puzzles))


def is_on_report(pupil: Entrant) -> bool:
    return PupilState.of(pupil).results is not None


async def _deal_word(action: Action, series: Series, last: Record | None) -> BoardReply:
    playable, is_over = await playable_words(action, series), series.is_over(action.now)
    if not playable:
        raise Refusal("pack.all_blocked")
    pupil = await stored.entrant(action.tx, series.id, action.actor.user_id)
    pupil = pupil or await _new_pupil(action, series)
    state = PupilState.of(pupil)
    queue = [] if is_over else [word for word in state.queue if word in playable]
    if practising := not queue:
        revise = [word for word in _to_revise(pupil, series) if word in playable]
        queue = [word for word in state.practice if word in playable]
        queue = queue or _shuffled(revise or list(playable))
        pupil = pupil.with_state(state.changed(practice=queue))
    await _save_pupil(action, series, pupil)
    game = Game(series.puzzles[queue[0]], series.rules, pupil.user_id, clue_open=True)
    dealt = WordState(word=queue[0], practice=practising, left=len(queue))
    return await deal_own(action, series, game, last=last, state=dealt)


async def _new_pupil(action: Action, series: Series) -> Entrant:
    pupil = Entrant(action.actor.user_id)
    if series.is_over(action.now):
        return pupil
    queue = tuple(_shuffled(range(len(series.puzzles))))
    return pupil.with_state(
        PupilState(queue, (), second_start=await entered_before(action, series))
    )


async def _save_pupil(action: Action, series: Series, pupil: Entrant) -> None:
    """A pupil has finished once only blocked words are left to them."""
    left = (await playable_words(action, series)).intersection(PupilState.of(pupil).queue)
    finished = int(is_on_report(pupil) and not left)
    await stored.save_entrant(action.tx, series, pupil._replace(finished=finished))
    if finished != pupil.finished:
        await action.redraw(Due.REDRAW_POST, series.id, series)


def _to_revise(pupil: Entrant, series: Series) -> list[int]:
    results = results_of(pupil, series) if is_on_report(pupil) else []
    shaky = [
        word
        for word, result in enumerate(results)
        if result.misses or result.misspelt or result.attempts > 1 or not result.solved
    ]
    return sorted(shaky, key=lambda word: (-results[word].attempts, -results[word].misses))


def _after(queue: Sequence[int], word: int, *, solved: bool) -> list[int]:
    others = [each for each in queue if each != word]
    if not solved:
        others.insert(_WORDS_BEFORE_A_RETURN, word)
    return others


def _shuffled(words: Sequence[int]) -> list[int]:
    return drawing.chance.sample(words, len(words))


def _sample(choice: Choice, pool: DrawPool) -> Sample:
    puzzles = pool.selection()
    if not choice.rounds and len(puzzles) > MAX_WORDS:
        raise Refusal("assignment.too_long", count=len(puzzles), limit=MAX_WORDS)
    wanted = min(choice.rounds or MAX_WORDS, len(puzzles))
    picked = set(drawing.pick(puzzles, pool.blocked, wanted))
    if not picked:
        raise Refusal("pack.all_blocked")
    drawn = pool.as_draw([puzzle for puzzle in puzzles if puzzle in picked], choice)
    return Sample(drawn, left_out=wanted - len(picked))
