"""A teacher's list, which each pupil works through until every word is solved."""

from functools import partial
from typing import NamedTuple

from hangman.engine.game import Game, Status
from hangman.engine.refusal import Refusal
from hangman.model.actor import Actor
from hangman.model.calendar import DAY
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply, Post
from hangman.model.series import Entrant, Series
from hangman.model.timer import Due
from hangman.modes.in_series import WithPost, begin, end_series, entrant_of, new_series, series_of
from hangman.play import drawing
from hangman.play.action import Action, Backend, reads
from hangman.play.drawing import Draw, DrawPool, Request
from hangman.play.rights import require_teacher
from hangman.storage import games, servers, timers
from hangman.storage import series as stored
from hangman.words.screening import is_blocked

DEFAULT_DAYS, MAX_DAYS = 7, 90
MAX_WORDS = 200
MAX_ASSIGNMENTS = 200
_KEPT_AFTER_DUE_SECONDS = 180 * DAY
_WORDS_BEFORE_A_RETURN = 4
_POST_TOKEN_RENEWED_AFTER_SECONDS = 5 * 60


class WordResult(NamedTuple):
    solved: int = 0
    attempts: int = 0
    misses: int = 0
    misspelt: str = ""


class Homework(NamedTuple):
    title: str
    words: int
    deadline: int
    closed: bool
    finished: int


class PupilSoFar(NamedTuple):
    left: int
    """Words before the list, or the practice, is done."""
    to_revise: list[tuple[str, str]]
    """Once it is done, with their clues, hardest first."""


class Assignment(WithPost):
    """An entrant notes the `queue` of words to solve, their `results`, and a `practice` queue."""

    name = "assignment"

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Draw:
        await reads(require_teacher)(backend, actor)
        return await drawing.with_pool(backend, actor, request, partial(_sample, request.choice))

    async def open(self, action: Action, request: Request, prepared: Draw) -> Post:
        if len(await stored.titles(action.tx, action.actor.guild_id, self.name)) >= MAX_ASSIGNMENTS:
            raise Refusal("assignment.too_many", limit=MAX_ASSIGNMENTS)
        rules = prepared.rules._replace(case="own", forgive_accents=True)
        due = action.now + request.choice.seconds
        series = new_series(action, self.name, request.choice, prepared._replace(rules=rules))
        series = series._replace(deadline=due).noting(title=prepared.puzzles[0].theme)
        await begin(action, series, due + _KEPT_AFTER_DUE_SECONDS)
        await action.set_timer(Due.SERIES, series.id, series, due)
        return await self.post_as_reply(action, series)

    async def join(self, action: Action, series: Series, team: int) -> BoardReply:
        if record := await games.at_seat(action.tx, self.seat(series, action.actor.user_id)):
            return await self.show(action, record, record.game)
        return await self._deal_word(action, series, None)

    def wants_new_address(self, series: Series, now: int) -> bool:
        """It outlives any token, so with no permission only its own button can edit it."""
        post = series.post
        return not post.message_id and now - post.at >= _POST_TOKEN_RENEWED_AFTER_SECONDS

    async def deal_next(self, action: Action, record: Record, drawn: Draw | None) -> BoardReply:
        return await self._deal_word(action, await series_of(action, record), record)

    async def record_end(self, action: Action, record: Record) -> Record:
        series, pupil = await series_of(action, record), await entrant_of(action, record)
        game, word = record.game, record.notes["word"]
        solved = game.status is Status.WON
        if record.notes["practice"] or series.is_over(action.now):
            practice = _after(pupil.notes.get("practice", []), word, solved=solved)
            await stored.save_entrant(action.tx, series, pupil.noting(practice=practice))
            return record.noting(practice=True)
        results = results_of(pupil, series)
        results[word] = WordResult(
            int(solved),
            results[word].attempts + 1,
            results[word].misses + game.misses,
            game.moves[-1].misspelt if solved else "",
        )
        queue = _after(pupil.notes["queue"], word, solved=solved)
        pupil = pupil._replace(
            solved=pupil.solved + solved, misses=pupil.misses + game.misses, finished=int(not queue)
        )
        await stored.save_entrant(action.tx, series, pupil.noting(queue=queue, results=results))
        if pupil.finished:
            await action.redraw(Due.REDRAW_POST, series.id, series)
        return record

    async def ending(self, action: Action, record: Record) -> PupilSoFar:
        series, pupil = await series_of(action, record), await entrant_of(action, record)
        if left := len(pupil.notes.get("practice" if record.notes["practice"] else "queue", ())):
            return PupilSoFar(left, [])
        blocked = await servers.blocked_words(action.tx, series.guild_id)
        puzzles = [series.puzzles[word] for word in _to_revise(pupil, series)]
        return PupilSoFar(0, [(p.answer, p.clue) for p in puzzles if not is_blocked(p, blocked)])

    async def check_may_close(self, action: Action, series: Series) -> None:
        await require_teacher(action)

    async def close(self, action: Action, series: Series) -> Series:
        if series.ended:
            return series
        await timers.cancel(action.tx, Due.SERIES, series.id)
        await action.redraw(Due.REDRAW_POST, series.id, series)
        return await end_series(
            action, series, _KEPT_AFTER_DUE_SECONDS - max(0, action.now - series.deadline)
        )

    async def post(self, action: Action, series: Series) -> Post:
        _, finished = await stored.headcount(action.tx, series.id)
        title, closed = series.notes["title"], series.is_over(action.now)
        homework = Homework(title, len(series.puzzles), series.deadline, closed, finished)
        return Post(series.id, self.name, series.language, homework)

    async def _deal_word(self, action: Action, series: Series, last: Record | None) -> BoardReply:
        user_id, words = action.actor.user_id, range(len(series.puzzles))
        pupil = await stored.entrant(action.tx, series.id, user_id)
        if pupil is None:
            pupil = Entrant(user_id)
            if not series.is_over(action.now):
                pupil = pupil.noting(queue=_shuffled(words), results=[])
        practising = bool(pupil.finished) or series.is_over(action.now)
        if practising and not pupil.notes.get("practice"):
            pupil = pupil.noting(practice=_shuffled(_to_revise(pupil, series) or words))
        await stored.save_entrant(action.tx, series, pupil)
        queue = pupil.notes["practice" if practising else "queue"]
        game = Game(series.puzzles[queue[0]], series.rules, user_id, clue_open=True)
        return await self.deal_own(
            action, series, game, last, word=queue[0], practice=practising, left=len(queue)
        )


