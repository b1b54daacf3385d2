"""Reading a list into a pack, choosing another reading, and taking a change back."""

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


async def upload(club, name, *lines, **options):
    file = ("list.txt", "\n".join(lines).encode())
    return await club.admin.slash("hangman-admin pack import", name=name, file=file, **options)


async def listed(club):
    return (await club.admin.slash("hangman-admin pack list")).text.partition("\n")[2]


async def test_the_form_divides_each_line_as_its_label_says(club):
    await club.add_pack("fruit", "apple", "banana", "cherry", "grape", "lemon")
    form = await edit(club)
    text = form.shown.replace("apple", "apple, red").replace("banana", "banana, yellow")
    text += "\nFood chain, who eats whom."
    saved = await club.admin.submit(form, entries=text)
    assert "6 entries" in saved.text and "- **apple**: red\n- **banana**: yellow" in saved.text
    assert (await edit(club)).shown == text


async def test_a_stale_form_is_refused_and_its_text_handed_back(club):
    for word in ("apple", "pear"):  # a new pack, then one that exists
        first, second = await edit(club), await edit(club)
        await club.admin.submit(first, entries=word)
        refused = await club.admin.submit(second, entries="lemon, sour")
        assert refused.refuses("changed by someone else") and refused.file == b"lemon, sour"
        assert (await edit(club)).shown == word


async def test_undoing_a_replacement_and_a_deletion(club):
    assert "Undo" not in (await club.add_pack("Fruit", "pêche\tVelue", language="fr")).buttons
    await club.configure(pack="fruit")
    replaced = await club.add_pack("fruit", "lemon", "lime", language="en")
    await club.restart()
    assert "Undone. **Fruit** (Français): 1 entry" in (await club.admin.tap(replaced, "Undo")).text
    deleted = await club.admin.slash("hangman-admin pack delete", name="fruit")
    await club.admin.tap(deleted, "Undo")
    assert "Undo" not in deleted.buttons and (await edit(club)).shown == "pêche, Velue"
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


async def test_a_guess_is_previewed_and_nothing_changes_before_save(club):
    await club.add_pack("fruit", "apple")
    middle = [f"melon {letter};round" for letter in "abcdefghijklmnopqrstuvw"]
    middle[8:11] = "fig;small", "a very *long* name;odd", "damson"
    preview = await upload(club, "fruit", "lemon (n);sour", *middle, "mango;sweet")
    assert list(preview.buttons) == ["Save", "Cancel"] and preview.text.count("\n- ") == 10
    for told in ("25 entries", "replace", "In 1 entry, a note", "**lemon**: sour (n)", "**mango**"):
        assert told in preview.text
    assert all(odd in preview.text for odd in ("**fig**", r"\*long\*", "**damson**\n"))
    await club.restart()
    await choose(club, preview, "Notes stay in the word")
    assert "**lemon (n)**: sour" in preview.text and (await edit(club)).shown == "apple"
    await club.admin.tap(preview, "Save")
    assert (await edit(club)).shown.startswith("lemon (n), sour\n")
    await club.admin.tap(preview, "Undo")
    assert (await edit(club)).shown == "apple"


async def test_a_certain_list_is_saved_at_once_and_can_still_be_read_differently(club):
    await club.add_pack("fruit", "apple")
    reply = await upload(club, "fruit", "word;clue", "lemon;sour", "mango;sweet")
    assert list(reply.buttons) == ["Assign", "Play", "Undo"] and "- **lemon**: sour" in reply.text
    await choose(club, reply, "Clue, then word")
    assert (await edit(club)).shown == "lemon, sour\nmango, sweet"
    await club.admin.tap(reply, "Save")
    assert (await edit(club)).shown == "sour, lemon\nsweet, mango"
    await choose(club, reply, "Every cell")
    await club.admin.tap(reply, "Cancel", "Undo")
    assert (await edit(club)).shown == "apple"


async def test_a_cancelled_stale_or_expired_preview_saves_nothing(club):
    preview = await upload(club, "fruit", *AMBIGUOUS)
    await club.admin.tap(preview, "Cancel")
    assert not preview.buttons and "no packs" in await listed(club)
    assert await club.rows("SELECT id FROM uploads") == []
    preview = await upload(club, "fruit", *AMBIGUOUS)
    await club.admin.submit(await edit(club), entries="apple")
    assert (await club.admin.tap(preview, "Save")).refuses("changed by someone else")
    preview = await upload(club, "fruit", *AMBIGUOUS)
    await club.wait(hours=1)
    await club.wait(hours=1)
    assert (await club.admin.tap(preview, "Save")).refuses("import it again")
    assert (await edit(club)).shown == "apple"


