"""A guest's way through the page, by the taps that its script sends."""

import re

import pytest

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.building import BUILDING
from mustamaija_tui.sitting.commands import UNLISTED
from mustamaija_tui.table.updates import Reacted
from mustamaija_tui.web.chart import HEIGHT
from tests.net.tables import notices, token_of, until, votes
from tests.positions import position, random_game
from tests.ui.gallery_study import store_habit
from tests.web.pages import Page
from tests.web.scenes import THROWN_AWAY

HANDS = "4C 9C 3D QS / 5C 10C 2H KD"
LEAD, ANSWER = position(HANDS), position(HANDS, "lead 4C 9C")


async def sitting(net, game, seat, **options):
    server = await net.table(web=True, game=game, **options)
    other = await net.guest(server, token=token_of(1 - seat))
    page = await Page.open(net, server, token=token_of(seat))
    await page.until(lambda: page.values("pick"))
    return server, page, other


async def test_a_newcomer_is_told_the_aim_takes_a_seat_and_changes_their_name(net):
    server = await net.table(web=True)
    page = await Page.open(net, server)
    assert "Get rid of your cards." in page.text
    await page.tap("sit", "Ainp")
    await page.sees("Ainp you")
    await page.tap("sit", "<b onclick=x>Aino</b>")
    await page.sees("<b onclick=x>Aino</b> you")
    assert "<b onclick" not in "".join(page.parts.values())
    assert [seat.state for seat in server.seats] == ["here", "open"]


async def test_a_screen_reader_hears_each_card_and_move_in_words(net):
    _server, page, other = await sitting(net, LEAD, 1)
    assert 'aria-label="2 of hearts, trump"' in page.parts["stage"]
    other.send(parse_move("lead 4C"))
    await page.sees("Your answer")
    await page.tap("pick", "KD")
    await page.sees("Wrong suit")
    assert page.said[-4:] == [
        "Player 1 leads 4 of clubs.",
        "Your answer.",
        "Pick cards to beat with, or take 4 of clubs.",
        "Wrong suit: 4 of clubs falls only to its own suit or a trump, not to king of diamonds.",
    ]
    assert (page.frame["turn"], page.frame["title"]) == (True, "Your turn – Mustamaija")


async def test_a_tap_for_an_earlier_position_does_nothing(net):
    server, page, other = await sitting(net, position("4C 9C QS / 3D 5D"), 1)
    other.send(parse_move("lead 4C"))
    await page.sees("Your answer")
    earlier = page.frame["position"]
    await page.commit()
    await until(lambda: len(other.view.history) == 2)
    other.send(parse_move("lead 9C"))
    await page.until(lambda: page.values("aim") == ["9C"])
    await page.tap("send", "take", position=earlier)
    await page.tap("language", "fi")
    await page.sees("Sinun vuorosi kaataa")
    assert len(server.room.table.game.moves) == 3


async def test_taking_what_could_be_beaten_is_asked_about(net):
    server, page, _other = await sitting(net, ANSWER, 1)
    for answer, then in (("no", "Pick cards to beat with"), ("yes", "You took 2.")):
        await page.commit()
        await page.sees("Take all 2 cards without beating any?")
        assert len(server.room.table.game.moves) == 1
        await page.tap(answer)
        await page.sees(then)


async def test_the_half_built_move_and_the_language_come_back_after_a_reload(net):
    server, page, _other = await sitting(net, ANSWER, 1)
    for tap in (("language", "fi"), ("pick", "5C"), ("aim", "4C"), ("aim", "9C")):
        await page.tap(*tap)
    await page.until(lambda: page.values("aim", 'aria-pressed="true"'))
    again = await Page.open(net, server, **page.kept)
    await again.until(lambda: again.values("pick"))
    assert again.parts["stage"] == page.parts["stage"]


async def test_the_host_says_why_it_voids_a_tap(net):
    server, page, _other = await sitting(net, ANSWER, 1)
    await page.tap("pick", "5C", position=page.frame["position"] - 1)
    await page.sees("The table had just changed, so that tap did nothing.")
    await page.tap("pick", "5C")
    await page.tap("send", "take")
    await page.sees("Your picks had just changed, so nothing was sent.")
    for _tap in range(60):
        await page.tap("clear")
    await page.sees("Too many taps at once.")
    assert len(server.room.table.game.moves) == 1


async def test_a_half_built_move_is_dropped_if_the_game_has_moved_on(net):
    server, page, _other = await sitting(net, LEAD, 0)
    await page.tap("pick", "3D")
    await page.until(lambda: page.picked)
    await page.socket.close()
    for seat, move in ((0, "lead 4C"), (1, "take")):
        server.room.table.play(seat, parse_move(move))
    again = await Page.open(net, server, **page.kept)
    await again.sees("Pick one or more cards")


