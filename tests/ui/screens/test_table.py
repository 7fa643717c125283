"""The table, as a person meets it."""

import re
import threading
from dataclasses import replace
from threading import Event

import pytest
from textual import events

from mustamaija_tui.coach import hints
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave, stored_games
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.screens.table import TableScreen
from tests.positions import position, record_of, secret_cards
from tests.ui.driver import sitting_at, using
from tests.ui.gallery import bout, fifty_cards, thirteen_led
from tests.ui.secrets import cards_shown, watch_frames

HANDS = "4C 9C 7D QS / 5C JC 2H 8S"


def leading(**options):
    return sitting_at(position(HANDS, rules="duel"), seats=[0], **options)


def answering(**options):
    """Led: 1 ♣4, 2 ♣9, 3 ♣Q. In hand: a ♣5, b ♣J, c ♦K, d ♥2 (trump), e Maija."""
    return sitting_at(bout(), seats=[1], **options)


def last_move(table):
    return str(table.game.moves[-1]) if table.game.moves else None


async def moves_made(person, table, cases):
    """What each run of keys sends from the position on the table."""
    record, made = table.record, []
    for keys, _move in cases:
        table.begin(record)
        await person.press(*keys.split())
        made.append((keys, last_move(table) if table.game != record.game else None))
    return made


LEADS = [
    ("a b enter", "lead 4C 9C"),
    ("b 0", "lead 9C"),
    ("space right space enter", "lead 4C 9C"),
    ("left space enter", "lead QS"),
    ("+ enter", "lead 4C 9C"),
    ("a b a enter", "lead 9C"),
    ("a b backspace enter", "lead 4C"),
    ("a escape c enter", "lead 7D"),
    ("-", "pass"),
    ("0", "pass"),
    ("enter y", "pass"),
    ("enter enter", None),
    ("z 7 ~ f9 tab escape backspace", None),
]


async def test_leading_by_keys():
    async with leading() as (person, table):
        assert await moves_made(person, table, LEADS) == LEADS


ANSWERS = [
    ("1 a 2 b enter", "beat 4C:5C 9C:JC"),
    ("d b a 0", "beat 4C:5C 9C:JC QC:2H"),
    ("+ enter", "beat 4C:5C 9C:JC QC:2H"),
    ("space space space space enter", "beat 4C:5C 9C:JC"),
    ("right space right right space enter", "beat 9C:2H"),
    ("down space enter", "beat 4C:5C"),
    ("1 0 b enter", "beat 9C:JC"),
    ("1 escape b enter", "beat 9C:JC"),
    ("a 1 2 enter b enter", "beat 4C:5C 9C:JC"),
    ("1 a 1 d enter", "beat 4C:2H"),
    ("a b backspace enter", "beat 4C:5C"),
    ("a -", "take"),
    ("A B enter", "beat 4C:5C 9C:JC"),
    ("0", "take"),
    ("enter enter", None),
    ("enter y", "take"),
]


async def test_answering_by_keys():
    async with answering() as (person, table):
        assert await moves_made(person, table, ANSWERS) == ANSWERS


@pytest.mark.parametrize("key", ["enter", "0"])
async def test_an_echo_of_sending_never_passes(key):
    async with answering() as (person, table):
        await person.press("+", key)
        await person.press(key, key, hastily=True)
        assert len(table.game.moves) == 2


REFUSALS = [
    (position(HANDS), "a c", "A challenge is of one suit: ♦7 does not go with ♣4."),
    (position(HANDS), "enter", "These rules do not allow passing"),
    (position(HANDS), "ctrl+z", "Nothing to undo"),
    (position(HANDS), "x", "No card has the letter x."),
    (position("2C 3C / QS", rules=Rules(lead_limit="defender_hand")), "a b", "1 card"),
    (bout(), "2 a", "Too low: ♣5 does not beat ♣9."),
    (bout(), "c", "Wrong suit: ♣4 falls only to its own suit or a trump, not to ♦K."),
    (bout(), "e", "Maija cannot beat any card."),
    (bout(), "4", "No led card has the number 4."),
    (position(HANDS, "lead QS"), "1", "Maija cannot be beaten"),
    (position(HANDS, "lead QS"), "c", "Maija cannot be beaten"),
]


async def test_a_refusal_says_why():
    async with sitting_at(position(HANDS)) as (person, table):
        for game, keys, reason in REFUSALS:
            table.begin(record_of(game))
            await person.press("space", *keys.split())
            assert reason in person.text
            assert table.game == game