def results_of(pupil: Entrant, series: Series) -> list[WordResult]:
    noted = pupil.notes.get("results") or [()] * len(series.puzzles)
    return [WordResult(*result) for result in noted]


def is_on_report(pupil: Entrant) -> bool:
    """Not one who only came to practise, after the due date."""
    return "results" in pupil.notes


def _to_revise(pupil: Entrant, series: Series) -> list[int]:
    results = results_of(pupil, series) if is_on_report(pupil) else []
    shaky = [
        word
        for word, result in enumerate(results)
        if result.misses or result.misspelt or result.attempts > 1 or not result.solved
    ]
    return sorted(shaky, key=lambda word: (-results[word].attempts, -results[word].misses))


def _after(queue: list[int], word: int, *, solved: bool) -> list[int]:
    others = [each for each in queue if each != word]
    if not solved:
        others.insert(_WORDS_BEFORE_A_RETURN, word)
    return others


def _shuffled(words: list[int] | range) -> list[int]:
    return drawing.chance.sample(words, len(words))


def _sample(choice: Choice, pool: DrawPool) -> Draw:
    puzzles = pool.selection()
    if not choice.rounds and len(puzzles) > MAX_WORDS:
        raise Refusal("assignment.too_long", count=len(puzzles), limit=MAX_WORDS)
    picked = set(drawing.pick(puzzles, pool.blocked, choice.rounds or MAX_WORDS))
    if not picked:
        raise Refusal("pack.all_blocked")
    return pool.as_draw([puzzle for puzzle in puzzles if puzzle in picked], choice)


ASSIGNMENT = Assignment()