async def test_the_first_releases_store_keeps_its_seat_and_a_damaged_one_starts_afresh(net):
    server = await net.table(web=True, game=LEAD)
    stored = {"token": token_of(0), "name": "Aino", "watch": False, "entered": True}
    await (await Page.open(net, server, **stored)).sees("Your lead")
    await (await Page.open(net, server, token=7)).sees("You are invited")


async def test_a_hint_fills_in_the_move_and_marks_the_game(net):
    server, page, _other = await sitting(net, LEAD, 0, allows_hints=True)
    await page.tap("hint")
    await page.until(lambda: page.picked)
    assert "Hint: lead" in page.text and "is just as good." in page.text
    await until(lambda: server.room.table.record.hints_used)


async def test_hints_and_undo_are_neither_offered_nor_given_where_they_are_off(net):
    _server, page, _other = await sitting(net, ANSWER, 1)
    assert page.values("hint") == page.values("undo") == []
    await page.tap("hint")
    await page.sees("Hints are off at this table.")
    assert page.picked == []


async def test_undo_asks_and_is_asked_in_the_language_of_the_moment(net):
    game = ANSWER.play(parse_move("beat 4C:5C"))
    server, page, other = await sitting(net, game, 1, allows_undo=True)
    await page.tap("language", "fi")
    await page.tap("undo")
    await votes(other, False)
    await page.sees("Muut eivät suostuneet")
    other.request("undo")
    await page.sees("haluaa kumota 2 siirtoa.")
    await page.tap("agree", *page.values("agree"))
    await page.sees("2 siirtoa kumottiin.")
    assert "2 siirtoa kumottiin." in page.parts["log"]
    assert not server.room.table.game.moves


async def test_the_computer_takes_the_seat_and_a_button_takes_it_back(net):
    server, page, _other = await sitting(net, LEAD, 1)
    server.room.hand_over(1)
    await page.sees("The computer is playing for you.")
    assert page.values("come_back")
    await page.tap("come_back")
    await until(lambda: server.room.table.record.players[1].human)
    await page.sees("Wait for your turn")


async def test_a_new_phone_gets_the_seat_by_the_hosts_word(net):
    server = await net.table(web=True, game=LEAD)
    await net.guest(server, token=token_of(1))
    page = await Page.open(net, server)
    assert page.values("sit") == ["Player 1"]
    for agree, then in ((False, "The host did not give you the seat."), (True, "Your lead")):
        await page.tap("sit", "Player 1")
        await page.sees("The host is being asked")
        assert page.values("pick") == []
        server.room.settle_claim(0, agree)
        await page.sees(then)


async def test_a_seats_link_opens_it_and_a_wrong_one_loses_no_seat(net):
    server = await net.table(web=True, game=LEAD)
    page = await Page.open(net, server, seat=token_of(1))
    await page.sees("Player 1 to lead")
    again = await Page.open(net, server, seat=token_of(0).upper(), **page.kept)
    await again.until(lambda: again.values("pick") == ["5C", "10C", "KD", "2H"])


async def test_a_spectator_follows_the_game_to_the_score_and_has_no_say(net):
    server = await net.table(web=True, game=position("4C / QS 9D"), target=2)
    player = await net.guest(server, token=token_of(0))
    page = await Page.open(net, server)
    await page.tap("watch")
    await page.sees("You are watching.")
    assert "<button" not in page.parts["stage"]
    player.send(parse_move("lead 4C"))
    await page.sees("Player 2 is left with Maija.")
    assert "Player 2 away 1" in page.text.replace("P ", "")
    await page.tap("again")
    await page.sees("Spectators only watch.")
    await page.tap("leave")
    await page.sees("You are invited")


async def test_drumming_on_the_cards_costs_no_seat(net):
    server, page, _other = await sitting(net, LEAD, 0, limits={"requests_per_second": 0})
    for _tap in range(53):
        await page.tap("pick", "4C")
    await (await page.socket.ping())  # The host has read every tap by now.
    server.room.table.play(0, parse_move("lead 9C"))
    await page.sees("Player 2 to answer")
    assert server.room.present() == {0, 1}


async def test_a_seat_lost_in_the_lobby_is_offered_back_by_its_name(net):
    server = await net.table("human human human", web=True)
    (await net.guest(server, "Isä")).leave()
    await until(server.room.away)
    page = await Page.open(net, server)
    await page.tap("sit", "isä")
    await page.sees("The host is being asked")
    server.room.settle_claim(0, agree=True)
    await page.sees("Isä you")
    assert [seat.state for seat in server.seats] == ["here", "open", "open"]


