"""Reading a list into a pack, choosing another reading, and taking a change back."""

import pytest

AMBIGUOUS = ("cat", "dog", "emu", "Paris, France")


async def edit(club, name="fruit"):
    form = await club.admin.slash("hangman-admin pack edit", name=name)
    form.shown = form.result.modal["components"][0]["component"].get("value", "")
    return form


async def choose(club, reply, label):
    (menu,) = reply.menus
    assert menu["placeholder"] == "Read it differently"
    assert all(option["description"] for option in menu["options"])
    value = next(option["value"] for option in menu["options"] if label in option["label"])
    chosen = await club.admin.actor.select(reply.message, [value], custom_id=menu["custom_id"])
    return club.admin._seen(chosen)


@pytest.mark.parametrize("separator", ["-=" * 30, "→⇒" * 6])
async def test_a_separator_too_long_for_a_menu_does_not_lose_the_reply(club, separator):
    told = await club.add_pack("pets", f"cat{separator}purrs", f"dog{separator}barks")
    assert "- **cat**: purrs\n- **dog**: barks" in told.text
    assert "**cat**:" not in (await choose(club, told, "Whole lines")).text


async def test_the_form_divides_each_line_as_its_label_says(club):
    await club.add_pack("fruit", "apple", "banana", "cherry", "grape", "lemon")
    form = await edit(club)
    text = form.shown.replace("apple", "apple, red").replace("banana", "banana, yellow")
    text += "\nFood chain, who eats whom."
    saved = await club.admin.submit(form, entries=text)
    assert "6 entries" in saved.text and "- **apple**: red\n- **banana**: yellow" in saved.text
    assert (await edit(club)).shown == text


async def test_a_stale_form_is_refused_and_its_text_handed_back(club):
    for _ in ("a new pack", "one that exists"):
        first, second = await edit(club), await edit(club)
        await club.admin.submit(first, entries="apple")
        refused = await club.admin.submit(second, entries="lemon, sour")
        assert refused.refuses("changed by someone else") and refused.file == b"lemon, sour"
        assert (await edit(club)).shown == "apple"


async def test_undoing_a_replacement_and_a_deletion(club):
    assert "Undo" not in (await club.add_pack("Fruit", "pêche\tVelue", language="fr")).buttons
    await club.configure(pack="fruit")
    replaced = await club.add_pack("fruit", "lemon", "lime", language="en")
    await club.restart()
    assert "Undone. **Fruit** (Français): 1 entry" in (await club.admin.tap(replaced, "Undo")).text
    deleted = await club.admin.slash("hangman-admin pack delete", name="fruit")
    await club.admin.tap(deleted, "Undo")
    assert not deleted.buttons and (await edit(club)).shown == "pêche, Velue"
    assert "Pack: Fruit" in (await club.configure()).text


async def test_undo_never_destroys_a_later_change(club):
    await club.add_pack("fruit", "apple")
    deleted = await club.admin.slash("hangman-admin pack delete", name="fruit")
    await club.add_pack("fruit", "lemon")
    assert (await club.admin.tap(deleted, "Undo")).refuses("no longer be undone")
    earlier, later = await club.add_pack("fruit", "lime"), await club.add_pack("fruit", "mango")
    assert (await club.admin.tap(earlier, "Undo")).refuses("no longer be undone")
    await club.wait(days=7, hours=1)
    assert (await club.admin.tap(later, "Undo")).refuses("no longer be undone")
    assert (await edit(club)).shown == "mango"


async def test_a_list_can_be_read_differently_and_still_be_undone(club):
    await club.add_pack("fruit", "apple")
    reply = await club.add_pack("fruit", "lemon;sour", "mango;sweet")
    assert "- **lemon**: sour\n- **mango**: sweet" in reply.text
    await choose(club, reply, "Clue, then word")
    assert "- **sour**: lemon" in reply.text
    assert (await edit(club)).shown == "sour, lemon\nsweet, mango"
    await choose(club, reply, "Every cell")
    assert "4 entries" in reply.text
    await club.admin.tap(reply, "Undo")
    assert (await edit(club)).shown == "apple"


async def test_an_ambiguous_file_is_asked_about_before_it_is_saved(club):
    await club.add_pack("fruit", "apple")
    question = await club.add_pack("fruit", *AMBIGUOUS)
    assert question.refuses("Nothing has been saved") and "Undo" not in question.buttons
    assert (await edit(club)).shown == "apple"
    await club.restart()
    await choose(club, question, "line")
    assert (await edit(club)).shown == 'cat\ndog\nemu\n"Paris, France"'
    await club.admin.tap(question, "Undo")
    assert (await edit(club)).shown == "apple"


async def test_an_old_question_overwrites_nothing(club):
    question = await club.add_pack("fruit", *AMBIGUOUS)
    await club.admin.submit(await edit(club), entries="apple")
    assert (await choose(club, question, "line")).text != question.text
    assert (await edit(club)).shown == "apple"
    question = await club.add_pack("fruit", *AMBIGUOUS)
    await club.wait(hours=1)
    await club.wait(hours=1)
    assert (await choose(club, question, "line")).refuses("import it again")
