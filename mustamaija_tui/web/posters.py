"""The "posters" that fill the page while there is no game to show, such as the lobby."""

from typing import NamedTuple

from mustamaija_tui.app.visit_scene import Claim, Curtain, Door, VisitScene
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.sitting.scene import Gathering, Offer
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import LONGEST_SHOWN
from mustamaija_tui.web.cards import drawn
from mustamaija_tui.web.pieces import Button, aim_of_the_game, avatar_of, button_of, buttons_of
from mustamaija_tui.web.templating import Part, part


class NameForm(NamedTuple):
    """A field for a name, and the button that sends it."""

    name: str
    longest: int
    button: Button


def offline_poster(words: str, can_return: bool) -> Part:
    """A message for a page with no connection. With `can_return` it has a button to reconnect."""
    back = Button("reconnect", _("Back to the table"), "main") if can_return else None
    return _poster("poster", words=words, aside="", way_back=back)


def claim_poster(claim: Claim) -> Part:
    """The page for a guest who waits for approval to take an absent player's seat."""
    way_back = button_of(claim.way_back)
    return _poster("poster", words=claim.words, aside=claim.aside, way_back=way_back)


def curtain_poster(curtain: Curtain) -> Part:
    """The page that hides the cards while a shared phone is passed to another player."""
    return _poster("curtain", words=curtain.words, takers=buttons_of(curtain.takers))


def door_poster(door: Door, visit: VisitScene) -> Part:
    """The page on which a guest gives a name and joins, or chooses to watch."""
    return _poster(
        "door",
        aim=aim_of_the_game(),
        note=visit.guidance,
        form=name_form(visit.name, door.by_name),
        why_no_seat=door.why_no_seat,
        ways_in=buttons_of(door.ways_in),
    )


def lobby_poster(gathering: Gathering, status: str, visit: VisitScene) -> Part:
    """The page that lists the seats before the first deal."""
    guests = [
        {
            "avatar": avatar_of(guest.label),
            "name": guest.label.with_level,
            "presence": guest.presence,
            "state": guest.state,
            "is_you": guest.label.seat == gathering.you,
        }
        for guest in gathering.seats
    ]
    form = name_form(visit.name, visit.by_name)
    return _poster("lobby", status=status, guests=guests, aim=aim_of_the_game(), form=form)


def _poster(template: str, **values: object) -> Part:
    """The template with these values, and with the Maija card that decorates every poster."""
    return part(template, maija=drawn(MAIJA), **values)


def name_form(name: str, offer: Offer | None) -> NameForm | None:
    """A field that holds `name`, with `offer` as its button. None if there is no offer."""
    return NameForm(name, LONGEST_SHOWN, button_of(offer)) if offer else None
