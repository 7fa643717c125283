"""What surrounds the game: the bar at the top, and the sheets (overlays) that its buttons open.

Most functions here return a `Part`: a template with its values.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup

from mustamaija_tui.app.visit_scene import LogEntry, VisitScene
from mustamaija_tui.engine.events import Drew
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.commands import VOTES
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.text.language import LANGUAGES, _, current_language, ngettext
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.network import lost_connection
from mustamaija_tui.text.reactions import REACTION_LABELS
from mustamaija_tui.text.rules import general_rules, house_rules, rules_name
from mustamaija_tui.web.cards import with_cards
from mustamaija_tui.web.chart import chart_of
from mustamaija_tui.web.pieces import Button, ScoreRow, button_of, buttons_of, marks_of, score_row
from mustamaija_tui.web.posters import name_form
from mustamaija_tui.web.templating import Part, part


class Device(NamedTuple):
    """What the menu shows of the browser itself. A page that is offline has none."""

    link: str  # The table's link, with the address that this browser used.
    muted: bool


class Toggle(NamedTuple):
    """One of a row of buttons, of which one is pressed."""

    value: str
    label: str
    chosen: bool


class LogLine(NamedTuple):
    """An entry of the log, in words."""

    classes: str
    text: Markup


def bar(visit: VisitScene, online: bool) -> Part:
    """The bar at the top: the player's name and losses, and the buttons that open sheets."""
    position = _position(visit)
    gathering = visit.scene.gathering if visit.scene else None
    name = "Mustamaija"
    marks = None
    if gathering and gathering.you is not None:
        name = gathering.seats[gathering.you].label.name
        marks = marks_of(position.losses[gathering.you] if position else 0, visit.target)
    other_languages = []
    # Before the game, the bar offers the other language. It has room for only one such button.
    if online and not position and len(LANGUAGES) == 2:
        other_languages = [choice for choice in _languages() if not choice.chosen]
    signs = []  # The buttons that show only an icon, as pairs of a sheet and its label.
    if position and position.seats:
        signs.append(("reactions", _("Say something")))
    if online:
        signs.append(("menu", _("Menu")))
    return part(
        "bar",
        name=name,
        marks=marks,
        log=Button("open", _("Log"), style="quiet opens-log", value="log") if position else None,
        languages=other_languages,
        rules=Button("open", _("Rules"), style="quiet roomy" if online else "quiet", value="rules"),
        signs=signs,
    )


def offline_banner() -> Part:
    """The banner for a lost connection. It is sent in advance, and the script shows it."""
    return part("offline", briefly=lost_connection(), long=lost_connection(for_long=True))


def menu(visit: VisitScene, device: Device | None) -> Part:
    """The menu sheet: commands, language, sound and score. Offline, `device` is None."""
    position = _position(visit)
    return part(
        "menu",
        buttons=_menu_buttons(visit),
        languages=_languages() if device else [],
        sounds=_sounds(device.muted) if device else [],
        heading=visit.scene.heading if visit.scene else "",
        score=_score(position) if position else [],
        seat_token=visit.seat_token,
        sharing=buttons_of(visit.sharing),
        form=name_form(visit.name, visit.by_name) if position else None,
    )


def qr_code(visit: VisitScene, device: Device | None) -> Part:
    """The QR code of the table's link, which a seated player has in the menu.

    It is a separate part, so that this long drawing is not sent again whenever the menu changes.
    """
    return part("code", drawing=_draw_qr_code(device.link) if device and visit.seat_token else "")


def rules(visit: VisitScene) -> Part:
    """The rules sheet: the general rules and, once the guest has joined, this table's own."""
    gathering = visit.scene.gathering if visit.scene else None
    if not gathering:
        return part("rules", general=general_rules(), in_force="", terms=[])
    in_force = _("Rules in force: {name}", name=rules_name(gathering.rules))
    terms = [*house_rules(gathering.rules), *gathering.terms]
    return part("rules", general=general_rules(), in_force=in_force, terms=terms)


def poll(visit: VisitScene) -> Part:
    """The question that the guest is asked to vote on, with its buttons. Empty if there is none.

    It lies over the top of the page, so that the buttons for moving stay usable.
    """
    scene = visit.scene
    if not (scene and scene.poll):
        return part("poll", question="", answers=[])
    # Each button carries the poll's number, so that a late tap cannot answer a later poll.
    number = scene.poll.number
    answers = [scene.offers[name]._replace(action=Action(name, number)) for name in VOTES]
    return part("poll", question=scene.poll.text, answers=buttons_of(answers))


def reactions() -> Part:
    """The sheet with a button for each of the fixed things that a player can say."""
    buttons = [Button(command, _(label)) for command, label in REACTION_LABELS.items()]
    return part("reactions", buttons=buttons)


def review(visit: VisitScene) -> Part:
    """The sheet with the recap of the last game.

    The sheet hides the table, so it also shows the prompt when it is the player's turn.
    """
    prompt = visit.scene.prompt if visit.scene and visit.own_turn else ""
    chart = chart_of(visit.recap) if visit.recap else None
    return part("review", prompt=prompt, recap=visit.recap, chart=chart, with_cards=with_cards)


def log_lines(entries: Sequence[LogEntry], narrator: Narrator) -> list[LogLine]:
    """The log's entries as lines, newest first. An entry that has no words is left out."""
    lines = []
    for entry in reversed(entries):
        # An entry is an event of the game, or a function that returns a ready sentence.
        sentences = [entry()] if callable(entry) else narrator.tell(entry)
        if not sentences:
            continue
        seat = getattr(entry, "seat", None)
        classes = "" if seat is None else f"seat-{seat}"
        if isinstance(entry, Drew):
            classes += " minor"
        lines.append(LogLine(classes, with_cards(" ".join(sentences))))
    return lines


def _position(visit: VisitScene) -> Position | None:
    return visit.scene.position if visit.scene else None


def _menu_buttons(visit: VisitScene) -> list[Button]:
    """The menu's buttons: those that open other sheets, the usable commands, and the way out."""
    buttons = []
    if _position(visit):
        buttons.append(Button("open", _("Log"), value="log"))
    buttons.append(Button("open", _("Rules"), value="rules"))
    if visit.review:
        buttons.append(button_of(visit.review))
    extras = visit.scene.extras if visit.scene else ()
    for offer in extras:
        is_shown_elsewhere = offer.name in (*REACTION_LABELS, *VOTES)
        if offer.ready and not is_shown_elsewhere:
            # `commits` makes the script ignore the second tap of a double tap on Menu, which
            # would otherwise land on one of these buttons.
            buttons.append(button_of(offer._replace(commits=True)))
    if visit.way_out:
        buttons.append(button_of(visit.way_out))
    return buttons


def _languages() -> list[Toggle]:
    return [Toggle(code, name, code == current_language()) for code, name in LANGUAGES.items()]


def _sounds(muted: bool) -> list[Toggle]:
    return [Toggle("on", _("Sound on"), not muted), Toggle("off", _("Sound off"), muted)]


def _score(position: Position) -> list[ScoreRow]:
    """The menu's score table: a row for each seat, with the number of cards in its hand."""
    return [
        score_row(position, seat)._replace(aside=ngettext("{n} card", "{n} cards", cards))
        for seat, cards in enumerate(position.view.hand_sizes)
    ]


@lru_cache(maxsize=8)
def _draw_qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(light="#fff", omitsize=True, svgclass="code"))
