"""What the rest of the bot asks of a member's study. The mode itself is in modes/study/."""

from hangman.engine.puzzle import Puzzle
from hangman.model.study import Deck, Scope, shared_deck_key
from hangman.play.action import Action
from hangman.storage import servers, study
from hangman.words.screening import is_blocked

MOST_SCREENED = 500
"""How far into a member's words to look for those that a server has not blocked."""


async def due_count(action: Action) -> int:
    """How many of the member's words are due, without those that this server blocks."""
    tx, user_id = action.tx, action.actor.user_id
    due = await study.count_due(tx, user_id, action.now)
    if due and (blocked := await servers.blocked_words(tx, action.actor.guild_id)):
        words = await study.scheduled(tx, user_id, Scope(), until=action.now, limit=MOST_SCREENED)
        due -= sum(is_blocked(word.puzzle, blocked) for word in words)
    return due


async def add_trouble(action: Action, puzzle: Puzzle) -> None:
    """Put a word in the acting member's study, due at once. Any progress on it is kept."""
    user_id, key = action.actor.user_id, shared_deck_key(puzzle.theme, puzzle.language)
    await study.add_deck(action.tx, user_id, Deck(key, puzzle.theme, puzzle.language))
    await study.make_due(action.tx, user_id, key, puzzle, action.now)