async def test_what_will_be_taken_is_shown_and_the_bout_stays_readable():
    async with answering() as (person, table):
        await person.press("a")
        assert "You will take ♣9 ♣Q." in person.text
        await person.press("enter")
        table.play(0, parse_move("lead 7D"))
        await person.settle()
        assert "You beat ♣4 and took ♣9 ♣Q." in person.text


async def test_led_cards_above_nine_take_two_digits():
    async with sitting_at(thirteen_led(), seats=[1]) as (person, table):
        await person.press("1", "0", "a", "1", "3", "b", "1", "c", "1", "2", "0", "0")
        assert last_move(table) == "beat 2D:4C JD:2C AD:3C"


async def test_all_fifty_cards_are_in_sight_and_have_letters():
    game = fifty_cards()
    async with sitting_at(game, seats=[0]) as (person, table):
        assert cards_shown(person.lines) >= set(game.view(0).hand)
        await person.press("X", "enter")
        assert last_move(table) == "lead AS"


async def test_every_card_of_a_tight_fan_can_be_read():
    game = thirteen_led()
    async with sitting_at(game, seats=[1]) as (person, _table):
        assert cards_shown(person.lines[-8:]) == set(game.view(1).hand)


async def test_hover_tells_what_a_click_would_do():
    async with answering() as (person, _table):
        await person.hover("♣J")
        assert "Beat ♣9 with ♣J" in person.text
        await person.hover("♦K")
        assert "Wrong suit" in person.text


async def test_the_pointer_resting_where_it_clicked_does_not_hide_the_result():
    async with answering() as (person, _table):
        where = person.find("♣J")
        await person.click(where)
        await person.hover(where)
        assert "You will take ♣4 ♣Q." in person.text


async def test_clicking_and_dragging_pair_cards():
    async with answering() as (person, table):
        await person.drag(person.find("♥2*"), "╭♣9")
        await person.click("╭♣4")
        await person.click("♣J")
        await person.click((0, 1))
        await person.click("Send")
        assert last_move(table) == "beat 4C:JC 9C:2H"


async def test_a_right_click_picks_the_whole_suit():
    async with leading() as (person, _table):
        await person.click("♣9", button=3)
        assert "You will lead ♣4 ♣9." in person.text


async def test_a_draft_survives_resizing_and_a_change_of_language():
    async with answering() as (person, table):
        await person.press("a", "2")
        await person.resize(60, 20)
        assert "needs at least 80x24" in person.text.replace("\n", " ").replace("  ", "")
        await person.resize(120, 40)
        await person.press("f2", "b")
        assert "Nostat ♣Q." in person.text
        await person.press("enter")
        assert last_move(table) == "beat 4C:5C 9C:JC"


@pytest.mark.parametrize("speed", ["instant", "slow"])
async def test_no_frame_shows_a_hand_to_the_wrong_person(speed):
    async with sitting_at(Game.dealt(3, 3), speed=speed, size=(120, 40)) as (person, table):
        frames = watch_frames(person.app)
        for keys in ["+ enter"] * 6 + ["ctrl+z y", "ctrl+y"]:
            if "it is your turn" in person.text:
                assert not cards_shown(person.lines) & secret_cards(table.game, None)
                await person.press("space")
            assert cards_shown(person.lines) >= set(
                table.game.state.hands[table.game.state.to_move]
            )
            await person.press(*keys.split())
        assert len(frames) > 10
        assert not any(frames)


async def test_the_curtain_falls_behind_a_dialog_in_the_very_next_frame():
    game = position("2C 3C / 4C 5C / QS 9D")
    async with sitting_at(game, seats=[0, 2], size=(120, 40)) as (person, table):
        await person.press("space", "a", "enter", "ctrl+q")
        assert "♣3" in person.text
        table.play(1, parse_move("take"))
        assert "♣3" not in person.text


async def test_a_card_in_flight_is_gone_in_the_frame_after_undo(monkeypatch):
    monkeypatch.setattr(flights, "FRAME_SECONDS", 3600)
    game = position(HANDS, "lead 4C", "beat 4C:5C")
    async with sitting_at(game, seats=[0], speed="slow") as (person, table):
        person.app.screen.call_later(table.play, 1, parse_move("lead 8S"))
        await person.settle()
        person.app.screen.board.felt.advance()
        assert "♠8" in person.text
        table.grant("undo", [0])
        assert "♠8" not in person.text


