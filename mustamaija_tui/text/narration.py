"""Events as sentences, for the log and for plain mode."""

from collections.abc import Sequence
from dataclasses import dataclass

from mustamaija_tui.engine import events as ev
from mustamaija_tui.text.cards import Namer, card_list, card_sign, pair_list, suit_name
from mustamaija_tui.text.language import _, ngettext


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells a game to the player in seat `you`. `names` are ready to show."""

    names: Sequence[str]
    you: int | None
    card: Namer = card_sign

    def tell(self, event: ev.Event) -> list[str]:
        match event:
            case ev.Dealt(trump=None):
                return [_("Trump stays hidden until the first challenge.")]
            case ev.Dealt(trump=trump) | ev.TrumpShown(trump) if trump:
                return [_("Trump is {suit}.", suit=suit_name(trump))]
            case ev.Challenged(seat, cards):
                told = _("You lead {cards}."), _("{name} leads {cards}.")
                return [self.about(seat, told, cards=card_list(cards, self.card))]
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
                told = _("You are left with Maija."), _("{name} is left with Maija.")
                return [self.about(loser, told)]
        return []

    def _answer(self, event: ev.Answered) -> list[str]:
        lines = []
        if event.pairs:
            told = _("You beat {pairs}."), _("{name} beats {pairs}.")
            lines.append(self.about(event.seat, told, pairs=pair_list(event.pairs, self.card)))
        if event.taken:
            told = _("You take {cards}."), _("{name} takes {cards}.")
            lines.append(self.about(event.seat, told, cards=card_list(event.taken, self.card)))
        return lines

    def _draw(self, event: ev.Drew) -> list[str]:
        lines = []
        if event.cards:
            told = _("You draw {cards}."), _("{name} draws {cards}.")
            lines.append(self.about(event.seat, told, cards=card_list(event.cards, self.card)))
        elif event.count:
            name = self.names[event.seat]
            lines.append(
                ngettext(
                    "{name} draws {n} card.", "{name} draws {n} cards.", event.count, name=name
                )
            )
        if event.turned:
            told = (
                _("You draw the turned card, {card}."),
                _("{name} draws the turned card, {card}."),
            )
            lines.append(self.about(event.seat, told, card=self.card(event.turned)))
        return lines

    def about(self, seat: int, told: tuple[str, str], **values: str) -> str:
        """`told` is the sentence about the listener, then the one about somebody else."""
        return told[seat != self.you].format(name=self.names[seat], **values)
