"""A sitting: dealing a member's words one by one, and grading each by how its game went."""

from typing import NamedTuple

from hangman.engine import knowing
from hangman.engine.game import Game, Status
from hangman.engine.knowing import Recall
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC
from hangman.model.actor import Actor
from hangman.model.record import Choice, Record
from hangman.model.scene import BoardReply
from hangman.model.series import Series
from hangman.model.study import Scope, Word
from hangman.modes.study import queue, scheduling
from hangman.modes.study.queue import NEW_WORDS_A_DAY, Outlook
from hangman.modes.study.state import SittingState, WordState
from hangman.play import boards, decks
from hangman.play.action import Action, Backend, changes
from hangman.play.defaults import defaults, rules_for
from hangman.play.drawing import Draw, Request
from hangman.play.mode import Mode
from hangman.play.series import begin_series, deal_own, delete_series, new_series, series_of
from hangman.storage import games, servers, study
from hangman.storage import series as stored
from hangman.storage.games import UNFINISHED_KEPT_SECONDS
from hangman.words.screening import is_blocked

_MOST_LISTED = 20


class NothingToStudy(Refusal):
    def __init__(self, scope: Scope) -> None:
        super().__init__("study.nothing_due")
        self.scope = scope


class Summary(NamedTuple):
    learned: int
    latest: list[tuple[str, str]]
    outlook: Outlook


class Study(Mode[Scope]):
    name = "study"
    private = True

    async def prepare(self, backend: Backend, actor: Actor, request: Request) -> Scope:
        choice, scope = request.choice, Scope(language=request.choice.language)
        if choice.pack and not request.follows:
            scope = Scope(deck=await decks.take_up(backend, actor, choice))
        await decks.keep_up(backend, actor)
        return scope

    async def open(self, action: Action, request: Request, prepared: Scope) -> BoardReply:
        return await self.sit_down(action, request.choice, SittingState(prepared))

    async def sit_down(self, action: Action, choice: Choice, sitting: SittingState) -> BoardReply:
        """Begin a sitting in place of the member's last one here, or go back to its open board."""
        actor, scope = action.actor, sitting.scope
        seat = f"study:{actor.guild_id}:{actor.user_id}"
        last, running = await games.at_seat(action.tx, seat), await stored.at_seat(action.tx, seat)
        if last and running and await _may_resume(action, last, scope):
            await _save(action, running, SittingState.of(running).changed(scope=scope))
            return (await boards.show(action, last))._replace(resumed=True)
        if not (words := await queue.upcoming(action, sitting)):
            raise NothingToStudy(scope)
        if last:
            await games.delete(action.tx, last.id)
        if running:
            await delete_series(action, running.id)
        given = await defaults(action)
        rules = knowing.strict(rules_for(CLASSIC.name, given))._replace(miss_cap=False)
        # The chosen language is that of the words. A learner still reads the rest in their own.
        series = new_series(action, self.name, choice, Draw([], rules, given.language))
        series = await begin_series(action, series._replace(seat=seat).with_state(sitting))
        return await _deal(action, series, words, None)

    async def deal_next(self, action: Action, last: Record, prepared: Scope) -> BoardReply:
        series = await series_of(action, last)
        sitting = SittingState.of(series)
        if sitting.done:
            sitting = sitting.changed(extra=NEW_WORDS_A_DAY, practised=())
        words = await queue.upcoming(action, sitting)
        await _save(action, series, sitting.changed(done=not words))
        if words:
            return await _deal(action, series, words, last)
        return await boards.show(action, last, tapped=last.board.number)

    async def is_under_way(self, action: Action, record: Record) -> bool:
        if not record.game.over:
            return True
        series = await stored.by_id(action.tx, record.series_id)
        return series is not None and not SittingState.of(series).done

    async def stop(self, action: Action, record: Record) -> Record:
        if not record.game.over:
            return await super().stop(action, record)
        series = await series_of(action, record)
        await _save(action, series, SittingState.of(series).changed(done=True))
        return record

    async def on_end(self, action: Action, record: Record) -> Record:
        series, word = await series_of(action, record), _word_of(record)
        back_in = await _grade(action, record.owner, word, knowing.recall(record.game))
        sitting = _after(SittingState.of(series), word, record.game, action.now)
        left = len(await queue.upcoming(action, sitting))
        await _save(action, series, sitting.changed(done=not left))
        return record.with_state(WordState.of(record).changed(left=left, back_in=back_in))

    async def ending(self, action: Action, record: Record) -> Summary | None:
        sitting = SittingState.of(await series_of(action, record))
        if not sitting.done:
            return None
        blocked = await servers.blocked_words(action.tx, record.guild_id)
        latest = [
            (answer, clue)
            for answer, clue in sitting.latest
            if not is_blocked(record.game.puzzle._replace(answer=answer, clue=clue), blocked)
        ]
        # The clock also draws boards, and it is the member's words that are meant.
        theirs = Action(action.tx, action.actor._replace(user_id=record.owner))
        return Summary(sitting.learned, latest, await queue.outlook(theirs, sitting.scope))