async def test_a_dragged_card_is_gone_in_the_frame_of_the_curtain():
    async with sitting_at(position(HANDS), speed="instant") as (person, table):
        await person.press("space")
        await person.mouse(events.MouseDown, "♦7")
        await person.mouse(events.MouseMove, (40, 6))
        assert "♦7" in "".join(person.lines[:14])
        table.play(0, parse_move("lead 4C"))
        assert "♦7" not in person.text
        await person.mouse(events.MouseMove, (41, 6))
        assert "♦7" not in person.text


async def test_a_card_that_was_paired_but_not_played_is_gone_in_the_frame_of_the_curtain(
    monkeypatch,
):
    monkeypatch.setattr(flights, "FRAME_SECONDS", 3600)
    async with sitting_at(position("4C 2D QS / 9C 3D", "lead 4C"), speed="slow") as (
        person,
        _table,
    ):
        await person.press("enter", "a")
        assert "♣9" in "".join(person.lines[:14])
        await person.press("-")
        assert "it is your turn" in person.text
        assert "♣9" not in person.text


async def test_an_echo_of_enter_does_not_lift_the_curtain():
    async with sitting_at(position(HANDS)) as (person, _table):
        await person.press("enter", "a", "enter")
        await person.press("enter", hastily=True)
        assert "Player 2, it is your turn." in person.text
        await person.press("enter")
        assert "Player 2, it is your turn." not in person.text


async def test_a_click_on_the_curtain_lifts_it():
    async with sitting_at(position(HANDS)) as (person, _table):
        await person.click("click here")
        assert "click here" not in person.text
        assert "♣4" in person.text


async def test_people_who_share_a_terminal_are_told_the_loser_by_name():
    async with sitting_at(position("2C QS / 9C", "lead QS", "take", "lead 2C")) as (person, _table):
        await person.wait_for("Play again")
        assert "Player 1 wins, and Player 2 is left with" in person.text


async def test_undo_between_people_asks_first():
    async with sitting_at(position(HANDS, "lead 4C")) as (person, table):
        await person.press("space", "ctrl+z")
        assert "Everyone should agree" in person.text
        assert not cards_shown(person.lines) & secret_cards(table.game, None)
        await person.press("enter")
        assert last_move(table) == "lead 4C"
        await person.click("Undo")
        await person.click("Yes")
        assert last_move(table) is None


async def test_the_screen_answers_while_the_computer_thinks():
    never = threading.Event()
    thinker = Computers(lambda _view, _rng: never.wait() and parse_move("take"))
    table = Table(record_of(position(HANDS, "lead 4C"), "human", "master"), computers=thinker)
    async with using(lambda: TableScreen(Sitting.at(LocalClient(table)))) as person:
        await person.press("a")
        assert "It is not your turn." in person.text
        await person.press("ctrl+z")
        assert "Your lead" in person.text
        await person.press("ctrl+q", "enter")
        assert person.app.return_code == 0
    never.set()


async def test_a_hint_fills_the_draft_and_marks_the_game():
    async with sitting_at(position("3D QS / KD AD"), seats=[0]) as (person, table):
        await person.press("!")
        await person.wait_for("Chance between equals: ")
        await person.press("enter")
        assert last_move(table) == "lead QS"
        assert table.record.assisted


async def test_a_hint_is_compared_with_the_picked_card_each_time():
    async with sitting_at(position("4C 3D QS / KD 9C"), seats=[0]) as (person, _table):
        for key, card in (("a", "♣4"), ("b", "♦3")):
            await person.press("escape", key, "!")
            await person.wait_for(f"eading {card}")


async def test_moving_just_after_asking_for_a_hint_drops_the_hint(monkeypatch):
    async with leading() as (person, table):
        thinking, suggestions = Event(), hints.suggestions
        monkeypatch.setattr(
            hints,
            "suggestions",
            lambda *args, **how: thinking.wait() and suggestions(*args, **how),
        )
        await person.press("a", "!", "enter")
        thinking.set()
        await person.wait_until(lambda: all(w.group != "rest" for w in person.app.workers))
        assert person.app.return_code is None
        assert last_move(table) == "lead 4C"
        assert "%: Lead" not in person.text


async def test_the_last_pick_up_ends_the_game_and_names_the_loser():
    game = position("2C / 9C QS / AD", "lead 2C")
    async with sitting_at(game, "human", "human:Äijä", "casual", seats=[1]) as (person, _table):
        await person.press("-")
        await person.wait_for("Play again")
        assert person.read("Finale").count("You are left with Maija.") == 1
        await person.press("escape")
        table_text = person.read("Felt")
        assert re.findall(r"(?<!is )out, \w+|lost", table_text) == ["out, 2nd", "out, 1st", "lost"]


