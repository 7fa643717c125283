"""The page in headless Chromium: its sizes, its accessibility, and what its script does."""

import asyncio
import sys
from dataclasses import replace

import pytest
import pytest_asyncio
import segno

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net import company
from mustamaija_tui.storage.hosted_tables import saved_tables
from tests.net.relay import Relay
from tests.net.tables import Network, token_of, until
from tests.positions import position
from tests.web.browser import Visitor, chromium
from tests.web.scenes import SCENES, facing, seated

pytestmark = pytest.mark.asyncio(loop_scope="module")

ANSWER = position("5C 10C 2H KD / 4C 9C 3D QS", "lead 4C 9C", leader=1)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def net(launched):
    async with Network() as network:
        yield network
        for context in launched.contexts:
            await context.close()


@pytest.mark.parametrize(
    ("scene", "device", "locale"),
    [
        ("crowded", "small", "fi"),
        ("six", "desktop", "en"),
        ("polled", "small", "fi"),
        ("door", "doubled", "fi"),
        ("broken_link", "doubled", "en"),
        ("waiting", "doubled_sideways", "fi"),
    ],
)
async def test_sizes_and_accessibility(net, launched, scene, device, locale):
    visitor = await SCENES[scene](net, launched, device, locale)
    assert await visitor.faults() == []


async def test_a_phone_held_sideways_shows_the_way_in_without_scrolling(net, launched):
    visitor = await SCENES["door"](net, launched, "short_sideways", "fi")
    for device in ("short_sideways", "small_sideways"):
        await visitor.resize(device)
        button = await visitor.command("sit").bounding_box()
        assert button["y"] + button["height"] <= visitor.page.viewport_size["height"]


async def test_a_reload_a_drop_and_the_link_in_capitals_lose_nothing(net, launched):
    server = await net.table(web=True, game=ANSWER)
    relay = await net.enter_async_context(Relay(server.own_address))
    visitor = await Visitor.open(launched, relay.address.seat_link(token_of(0)))
    await visitor.build(parse_move("beat 4C:5C"))
    await visitor.tap("Menu")
    await visitor.tap("Suomi")
    await visitor.sees("Kaada 1, nosta 1")

    await visitor.page.goto(f"{relay.address.link.upper()}.")
    await visitor.sees("Kaada 1, nosta 1")
    relay.passes = lambda _data, _to_host: b""
    relay.cut()
    await visitor.sees("Yhteys katkesi")
    relay.passes = lambda data, _to_host: data
    await visitor.page.get_by_text("Yhteys katkesi").wait_for(state="hidden")

    await server.close()
    await visitor.sees("Isäntä sulki pöydän.")
    reopened = await net.table(file=saved_tables()[0][0])
    await visitor.build(parse_move("beat 4C:5C"))
    await visitor.tap("Kaada 1, nosta 1")
    await until(lambda: reopened.room.table.game.moves[1:] == (parse_move("beat 4C:5C"),))
    assert {url.split("/")[2] for url in visitor.urls} == {relay.address.machine}
    assert visitor.errors == []


async def test_two_taps_and_a_held_key_each_make_one_move(net, launched):
    game = position("3D 5D / 4C 9C 10C JC QS", "lead 4C", leader=1)
    visitor = await seated(net, launched, "phone", "en", game, "human human")
    page, table, (leader,) = visitor.page, visitor.server.room.table, visitor.others

    async def next_challenge(card, moves):
        await until(lambda: leader.started and len(leader.view.history) == moves)
        leader.send(parse_move(f"lead {card}"))
        await visitor.command("aim", card).wait_for()

    async def assert_unmoved(card, moves):
        """A later tap is heard, so the one before it would have been."""
        await page.evaluate("clock.step = 2000")
        await visitor.tap(visitor.command("aim", card))
        await visitor.sees("Pick the card that beats")
        assert len(table.game.moves) == moves

    await visitor.tap("Take all")
    await next_challenge("9C", 2)
    await page.evaluate("clock.step = 600")
    await visitor.tap("Take all")
    await visitor.sees("only just changed")
    await assert_unmoved("9C", 3)

    await visitor.button("Take all").focus()
    await page.keyboard.down("Enter")
    await next_challenge("10C", 4)
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await assert_unmoved("10C", 5)


