"""Each place's own table: where it is seen, and who may choose it."""

from functools import partial

import pytest
from textual.geometry import Size

from mustamaija_tui.app.tour import stops
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.text.settings import SETTING_TEXTS
from mustamaija_tui.ui.board.backdrop import backdrop
from mustamaija_tui.ui.board.layout import plan
from mustamaija_tui.ui.board.props import draw_near_props
from mustamaija_tui.ui.drawing.canvas import Canvas
from mustamaija_tui.ui.drawing.colours import colours_for
from mustamaija_tui.ui.drawing.scenery import sceneries
from tests.people import called
from tests.pictures import screen_strips
from tests.ui.driver import sitting_at, using
from tests.ui.gallery import at_a_stop, six_at_an_evening


def colours_at(place):
    return colours_for("felt", "two_colour", sixteen=False, place=place)


def shows_table_of(person, place):
    styles = (style for strip in screen_strips(person.app) for _text, style, _control in strip)
    return colours_at(place).felt in {style.bgcolor.get_truecolor().hex for style in styles}


def test_every_stop_has_its_own_table_and_can_be_named_in_the_settings():
    _label, names = SETTING_TEXTS["place"]
    assert list(names.items())[1:] == [(stop.id, stop.place) for stop in stops()]
    assert len({colours_at(stop.id).felt for stop in stops()}) == len(stops())


@pytest.mark.parametrize("place", sceneries())
def test_props_stand_beside_the_cards_and_never_behind_them(place):
    canvas = Canvas(Size(80, 7), colours_at(place))
    draw_near_props(canvas, bottom=7, cards_width=50)
    lines = [canvas.strip(y) for y in range(7)]
    assert "▄" in "".join(line.crop(0, 14).text for line in lines)
    assert "▄" in "".join(line.crop(66, 80).text for line in lines)
    assert len({segment.style for line in lines for segment in line.crop(14, 66)}) == 1


@pytest.mark.parametrize("place", sceneries())
def test_a_far_prop_gives_way_to_a_seat(place):
    def corner(seats):
        room = Size(80, 13)
        return backdrop(room, plan(room, seats, 0), colours_at(place), ()).strip(1).crop(0, 14)

    assert len(corner(seats=2)) > 1
    assert len(corner(seats=5)) == 1


async def test_a_stop_has_its_own_table_until_it_is_left():
    async with using(partial(at_a_stop, "jetty")) as person:
        assert shows_table_of(person, "jetty")
        await person.press("f4")
        await person.wait_until(lambda: shows_table_of(person, "usual"))
        assert not shows_table_of(person, "jetty")


async def test_only_passed_places_are_offered_by_keyboard_and_by_mouse():
    mark_solved(called(), "tour-jetty")
    async with using() as person:
        await person.press("o")
        await person.click("The usual table")
        await person.wait_for("The porch")
        await person.press("right")
        await person.wait_until(lambda: shows_table_of(person, "jetty"))
        assert load_settings()[0].place == "jetty"
        await person.press("right")
        await person.wait_for("The usual table")


@pytest.mark.parametrize(("name", "seen"), [("Aino", "sauna"), ("Eero", "usual")])
async def test_a_chosen_place_is_seen_in_any_game_by_one_who_has_passed_it(name, seen):
    mark_solved(called("Aino"), "tour-sauna")
    async with sitting_at(Game.dealt(3), name=name, place="sauna") as (person, _table):
        assert shows_table_of(person, seen)


async def test_a_stop_keeps_its_table_whatever_place_is_chosen():
    mark_solved(called("Aino"), "tour-sauna")
    async with using(partial(at_a_stop, "porch"), name="Aino", place="sauna") as person:
        assert shows_table_of(person, "porch")


@pytest.mark.parametrize(("theme", "has_faces"), [("felt", True), ("contrast", False)])
async def test_six_seats_at_80_columns_have_whole_names_and_faces_if_the_theme_has_any(
    theme, has_faces
):
    async with using(six_at_an_evening, theme=theme) as person:
        seats = person.lines[1:5]
        for index, name in enumerate(("Squirrel", "Hedgehog", "Bunny", "Fox", "Hamster")):
            seat = "".join(line[16 * index : 16 * index + 16] for line in seats)
            assert name in seat
            assert ("▄" in seat) == has_faces
