"""hangman demo, in a real browser of a phone's size."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, is_in_view, phone_on
from tests.support.processes import HANGMAN

_BOXES = "keys => keys.map(key => JSON.stringify(key.getBoundingClientRect()))"
_ARE_WHOLE = "blocks => blocks.every(block => block.scrollWidth <= block.clientWidth)"


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH; .ci/run installs it")
async def test_the_demo_on_a_phone(host):
    """One browser serves all the steps, because starting it is most of the cost."""
    expect.set_options(timeout=30_000)
    demo = await host.spawn(HANGMAN, "demo", "--no-browser", DISCORD_TOKEN=None)
    async with phone_on(demo) as phone:
        await expect(phone.timeline).to_contain_text("Discord is simulated")
        await expect(phone.page.locator("#viewer-picker option")).to_have_count(4)
        await the_send_arrow_is_on_the_screen(phone)
        await the_largest_board_fits_and_its_keys_stay_put(phone)
        await edits_arrive_and_disturb_nothing(phone, await phone.another())
        await a_typed_guess_counts_and_lands_in_view(phone)
        await a_typed_command_runs_and_is_never_chat(phone)
        await quick_taps_all_count(phone)
        await failed_requests_are_repeated_and_count_once(phone)
        await phone.say("/hangman stop")
        await russian_menus_keep_their_labels(phone)
        await a_double_tap_lands_on_nothing_that_costs(phone)
        await the_clock_runs(phone)
        await a_reload_keeps_the_player_and_shows_the_newest(phone)
    demo.terminate()
    assert await demo.wait() == 0 and "Traceback" not in demo.log()
    assert not (host.folder / "hangman.db").exists()


async def the_send_arrow_is_on_the_screen(phone):
    for command in ("hangman score", "hangman-admin pack import"):
        await phone.choose(command)
        assert await is_in_view(phone.arrow), command
        await phone.discard()


async def the_largest_board_fits_and_its_keys_stay_put(phone):
    await phone.say("/hangman-admin channel typed:true lives: 10")
    await phone.type("hangman host", language="de")
    await phone.fill_form("Donaudampfern")  # 25 columns
    await phone.become("player2")
    keys = phone.last.locator(".component-button")
    await expect(keys).to_have_count(32)
    places = await keys.evaluate_all(_BOXES)
    for letter in "DZ":
        await phone.tap(letter)
        assert await keys.evaluate_all(_BOXES) == places
    blocks = phone.last.locator(".code-block")
    for part in (phone.last.get_by_text("@player2"), blocks.last, keys.last):
        assert await is_in_view(part)
    assert await blocks.evaluate_all(_ARE_WHOLE)


async def edits_arrive_and_disturb_nothing(phone, other):
    page = phone.page
    await other.become("player4")
    await phone.choose("guess", letter="half")
    await other.tap("O")
    await expect(phone.last).to_contain_text("D O _")
    await page.keyboard.type("way")
    await expect(page.locator("input[data-option=letter]")).to_have_value("halfway")
    await phone.discard()

    await phone.tap("Auflösen")
    await expect(phone.form.get_by_role("textbox")).to_be_focused()
    await page.keyboard.type("Donau")
    await other.tap("N")
    await expect(phone.last).to_contain_text("D O N _")
    await page.keyboard.type("dampfer")
    await expect(phone.form.get_by_role("textbox")).to_have_value("Donaudampfer")
    await phone.form.get_by_role("button", name="Cancel").click()

    # A tap on a page that has not heard of the latest edit still counts.
    await page.route("**/api/state", lambda route: None)
    await other.tap("A")
    await phone.last.get_by_role("button", name="U", exact=True).click()
    await expect(other.last).to_contain_text("D O N A U")
    await page.unroute_all(behavior="ignoreErrors")
    await other.page.close()  # or it would draw all the later steps too
    await phone.settled()


async def a_typed_guess_counts_and_lands_in_view(phone):
    await phone.page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = 0")
    await phone.say("Donaudampfern")
    assert await is_in_view(phone.last)
    await expect(phone.timeline).to_contain_text("D O N A U D A M P F E R N")


async def a_typed_command_runs_and_is_never_chat(phone):
    for line, problem in [
        (" /gues e", "no command"),
        ("/hangman start colour:red", "takes these options"),
        ("/hangman match rounds:999", "rounds cannot have that value"),
    ]:
        await phone.composer.fill(line)
        await phone.composer.press("Enter")
        await expect(phone.problem).to_contain_text(problem)
        await expect(phone.composer).to_have_value(line.strip())
        assert await is_in_view(phone.problem)
    await phone.composer.fill("")
    await phone.page.keyboard.type("/hangman start\n/guess e\n")
    await phone.settled()
    await expect(phone.last).to_contain_text("player2 used /guess")
    await expect(phone.button("E")).to_be_disabled()
    assert not re.search(r"/gues\b|/guess e|colour|999", await phone.timeline.inner_text())


async def quick_taps_all_count(phone):
    mouse = phone.page.mouse
    boxes = [await phone.button(letter).bounding_box() for letter in "QXZJ"]
    *quick, held = [(box["x"] + 9, box["y"] + 9) for box in boxes]
    for place in quick:
        await mouse.click(*place)
    await mouse.move(*held)
    await mouse.down()
    await phone.settled()  # the board is redrawn under the thumb
    await mouse.up()
    for letter in "QXZJ":
        await expect(phone.button(letter)).to_be_disabled()


async def failed_requests_are_repeated_and_count_once(phone):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    messages = phone.timeline.locator("article")
    before = await messages.count()
    await phone.page.route("**/api/action", lose_the_answer, times=1)
    await phone.page.route("**/api/action", lambda route: route.abort(), times=1)
    await phone.say("good luck, all")
    await expect(phone.last).to_contain_text("good luck, all")
    assert await messages.count() == before + 1


async def a_reload_keeps_the_player_and_shows_the_newest(phone):
    await phone.page.reload()
    await phone.settled()
    await expect(phone.page.locator("#viewer-picker option:checked")).to_have_text("player2")
    assert await is_in_view(phone.last.locator(".component-button").last)
    assert not await is_in_view(phone.timeline.locator("article").first)


async def russian_menus_keep_their_labels(phone):
    await phone.say("/hangman start language:ru")
    await phone.pick("Ъ")
    await expect(phone.last.locator(".select-trigger")).to_have_text(["А – П", "Р – Я"])
    assert await is_in_view(phone.button("Подсказка"))
    await phone.say("/hangman stop")


async def a_double_tap_lands_on_nothing_that_costs(phone):
    async def stays_off_hint(label):
        tapped = await phone.button(label).bounding_box()
        await phone.tap(label)
        solve, hint = [await phone.button(name).bounding_box() for name in ("Solve", "Hint")]
        assert abs(tapped["y"] - solve["y"]) < 2
        assert tapped["x"] + tapped["width"] < hint["x"] or hint["y"] + hint["height"] < tapped["y"]
        await phone.say("/hangman stop")

    await phone.say("/hangman start")
    await phone.say("/hangman stop")
    await stays_off_hint("Rematch")
    await phone.become("player1")
    await phone.say("/hangman-admin channel lives:3")
    await phone.say("/hangman-admin settings miss_cap:false")
    await phone.become("player2")
    await phone.say("/hangman match rounds:2 pack:aussie")
    await phone.tap(*"ZXJ")
    await stays_off_hint("Next round")


async def the_clock_runs(phone):
    await phone.say("/hangman challenge")
    await phone.fill_form("jazz")
    await phone.say("/hangman match rounds:2 seconds:50")
    countdown = phone.last.locator(".discord-timestamp")
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    # The bot's own play is drawn frame by frame, and only the last has a button.
    challenge = phone.timeline.locator("article").nth(-2)
    await expect(challenge.get_by_role("button", name="Rematch")).to_be_attached()
