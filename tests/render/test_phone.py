"""What a narrow phone shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hangman import solver
from hangman.engine.game import Status
from hangman.engine.rules import DRAWINGS, MAX_LIVES, MIN_LIVES
from hangman.engine.text import split_cells, tidy
from hangman.engine.view import view_of
from hangman.languages import ALPHABETS, LANGUAGES
from hangman.model.record import BoardAddress, Choice, Record
from hangman.model.scene import BoardReply, bare_scene
from hangman.model.scores import Contest, Tally
from hangman.modes.challenge.state import ChallengeState
from hangman.play.bot_player import ReviewedMove
from hangman.play.review import Review
from hangman.play.scoring import Earnings
from hangman.play.standings import Score
from hangman.render import board, review, scores
from hangman.render.catalogue import catalogue
from hangman.render.drawings import picture
from hangman.render.lists import words_with_clues
from hangman.render.mask import spaced, unspaced, width
from tests.engine.playing import new, play
from tests.support.reading import buttons_of, text_of


def widest(message):
    blocks = text_of(message).split("```")[1::2]
    return max(width(line) for block in blocks for line in block.splitlines())


def record_of(game, language, mode="shared"):
    return Record(1, mode, None, 1, 1, language, game, Choice(), 0, BoardAddress())


@given(st.text("ab_` é🎉漢\u0301\u20dd", min_size=1, max_size=120), st.sampled_from("/ "))
def test_a_mask_fits_and_loses_no_place(text, gap):
    cells = [None if cell == "a" else cell for cell in split_cells(tidy(text))]
    lines = spaced(cells, gap)
    assert all(width(line) <= 25 and "`" not in line for line in lines)
    assert "".join("".join(lines).replace("↵", "").split()) == unspaced(cells, gap).replace(" ", "")
    assert "".join(lines).count("_") == cells.count(None)


def test_a_mask_wraps_between_words_and_a_long_word_can_be_counted():
    def lines(answer):
        return spaced(view_of(new(answer)).cells, "/")

    assert lines("raining cats and dogs") == ["_ _ _ _ _ _ _ / _ _ _ _ /", "_ _ _ / _ _ _ _"]
    assert lines("a" * 13) == ["_ " * 12 + "_"]
    assert lines("a" * 14) == ["_ " * 12 + "↵", "_ _"]
    assert (width("a🎉"), width("q\u0301")) == (3, 1)


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_every_miss_changes_the_drawing_and_the_last_completes_it(drawing):
    for lives in range(MIN_LIVES, MAX_LIVES + 1):
        frames = [picture(drawing, lives, misses) for misses in range(lives + 1)]
        assert len(set(frames)) == lives + 1
        assert picture(drawing, lives, lives + 1) == frames[-1]
        whole = ("/|\\", "/ \\") if drawing == "gallows" else (".[#].", ">-(  :  )-<")
        assert all(part in frames[-1] for part in whole)
        assert max(map(width, "\n".join(frames).splitlines())) <= 25


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_block_fits(language):
    first, second, third = ALPHABETS[language].keys[:3]
    answer = first + second * 40
    game = play(new(answer, language), [first, first + third * 40, answer])
    record = record_of(game, language)
    moves = [ReviewedMove(move, 1.0, first, 1.0) for move in game.moves]
    reviewed = review.review(Review(record, moves, 0))
    assert "…" not in text_of(reviewed)

    challenge = record_of(
        play(new(answer, language), [first, second]),
        language,
        "challenge",
    ).with_state(ChallengeState([1_000_000, 1], unranked=""))
    tallies = dict.fromkeys(Contest, Tally(123_456, 123_456))
    score = Score(language, True, tallies, {0: 123_456, 9: 1}, (0, 0), 0, None, None)
    messages = [
        board.board(bare_scene(record)._replace(ending=Earnings([], 0))),
        *board.replies(BoardReply(bare_scene(challenge)._replace(ending=Tally()), private=False)),
        reviewed,
        scores.score(score, 1, "ann"),
    ]
    assert max(map(widest, messages)) <= 25


def test_review_is_offered_only_where_it_works(monkeypatch):
    def is_offered(game):
        scene = bare_scene(record_of(game._replace(status=Status.CANCELLED), "en"))
        return "Review" in buttons_of(board.board(scene._replace(ending=Earnings([], 0))))

    assert is_offered(play(new("ox"), "o")) and not is_offered(new("ox"))
    monkeypatch.setattr(solver, "available", lambda language: False)
    assert not is_offered(play(new("ox"), "o"))


def test_a_long_list_drops_its_clues_and_then_counts_the_words_left_out():
    entries, say = [("wombat", "It digs"), ("koala", "It climbs"), ("emu", "")], catalogue("en")
    assert words_with_clues(entries, 99, say)[0] == "- **wombat**: It digs"
    assert words_with_clues(entries, 30, say) == [
        "- **wombat**",
        "- **koala**",
        "…and 1 more",
        "-# The clues are left out for lack of room.",
    ]
