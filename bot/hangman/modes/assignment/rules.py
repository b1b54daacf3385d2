"""Setting an assignment, and dealing each pupil their words until all are solved."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.knowing import right_first_time, strict, with_rivals
from hangman.engine.refusal import Refusal
from hangman.engine.text import tidy
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.assignment.state import AssignmentState, PupilState, WordState
from hangman.play import boards, drawing, learning
from hangman.play.action import Action, Backend, changes, reads
from hangman.play.drawing import Draw, DrawPool, Request
from hangman.play.mode import PostedMode
from hangman.play.rights import require_teacher
from hangman.play.series import (
    begin_series,
    deal_own,
    entered_before,
    entrant_of,
    new_series,
    own_seat,
    post_as_reply,
    series_of,
)
from hangman.storage import games, servers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

DEFAULT_DAYS, MAX_DAYS = 7, 90
MAX_WORDS = 200
MAX_ASSIGNMENTS = 200
KEPT_AFTER_DUE_SECONDS = 180 * DAY
_WORDS_BEFORE_A_RETURN = 4
_CONFIRMED_AFTER_SECONDS = 60


class Sample(NamedTuple):
    drawn: Draw
    left_out: int
    """How many words were blocked."""
    channel_name: str = ""


class Homework(NamedTuple):
    title: str
    words: int
    blocked: int
    deadline: int
    ended: bool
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
        state = AssignmentState(
            title=drawn.puzzles[0].theme,
            left_out=prepared.left_out,
            set_at=action.now,
            channel_name=tidy(prepared.channel_name),
        )
        series = series._replace(deadline=due).with_state(state)
        await begin_series(action, series, due + KEPT_AFTER_DUE_SECONDS)
        confirm_at = action.now + _CONFIRMED_AFTER_SECONDS
        await action.set_timer(Due.CONFIRM_POST, series.id, series, confirm_at)
        await set_reminder(action, series)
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
        if dealt.practice or series.ended:
            spoiled = {*state.spoiled, *[word] * (not right_first_time(game))}
            practice = _after(state.practice, word, solved=solved)
            state = state.changed(practice=practice, spoiled=sorted(spoiled))
            await stored.save_entrant(action.tx, series, pupil.with_state(state))
            return record.with_state(dealt.changed(practice=True))
        results = state.results_for(len(series.puzzles))
        results[word] = results[word].with_board(game, action.now, spoiled=word in state.spoiled)
        state = state.changed(queue=_after(state.queue, word, solved=solved), results=results)
        pupil = pupil._replace(
            solved=pupil.solved + solved, misses=pupil.misses + game.counted_misses
        )
        await _save_pupil(action, series, pupil.with_state(state))
        if not results[word].first_try:
            await learning.add_trouble(action, game.puzzle)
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
        """A due date ends nothing, and a teacher ends it from its report: see managing.py."""
        if not action.actor.timer:
            raise Refusal("game.outdated_button")
        await action.redraw(Due.REDRAW_POST, series.id, series)
        return series

    async def post(self, action: Action, series: Series) -> Post:
        _, finished = await stored.headcount(action.tx, series.id)
        state, words = AssignmentState.of(series), len(await playable_words(action, series))
        homework = Homework(
            title=state.title,
            words=words,
            blocked=state.left_out + len(series.puzzles) - words,
            deadline=series.deadline,
            ended=series.ended,
            finished=finished,
        )
        return Post(series.id, self.name, series.language, homework)


ASSIGNMENT = Assignment()


async def assign(backend: Backend, actor: Actor, choice: Choice, channel_name: str) -> Post:
    """Set an assignment, and keep the name of its channel, which only an interaction knows."""
    sample = await ASSIGNMENT.prepare(backend, actor, Request(choice))
    named = sample._replace(channel_name=channel_name) if sample else None
    return await changes(ASSIGNMENT.open)(backend, actor, Request(choice), named)


async def set_reminder(action: Action, series: Series) -> None:
    """A day before it is due, in place of any reminder of an earlier date."""
    at = max(series.deadline - DAY, action.now + _CONFIRMED_AFTER_SECONDS)
    await action.set_timer(Due.REMINDER, series.id, series, at)


async def playable_words(action: Action, series: Series) -> set[int]:
    """The places of the words that have not been blocked since it was set."""
    blocked = await servers.blocked_words(action.tx, series.guild_id)
    return {word for word, puzzle in enumerate(series.puzzles) if not is_blocked(puzzle, blocked)}


def is_on_report(pupil: Entrant) -> bool:
    return PupilState.of(pupil).results is not None


async def _deal_word(action: Action, series: Series, last: Record | None) -> BoardReply:
    playable, user_id = await playable_words(action, series), action.actor.user_id
    if not playable:
        raise Refusal("pack.all_blocked")
    pupil = await stored.entrant(action.tx, series.id, user_id) or Entrant(user_id)
    if not (series.ended or is_on_report(pupil) or await _is_teacher(action, series)):
        pupil = await _enrolled(action, series, pupil)
    state = PupilState.of(pupil)
    queue = [] if series.ended else [word for word in state.queue if word in playable]
    if practising := not queue:
        queue = _practice_queue(pupil, series, playable)
        pupil = pupil.with_state(state.changed(practice=queue))
    await _save_pupil(action, series, pupil)
    # Rivals are stored with the list, but not with one that 1.1 set.
    [puzzle] = with_rivals([series.puzzles[queue[0]]], among=series.puzzles)
    game = Game(puzzle, series.rules, user_id, clue_open=True)
    set_at = AssignmentState.of(series).set_at
    dealt = WordState(word=queue[0], practice=practising, left=len(queue), set_at=set_at)
    return await deal_own(action, series, game, last=last, state=dealt)


def _practice_queue(pupil: Entrant, series: Series, playable: set[int]) -> list[int]:
    """The practice that is under way, or else the words to revise, or else the whole list."""
    under_way = [word for word in PupilState.of(pupil).practice if word in playable]
    revise = [word for word in _to_revise(pupil, series) if word in playable]
    return under_way or _shuffled(revise or list(playable))


async def _is_teacher(action: Action, series: Series) -> bool:
    """Where @everyone has the teacher role, it tells nobody apart."""
    actor = action.actor
    role = (await servers.settings(action.tx, series.guild_id)).teacher_role
    has_role = role != series.guild_id and role in actor.roles
    return has_role or actor.manages or actor.user_id == series.starter


async def _enrolled(action: Action, series: Series, pupil: Entrant) -> Entrant:
    state = PupilState.of(pupil).changed(
        queue=_shuffled(range(len(series.puzzles))),
        results=(),
        practice=(),
        second_start=await entered_before(action, series),
    )
    return pupil.with_state(state)


async def _save_pupil(action: Action, series: Series, pupil: Entrant) -> None:
    """A pupil has finished once only blocked words are left to them."""
    left = (await playable_words(action, series)).intersection(PupilState.of(pupil).queue)
    finished = int(is_on_report(pupil) and not left)
    await stored.save_entrant(action.tx, series, pupil._replace(finished=finished))
    if finished != pupil.finished:
        await action.redraw(Due.REDRAW_POST, series.id, series)


def _to_revise(pupil: Entrant, series: Series) -> list[int]:
    state = PupilState.of(pupil)
    results = state.results_for(len(series.puzzles)) if is_on_report(pupil) else []
    shaky = [word for word, each in enumerate(results) if each.gave_trouble or not each.solved]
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
    in_order = [puzzle for puzzle in puzzles if puzzle in picked]
    drawn = pool.as_draw(with_rivals(in_order, among=puzzles), choice)
    return Sample(drawn, left_out=wanted - len(picked))