async def test_a_list_in_another_language_is_asked_about(club):
    async def answer(question):
        (menu,) = question.menus
        assert "more like Español than English" in question.text
        assert [option["value"] for option in menu["options"][:2]] == ["es", "en"]
        await club.admin.actor.select(question.message, ["es"], custom_id=menu["custom_id"])

    question = await upload(club, "file", "la niña", "el año")
    assert "no packs" in await listed(club)
    await answer(question)
    await answer(await club.admin.submit(await edit(club, "form"), entries="el año, year"))
    await upload(club, "told", "la niña", "el año", language="en")
    languages = [line.split()[2] for line in (await listed(club)).splitlines()]
    assert languages == ["(Español):", "(Español):", "(English):"]


async def test_alternatives_win_and_survive_the_form_and_an_export(club):
    await upload(club, "fruit", "word,clue", "gray / grey,Dull")
    form = await edit(club)
    assert form.shown == "gray / grey, Dull"
    await club.admin.submit(form, entries=form.shown + " hue")
    exported = (await club.admin.slash("hangman-admin pack export", name="fruit")).file
    await club.admin.slash("hangman-admin pack import", name="copy", file=("x.csv", exported))
    board = await club.ann.slash("hangman start", pack="copy")
    assert await club.secret() == "gray"
    await club.ann.solve(board, "grey")
    assert "Solve" not in board.buttons


async def test_submitting_the_form_unchanged_keeps_the_undo_of_the_edit_before(club):
    await club.add_pack("fruit", "apple")
    edited = await club.admin.submit(await edit(club), entries="lemon, sour")
    form = await edit(club)
    assert "Undo" not in (await club.admin.submit(form, entries=form.shown)).buttons
    await club.admin.tap(edited, "Undo")
    assert (await edit(club)).shown == "apple"


async def test_a_deleted_pack_stops_being_a_channels_default_until_it_is_back(club):
    async def played():
        await club.ann.slash("hangman start")
        answer = await club.secret()
        await club.ann.slash("hangman stop")
        return answer

    await club.add_pack("fruit", "apple")
    await club.add_pack("pets", "cat")
    await club.configure(pack="pets")
    await club.set_channel(pack="fruit")
    deleted = await club.admin.slash("hangman-admin pack delete", name="fruit")
    assert await played() == "cat"
    await club.admin.tap(deleted, "Undo")
    assert await played() == "apple"


async def test_a_name_is_any_short_text(club):
    for name, filename in {
        "Unit 1.2": "Unit 1.2.csv",
        "Week 3: Food & drink": "Week 3 Food drink.csv",
        "../`*@everyone*`": "everyone.csv",
        "🍎" * 22: "pack.csv",
    }.items():
        form = await edit(club, name)
        assert len(form.result.modal["custom_id"].encode("utf-16-le")) <= 200
        saved = await club.admin.submit(form, entries="apple")
        assert "1 entry" in saved.text and "@everyone" not in saved.text
        exported = await club.admin.slash("hangman-admin pack export", name=name)
        assert exported.message.attachments[0].filename == filename
        assert (await club.ann.slash("hangman start", pack=name)).mask
        await club.ann.slash("hangman stop")
    assert (await upload(club, "x" * 46, "apple")).refuses("1 to 45 characters")


async def test_pasted_text_is_saved_at_once_only_where_it_follows_the_forms_label(club):
    async def paste(text, name="pets"):
        form = await club.admin.slash("hangman-admin pack edit", name=name, language="en")
        return await club.admin.submit(form, entries=text)

    for text in ("cat - purrs\ndog - barks", "1. cat\n2. dog", "word, clue\ncat, purrs"):
        preview = await paste(text)
        assert "Save" in preview.buttons and "- **cat**" in preview.text, text
    for text in ("Hello, Dolly!\nUp\nCoco", "cat, dog, hen, cow", "Thor: Ragnarok\nUp"):
        assert "Save" in (await paste(text)).buttons, text
    assert await club.rows("SELECT name FROM packs") == []
    lines = ["cat, purrs", "dog, barks"]
    for added, is_saved in (("hen, clucks", True), ("emu", True), ("owl - hoots", False)):
        lines.append(added)
        assert ("Save" not in (await paste("\n".join(lines))).buttons) == is_saved, added
