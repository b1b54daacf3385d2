"""A move made on a board that Discord showed to one member alone."""

from hangman.model.actor import Actor
from hangman.play import guessing
from hangman.play.finding import TappedBoard


async def test_it_counts_and_the_channels_board_stays_and_shows_it(club):
    board = await club.start("wombat")
    await club.ann.tap(board, "W")
    bob = Actor(1, club.bob.id, club.guild.id, club.channel.id, int(club.now()), token="hidden")
    copy = TappedBoard(board.game_id, board=1)
    turn = await guessing.guess(
        club.bot.runtime.backend, bob._replace(in_private_message=True), "o", copy
    )
    assert (turn.is_copy, turn.private, turn.scene.board) == (True, False, 1)
    await club.wait(1)
    assert board.mask == "WO____" and "Solve" in board.buttons
