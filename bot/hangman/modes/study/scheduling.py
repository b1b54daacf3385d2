"""When a word is due again. The `fsrs` package decides, from how the game went."""

from datetime import UTC, datetime, timedelta

from hangman.engine.knowing import Recall

RETRY_SECONDS = 60
"""A failed word comes back this soon. Any other waits at least a day."""


def reviewed(stored_card: str, recall: Recall, now: int) -> tuple[str, int]:
    """A word's card after a review, and when it is due. A word with no review has the card ""."""
    from fsrs import Card, Rating, Scheduler  # here, to keep it out of the bot's start

    rating = {
        Recall.BEST: Rating.Easy,
        Recall.GOOD: Rating.Good,
        Recall.HARD: Rating.Hard,
        Recall.AGAIN: Rating.Again,
    }[recall]
    # Misses are common in hangman. With steps for them too, a sitting might never end.
    steps = [timedelta(seconds=RETRY_SECONDS)] if recall is Recall.AGAIN else []
    scheduler = Scheduler(learning_steps=steps, relearning_steps=steps, enable_fuzzing=False)
    at = datetime.fromtimestamp(now, UTC)
    card = Card.from_json(stored_card) if stored_card else Card(card_id=0, due=at)
    card, _ = scheduler.review_card(card, rating, at)
    return card.to_json(), int(card.due.timestamp())
