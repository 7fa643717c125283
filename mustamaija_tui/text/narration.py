"""A game's events and its result as sentences.

`names` always has the players' names by seat, already translated and safe to show.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import Namer, card_sign, object_list, suit_name, told_pair_list
from mustamaija_tui.text.language import N_, _, ngettext


@dataclass(frozen=True, slots=True)
class Narrator:
    """Puts a game's events into sentences. The player in seat `you` is addressed as "you"."""

    names: Sequence[str]
    you: int | None
    card: Namer = card_sign

    def tell(self, *events: ev.Event) -> list[str]:
        return [sentence for event in events for sentence in self._sentences(event)]

    def _sentences(self, event: ev.Event) -> list[str]:
        match event:
            case ev.Dealt(trump=None):
                return [_("Trump stays hidden until the first challenge.")]
            case ev.Dealt(trump=trump) | ev.TrumpShown(trump) if trump:
                return [_("Trump is {suit}.", suit=suit_name(trump))]
            case ev.Challenged(seat, cards):
                templates = _("You lead {cards}."), _("{name} leads {cards}.")
                return [self.about(seat, templates, cards=object_list(cards, self.card))]
            case ev.Passed(seat):
                return [self.about(seat, (_("You pass."), _("{name} passes.")))]
            case ev.Answered():
                return self._answer(event)
            case ev.Drew():
                return self._draw(event)
            case ev.WentOut(seat):
                return [self.about(seat, (_("You are out, and safe."), _("{name} is out.")))]
            case ev.Resigned(seat):
                return [self.about(seat, (_("You resign."), _("{name} resigns.")))]
            case ev.Ended(loser):
                templates = _("You are left with Maija."), _("{name} is left with Maija.")
                return [self.about(loser, templates)]
        return []

    def _answer(self, event: ev.Answered) -> list[str]:
        lines = []
        if event.pairs:
            templates = _("You beat {pairs}."), _("{name} beats {pairs}.")
            pairs = told_pair_list(event.pairs, self.card)
            lines.append(self.about(event.seat, templates, pairs=pairs))
        if event.taken:
            templates = _("You take {cards}."), _("{name} takes {cards}.")
            lines.append(
                self.about(event.seat, templates, cards=object_list(event.taken, self.card))
            )
        return lines

    def _draw(self, event: ev.Drew) -> list[str]:
        """The sentences for a draw. Cards that the listener may not see are only counted."""
        lines = []
        if event.cards:
            templates = _("You draw {cards}."), _("{name} draws {cards}.")
            lines.append(
                self.about(event.seat, templates, cards=object_list(event.cards, self.card))
            )
        elif event.count:
            name = self.names[event.seat]
            lines.append(
                ngettext(
                    "{name} draws {n} card.", "{name} draws {n} cards.", event.count, name=name
                )
            )
        if event.turned:
            templates = (
                _("You draw the turned card, {card}."),
                _("{name} draws the turned card, {card}."),
            )
            lines.append(
                self.about(event.seat, templates, card=object_list([event.turned], self.card))
            )
        return lines

    def about(self, seat: int, templates: tuple[str, str], **values: str) -> str:
        """A sentence about the player in `seat`, with their name and `values` filled in.

        `templates` is a pair such as ("You pass.", "{name} passes."). The first is used if the
        player is the listener.
        """
        about_you, about_another = templates
        sentence = about_you if seat == self.you else about_another
        return sentence.format(name=self.names[seat], **values)


_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"))
_SHORT_MATCHES = {
    1: N_("Match to one loss"),
    2: N_("Match to two losses"),
    3: N_("Match to three losses"),
}


def match_name(target: int) -> str:
    """The name of a match that ends when someone has `target` losses."""
    if target in _SHORT_MATCHES:
        return _(_SHORT_MATCHES[target])
    return _("Match to {n} losses", n=target)


def place_name(place: int) -> str:
    return _(_PLACES[place - 1])


def finishing_order(view: View, names: Sequence[str]) -> list[str]:
    """A line for each player who has finished, in order, with the loser last."""
    lines = [f"{place}. {names[seat]}" for place, seat in enumerate(view.out, 1)]
    if view.loser is not None:
        lines.append(f"{len(lines) + 1}. " + _("{name}: left with Maija", name=names[view.loser]))
    return lines


def score_line(names: Sequence[str], losses: Sequence[int], target: int | None) -> str:
    score = ", ".join(f"{name} ({count})" for name, count in zip(names, losses, strict=True))
    if target is None:
        return _("Times left with Maija: {score}.", score=score)
    return _("Times left with Maija (match to {n}): {score}.", score=score, n=target)


def match_verdict(names: Sequence[str], losses: Sequence[int]) -> str:
    """The result of a decided match: its winner if two played, and otherwise its loser."""
    if len(names) == 2:
        return _("The match is over: {name} wins it.", name=names[losses.index(min(losses))])
    return _("{name} is the evening's Musta Maija!", name=names[losses.index(max(losses))])


def game_result(game: Game, names: Sequence[str]) -> str:
    """A game's result in a few words: its winner if two played, and otherwise its loser."""
    if game.state.loser is None:
        return _("unfinished, move {n}", n=len(game.steps) + 1)
    if game.resigned is not None:
        return _("{name} resigned", name=names[game.resigned])
    if len(names) == 2:
        return _("{name} won", name=names[game.state.out[0]])
    return _("{name} lost", name=names[game.state.loser])