async def test_a_game_from_the_door_to_the_next_one_by_keyboard(net, launched, monkeypatch):
    game = position("9C 9H / 5C QS", "lead 5C", leader=1)
    server = await net.table("human casual", web=True)
    deal = company.new_game
    monkeypatch.setattr(company, "new_game", lambda *a, **k: replace(deal(*a, **k), game=game))
    visitor = await Visitor.open(launched, server.own_address.link, "desktop")
    keyboard = visitor.page.keyboard

    async def choose(name):
        await visitor.button(name).wait_for()
        for _ in range(12):
            if await visitor.button(name).evaluate("it => it === document.activeElement"):
                return await keyboard.press("Enter")
            await keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    await visitor.page.get_by_label("Your name").fill("<i>Äijä</i>")
    await keyboard.press("Enter")
    await visitor.sees("<i>Äijä</i>")
    server.room.start()
    await visitor.sees("Your answer")
    await choose("9 of clubs")
    await choose("Beat all")
    await visitor.sees("Your lead")
    # The button keeps the focus while its neighbours come and go.
    assert await visitor.page.evaluate("document.activeElement.dataset.command") == "send"
    await choose("9 of hearts, trump")
    await choose("Lead 1 card")
    await visitor.sees("Escaped!")
    assert "Fox is left with Maija." in await visitor.page.get_by_role("log").text_content()
    await choose("Play again")
    await until(lambda: server.hosted.games == 2)


async def test_a_seats_link_opens_it_in_another_browser_and_join_explains_it(net, launched):
    first = await seated(net, launched, "phone", "en", ANSWER, "human human")
    await first.tap("Menu")
    link = await first.page.get_by_label("Your seat's link").input_value()
    second = await Visitor.open(launched, link)
    await second.button("10 of clubs").wait_for()
    await first.sees("You have joined this table from somewhere else.")

    pipe = asyncio.subprocess.PIPE
    command = sys.executable, "-m", "mustamaija_tui", "join", link, "--plain"
    terminal = await asyncio.create_subprocess_exec(*command, stdin=pipe, stderr=pipe)
    _said, errors = await terminal.communicate()
    assert b"That is a link for a browser" in errors


async def test_looking_at_anothers_seat_link_loses_no_seat(net, launched):
    own = await seated(net, launched, "phone", "en", ANSWER, "human human")
    own.others[0].leave()
    await until(own.server.room.away)
    await own.page.goto(own.server.own_address.seat_link(token_of(1)))
    for name in ("Mummo", "Aino"):
        await own.tap(f"I am {name}")
        await own.page.get_by_role("heading", name=name, exact=True).wait_for()
        await own.page.reload()


async def test_a_double_tap_acts_once_and_back_closes_a_sheet(net, launched):
    visitor = await seated(net, launched, "sideways", "en", ANSWER, "human human")
    page, sheet = visitor.page, visitor.page.locator("dialog[open]")

    async def double_tap(name):
        box = await visitor.button(name).bounding_box()
        for step in (2000, 150):
            await page.evaluate(f"clock.step = {step}")
            await page.touchscreen.tap(box["x"] + box["width"] - 9, box["y"] + box["height"] / 2)
        await page.evaluate("clock.step = 2000")

    await double_tap("5 of clubs")
    await double_tap("Rules")
    assert await sheet.count() == 1
    await double_tap("Beat 1, take 1")  # It lies behind the sheet's backdrop.
    assert await sheet.count() == 0
    await page.wait_for_function("() => !history.state")  # Back would leave the page now.
    await visitor.tap("Rules")
    await page.go_back()
    await sheet.wait_for(state="detached")
    await visitor.tap("10 of clubs")
    await visitor.button("Beat all").wait_for()
    assert len(visitor.server.room.table.game.moves) == 1


