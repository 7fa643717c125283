"""Putting a `Scene` together from a `Place`."""

from collections.abc import Mapping
from dataclasses import replace

from mustamaija_tui.sitting import buttons, wording
from mustamaija_tui.sitting.building import LISTED_BUILDING
from mustamaija_tui.sitting.command import Action, Command
from mustamaija_tui.sitting.commands import AFTER_A_GAME, SEATING, WAYS_ON
from mustamaija_tui.sitting.ending import shared_line
from mustamaija_tui.sitting.guidance import draft_guidance
from mustamaija_tui.sitting.latecomers import promise
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.questions import Question
from mustamaija_tui.sitting.scene import (
    Buttons,
    Gathering,
    Leaving,
    Offer,
    OpenQuestion,
    RatingLine,
    Result,
    Scene,
    SeatedGuest,
)
from mustamaija_tui.sitting.standings_news import standings_lines
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.text.language import _


def scene_of(place: Place, commands: Mapping[str, Command]) -> Scene:
    """The scene that the place shows now.

    `commands` are the place's own commands. Those that build a move are added here.
    """
    scene = place.adjust(_usual_scene(place, commands))
    choose_buttons = buttons.for_touch if place.manner.medium == "touch" else buttons.for_keys
    return replace(scene, buttons=choose_buttons(scene))


def _usual_scene(place: Place, commands: Mapping[str, Command]) -> Scene:
    """The scene of an ordinary game, before the place adjusts it and the buttons are chosen."""
    client = place.client
    position = _position(place) if client.started else None
    offers = _offers(place, {**LISTED_BUILDING, **commands})
    heading = wording.heading(client)
    read_aloud = position is not None and place.manner.medium == "words"
    return Scene(
        heading=heading,
        position=position,
        draft=place.draft,
        introduction=wording.introduction(client, heading) if read_aloud else (),
        goal=wording.goal(client.score) if position and not client.lobby else "",
        prompt=wording.prompt(place, position) if position else "",
        status=wording.status(place, position),
        wait=wording.wait(client),
        promise=promise(client) if position else "",
        guidance=_guidance(place),
        out_of_turn=place.out_of_turn(),
        advice=place.counsel.advice(place.manner),
        question=_shown(place.questions.open),
        poll=_shown(place.questions.beside_the_move),
        offers=offers,
        extras=_extras(offers, commands) if client.seats else (),
        buttons=Buttons(),
        way_on=None if place.draft else _way_on(offers),
        decision=place.decision,
        automatic=place.forced or client.sending,
        offline=client.connection_trouble is not None,
        stopped=client.stopped,
        leaving=_leaving(place),
        result=_result(place, offers) if place.over else None,
        gathering=_gathering(place),
    )


def _position(place: Place) -> Position:
    """What there is to draw of the table: the player's view, the seats and the score."""
    client = place.client
    score = client.score
    return Position(
        place.view,
        place.labels,
        place.log,
        you=place.you,
        nearest=min(client.seats, default=0),
        seats=client.seats,
        spectator=not client.seats,
        losses=score.losses,
        target=score.target,
        remark=place.talk.remark if place.settings.remarks else None,
        away=place.away,
        curtain=client.curtain,
    )


def _offers(place: Place, commands: Mapping[str, Command]) -> dict[str, Offer]:
    """An offer for each command that is of use in this game, whether or not it can be done now."""
    return {
        name: Offer(
            Action(name),
            _label(place, command),
            command.hindrance(place),
            commits=command.commits,
            outlasts_moves=command.outlasts_moves,
        )
        for name, command in commands.items()
        if command.belongs(place)
    }


def _label(place: Place, command: Command) -> str:
    """The command's label for this moment, or else its usual one."""
    for_the_moment = command.relabel(place) if place.client.started else ""
    return for_the_moment or _(command.label)


def _extras(offers: Mapping[str, Offer], commands: Mapping[str, Command]) -> tuple[Offer, ...]:
    """The offers to list beside a game in play, such as Hint and Undo.

    They are the commands that have a typed word, except those in `WAYS_ON` and `AFTER_A_GAME`.
    """
    names = (name for name, command in commands.items() if command.words and name in offers)
    return tuple(offers[name] for name in names if name not in WAYS_ON and name not in AFTER_A_GAME)


def _way_on(offers: Mapping[str, Offer]) -> Offer | None:
    """The command that moves the game on while there is no move to build, if any is possible."""
    ways = (offers[name] for name in WAYS_ON if name in offers)
    return next((offer for offer in ways if offer.ready), None)


def _guidance(place: Place) -> str:
    """What the player should do with the draft, after the time that is left if there is a clock."""
    key = place.manner.key
    if not place.draft:
        return ""
    guidance = draft_guidance(place.draft, key("clear") if key else None)
    return f"{wording.time_left(place.client)} {guidance}".strip()


def _shown(question: Question | None) -> OpenQuestion | None:
    if not question:
        return None
    return OpenQuestion(question.words(), question.number, question.unbidden)


def _leaving(place: Place) -> Leaving:
    """What leaving the table now would mean: whether to ask first, and where the game is kept."""
    client = place.client
    running = client.started and not client.stopped
    leaving = Leaving(mid_game=running and not place.over)
    if isinstance(client, LocalClient):
        record = client.finished_record
        goes_on = record is None or record.goes_on
        return leaving._replace(goes_on=goes_on, in_history=client.in_history, copies=client.copies)
    if running and client.seats:
        question = _("Leave the table? Joining again gets you your seat back.")
        return leaving._replace(question=question)
    return leaving


def _result(place: Place, offers: Mapping[str, Offer]) -> Result:
    """What is shown after a game: how it ended, the changes in ratings, and what to play next."""
    counsel = place.counsel
    record = place.client.finished_record
    new_games = (offers[name] for name in AFTER_A_GAME if name in offers)
    progress = ""
    if counsel.games_read:
        done, total = counsel.games_read
        progress = _("Reading the games: {done} of {total}", done=done, total=total)
    return Result(
        place.ending,
        record,
        ways_on=tuple(offer for offer in new_games if offer.ready),
        seating=tuple(offers[name] for name in SEATING if name in offers),
        shared_line=shared_line(record) if record else "",
        ratings=tuple(
            RatingLine(news.seat, news.line(), news.suggestion()) for news in counsel.rating_news
        ),
        progress=progress,
        standings=standings_lines(counsel.standings_news) if counsel.standings_news else (),
    )


def _gathering(place: Place) -> Gathering | None:
    """Who sits at the network table, and under what rules. None for a local game."""
    lobby = place.client.lobby
    if not lobby:
        return None
    seats = tuple(
        SeatedGuest(label, lobby.seats[label.seat].state, lobby.state_of(label.seat))
        for label in place.labels
    )
    return Gathering(seats, lobby.you, lobby.rules, tuple(lobby.terms()), lobby.next_deal())
