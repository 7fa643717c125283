"""What the table shows, whatever its size."""

import re
from dataclasses import replace

from rich.cells import cell_len

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.record import Match
from mustamaija_tui.ui.board import flights
from mustamaija_tui.ui.board.layout import plan
from tests.pictures import screen_strips
from tests.positions import position, random_game, record_of
from tests.ui.driver import sitting_at
from tests.ui.gallery import fifty_cards, thirteen_led
from tests.ui.secrets import cards_shown

SIZES = [(80, 24), (120, 40), (160, 48)]
SIX = "2C 3C 4C / 5C / QS 6D 7D / 8D 9D / 10D JD / KD AD"


def at_seat(person, seat):
    board = person.app.screen.board
    felt, shown = board.felt.region, board.snapshot
    x, y, width, height = plan(felt.size, len(shown.labels), shown.nearest).seats[seat]
    strips = screen_strips(person.app)[felt.y + y :][:height]
    return " ".join(strip.crop(x, x + width).text for strip in strips)


async def test_it_is_plain_at_every_size_who_does_what():
    moves = "lead 2C", "beat 2C:5C", "lead QS", "take", "lead 10D"
    async with sitting_at(position(SIX, *moves), seats=[0]) as (person, _table):
        for size in SIZES:
            await person.resize(*size)
            assert "✚ Player 5 ──▸ ✿ Player 6" in person.text
            assert "led 1" in at_seat(person, 0)
            assert "out, 1st" in at_seat(person, 1)
            assert all(word in at_seat(person, 3) for word in ("took 1", "skipped", "Maija"))
            assert "answers" in at_seat(person, 5)


async def test_six_seats_can_be_told_apart_in_finnish_with_their_levels_and_losses():
    kinds = "human:Aino", "human:Aino", "collector", *["beginner"] * 3
    async with sitting_at(position(SIX), *kinds, seats=[0], language="fi") as (person, table):
        table.begin(replace(table.record, match=Match((1, 0, 2, 0, 0, 0), 3)))
        await person.settle()
        assert "Ottelu kolmeen tappioon" in person.lines[0]
        names = re.findall(r"[▲■★✚✿] (\w+(?: \d)?)", person.lines[1])
        assert names == ["Aino 2", "Hamsteri", "Orava", "Karhu", "Hirvi"]
        assert re.findall("[A-Z][a-zä]+", person.lines[2]) == ["Keräilijä", *["Aloittelija"] * 3]
        assert "2 tappiota" in at_seat(person, 2)
        assert "×1" in at_seat(person, 0)


async def test_a_joined_emoji_is_shown_and_moves_nothing():
    family = "👨\u200d👩\u200d👧"
    async with sitting_at(position(SIX), "human", *[f"human:{family}"] * 5, seats=[0]) as (
        person,
        _,
    ):
        assert person.lines[1].count(family) == 5
        assert {cell_len(line) for line in person.lines} == {80}


async def test_moments_are_told_and_then_make_way():
    game = position("QS 2C / 3D 4D 5D 6D 7D", stock="2H 3H 4H 5H")
    async with sitting_at(game, seats=[0]) as (person, table):
        told = []
        for move in ("lead QS", "take", "lead 2C", "take"):
            table.play(table.game.state.to_move, parse_move(move))
            told.append(re.findall("[✦♛] (.*!) [✦♛]", person.text))
        maija = ["Player 2 gets Maija!"]
        assert told == [["That was the pile's last card!"], maija, maija, []]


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
            assert re.search(rf"Pile +{view.left_to_draw} ", text)
            assert re.search(rf"Discards +{len(view.discarded)} ", text)
            counts = re.findall(r" (\d+) [│┃║]", person.lines[2])
            assert counts == [str(size) for size in view.hand_sizes[1:] if size]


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
