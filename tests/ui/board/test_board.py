"""What the table shows, whatever its size."""

import re
import tomllib
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from rich.cells import cell_len
from textual.geometry import Size

from mustamaija_tui.engine.cards import Card, Suit
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting import talk
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.talk import Mood, Remark
from mustamaija_tui.storage.record import Match
from mustamaija_tui.storage.settings import PAUSES
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.catalogues import FOLDER
from mustamaija_tui.text.language import set_language
from mustamaija_tui.text.players import CHARACTERS, SeatLabel
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.board.layout import plan
from mustamaija_tui.ui.board.panels import CoachPanel
from mustamaija_tui.ui.board.seats import draw_remark
from mustamaija_tui.ui.drawing import card_art
from mustamaija_tui.ui.drawing.art import PORTRAIT, draw_portrait
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import colours_named
from mustamaija_tui.ui.screens.board_page import BoardPage
from tests.pictures import screen_strips
from tests.positions import position, random_game, record_of
from tests.ui.driver import sitting_at, using
from tests.ui.gallery import fifty_cards, thirteen_led
from tests.ui.secrets import cards_shown

FELT = colours_named("felt")
SIZES = [(80, 24), (120, 40), (160, 48)]
SIX = "2C 3C 4C / 5C / QS 6D 7D / 8D 9D / 10D JD / KD AD"


def at_seat(person, seat):
    board = person.app.screen.board
    felt, shown = board.felt.region, board.position
    x, y, width, height = plan(felt.size, len(shown.labels), shown.nearest).seats[seat].region
    strips = screen_strips(person.app)[felt.y + y :][:height]
    return " ".join(strip.crop(x, x + width).text for strip in strips)


async def test_it_is_plain_at_every_size_who_does_what():
    moves = "lead 2C", "beat 2C:5C", "lead QS", "take", "lead 10D"
    async with sitting_at(position(SIX, *moves), seats=[0]) as (person, _table):
        for size in SIZES:
            await person.resize(*size)
            assert "✚ Player 5 leads to ✿ Player 6." in person.text
            assert "2 cards" in at_seat(person, 0) or "led 1" in at_seat(person, 0)
            assert all(word in at_seat(person, 1) for word in ("out,", "1st"))
            assert all(word in at_seat(person, 3) for word in ("skipped", "Maija"))
            assert "led 1" in at_seat(person, 4)
            assert "answers" in at_seat(person, 5)


async def test_six_seats_can_be_told_apart_in_finnish_with_their_levels_and_losses():
    kinds = "human:Aino", "human:Aino", "collector", "beginner", "beginner", "casual"
    async with sitting_at(position(SIX), *kinds, seats=[0], language="fi", remarks=False) as (
        person,
        table,
    ):
        table.begin(replace(table.record, match=Match((1, 0, 2, 0, 0, 0), 3)))
        await person.settle()
        names = re.findall(r"[▲■★✚✿] (\w+(?: \d)?)", person.lines[4])
        assert names == [
            label.name for label in person.app.screen.sitting.scene.position.labels[1:]
        ]
        assert re.findall("[A-Z][a-zä]+", person.lines[5]) == [
            "Keräilijä",
            "Aloittelija",
            "Aloittelija",
            "Harrastaja",
        ]
        assert "✗✗○" in at_seat(person, 2)
        assert "tappiot ✗ ○ ○" in at_seat(person, 0)


async def test_a_joined_emoji_is_shown_and_moves_nothing():
    family = "👨\u200d👩\u200d👧"
    async with sitting_at(position(SIX), "human", *[f"human:{family}"] * 5, seats=[0]) as (
        person,
        _,
    ):
        assert person.lines[4].count(family) == 5
        assert {cell_len(line) for line in person.lines} == {80}


async def test_moments_are_told_and_then_make_way():
    game = position("QS 2C / 3D 4D 5D 6D 7D", stock="2H 3H 4H 5H")
    async with sitting_at(game, seats=[0]) as (person, table):
        told = []
        for move in ("lead QS", "take", "lead 2C", "take"):
            table.play(table.game.state.to_move, parse_move(move))
            told.append(re.findall("[✦♛] (.*!) ", person.text))
        maija = ["Player 2 gets Maija!"]
        assert told == [["The pile is empty!"], maija, maija, []]


async def test_cards_fly_on_the_table_only_and_any_key_lands_them(monkeypatch):
    monkeypatch.setattr(flights, "FRAME_SECONDS", 3600)
    game = position("2C / 4C 5C QS", leader=1, stock="2D 3D 4D 5D 6D")
    async with sitting_at(game, seats=[0], speed="slow") as (person, table):
        felt, title, places = person.app.screen.board.felt, person.lines[0], set()
        table.play(1, parse_move("lead 4C 5C"))
        for _frame in range(5):
            felt.advance()
            places.add(person.text)
            assert person.lines[0] == title
        assert len(places) > 1
        assert felt.moving
        await person.press("right")
        assert not felt.moving
        assert {*map(str, cards_shown(person.lines))} == {"2C", "4C", "5C"}


async def test_the_counts_keep_up_with_a_whole_game():
    """The turned trump is drawn, and players go out, on the way."""
    game = random_game(2, 5, Rules(trump_shown="first_lead"))
    async with sitting_at(game.after(0), seats=[0]) as (person, table):
        for step in game.steps[:-1]:
            table.play(step.turn.seat, step.turn.move)
            view, text = table.game.view(0), person.text
            x, y = person.find("Pile")
            assert person.lines[y + 1][x - 3 : x + 2].strip() == str(view.left_to_draw)
            assert re.search(rf"Discards +{len(view.discarded)} ", text)
            counts = re.findall(r"▏ (\d+)", person.lines[2])
            assert counts == [str(size) for size in view.hand_sizes[1:] if size]