STUDY = Study()


async def more(
    backend: Backend, actor: Actor, language: str | None, deck_number: int
) -> BoardReply:
    """Begin with more words than the day's: of one deck or, if its number is 0, of any."""
    deck = (await decks.numbered(backend, actor, deck_number)).key if deck_number else None
    sitting = SittingState(Scope(deck, language), extra=NEW_WORDS_A_DAY)
    return await changes(STUDY.sit_down)(backend, actor, Choice(language=language), sitting)


async def _may_resume(action: Action, last: Record, scope: Scope) -> bool:
    """Whether an unfinished board still shows a word that is to be studied here."""
    word, blocked = _word_of(last), await servers.blocked_words(action.tx, last.guild_id)
    return (
        not last.game.over
        and scope.holds(word.deck, word.puzzle.language)
        and not is_blocked(word.puzzle, blocked)
        and await study.card(action.tx, last.owner, word) is not None
    )


async def _deal(
    action: Action, series: Series, words: list[Word], last: Record | None
) -> BoardReply:
    word = words[0]
    game = Game(word.puzzle, series.rules, action.actor.user_id, clue_open=True)
    state = WordState(word.deck, word.due_at, word.reviews, left=len(words))
    return await deal_own(action, series, game, last=last, state=state, seat=series.seat)


async def _grade(action: Action, user_id: int, word: Word, recall: Recall) -> int:
    """The seconds until the word is due again, or 0 if this game changes nothing.

    Practice before a word is due counts only if it fails, or More would push every word away.
    """
    is_early = (word.due_at or 0) > action.now + scheduling.RETRY_SECONDS
    before = await study.card(action.tx, user_id, word)
    if before is None or (is_early and recall is not Recall.AGAIN):
        return 0
    if word.due_at and not before:  # it came from an assignment, where it gave trouble
        before, _ = scheduling.reviewed("", Recall.AGAIN, min(word.due_at, action.now))
    card, due_at = scheduling.reviewed(before, recall, action.now)
    is_first = await study.review(
        action.tx, user_id, word, card=card, due_at=due_at, now=action.now
    )
    return due_at - action.now if is_first else 0


def _after(sitting: SittingState, word: Word, game: Game, now: int) -> SittingState:
    entry = (word.puzzle.answer, word.puzzle.clue)
    if sitting.extra and word.due_at is None:
        sitting = sitting.changed(extra=sitting.extra - 1, practised=None)
    elif sitting.extra and (word.due_at or 0) > now:
        practised = (*(sitting.practised or ()), word.puzzle.answer)
        sitting = sitting.changed(extra=sitting.extra - 1, practised=practised)
    if game.status is not Status.WON or entry in sitting.latest:
        return sitting
    latest = (*sitting.latest, entry)[-_MOST_LISTED:]
    return sitting.changed(learned=sitting.learned + 1, latest=latest)


def _word_of(record: Record) -> Word:
    dealt = WordState.of(record)
    return Word(dealt.deck, record.game.puzzle, dealt.due_at, dealt.reviews)


async def _save(action: Action, series: Series, sitting: SittingState) -> None:
    await stored.save(action.tx, series.with_state(sitting), action.now + UNFINISHED_KEPT_SECONDS)
