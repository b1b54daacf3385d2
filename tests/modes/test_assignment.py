"""An assignment, as its pupils meet it."""

import random

import pytest

from hangman.modes.assignment import rules as assignment
from hangman.play import drawing
from tests.support.classroom import (
    ANIMALS,
    DAY,
    Pupil,
    assign,
    end,
    many,
    report,
    results,
    rows_of,
    show_admin_commands_to_all,
    teacher_where_the_bot_may_not_post,
)

SEVEN = ANIMALS | {"pig": "oinks", "lamb": "bleats", "lion": "roars", "mouse": "squeaks"}


async def test_the_post_gives_the_list_its_due_date_and_start(club):
    now = int(club.now())
    post = await assign(club)
    due = now + 7 * DAY
    assert post.text.split("\n") == [
        "### 📚 animals · 3 words",
        f"Due: <t:{due}:F>",
        "-# Late work is still taken, and is marked late.",
        "✅ Finished: 0",
    ]
    assert list(post.buttons) == ["Start"] and not post.private
    assert f"<t:{now + 90 * DAY}:F>" in (await assign(club, days=90)).text
    (command,) = [o for o in club.commands["hangman-admin"]["options"] if o["name"] == "assign"]
    limits = {o["name"]: (o.get("min_value"), o.get("max_value")) for o in command["options"]}
    assert (limits["days"], limits["words"]) == ((1, 90), (1, 200))


async def test_a_long_pack_is_taken_only_as_a_sample(club):
    assert "200 words" in (await assign(club, many(200))).text
    assert (await assign(club, many(201))).refuses("has 201 words, and an assignment holds 200")
    post = await assign(club, many(201), words=5)
    assert "5 words" in post.text
    await club.ann.tap(post, "Start")
    sample = [word for _, word in await results(club)]
    assert sample == [word for word in many(201) if word in sample] != list(many(5))
    assert "3 words" in (await assign(club, words=50)).text


async def test_blocked_words_are_left_out(club):
    await assign(club)
    await club.admin.slash("hangman-admin block", word="cat")
    assert "2 words" in (await club.admin.slash("hangman-admin assign", pack="animals")).text
    await club.admin.slash("hangman-admin block", word="dog, hen")
    assert (await club.admin.slash("hangman-admin assign", pack="animals")).refuses("blocked")


async def test_a_word_blocked_since_is_not_listed_for_revision(club):
    ann = await Pupil(club.ann, await assign(club)).start()
    await club.admin.slash("hangman-admin block", word="cat")
    await ann.finish(cat=1, dog=1)
    assert "**dog**" in ann.board.text and "cat" not in ann.board.text


async def test_who_may_assign_and_how_many(club, monkeypatch):
    monkeypatch.setattr(assignment, "MAX_ASSIGNMENTS", 2)
    await show_admin_commands_to_all(club)
    assert (await assign(club, by=club.mod)).refuses("Manage Server")
    assert not (await assign(club)).private and not (await assign(club)).private
    assert (await assign(club)).refuses("at most 2 assignments")


async def test_each_pupil_has_every_word_once_in_an_order_of_their_own(club, monkeypatch):
    monkeypatch.setattr(drawing, "chance", random.Random(1))
    post = await assign(club, SEVEN)
    orders = [await (await Pupil(m, post, SEVEN).start()).finish() for m in (club.ann, club.bob)]
    assert sorted(orders[0]) == sorted(orders[1]) == sorted(SEVEN)
    assert list(SEVEN) != orders[0] != orders[1]


async def test_a_board_shows_its_clue_and_counts_down_the_words(club):
    ann = await Pupil(club.ann, await assign(club)).start()
    assert ann.board.private and ann.board.mask == "___" and "Hint" not in ann.board.buttons
    assert ann.board.text.startswith("**animals** · 3 words to go\n")
    word = await ann.solve()
    assert "2 words to go" in ann.board.text and f"Solved! Answer was: {word}" in ann.board.text
    assert list(ann.board.buttons) == ["Next"] and "finished" not in ann.board.text
    await ann.tap("Next")
    assert "2 words to go" in ann.board.text and ann.board.mask == "___" and ann.word != word


