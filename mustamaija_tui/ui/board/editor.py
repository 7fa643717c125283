"""Building a move: the draft, a cursor over the hand and the led cards, and the mouse."""

from textual.geometry import Offset

from mustamaija_tui.engine.cards import MAIJA, Card, Suit, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.sitting.drafts import LETTERS, AnswerDraft, Draft, LeadDraft
from mustamaija_tui.sitting.guidance import edit_preview
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.hand import Hand
from mustamaija_tui.ui.drawing.painted import Painted


class Editor:
    """An edit that raises `IllegalMove` or `Refusal` does nothing.

    `preview` says what a click, or dropping the dragged card, would do where the mouse points.
    """

    def __init__(self, draft: Draft, hand: Hand, felt: Felt) -> None:
        self.draft, self._hand, self._felt = draft, hand, felt
        self.led = tuple(sorted(draft.view.table))
        kept = hand.cursor if hand.cursor in hand.cards else None
        self.cursor = self._first_open_card() or kept or hand.cards[0]
        self.preview = ""
        self._dragged: Card | None = None
        self._pressed_at: Offset | None = None

    @property
    def aiming(self) -> bool:
        """Whether a led card has been picked, and waits for the card that beats it."""
        return isinstance(self.draft, AnswerDraft) and self.draft.target is not None

    def letter(self, index: int) -> None:
        if index >= len(self._hand.cards):
            raise Refusal(_("No card has the letter {letter}.", letter=LETTERS[index]))
        self.card(self._hand.cards[index])

    def number(self, number: int) -> None:
        if isinstance(self.draft, LeadDraft):
            raise Refusal(_("Numbers are for answering. Pick your own cards by their letters."))
        if number > len(self.led):
            raise Refusal(_("No led card has the number {n}.", n=number))
        self.card(self.led[number - 1])

    def card(self, card: Card) -> None:
        """Pick a card of the hand, or aim at a led one."""
        if card in self._hand.cards or card in self.led:
            self.draft, self.cursor = self._after(card), card

    def drop(self, card: Card, where: Offset) -> None:
        self.draft, self.cursor = self._after_drop(card, _card_at(self._felt, where)), card

    def pick(self) -> None:
        """With the cursor, each step of an answer also moves on to the likely next card."""
        aimed = self.aiming and self.cursor in self._hand.cards
        self.card(self.cursor)
        if aimed:
            self.cursor = self._first_open_card() or self.cursor
        elif self.aiming:
            trump = self.draft.view.trump
            able = without(self._hand.cards, (*self.draft.unplayable, *self.draft.cards))
            self.cursor = min(able, key=lambda c: (c.suit == trump, c), default=self.cursor)

    def suit(self, suit: Suit) -> None:
        if isinstance(self.draft, LeadDraft):
            self.draft = self.draft.pick_suit(suit)

    def propose(self) -> None:
        if isinstance(self.draft, LeadDraft):
            self.suit((*self.draft.cards, self.cursor)[0].suit)
        elif (best := self.draft.cheapest()).pairs:
            self.draft = best
        else:
            raise Refusal(_("You cannot beat any of these cards."))

    def take_back(self) -> None:
        self.draft = self.draft.take_back()

    def clear(self) -> None:
        self.draft = self.draft.clear()

    def along(self, by: int) -> None:
        held = self._hand.cards
        line = held if self.cursor in held else self.led
        self.cursor = line[(line.index(self.cursor) + by) % len(line)]

    def across(self, by: int) -> None:
        rows = [row for row in (self.led, *self._hand.rows) if row]
        index = next(n for n, row in enumerate(rows) if self.cursor in row)
        other = rows[(index + by) % len(rows)]
        self.cursor = other[min(rows[index].index(self.cursor), len(other) - 1)]

    def press(self, where: Offset) -> None:
        self._pressed_at, self._dragged = where, _card_at(self._hand, where)

    def hover(self, where: Offset, held_down: bool) -> None:
        if where == self._pressed_at:
            return  # A tap's own move can arrive after its click, and would hide the result.
        dragged, led = self._dragged if held_down else None, _card_at(self._felt, where)
        self._felt.carry(dragged, where)
        self.preview, self._pressed_at = "", None
        try:
            if dragged and self._felt.region.contains_point(where):
                self.preview = edit_preview(self.draft, self._after_drop(dragged, led))
            elif not dragged and (card := led or _card_at(self._hand, where)):
                self.preview = edit_preview(self.draft, self._after(card))
        except IllegalMove as error:
            self.preview = explain(error)

    def release(self, where: Offset) -> Card | None:
        """Let go of the dragged card. If that is over the table, it is returned to be dropped."""
        dragged, self._dragged = self._dragged, None
        self._felt.carry(None, where)
        return dragged if self._felt.region.contains_point(where) else None

    def _after(self, card: Card) -> Draft:
        if card in self.led and isinstance(self.draft, AnswerDraft):
            return self.draft.aim(card)
        return self.draft.pick(card)

    def _after_drop(self, card: Card, on: Card | None) -> Draft:
        if on and isinstance(self.draft, AnswerDraft):
            return self.draft.pair(on, card)
        return self.draft if card in self.draft.cards else self._after(card)

    def _first_open_card(self) -> Card | None:
        taken = self.draft.taken if isinstance(self.draft, AnswerDraft) else ()
        return min((led for led in taken if led != MAIJA), default=None)


def _card_at(widget: Painted, where: Offset) -> Card | None:
    meaning = widget.meaning_at(where)
    return meaning if isinstance(meaning, Card) else None