async def test_no_finger_that_was_already_on_its_way_commits(net, launched):
    game = position("5C 3D / 4C QS", "lead 4C", leader=1, rules="duel")
    visitor = await seated(net, launched, "small", "en", game, "human human")
    page, room = visitor.page, visitor.server.room

    async def press(name, lands, stays=0):
        await visitor.button(name).hover()
        await page.evaluate(f"clock.step = {lands}")
        await page.mouse.down()
        await page.evaluate(f"clock.now += {stays}; clock.step = 2000")
        await page.mouse.up()

    await visitor.tap("5 of clubs")
    await visitor.tap("Beat all")
    await press("Pass", lands=150, stays=110)
    for then in ("Whole suit", "Pass"):
        await visitor.tap("3 of diamonds")
        await visitor.button(then).and_(page.locator(":not([aria-disabled])")).wait_for()
    await press("Pass", lands=200)  # It has only just taken the place of Whole suit.
    await visitor.tap("3 of diamonds")
    await visitor.button("Lead 1 card").wait_for()
    await press("Clear", lands=2000)
    await visitor.button("Pick a card").wait_for()
    await page.mouse.down()
    await page.mouse.up()
    await visitor.tap("3 of diamonds")
    await visitor.tap("Lead 1 card")
    await press("Play again", lands=400)
    await visitor.tap("Menu")
    await visitor.tap("Suomi")
    await visitor.sees("Selvisit")
    assert list(map(str, room.table.game.moves[1:])) == ["beat 4C:5C", "lead 3D"]
    assert [seat.state for seat in visitor.server.seats] == ["here", "here"]


async def tap_after(visitor, milliseconds, target):
    await visitor.page.evaluate(f"clock.step = {milliseconds}")
    await visitor.tap(target)


async def test_an_ignored_tap_says_so_and_does_not_prolong_the_guard(net, launched):
    game = position("3D / 4C", "lead 4C", leader=1, stock="5D QS")
    visitor = await seated(net, launched, "phone", "en", game, "human human")
    table = visitor.server.room.table
    await tap_after(visitor, 300, "Take all")
    await visitor.sees("That button had only just changed.")
    assert "only just changed" in await visitor.page.get_by_role("log").text_content()
    await tap_after(visitor, 250, "Take all")
    await until(lambda: len(table.game.moves) == 2)
    await visitor.button("Wait for your turn").tap(force=True)
    await visitor.sees("A double tap counts as one.")
    await visitor.button("Wait for your turn").tap(force=True)
    await visitor.sees("It is not your turn.")


async def test_quick_picks_land_but_a_move_that_just_lost_a_card_is_guarded(net, launched):
    visitor = await seated(net, launched, "phone", "en", ANSWER, "human human")
    await visitor.tap("Cheapest defence")
    await tap_after(visitor, 400, "Clear")
    await tap_after(visitor, 200, "5 of clubs")
    await visitor.button("Beat 1, take 1").wait_for()
    await tap_after(visitor, 200, "10 of clubs")
    await visitor.button("Beat all").wait_for()
    await tap_after(visitor, 400, "10 of clubs")
    await tap_after(visitor, 200, "Beat 1, take 1")
    await visitor.sees("only just changed")
    await tap_after(visitor, 200, "10 of clubs")
    await tap_after(visitor, 200, "Beat all")
    moves = lambda: [str(move) for move in visitor.server.room.table.game.moves[1:]]  # noqa: E731
    await until(lambda: moves() == ["beat 4C:5C 9C:10C"])


async def test_a_tap_right_after_scrolling_the_hand_lands(net, launched):
    visitor = await seated(net, launched, "phone", "en", ANSWER, "human human")
    card = visitor.button("5 of clubs")
    box = await card.bounding_box()
    where = {"clientX": box["x"] + box["width"] / 2, "clientY": box["y"] + box["height"] / 2}
    await card.dispatch_event("pointerdown", where)
    await card.dispatch_event("pointercancel", where)
    await tap_after(visitor, 200, card)
    await visitor.button("Beat 1, take 1").wait_for()