async def test_a_missed_word_returns_after_four_others_until_it_is_solved(club):
    ann = await Pupil(club.ann, await assign(club, SEVEN), SEVEN).start()
    missed = await ann.fail()
    assert f"Answer was: {missed}\nThis word will come back." in ann.board.text
    assert "7 words to go" in ann.board.text
    lives = (await results(club))["ann", missed][2]
    for _ in range(4):
        await ann.tap("Next")
        assert await ann.solve() != missed
    await ann.tap("Next")
    assert await ann.fail() == missed
    assert (await results(club))["ann", missed] == (0, 2, 2 * lives)
    assert (await ann.finish(**{missed: 1}))[2:] == [missed]
    assert (await results(club))["ann", missed] == (1, 3, 2 * lives + 1)
    assert f"ann · **6/7** · {2 * lives + 1} misses" in (await report(club)).text


async def test_giving_up_a_word_does_not_skip_it(club):
    one = {"cat": "purrs"}
    ann = await Pupil(club.ann, await assign(club, one), one).start()
    ann.board = await club.ann.slash("hangman stop")
    assert ann.board.private and "will come back" in ann.board.text
    await ann.finish()
    assert await results(club) == {("ann", "cat"): (1, 2, 7)}
    assert "- **cat**: purrs" in ann.board.text


async def test_start_resumes_on_another_device_and_after_a_restart(club):
    ann = await Pupil(club.ann, await assign(club)).start()
    first = await ann.solve()
    assert f"Answer was: {first}" in (await ann.start()).board.text
    await ann.tap("Next")
    word, phone = ann.word, ann.board
    await ann.tap(word[0].upper(), "Z")
    await ann.start()
    assert ann.board.mask == f"{word[0]}__" and not phone.buttons
    await club.restart()
    await club.wait(days=2)
    await ann.start()
    assert ann.board.private and ann.board.mask == f"{word[0]}__"
    assert ann.board.buttons["Z"]["disabled"]
    assert sorted([first, *await ann.finish()]) == sorted(ANIMALS)
    assert (await results(club))["ann", word] == (1, 1, 1)


async def test_next_on_a_second_device_skips_no_word(club):
    ann = await Pupil(club.ann, await assign(club)).start()
    await ann.solve()
    phone = ann.board
    await (await ann.start()).tap("Next")
    assert (await club.ann.tap(phone, "Next")).private
    assert len(await ann.finish()) == 2


async def test_practice_is_of_the_words_to_revise_and_changes_no_result(club):
    ann = await Pupil(club.ann, await assign(club, SEVEN), SEVEN).start()
    failed = await ann.fail()
    slip, slips = [word for word in SEVEN if word != failed][:2]
    await ann.finish(**{slip: 1, slips: 2})
    listed = "\n".join(f"- **{word}**: {SEVEN[word]}" for word in (failed, slips, slip))
    assert ann.board.text.endswith(f"finished the list\n**Your words to revise**\n{listed}")
    before = await report(club)

    await ann.tap("Practise")
    assert "practice · 3 words to go" in ann.board.text
    again = await ann.fail()
    practised = await ann.finish()
    assert sorted(practised) == sorted([failed, slip, slips]) and practised[-1] == again
    assert "Practice is done" in ann.board.text and ann.board.text.endswith(listed)
    after = await report(club)
    assert (after.text, after.file) == (before.text, before.file)


async def test_a_pupil_with_nothing_to_revise_practises_the_whole_list(club):
    ann = await Pupil(club.ann, await assign(club)).start()
    await ann.finish()
    assert ann.board.text.endswith("there is nothing to revise.") and "to go" not in ann.board.text
    await ann.tap("Practise")
    assert sorted(await ann.finish(cat=1)) == sorted(ANIMALS)
    assert ann.board.text.endswith("Practice is done")