async def test_card_memory_is_a_panel_where_there_is_room_and_a_dialog_elsewhere():
    async with sitting_at(bout("beat 4C:5C"), seats=[0], size=(120, 40)) as (person, _table):
        await person.press("#", "a")
        assert "Player 2: ♣9 ♣Q" in person.text
        assert "You will lead" in person.text
        await person.press("#")
        assert "Known to hold" not in person.text
        await person.resize(80, 24)
        await person.press("#")
        assert "Player 2: ♣9 ♣Q" in person.text


async def test_being_told_to_wait_ends_with_the_wait():
    async with sitting_at(position(HANDS, "lead 4C"), seats=[0]) as (person, table):
        await person.press("a")
        table.play(1, parse_move("take"))
        await person.wait_for("Your lead")
        assert "not your turn" not in person.text


async def test_help_opens_on_the_rules_and_leads_to_the_keys_that_work_now():
    async with answering() as (person, _table):
        await person.press("?")
        assert "Get rid of your cards." in person.text
        assert "Move the cursor" not in person.text
        await person.press("right")
        assert "Cheapest defence" in person.text
        assert "Whole suit" not in person.text
        assert "The leader may pass." in person.text
        await person.press("left")
        await person.click("press → or click here")
        assert "Move the cursor" in person.text


async def test_a_led_card_has_only_its_number_under_it():
    async with answering() as (person, _table):
        assert not re.search(r"\d +take\b", person.text)


async def test_a_single_duel_shows_no_score_until_a_second_is_dealt():
    async with sitting_at(position("2C QS / 3C"), seats=[0]) as (person, table):
        table.grant("resign", [0])
        await person.wait_for("Play again")
        await person.press("escape")
        assert "lost" in person.text
        assert "losses" not in person.text
        table.grant("again", [0])
        await person.wait_for("losses ✗")


def commands_shown(person):
    """The keys in the corner and on the bottom line."""
    keys = re.findall(r"  (\S+) [A-ZÄÖ]", "  " + person.lines[-1])
    return keys + re.findall(r"  (\?|F\d|\^Q) ", person.lines[0])


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_only_commands_that_are_of_use_now_are_shown_and_at_most_eight(language):
    corner = ["?", "F4", "^Q"]
    async with answering(language=language) as (person, table):
        assert commands_shown(person) == ["Enter", "+", "-", "!", "#", *corner]
        await person.press("a")
        assert commands_shown(person) == ["Enter", "+", "-", "%", "#", *corner]
        await person.press("enter")
        assert commands_shown(person) == ["^Z", "#", "=", *corner]
        await person.press("ctrl+z")
        assert commands_shown(person) == ["Enter", "+", "-", "^Y", "!", *corner]
        assert not table.game.moves[1:]


async def test_the_other_commands_can_be_clicked_in_the_help():
    async with answering() as (person, _table):
        await person.click("Help")
        await person.click("→")
        await person.click("Suomi")
        assert "Sinun vuorosi kaataa" in person.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_hint_covers_nothing_of_the_table_or_the_hand(size):
    game = position("3D 4C 5H QS / KD AD 9C", "lead 4C", "take")
    async with sitting_at(game, seats=[0], size=size) as (person, _table):
        before = person.read("Felt")
        await person.press("!")
        await person.wait_for("Next hint")
        assert person.read("Felt") == before
        assert cards_shown([person.read("Hand")]) == set(game.view(0).hand)


async def test_remapped_keys_work_and_are_shown():
    keys = {"decline": ".", "undo": "f8", "hint": "h", "nonsense": "x", "redo": "ctrl+nothing"}
    async with answering(keys=keys | {"memory": "+"}) as (person, table):
        notice = person.read("Prose")
        assert "letters and digits pick cards, not hint" in notice
        assert 'no command "nonsense"' in notice
        assert '"ctrl+nothing" is not a key' in notice
        assert "memory keeps its own key, as propose has" in notice
        await person.press("escape")
        assert ". Take all" in person.text
        await person.press("-")
        assert len(table.game.moves) == 1
        await person.press(".")
        assert last_move(table) == "take"
        assert "F8 Undo" in person.text


async def test_guidance_names_the_keys_in_force():
    keys = {"send": "tab", "clear": "delete"}
    async with answering(keys=keys, characters="ascii") as (person, _table):
        await person.press("1")
        assert "0 or Del goes back." in person.text
        await person.press("?", "right")
        assert "Bksp  Put back" in person.text


