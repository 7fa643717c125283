"""The values for the page's templates during a game.

The page shows the other seats, the felt (the middle of the table) and the hand, or else the result.
The dock is the strip of buttons at the bottom. A bout is one lead, called a challenge, and its
answer.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from mustamaija_tui.app.visit_scene import VisitScene
from mustamaija_tui.engine.cards import MAIJA, Card, Suit
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Gathering, Scene
from mustamaija_tui.sitting.situation import Moment, bout_text, facing_text, last_bout, seat_states
from mustamaija_tui.sitting.talk import moods
from mustamaija_tui.text.cards import suit_name
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import place_name
from mustamaija_tui.web.cards import drawn, with_cards
from mustamaija_tui.web.pieces import (
    Button,
    ScoreRow,
    aim_of_the_game,
    avatar_of,
    bubble_of,
    button_of,
    buttons_of,
    marks_of,
    score_row,
)
from mustamaija_tui.web.templating import Part, part

Values = dict[str, Any]

_MOST_BACKS = 9  # In the fan behind a player's face.
_SHORTEST_ROW = 6  # A hand that is split in two keeps at least so many cards in its first row.
_SHORTCUTS = ("suit", "cheapest")


def game_part(visit: VisitScene, scene: Scene, position: Position) -> Part:
    """The page's main part: the result if the game is over, and otherwise the table."""
    dock = _dock(visit, scene, position)
    if scene.result:
        result = _result(scene.result.ending, position, scene.gathering)
        result["seating"] = buttons_of(scene.result.seating)
        result["joining"] = scene.gathering.joining if scene.gathering else ""
        return part("table", result=result, dock=dock, own_turn=False)
    return part(
        "table",
        result=None,
        seats=_other_seats(position),
        felt=_felt(position, scene.draft, visit.moments),
        hand=_hand(position, scene.draft),
        dock=dock,
        own_turn=visit.own_turn,
    )


def _other_seats(position: Position) -> list[Values]:
    """The template's values for the other players, in the order of play after the viewer.

    A spectator has no seat, and so sees every player.
    """
    view = position.view
    others = list(position.labels)
    if view.seat is not None:
        after_viewer = others[view.seat + 1 :]
        before_viewer = others[: view.seat]
        others = after_viewer + before_viewer
    states = seat_states(view)
    seat_moods = moods(view)
    seats = []
    for label in others:
        state = states[label.seat]
        away = label.seat in position.away
        seats.append(
            {
                "label": label,
                "state": state,
                "away": away,
                "status": _("away") if away else state.status,
                "cards": ngettext("{n} card", "{n} cards", state.cards),
                "fan": _fan(state.cards),
                "avatar": avatar_of(label, seat_moods[label.seat]),
                "marks": marks_of(position.losses[label.seat], position.target),
            }
        )
    return seats


def _fan(cards: int) -> list[float]:
    """The tilt of each card back in a fan, in steps from the middle: -1, 0, 1 for three cards."""
    backs = min(cards, _MOST_BACKS)
    middle = (backs - 1) / 2
    return [back - middle for back in range(backs)]


def _felt(position: Position, draft: Draft | None, moments: Sequence[Moment]) -> Values:
    """The template's values for the middle of the table: the stock, trump and the bout.

    `draft` is the move that the viewer is building. `moments` are what stood out in the last move.
    """
    view = position.view
    narrator = position.narrator()
    answer = draft if isinstance(draft, AnswerDraft) else None
    # While no challenge is on the table, the previous bout is shown in its place.
    past_bout = None if view.table else last_bout(view)
    if past_bout:
        bout = _led_cards(past_bout.led, dict(past_bout.pairs), view.trump, answer, is_past=True)
    else:
        beaters = dict(answer.pairs) if answer else {}
        bout = _led_cards(view.table, beaters, view.trump, answer, is_past=False)
    return {
        "turned": drawn(view.turned, view.trump) if view.turned else None,
        "has_stock": view.stock_size > 0,
        "left_to_draw": view.left_to_draw,
        "trump": view.trump,
        "trump_name": suit_name(view.trump) if view.trump else "",
        "bout": bout,
        "answering": answer is not None,
        "past": bout_text(past_bout, narrator, None) if past_bout else "",
        "facing": facing_text(view, narrator),
        "aim": "" if view.history else aim_of_the_game(),  # It is shown until the first move.
        "moment": " ".join(moment.text(narrator) for moment in moments),
        "moment_kind": moments[0].kind if moments else "",
        "moves": len(view.history),
        "bubble": bubble_of(position),
    }