@pytest.mark.parametrize(
    ("language", "word", "typed"),
    [("fr", "élève", "eléve"), ("es", "la casa", "casa"), ("de", "Käse", "Kaese")],
)
async def test_a_nearly_right_answer_is_taken_corrected_and_noted(club, language, word, typed):
    post = await assign(club, {word: "a clue"}, language=language)
    board, right = await club.ann.tap(post, "Start"), await club.bob.tap(post, "Start")
    await club.ann.solve(board, typed)
    await club.bob.solve(right, word.upper())
    assert f"You wrote {typed}, and it is spelled **{word}**" in board.text
    assert f"- **{word}**: a clue" in board.text and "nothing to revise" in right.text
    told = await report(club)
    assert [(r["solved"], r["misses"], r["misspelt_as"]) for r in rows_of(told.file)] == [
        ("1", "0", typed),
        ("1", "0", ""),
    ]
    assert f"**{word}**: 1 pupil · wrote {typed.lower()}" in told.text and "**0/1**" in told.text


async def test_it_keeps_its_own_copy_of_the_list(club):
    post = await assign(club)
    await club.add_pack("animals", "zebra")
    ann = await Pupil(club.ann, post).start()
    await club.admin.slash("hangman-admin pack delete", name="animals")
    assert sorted(await ann.finish()) == sorted(ANIMALS)


async def test_several_run_beside_the_channels_game_and_none_scores(club):
    fruit = {"plum": "purple"}
    shared = await club.start("banana")
    animals = await Pupil(club.ann, await assign(club)).start()
    plum = await Pupil(club.ann, await assign(club, fruit, "fruit"), fruit).start()
    typed = await club.ann.guess("p")
    assert typed.private and typed.mask == "p___"
    plum.board = typed
    assert len(await animals.finish()) == 3 and await plum.finish() == ["plum"]
    assert await results(club) == {("ann", "plum"): (1, 1, 0)}
    assert len(await results(club, assignment="animals")) == 3
    assert shared.mask == "______"
    assert await club.rows("SELECT * FROM results") == await club.rows("SELECT * FROM standings")
    assert "ann" not in (await club.bob.slash("hangman leaderboard")).text


async def test_a_pupil_cannot_reach_anothers_board_or_the_report(club):
    post = await assign(club)
    await club.set_channel(typed=True)
    await show_admin_commands_to_all(club)
    ann = await Pupil(club.ann, post).start()
    for command, options in [("guess", {"letter": "z"}), ("hangman stop", {})]:
        assert (await club.bob.slash(command, **options)).refuses("No game")
    await club.bob.say("z", ann.word)
    assert ann.board.mask == "___" and "disabled" not in ann.board.buttons["Z"]
    assert (await club.ann.slash("hangman-admin report")).refuses("Manage Server")
    assert [each.text for each in club.posts()] == [post.text]


@pytest.mark.parametrize("may_post", [True, False])
async def test_the_post_counts_who_has_finished_and_never_shows_a_board(club, may_post):
    teacher = club.admin if may_post else await teacher_where_the_bot_may_not_post(club)
    post = await assign(club, by=teacher)
    fresh = post.text
    ann, bob = (Pupil(member.at(teacher.channel), post) for member in (club.ann, club.bob))

    async def count():
        await club.wait(3)
        assert [each.text[:-1] for each in club.posts(teacher.channel)] == [fresh[:-1]]
        assert list(post.buttons) == ["Start"]
        return int(post.text[-1])

    await (await ann.start()).solve()
    assert await count() == 0
    await ann.finish()
    assert await count() == 1

    # With no permission, this press is answered by redrawing the post, and the board follows it.
    await club.wait(hours=1)
    await bob.start()
    assert bob.board.private and await count() == 1
    bob.board = await bob.member.guess("z")
    assert bob.board.private and await count() == 1
    await (await bob.start()).solve()
    await club.wait(hours=1)
    await bob.finish()
    assert await count() == (2 if may_post else 1)
    await ann.start()
    assert await count() == 2
    await ann.tap("Practise")
    await ann.finish()
    assert await count() == 2


@pytest.mark.parametrize(("waited", "count"), [(299, 0), (300, 1)])
async def test_with_no_permission_start_keeps_the_post_within_reach(club, waited, count):
    teacher = await teacher_where_the_bot_may_not_post(club)
    post = await assign(club, by=teacher)
    await club.wait(waited)
    ann = await Pupil(club.ann.at(teacher.channel), post).start()
    await club.wait(14 * 60)
    await ann.finish()
    await club.wait(3)
    assert post.text.endswith(f"Finished: {count}")


