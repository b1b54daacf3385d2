"""A channel that deals its own puzzles."""


def keyboards(club):
    return [post for post in club.posts() if "Solve" in post.buttons]


async def switched_on(club, **settings):
    await club.set_channel(autoplay=True, **settings)
    await club.wait(1)
    (board,) = keyboards(club)
    return board


async def test_a_puzzle_at_once_and_the_next_ten_seconds_after_each_end(club):
    board = await switched_on(club)
    for number, finish in enumerate((club.win, club.lose), start=1):
        await finish(club.ann, board)
        assert "Next puzzle" in board.text and "Rematch" not in board.buttons
        await club.wait(9)
        assert not keyboards(club)
        await club.wait(2)
        (board,) = keyboards(club)
        assert len(club.posts()) == number + 1
    tallies = "SELECT wins, losses FROM tallies WHERE user_id = $1"
    assert await club.rows(tallies, club.ann.id) == [(1, 1)]


async def test_an_untouched_board_just_waits_and_still_plays(club):
    board = await switched_on(club)
    mark = len(club.env.http_requests)
    await club.wait(days=3)
    assert club.calls_since(mark) == []
    await club.restart()
    await club.win(club.bob, board)
    await club.restart()
    await club.wait(11)
    assert len(keyboards(club)) == 1 and len(club.posts()) == 2


async def test_it_deals_by_the_channels_settings_until_it_is_switched_off(club):
    await club.add_pack("pets", "wombat")
    board = await switched_on(club, pack="pets", lives=3)
    assert await club.secret(board) == "wombat" and "3 lives" in board.text
    await club.win(club.ann, board)
    await club.set_channel(autoplay=False)
    await club.wait(60)
    assert not keyboards(club)


async def test_it_waits_for_a_game_that_a_member_started(club):
    own = await club.start("wombat")
    await club.set_channel(autoplay=True)
    await club.wait(60)
    assert [board.game_id for board in keyboards(club)] == [own.game_id]
    await club.win(club.ann, own)
    await club.wait(5)
    rematch = await club.bob.slash("hangman start")
    await club.wait(60)
    assert [board.game_id for board in keyboards(club)] == [rematch.game_id]


async def test_only_an_untouched_board_makes_way_for_another_game(club):
    dealt = (await switched_on(club)).game_id
    assert (await club.ann.slash("hangman start")).game_id == dealt
    own = await club.start("wombat")
    await club.wait(15)
    assert [board.game_id for board in keyboards(club)] == [own.game_id] != [dealt]
    await club.ann.slash("hangman stop")
    await club.wait(11)
    (board,) = keyboards(club)
    played = board.game_id
    await club.bob.tap(board, "E")
    assert (await club.start("koala")).game_id == played


async def test_a_moderator_may_skip_a_puzzle_and_a_member_may_not(club):
    skipped = (await switched_on(club)).game_id
    assert (await club.bob.slash("hangman stop")).private
    await club.mod.slash("hangman stop")
    await club.wait(11)
    (board,) = keyboards(club)
    assert board.game_id != skipped and not await club.rows("SELECT * FROM results")


async def test_switching_it_on_again_replaces_a_deleted_board(club):
    board = await switched_on(club)
    game = board.game_id
    await club.wait(5)
    club.env.backend.delete_message(club.channel.id, board.message.id)
    assert (await switched_on(club)).game_id == game


async def test_with_no_puzzle_left_it_pauses_and_says_why(club):
    await club.add_pack("pets", "wombat")
    await club.win(club.ann, await switched_on(club, pack="pets"))
    await club.admin.slash("hangman-admin block", word="wombat")
    await club.wait(60)
    assert not keyboards(club) and not await club.rows("SELECT * FROM timers")
    assert "no puzzle to deal" in (await club.set_channel(default="pack")).text
    await club.wait(1)
    assert len(keyboards(club)) == 1


async def test_a_board_that_waited_a_year_is_followed_by_another(club):
    await club.set_channel(autoplay=True, typed=True)
    (first,) = club.posts()
    assert "just type it in the chat" in first.text
    await club.wait(days=365, hours=2)
    await club.wait(days=1)
    assert len(club.posts()) == 2
    assert not (await club.win(club.ann, club.posts()[-1])).private