async def test_an_iphone_sits_down_by_its_go_key_and_gets_its_sound_back(net, launched):
    visitor = await SCENES["door"](net, launched, "phone", "en")
    page = visitor.page
    await page.evaluate("""() => {
      clock.step = 0;
      window.AudioContext = class { async resume() { this.state = "running" } };
    }""")
    await page.get_by_label("Your name").fill("Aino")
    await page.keyboard.press("Enter")
    await page.locator(".guests").wait_for()
    await page.evaluate("""() => {
      audio.state = "interrupted";
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert await page.evaluate("audio.state") == "running"


async def test_a_reason_does_not_move_a_large_hand(net, launched):
    visitor = await facing(24, 4)(net, launched, "small", "fi")
    hand = visitor.page.locator(".hand")
    before = await hand.bounding_box()
    await visitor.tap(hand.locator(".faded").first)
    await visitor.sees("väärää maata")
    assert await hand.bounding_box() == before
    assert await visitor.sight() == {"hand": [24, 24], "led": [4, 4], "faults": []}


async def test_seven_cards_leave_room_for_the_pile_and_large_text_for_the_name(net, launched):
    viewport = {"width": 390, "height": 720}
    visitor = await facing(7, 5)(net, launched, "phone", "fi", viewport=viewport)
    page = visitor.page
    assert await page.locator(".pile").is_visible()
    await page.add_style_tag(content="html { font-size: 200% }")
    assert await page.locator("h1 .name").evaluate("it => it.scrollWidth <= it.clientWidth")


async def test_one_tap_takes_the_seat_back_though_the_others_keep_moving(net, launched):
    game = position("3D 5D 6D / 4C 9C 10C QS / 2C 3C 7D", leader=1)
    visitor = await seated(net, launched, "phone", "en", game, "human human human")
    page, room = visitor.page, visitor.server.room
    room.handle(0, "step_out")
    await visitor.button("Take my seat back").hover()
    await page.mouse.down()
    await page.evaluate("clock.now += 50")
    room.table.play(1, parse_move("lead 4C"))  # It comes while the finger is down.
    await page.locator(".bout").wait_for()
    await page.mouse.up()
    await until(lambda: room.table.record.players[0].human)


async def test_frames_that_pile_up_are_drawn_once_and_a_tap_on_the_old_table_is_void(net, launched):
    game = position("3D 5D 6D / 4C 9C 10C QS", "lead 4C", leader=1)
    visitor = await seated(net, launched, "phone", "en", game, "human human")
    page, table = visitor.page, visitor.server.room.table
    await page.evaluate("""() => {
      Object.assign(window, {piled: [], drawn: [], deliver: socket.onmessage});
      socket.onmessage = (event) => piled.push(event);
      new MutationObserver((changes) => drawn.push(...changes))
        .observe(document.documentElement, {attributeFilter: ["data-position"]});
    }""")
    for seat, move in ((0, "take"), (1, "lead 9C")):
        before = await page.evaluate("piled.length")
        table.play(seat, parse_move(move))
        await page.wait_for_function("(before) => piled.length > before", arg=before)
    await page.evaluate("""() => {
      piled.forEach(deliver);
      socket.onmessage = (event) => piled.push(event);
      clock.now += 2000;
      document.querySelector("[data-command=send]").click();
    }""")
    await visitor.command("aim", "9C").wait_for()
    assert await page.evaluate("drawn.length") == 1
    said = await page.get_by_role("log").text_content()
    assert "You take" in said
    assert "9 of clubs" in said

    await page.evaluate("void (socket.onmessage = deliver)")
    await visitor.tap(visitor.command("aim", "9C"))
    await visitor.sees("Pick the card that beats")
    assert len(table.game.moves) == 3


async def test_a_tap_out_of_turn_and_a_socket_that_never_opens_are_explained(net, launched):
    visitor = await seated(
        net, launched, "phone", "en", position("3D 5D / 4C QS", leader=1), "human human"
    )
    await visitor.button("3 of diamonds").tap(force=True)
    await visitor.sees("It is not your turn.")
    await visitor.page.route_web_socket("**", lambda socket: socket.close())
    await visitor.page.reload()
    await visitor.sees("try another browser")


async def test_the_hand_and_the_led_cards_are_in_sight_at_every_size_or_counted(net, launched):
    visitor = await SCENES["13_to_10"](net, launched, "small", "fi")
    assert await visitor.sight() == {"hand": [13, 13], "led": [10, 10], "faults": []}
    for device in ("zoomed_sideways", "doubled", "zoomed"):
        await visitor.resize(device)
        assert await visitor.faults(axe=False) == []
    sight, cue = await visitor.sight(), visitor.page.locator(".held")
    assert (sight["led"], 13 - sight["hand"][0]) == (
        [10, 10],
        int(await cue.get_attribute("data-below")),
    )


async def test_the_turn_and_maija_have_their_tunes_and_a_mute_is_remembered(net, launched):
    game = position("3D 5D / QS 4C 9C 2H", leader=1)
    visitor = await seated(net, launched, "phone", "en", game, "human human")
    page, table = visitor.page, visitor.server.room.table
    listen = """() => {
      window.notes = [];
      OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };
      OscillatorNode.prototype.stop = () => {};
      Object.defineProperty(AudioContext.prototype, "state", {value: "running"});
      navigator.wakeLock.request = async () => window.lock = {released: false};
    }"""
    await page.evaluate(listen)
    await page.locator("h1").tap()
    table.play(1, parse_move("lead QS"))
    await visitor.tap("Take all")
    await visitor.sees("Maija is yours")
    assert await page.evaluate("[notes, lock.released]") == [[659, 880, 311, 294, 277, 196], False]

    await visitor.tap("Menu")
    await visitor.tap("Sound off")
    await page.locator('[value="off"][aria-pressed="true"]').wait_for(state="attached")
    await page.reload()
    await visitor.sees("Mummo to lead")
    await page.evaluate(listen)
    await page.locator("h1").tap()
    table.play(1, parse_move("lead 4C"))
    await visitor.sees("Your answer")
    assert await page.evaluate("notes") == []


async def test_a_phone_that_is_lent_keeps_its_owners_seat(net, launched):
    visitor = await seated(net, launched, "phone", "en", ANSWER, "human human")
    room, holder = visitor.server.room, visitor.page.locator("h1")
    visitor.others[0].leave()
    for button in ("Menu", "Share this phone", "I am Mummo"):
        await visitor.tap(button)
    await until(lambda: room.present() == {0, 1})
    await visitor.page.reload()
    await visitor.sees("Pass the phone to")
    assert await visitor.faults() == []
    for button in ("I am Mummo", "Menu", "Pass the phone to Aino", "I am Aino"):
        await visitor.tap(button)
    await holder.get_by_text("Aino").wait_for()
    await visitor.button("10 of clubs").wait_for()


async def test_the_menu_has_the_tables_link_as_a_qr_code(net, launched):
    visitor = await seated(net, launched, "phone", "en", ANSWER, "human human")
    drawn = await visitor.page.locator("svg.code path").last.get_attribute("d")
    assert f'd="{drawn}"' in segno.make_qr(visitor.server.own_address.link).svg_inline(light="#fff")


async def test_the_log_grows_at_its_top_and_the_qr_code_outlives_a_move(net, launched):
    game = position("3D 5D 6D / 4C 9C 10C QS", leader=1)
    visitor = await seated(net, launched, "desktop", "en", game, "human human")
    page, table = visitor.page, visitor.server.room.table
    for seat, move in ((1, "lead 4C"), (0, "take"), (1, "lead 9C")):
        table.play(seat, parse_move(move))
        await asyncio.sleep(0)
    await visitor.command("aim", "9C").wait_for()
    grown = await page.locator("#log li").all_inner_texts()
    assert await page.locator("#menu svg.code").count() == 1
    await page.reload()
    await visitor.command("aim", "9C").wait_for()
    assert await page.locator("#log li").all_inner_texts() == grown