async def test_another_entry_is_wrong_even_if_the_sample_left_it_out(club):
    verbs = {"habló": "he spoke: habló", "hablo": "I speak: hablo"}
    board = await club.ann.tap(await assign(club, verbs, language="es", words=1), "Start")
    answer = await club.secret(board)
    (other,) = set(verbs) - {answer}
    assert ": …" in board.text and answer not in board.text
    await club.set_channel(typed=True)
    await club.ann.say(other, answer)
    assert "ann · **0/1** · 0 misses · 1 word to go" in (await report(club)).text
    for typed in (other, "hablar", "hbalo"):
        await club.ann.solve(board, typed)
    assert f"{other.upper()}, HABLAR, HBALO" in board.text and "4 lives" in board.text
    assert f"1 pupil · 3 misses · wrote {other}, hablar, hbalo" in (await report(club)).text
    await club.ann.solve(board, answer)
    (row,) = rows_of((await report(club)).file)
    assert (row["solved"], row["misses"], row["first_try"]) == ("1", "3", "0")
    assert row["wrong_answers"] == f"{other}; hablar; hbalo"


async def test_work_after_the_due_date_is_recorded_and_marked_late(club):
    post = await assign(club, days=1)
    ann = await Pupil(club.ann, post).start()
    await club.wait(DAY - 1)
    in_time = await ann.solve()
    await ann.tap("Next")
    assert "late" not in (await report(club)).text.split("Started")[1]
    await club.wait(1)
    await ann.finish()
    assert "practice" not in ann.board.text
    told = await report(club)
    assert "✅ ann · **3/3** · 0 misses · ⏰ late" in told.text
    assert [row["word"] for row in rows_of(told.file) if row["late"] == "0"] == [in_time]
    await club.wait(3)
    assert post.text.endswith("Finished: 1")


async def test_what_was_got_wrong_while_it_was_ended_is_not_right_first_time_later(club):
    post = await assign(club)
    ann = await Pupil(club.ann, post).start()
    await ann.tap("Z")
    told = await end(club)
    await ann.tap("Q")
    assert "practice" in ann.board.text and "ann · **0/3** · 1 miss" in (await report(club)).text
    await ann.solve()
    bob = await Pupil(club.bob, post).start()
    assert "Practice only" in bob.board.text
    await bob.finish(cat=1, dog=1)
    await club.admin.tap(told, "Reopen")
    assert "bob" not in told.text
    for pupil in (ann, bob):
        await pupil.tap(*pupil.board.buttons)
        assert "ractice" not in pupil.board.text and len(await pupil.finish()) == 3
    text = (await report(club)).text
    assert "ann · **2/3** · 1 miss" in text and "bob · **1/3** · 0 misses" in text


async def test_a_teacher_who_looks_is_not_a_pupil(club):
    post = await assign(club)
    (role,) = [role for name, role in club.guild.roles.items() if name == "mod"]
    await club.configure(teacher_role=role)
    for teacher in (club.admin, club.mod, club.member("head", manage_guild=True)):
        looking = await Pupil(teacher, post).start()
        assert "Practice only" in looking.board.text and len(await looking.finish()) == 3
    await club.wait(3)
    assert await results(club) == {} and post.text.endswith("Finished: 0")
    await club.configure(teacher_role=club.guild.default_role)
    assert "ractice" not in (await club.ann.tap(post, "Start")).text


async def test_words_that_gave_trouble_join_the_pupils_study(club):
    await (await Pupil(club.ann, await assign(club)).start()).finish(dog=1)
    board = await club.ann.slash("hangman study")
    assert "Clue: barks" in board.text
    assert await club.rows("SELECT user_id, answer FROM study_words") == [(club.ann.id, "dog")]


async def test_the_private_hint_of_an_ordinary_game_hides_the_answer_too(club):
    await club.add_pack("home", "word,clue", "kettle,The kettle is boiling.")
    board = await club.ann.slash("hangman start", pack="home")
    assert (await club.bob.tap(board, "Hint")).refuses("The … is boiling.")