async def test_a_full_lobby_asks_for_no_name_until_someone_gives_up_their_seat(net):
    server = await net.table(web=True)
    await net.guest(server, "Eino")
    first, second = [await Page.open(net, server) for _n in range(2)]
    await first.tap("sit", "Aino")
    await second.sees("Every seat is taken.")
    assert "<input" not in second.parts["stage"]
    await first.until(lambda: "Give up my seat" in first.parts["menu"])
    await first.tap("leave")
    await second.sees("Take a seat")


async def test_nobody_waits_for_one_who_leaves_and_only_they_take_the_seat_back(net):
    server, page, other = await sitting(net, LEAD, 0)
    await page.tap("step_out")
    await page.sees("Let the computer play for you?")
    await page.tap("yes")
    await until(lambda: other.started and other.view.to_move == 1)
    woken = await Page.open(net, server, **page.kept)
    await woken.sees("The computer is playing for you.")
    await woken.tap("come_back")
    await until(lambda: server.room.present() == {0, 1})


@pytest.mark.parametrize("command", ["step_out", "resign"])
async def test_the_others_moves_do_not_take_away_a_question_or_void_its_answer(net, command):
    game = position("4C 9C / 5C 10C / 3D QS", leader=1)
    server, page, other = await sitting(net, game, 0, seats="human human human")
    table, before_the_lead = server.room.table, page.frame["position"]
    table.play(1, parse_move("lead 5C"))
    await page.tap(command, position=before_the_lead)
    await page.until(lambda: page.values("yes"))
    as_asked = page.frame["position"]
    table.play(2, parse_move("take"))
    await page.sees("Your lead")
    assert page.values("yes")
    await page.tap("yes", position=as_asked)
    if command == "resign":
        await votes(other, True)
        server.room.hand_over(2)
    await until(lambda: table.game.resigned == 0 or 0 not in server.room.present())
    assert (table.game.resigned == 0) == (command == "resign")


async def test_a_button_plays_only_the_move_that_it_showed(net):
    server, page, _other = await sitting(net, position(HANDS, rules="duel"), 0)
    await page.tap("pick", "4C")
    await page.tap("pass", "pass")
    await page.tap("pick", "9C")
    await page.tap("send", "lead 4C")
    await page.commit()
    await until(lambda: server.room.table.game.moves)
    assert server.room.table.game.moves == (parse_move("lead 4C 9C"),)


@pytest.mark.parametrize(
    ("taps", "move"),
    [
        ("3H 2S", "2S:3H"),
        ("2S 3H", "2S:3H"),
        ("3H JS", "JS:3H"),
        ("3H 2S KS 10S", "2S:3H 10S:KS"),
        ("2S 3H 10S KS", "2S:3H 10S:KS"),
        ("KS 2S 3S", "2S:3S JS:KS"),
        ("3S JS KS", "2S:3S JS:KS"),
    ],
)
async def test_either_order_of_taps_makes_a_pair(net, taps, move):
    game = position("2S 10S JS QS / 3H 3S KS 4D", "lead 2S 10S JS")
    _server, page, other = await sitting(net, game, 1)
    for card in taps.split():
        await page.tap("aim" if card in page.values("aim") else "pick", card)
    await page.commit()
    await until(lambda: other.started and len(other.view.history) == 2)
    assert other.view.history[-1].move == parse_move(f"beat {move}")


async def test_a_review_shows_the_better_move_and_holds_up_nobody(net):
    server, page, _other = await sitting(net, position("3D QS / KD 2C", *THROWN_AWAY[:2]), 1)
    loser = await Page.open(net, server, token=token_of(0))
    await page.tap("pick", "2C")
    await page.commit()
    await loser.sees("My review")
    await loser.tap("review")
    for each in (page, loser):
        await each.sees("Play again")
        await each.tap("again")
    await until(lambda: server.hosted.games == 2)
    await loser.until(lambda: "After the better move" in loser.parts["review"])
    assert "Better: lead" in loser.parts["review"]
    assert "Better" not in page.parts["review"]


async def test_a_review_has_a_chart_that_falls_at_the_turning_point(net):
    server = await net.table(web=True, game=position("3D QS / KD 2C", *THROWN_AWAY))
    loser = await Page.open(net, server, token=token_of(0))
    await loser.tap("review")
    await loser.until(lambda: "<polyline" in loser.parts["review"])
    line = re.search(r'<polyline points="(.*?)"', loser.parts["review"])[1].split()
    assert line[0] == "0,0"  # The game was won by force at the deal, and lost by the first move.
    assert line[1].endswith(f",{HEIGHT}")
    x, y = line[1].split(",")
    assert f'<circle cx="{x}" cy="{y}"' in loser.parts["review"]