async def test_hints_that_are_off_are_not_shown_but_explained():
    async with leading(hints=False) as (person, table):
        assert "Hint" not in person.text
        await person.press("!")
        assert "Hints are turned off in the settings." in person.text
        assert not table.record.assisted


async def test_letters_follow_the_hand_order():
    async with sitting_at(position("9C 3D 2H / QS", trump="C"), seats=[0]) as (person, table):
        for order, move in (("rank", "lead 2H"), ("trumps_last", "lead 3D"), ("suit", "lead 9C")):
            person.app.change_settings(hand_order=order)
            await person.press("a", "enter")
            assert last_move(table) == move
            table.grant("undo", [0])


async def test_enter_takes_without_asking_what_cannot_be_beaten():
    async with sitting_at(position(HANDS, "lead QS"), seats=[1]) as (person, table):
        await person.press("enter")
        assert last_move(table) == "take"


async def test_a_click_on_the_dimmed_send_asks_and_an_answer_to_a_stale_question_is_dropped():
    async with answering() as (person, table):
        await person.click("Send")
        assert "Take all 3 cards without beating any?" in person.text
        table.begin(record_of(position(HANDS, "lead 4C")))
        await person.press("y")
        assert last_move(table) == "lead 4C"


async def test_hints_come_in_turn_and_the_players_own_move_is_judged():
    async with sitting_at(position("3D 4C QS / KD AD"), seats=[0]) as (person, table):
        board = person.app.screen.board
        await person.press("!")
        await person.wait_for("Next hint")
        first = board.draft.move
        assert "As good" in person.text
        await person.press("!")
        await person.wait_until(lambda: board.draft.move != first)
        await person.click("Hint: lead")
        assert board.draft.move == first
        await person.press("escape", "b", "%")
        await person.wait_for("Better: lead")
        assert not table.game.moves


async def test_the_log_opens_by_a_click_and_follows_the_game():
    async with sitting_at(position(HANDS, "lead 4C"), seats=[0]) as (person, table):
        await person.click("Log")
        table.play(1, parse_move("beat 4C:5C"))
        await person.wait_for("▲ Player 2 beats ♣4 with ♣5.")
        assert "You lead ♣4." in person.read("#dialog")


async def test_an_open_log_forgets_the_drawn_cards_when_the_curtain_falls():
    game = position("2C 3C / 4C 5C / QS 9D", stock="KD 2D 3D 4D 5D 6D 7D")
    async with sitting_at(game, seats=[0, 2]) as (person, table):
        await person.press("space", "a", "enter", "=")
        assert "♦K" in person.read("#dialog")
        table.play(1, parse_move("take"))
        await person.settle()
        assert "♦K" not in person.text


async def test_a_key_hurries_the_round_and_a_player_who_is_out_skips_to_the_result(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 3600)
    game = position("2C 3D / 4S 5D 6C 7H / QS 7D 8C 9H")
    async with sitting_at(game, "human", "beginner", "beginner", speed="slow") as (person, table):
        await person.press("a", "enter")
        assert "Space Hurry up" in person.text
        await person.press("space")
        await person.wait_for("Your ")
        table.begin(record_of(position("2C / 4S 5S / QS 7S"), "human", "beginner", "beginner"))
        await person.press("a", "enter")
        await person.click("Skip to the result")
        await person.wait_for("Play again")


@pytest.mark.parametrize("language", ["en", "fi"])
async def test_a_rated_game_says_so_and_gives_no_help_until_it_is_resigned(language):
    table = Table(replace(record_of(bout("take"), "human", "casual"), rated=True), [Autosave()])
    async with using(
        lambda: TableScreen(Sitting.at(LocalClient(table))), language=language
    ) as person:
        for key in ("!", "%", "ctrl+z", "ctrl+y"):
            await person.press(key)
            assert _("This is a rated game: it has no hints or undo until it ends.") in person.text
        assert _("Rated game") in person.lines[0]
        assert not re.search("|".join(map(_, ("Hint", "Judge", "Undo"))), person.lines[-1])
        await person.click(_("Help"))
        await person.click("→")
        await person.click(_("Resign"))
        await person.click(_("Yes (y)"))
        await person.wait_for(_("Play again"))
    (record,) = map(read_record, stored_games())
    assert (record.game.resigned, record.rated, record.assisted) == (0, True, False)


async def test_between_people_only_the_one_whose_cards_are_on_show_can_resign():
    async with sitting_at(position(HANDS, "lead 4C")) as (person, table):
        await person.press("ctrl+r")
        assert "Resign?" not in person.text
        await person.press("space", "ctrl+r", "y")
        assert table.game.resigned == 1
