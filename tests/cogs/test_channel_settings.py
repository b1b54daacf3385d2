"""/hangman-admin channel."""

from simcord import ChannelHandle


async def test_it_shows_changes_lists_and_resets(club):
    untouched = await club.set_channel()
    assert untouched.private and "Autoplay: off" in untouched.text
    await club.configure(timezone="Paris")
    await club.set_channel(daily_post="9pm", game_night="Fri 20.30", lives=4)
    shown = (await club.set_channel(typed=True)).text
    for line in ("Typed guesses: on", "21:00", "Europe/Paris", "Friday 20:30", "Lives: 4"):
        assert line in shown
    assert f"<#{club.channel.id}>" in (await club.configure()).text

    assert "Daily post: off" in (await club.set_channel(daily_post="off")).text
    assert await club.rows("SELECT kind FROM timers") == [("game_night",)]
    assert "Typed guesses: off" in (await club.set_channel(reset=True)).text
    assert "<#" not in (await club.configure()).text
    assert not await club.rows("SELECT * FROM timers")


async def test_a_refused_change_changes_nothing(club):
    for words, bad in (
        ("“25:00” as a time", {"daily_post": "25:00"}),
        ("“someday”. Give a weekday", {"game_night": "someday"}),
        ("nonesuch", {"pack": "nonesuch"}),
    ):
        assert (await club.set_channel(autoplay=True, **bad)).refuses(words)
    assert not await club.rows("SELECT * FROM channels") and not club.posts()


async def test_they_override_the_servers_and_threads_inherit_only_the_puzzles(club):
    await club.add_pack("pets", "wombat")
    await club.configure(lives=9)
    await club.set_channel(pack="pets", lives=3, typed=True)
    other = club.guild.create_text_channel("other")
    aside = club.env.backend.create_thread(club.channel.id, "aside", club.ann.id)
    thread = ChannelHandle(club.env, club.guild, aside)
    await club.env.settle()
    assert "9 lives" in (await club.ann.at(other).slash("hangman start")).text
    for place in (club.channel, thread):
        board = await club.ann.at(place).slash("hangman start")
        assert "3 lives" in board.text and await club.secret(board) == "wombat"
    await club.ann.at(thread).say("w")
    await club.wait(3)
    assert board.mask == "______"


async def test_only_so_many_channels_have_settings(club, monkeypatch):
    monkeypatch.setattr("hangman.admin.channel_settings.MAX_CHANNELS", 1)
    elsewhere = club.admin.at(club.guild.create_text_channel("other"))
    await club.set_channel(lives=3)
    assert (await elsewhere.slash("hangman-admin channel", lives=4)).refuses("At most 1")
    assert "Lives: 5" in (await club.set_channel(lives=5)).text
    assert await club.rows("SELECT lives FROM channels") == [(5,)]