async def test_a_review_ends_with_the_habits_of_the_person_of_that_name(net):
    server = await net.table(web=True, game=position("3D QS / KD 2C", *THROWN_AWAY))
    loser = await Page.open(net, server, token=token_of(0))
    store_habit("Player 1")
    await loser.tap("review")
    await loser.until(lambda: "A habit to mend" in loser.parts["review"])
    assert "Maija" in loser.parts["review"].partition("A habit to mend")[2].partition("</p>")[0]


async def test_a_spectator_gets_no_review_though_a_player_has_one(net):
    server = await net.table(web=True, game=position("3D QS / KD 2C", *THROWN_AWAY))
    player, page = await Page.open(net, server, token=token_of(0)), await Page.open(net, server)
    await page.tap("watch")
    for each in (page, player):
        await each.tap("review")
    await player.until(lambda: "Better" in player.parts["review"])
    await page.tap("language", "fi")
    await page.sees("Tappiot")
    assert "chip" not in page.parts["review"]


async def test_a_reaction_reaches_the_others_in_their_language_and_drumming_sends_one(net):
    _server, page, other = await sitting(net, LEAD, 0, limits={"reactions_per_second": 0})
    await page.tap("language", "fi")
    for reaction in ("groan", "laugh", "undo"):
        other.request(reaction)
    await until(lambda: notices(other))
    await page.tap("praise")
    await page.sees("Pelaaja 1: Hyvin pelattu!")
    assert [said for said in page.said if "Pelaaja 2" in said] == ["Pelaaja 2: Voi ei!"]
    await until(lambda: Reacted(0, "praise") in other.heard)


async def test_only_the_one_who_takes_maija_hears_her_tune(net):
    server, page, _other = await sitting(net, position(HANDS, "lead QS"), 1)
    giver = await Page.open(net, server, token=token_of(0))
    await page.commit()
    await page.sees("Maija is yours now!")
    await giver.sees("gets Maija!")
    assert [each.frame.get("got_maija") for each in (page, giver)] == [True, None]


async def test_the_log_is_whole_and_the_result_tells_the_last_move(net):
    game = next(it for seed in range(99) if len((it := random_game(seed, 2)).moves) > 50)
    server = await net.table(web=True, game=game)
    page = await Page.open(net, server, token=token_of(0))
    await page.sees("Play again")
    assert page.parts["log"].count("<li") > len(game.moves)
    assert "Trump" in page.parts["log"].rpartition("<li")[2]
    assert 'class="chip ' in page.parts["stage"]


async def test_a_move_sends_only_its_own_log_entries_and_no_sheet_that_stands(net):
    server, page, _other = await sitting(net, LEAD, 1)
    server.room.table.play(0, parse_move("lead 4C"))
    await page.sees("Your answer")
    assert page.frame["parts"].keys() == {"stage", "menu", "review"}
    assert page.frame["logged"].count("<li") == 1
    await page.tap("pick", "5C")
    await page.until(lambda: page.picked)
    assert (page.frame["parts"].keys(), page.frame.get("logged")) == ({"stage"}, None)


async def test_the_whole_log_is_told_again_in_another_language(net):
    server, page, _other = await sitting(net, LEAD, 1)
    server.room.table.play(0, parse_move("lead 4C"))
    await page.sees("Your answer")
    entries = page.parts["log"].count("<li")
    await page.tap("language", "fi")
    await page.sees("Sinun vuorosi kaataa")
    assert page.parts["log"].count("<li") == entries
    assert "leads" not in page.parts["log"]


async def test_pass_plays_when_nothing_is_picked(net):
    server, page, _other = await sitting(net, position(HANDS, rules="duel"), 0)
    await page.tap("pass", *page.values("pass"))
    await until(lambda: server.room.table.game.moves == (parse_move("pass"),))


@pytest.mark.parametrize("game", [LEAD, ANSWER])
@pytest.mark.parametrize("value", ["", "7", "AS", "lead AS"])
async def test_no_tap_reaches_a_command_with_the_wrong_subject(net, game, value):
    options = {"limits": {"requests_per_second": 1e6}}
    server, page, _other = await sitting(net, game, game.state.to_move, **options)
    for command in sorted({*BUILDING, *UNLISTED, "pass", "no such"} - {"decline"}):
        await page.tap(command, value)
    await page.tap("language", "fi")
    await page.until(lambda: page.frame["language"] == "fi")
    assert not page.frame.get("then")
    assert server.room.table.game.moves == game.moves
