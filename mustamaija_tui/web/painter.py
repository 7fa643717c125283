"""Turning a `VisitScene` into HTML. Only the parts that have changed are rendered again."""

from typing import NamedTuple

from mustamaija_tui.app.visit_scene import VisitScene
from mustamaija_tui.text.language import current_language
from mustamaija_tui.web import posters, sheets
from mustamaija_tui.web.game import game_part
from mustamaija_tui.web.sheets import Device
from mustamaija_tui.web.templating import Part, part, render

SHEETS = ("log", "rules", "reactions", "review", "menu")


class Changes(NamedTuple):
    """What a page must be sent to be up to date."""

    parts: dict[str, str]  # HTML, by the id of the element that it goes in.
    logged: str  # HTML to put at the top of the log.


class Painter:
    """Remembers what one page has been sent, and renders only the parts whose values differ."""

    def __init__(self) -> None:
        self._language = ""
        self._shown: dict[str, Part] = {}
        self._log_basis: object = None  # What the log's words depend on, besides its entries.
        self._entries_shown = 0

    def paint(self, visit: VisitScene, device: Device) -> Changes:
        """Render the parts of the page that have changed since the last call."""
        if self._language != current_language():
            self._language = current_language()
            self._shown = {}  # Every part must be sent again in the new language.
        wanted = {"stage": _stage(visit), **_surroundings(visit, device)}
        changed = {
            element_id: wanted_part.html()
            for element_id, wanted_part in wanted.items()
            if wanted_part != self._shown.get(element_id)
        }
        self._shown = wanted
        log = self._paint_log(visit)
        return Changes(changed | log.parts, log.logged)

    def _paint_log(self, visit: VisitScene) -> Changes:
        """Render the log's new entries.

        The whole log is rendered again after an undo, or when a name or the language has changed.
        """
        position = visit.scene.position if visit.scene else None
        narrator = position.narrator() if position else None
        entries = visit.log.entries
        # While these three stay the same, the lines already sent are still right.
        basis = (visit.log.edition, narrator, self._language)
        only_grew = basis == self._log_basis
        unsent = entries[self._entries_shown :] if only_grew else entries
        self._log_basis = basis
        self._entries_shown = len(entries)

        lines = sheets.log_lines(unsent, narrator) if narrator else []
        if not only_grew:
            return Changes(parts={"log": render("log", lines=lines)}, logged="")
        return Changes(parts={}, logged=render("log_lines", lines=lines) if lines else "")


def offline_parts(words: str, can_return: bool = False) -> dict[str, str]:
    """The HTML, by element id, of a page that is not connected and shows only these words.

    With `can_return`, the page also has a button for reconnecting.
    """
    parts = {
        "stage": posters.offline_poster(words, can_return),
        **_surroundings(VisitScene(), None),
    }
    html = {name: each.html() for name, each in parts.items()}
    return html | {"log": render("log", lines=[])}


def _stage(visit: VisitScene) -> Part:
    """The page's main part, which depends on where the guest is.

    They may be about to join (the door), waiting for approval to take a seat (a claim), passing a
    shared phone (the curtain), in a game, or in the lobby.
    """
    if visit.door:
        return posters.door_poster(visit.door, visit)
    if visit.claim:
        return posters.claim_poster(visit.claim)
    if visit.curtain:
        return posters.curtain_poster(visit.curtain)
    scene = visit.scene
    assert scene and scene.gathering
    if scene.position:
        return game_part(visit, scene, scene.position)
    return posters.lobby_poster(scene.gathering, scene.status, visit)


def _surroundings(visit: VisitScene, device: Device | None) -> dict[str, Part]:
    """The parts round the main one, by their elements' ids. Offline, `device` is None."""
    return {
        "bar": sheets.bar(visit, online=device is not None),
        "ignored": part("ignored"),
        "offline": sheets.offline_banner(),
        "poll": sheets.poll(visit),
        "rules": sheets.rules(visit),
        "reactions": sheets.reactions(),
        "review": sheets.review(visit),
        "menu": sheets.menu(visit, device),
        "qr-code": sheets.qr_code(visit, device),
    }
