"""Why one move is better than another.

A reason is made of points that hold for the one move and not for the other. The search says which
move is better; the points say how the two differ, the likeliest cause first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from mustamaija_tui.coach.answer_points import answer_points
from mustamaija_tui.coach.chances import Option, loses, obvious_move, same_move, wins
from mustamaija_tui.coach.comparison import Comparison, Effect, Point
from mustamaija_tui.coach.lead_points import lead_points
from mustamaija_tui.coach.themes import Theme
from mustamaija_tui.engine.cards import MAIJA, Card, Cards, beats, without
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, move_text
from mustamaija_tui.text.language import _, ngettext

LONGEST = 104  # With the move. A grade and its chances then fill two lines of 80 columns.
WORTH_ADDING = 3.5
DECISIVE = 10
CLEARLY = 0.01


@dataclass(frozen=True, slots=True)
class Reason:
    """For playing `this` rather than `that`, which is None when there is no other move.

    It is put into words when it is shown, in the language of that moment.
    """

    view: View
    this: Option
    that: Option | None

    @staticmethod
    def of(view: View, this: Option, that: Option | None) -> "Reason":
        """Kept for every move of a long game, histories would add up to its square."""
        return Reason(replace(view, history=()), this, that)

    def words(self, name: Namer = card_sign) -> str:
        """The weightiest point and, if there is room, one on another theme. No full stop."""
        if self.that is None:
            return _only_move(self.view, self.this.move)
        first, *rest = self._points(name)
        room = LONGEST - len(f"{move_text(self.this.move, name)}{first.words}; ")
        more = (
            point.words
            for point in rest
            if point.weight >= WORTH_ADDING and len(point.words) <= room
            if point.theme != first.theme or first.weight == DECISIVE
        )
        return "; ".join([first.words, *islice(more, 1)])

    @property
    def theme(self) -> Theme:
        return self._points(card_sign)[0].theme if self.that else Theme.OTHER

    @property
    def weight(self) -> float:
        return self._points(card_sign)[0].weight if self.that else 0

    def _points(self, name: Namer) -> list[Point]:
        assert self.that
        view = self.view
        c = Comparison(view, Effect.of(view, self.this.move), Effect.of(view, self.that.move), name)
        if c.this.goes_out:
            return [Point(DECISIVE, Theme.ENDING, _going_out(c))]
        particular = lead_points(c) if view.phase == "lead" else answer_points(c)
        points = [*particular, *_suits(c), *_pile(c), *_threats(c), _difference(c)]
        if wins(self.this) and loses(self.that):
            points.append(Point(DECISIVE, Theme.ENDING, _("wins by force")))
        return sorted(points, key=lambda point: -point.weight)


def reason_for(view: View, option: Option, weighed: Sequence[Option]) -> Reason:
    """Against the obvious move if that is clearly worse, or else against the closest rival."""
    others = sorted((each for each in weighed if each is not option), key=lambda o: -o.chance)
    worse = [other for other in others if other.chance < option.chance - CLEARLY]
    obvious = [other for other in others if same_move(other.move, obvious_move(view))]
    rivals = [other for other in obvious if other in worse] or worse or obvious or others
    return Reason.of(view, option, rivals[0] if rivals else None)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _only_move(view: View, move: Move) -> str:
    if view.phase == "lead":
        return _("it is the only card left")
    if view.table == (MAIJA,):
        return _("nothing beats Maija")
    return _("no card in the hand beats anything")


def _going_out(c: Comparison) -> str:
    if c.that.hand == c.view.hand:
        return _("goes out at once")
    return _("goes out at once, instead of holding on to {cards}", cards=c.named(c.that.hand))


def _suits(c: Comparison) -> Iterator[Point]:
    if c.this.suits < c.that.suits and not (c.this.draws or c.that.draws):
        words = ngettext(
            "leaves {n} suit to get rid of instead of {other}",
            "leaves {n} suits to get rid of instead of {other}",
            c.this.suits,
            other=c.that.suits,
        )
        weight = 7.2 if not c.view.left_to_draw else 5 if c.late else 2
        yield Point(weight, Theme.ENDING if c.late else Theme.SHEDDING, words)


def _pile(c: Comparison) -> Iterator[Point]:
    view, left = c.view, c.view.left_to_draw
    if c.this.draws == left > c.that.draws:
        if view.turned and view.rules.draw_turned:
            yield Point(
                7, Theme.ENDING, _("draws the turned trump {card}", card=c.name(view.turned))
            )
        else:
            words = _("empties the pile, so that nobody else can draw")
            yield Point(5.5, Theme.ENDING, words)
    elif c.that.draws == left > c.this.draws:
        words = ngettext(
            "leaves {n} card to draw instead of starting the ending now",
            "leaves {n} cards to draw instead of starting the ending now",
            left - c.this.draws,
        )
        yield Point(4, Theme.ENDING, words)


def _threats(c: Comparison) -> Iterator[Point]:
    """A card that may be led at this player, and that only this move keeps an answer to."""

    def answers(hand: Cards, led: Card) -> bool:
        return any(beats(card, led, c.view.trump) for card in hand)

    kept, held = without(c.this.hand, c.this.taken), c.holds(c.rivals[-1])
    threats = [led for led in held if answers(kept, led) and not answers(c.that.hand, led)]
    if threats and c.view.trump:
        card = c.name(max(threats, key=c.worth))
        words = (
            _("leaves an answer to the opponent's {card}", card=card)
            if c.duel
            else _("leaves an answer to the previous player's {card}", card=card)
        )
        yield Point(4.5 + c.late, Theme.MEMORY, words)


def _difference(c: Comparison) -> Point:
    """What can always be said, when nothing weightier can."""
    kept, other = without(c.this.hand, c.that.hand), without(c.that.hand, c.this.hand)
    if kept and other:
        words = _("keeps {cards} rather than {other}", cards=c.named(kept), other=c.named(other))
    elif kept:
        words = _("keeps {cards}", cards=c.named(kept))
    else:
        words = _("gets rid of {cards} too", cards=c.named(other))
    return Point(0, Theme.OTHER, words)