def _led_cards(
    led: Sequence[Card],
    beaters: Mapping[Card, Card],
    trump: Suit | None,
    answer: AnswerDraft | None,
    is_past: bool,
) -> list[Values]:
    """The template's values for each led card of a bout, with the card that beats it, if any.

    `answer` is the answer that the viewer is building. Its loose card has been picked from the
    hand, and can still be moved to another led card. Its target is the led card to beat next.
    """
    loose = answer.loose if answer else None
    return [
        {
            "card": drawn(card, trump),
            "beater": drawn(beaters[card], trump) if card in beaters else None,
            "has_loose_card": card in beaters and beaters[card] == loose,
            "taken": is_past and card not in beaters,
            "aimed_at": answer is not None and card == answer.target,
        }
        for card in led
    ]


def _hand(position: Position, draft: Draft | None) -> Values | None:
    """The template's values for the viewer's hand, or None for a spectator."""
    view = position.view
    if view.seat is None:
        return None
    picked = draft.cards if draft else ()
    faded = draft.unplayable.difference(picked) if draft else frozenset()
    # A narrow screen splits a large hand into two rows, with the larger half in the first.
    size = len(view.hand)
    larger_half = (size + 1) // 2
    first_row = min(size, max(_SHORTEST_ROW, larger_half))
    return {
        "cards": [(drawn(card, view.trump), card in picked, card in faded) for card in view.hand],
        "first_row": first_row,
    }


def _result(ending: Ending, position: Position, gathering: Gathering | None) -> Values:
    """The template's values for the result of a game."""
    score = ending.score
    last_move = ""
    if ending.resigned:
        # The verdict already tells of the resignation, except when it announces the match's end.
        last_move = ending.resignation if score.decided else ""
    elif position.view.history:
        move_event = position.recent(moves=1)[0]  # Any later events are the move's consequences.
        last_move = " ".join(position.narrator().tell(move_event))
    return {
        "escaped": ending.mood != "loss",
        "emblem": ending.emblem,
        # The loser of a whole evening is drawn wearing Maija's veil.
        "veiled": avatar_of(ending.veiled) if ending.veiled else None,
        "maija": drawn(MAIJA),
        "last_move": with_cards(last_move),
        "headline": ending.headline,
        "verdict": ending.verdict,
        "stakes": ending.stakes,
        "standings": _standings(ending.ranking, position, gathering),
        "bubble": bubble_of(position),
        "recollections": ending.recollections if score.decided else [],
    }


def _standings(
    ranking: Sequence[int], position: Position, gathering: Gathering | None
) -> list[ScoreRow]:
    """A row of the score for each seat of the `ranking`, which has the loser last."""
    rows = []
    for place, seat in enumerate(ranking, start=1):
        row = score_row(position, seat)._replace(
            place=place_name(place),
            aside=_whereabouts(gathering, seat),
            is_loser=place == len(ranking),
        )
        rows.append(row)
    return rows


def _whereabouts(gathering: Gathering | None, seat: int) -> str:
    """The note beside a player's score: "ready", "away" or "gone home". Otherwise it is empty."""
    words = {"ready": _("ready"), "away": _("away"), "left": _("gone home")}
    return words.get(gathering.seats[seat].presence, "") if gathering else ""


def _dock(visit: VisitScene, scene: Scene, position: Position) -> Values:
    """The template's values for the strip at the bottom: the prompt, guidance and buttons."""
    game_of_match_has_ended = scene.result and position.target
    return {
        "heading": scene.heading if game_of_match_has_ended else scene.prompt,
        "aids": buttons_of(scene.buttons.aids, "quiet"),
        "guidance": with_cards(visit.guidance),
        "asks": scene.question is not None,
        # Routine guidance is just the usual instruction for the turn. A small screen hides it.
        "routine": visit.own_turn and visit.guidance == scene.guidance,
        "moves": _move_buttons(visit, scene),
    }


def _move_buttons(visit: VisitScene, scene: Scene) -> list[Button]:
    """The dock's bottom row. After a game, the review's button comes before Play again."""
    buttons = []
    for offer in scene.buttons.moves:
        if offer.name == "again" and visit.review:
            buttons.append(button_of(visit.review))
        buttons.append(button_of(offer, "shortcut" if offer.name in _SHORTCUTS else ""))
    return buttons
