"""Which puzzle comes next in a channel."""

from tests.modes.playing import HITS, WORDS, add_words


async def test_a_pack_is_used_up_before_a_word_returns_and_none_comes_twice_running(club):
    await add_words(club)
    answers = []
    for _ in range(9):
        board = await club.ann.slash("hangman start", pack="words")
        answers.append(await club.secret(board))
        await club.ann.slash("hangman stop")
    assert [sorted(answers[start : start + 3]) for start in (0, 3, 6)] == [sorted(WORDS)] * 3
    assert all(map(str.__ne__, answers, answers[1:]))


async def test_a_solo_game_does_not_give_away_the_channels_answer(club):
    await club.add_pack("two", "rate", "tear")
    shared = await club.secret(await club.ann.slash("hangman start", pack="two"))
    for _ in range(4):
        board = await club.bob.slash("hangman start", pack="two", solo=True)
        assert await club.secret(board) != shared
        await club.bob.tap(board, *HITS)