def test_every_number_card_has_its_number_of_pips_at_every_size():
    for size, rank in product(card_art.SIZES, range(2, 11)):
        canvas = Canvas(size, FELT)
        card_art.draw_card(canvas, size.region, Card.of(rank, Suit.HEARTS), None)
        inside = [canvas.strip(y).text[1:-1] for y in range(1, size.height - 1)]
        assert "".join(inside).count("♥") == rank
        assert inside == [row[::-1] for row in inside]
        assert rank == 7 or inside == inside[::-1]


def test_every_face_shows_every_mood():
    people = [SeatLabel(seat, "") for seat in range(6)] + [SeatLabel(0, "", human=False)]
    for label in people + [SeatLabel(1, "", animal=name) for name in CHARACTERS]:
        looks = set()
        for mood in (*get_args(Mood), "blink"):
            canvas = Canvas(PORTRAIT, FELT)
            draw_portrait(canvas, 0, 0, label, mood)
            looks.add("".join(canvas.strip(y).text for y in range(PORTRAIT.height)))
        assert len(looks) == len(get_args(Mood)) + 1, label


async def test_faces_follow_maija_and_a_remark_covers_nothing(monkeypatch):
    monkeypatch.setattr(talk, "_TALKATIVENESS", 1)
    monkeypatch.setitem(PAUSES, "instant", 3600)
    game = position("2C 3C 9H / QS 4C 5C / 6D 7D / 8D 9D", "lead 2C", "beat 2C:4C")
    kinds = "human", "casual", "master", "playful"
    async with sitting_at(game, *kinds, language="fi") as (person, table):
        sitting = person.app.screen.sitting
        table.play(1, parse_move("lead QS"))
        table.play(2, parse_move("take"))
        for size in SIZES:
            await person.resize(*size)
            assert ">  <" in at_seat(person, 1)
            assert "●  ●" in at_seat(person, 2)
            assert all(word in person.text for word in sitting.scene.position.remark.text.split())
            spoken = person.text
            person.app.change_settings(remarks=False)
            await person.settle()
            assert all(
                new == old or new in " ▄" for old, new in zip(spoken, person.text, strict=True)
            )
            assert spoken != person.text
            person.app.change_settings(remarks=True)


@pytest.mark.parametrize("language", ["en", "fi"])
def test_every_remark_is_whole_at_every_seat(language):
    set_language(language)
    voices = tomllib.loads((FOLDER / f"remarks.{language}.toml").read_text("utf-8"))
    remarks = [
        Remark(1, voice, occasion, number)
        for voice, occasions in voices.items()
        for occasion, lines in occasions.items()
        for number in range(len(lines))
    ]
    for room, seat in product((Size(80, 13), Size(84, 22), Size(88, 25)), (1, 4, 5)):
        place = plan(room, 6, 0).seats[seat]
        for remark in remarks:
            canvas = Canvas(room, FELT)
            draw_remark(canvas, place, remark)
            x, y, width, height = place.talk
            shown = " ".join(canvas.strip(y + n).text[x : x + width] for n in range(height))
            assert shown.split() == remark.text.split()


async def test_the_defender_blinks_at_a_challenge(monkeypatch):
    monkeypatch.setattr(flights, "FRAME_SECONDS", 3600)
    async with sitting_at(position("2C 3C / 4C QS"), seats=[0], speed="fast") as (person, table):
        table.play(0, parse_move("lead 2C"))
        for _frame in range(3):
            person.app.screen.board.felt.advance()
        assert "━  ━" in at_seat(person, 1)
        await person.press("right")
        assert "━" not in at_seat(person, 1)


async def test_thirteen_led_cards_can_be_read_beside_a_panel():
    game = thirteen_led()
    screen = lambda: BoardPage(Sitting.at(LocalClient(Table(record_of(game)), [1])), CoachPanel())  # noqa: E731
    async with using(screen) as person:
        await person.press("+")
        beaters = person.app.screen.board.draft.cards
        assert cards_shown(person.lines[:12]) == {*game.view(1).table, *beaters}


async def test_no_size_breaks_the_drawing():
    async with sitting_at(thirteen_led(), seats=[1], size=(14, 5)) as (person, table):
        await person.press("+")
        for size in ((1, 1), (14, 40), (200, 2), (40, 12), (111, 24), (80, 60)):
            await person.resize(*size)
            await person.press("down")
            assert len(person.lines) == size[1]
        await person.press("escape")
        assert cards_shown(person.lines) >= {*table.game.view(1).hand, *table.game.view(1).table}
        table.begin(record_of(position(SIX, leader=1)))
        await person.resize(3, 30)


async def test_the_largest_hand_and_challenge_are_whole_at_every_size():
    for game, seat in ((fifty_cards(), 0), (thirteen_led(), 1)):
        async with sitting_at(game, seats=[seat]) as (person, _table):
            for size in ((110, 24), (116, 36), (120, 40), (160, 48)):
                await person.resize(*size)
                felt_and_hand = [line[: size[0] - 30] for line in person.lines[:-9]]
                assert cards_shown(felt_and_hand) >= set(game.view(seat).table)
                assert cards_shown(person.lines) >= set(game.view(seat).hand)
