"""Building a move: the draft, a cursor over the hand and the led cards, and the mouse."""

from collections.abc import Callable, Sequence

from textual import events
from textual.geometry import Offset

from mustamaija_tui.engine.cards import MAIJA, Card, Cards, Suit, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.table.drafts import LETTERS, AnswerDraft, Draft, LeadDraft
from mustamaija_tui.table.guidance import edit_preview
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.hand import Hand
from mustamaija_tui.ui.drawing.painted import Painted


class Editor:
    """`cards` is the hand as shown. An edit that raises `IllegalMove` or `Refusal` does nothing."""

    def __init__(self, draft: Draft, cards: Cards, cursor: Card | None = None) -> None:
        self.draft, self.cards = draft, cards
        self.led = tuple(sorted(draft.view.table))
        self.cursor = self._first_open_card() or (cursor if cursor in cards else None) or cards[0]

    @property
    def aiming(self) -> bool:
        """Whether a led card has been picked, and waits for the card that beats it."""
        return isinstance(self.draft, AnswerDraft) and self.draft.target is not None

    def letter(self, index: int) -> None:
        if index >= len(self.cards):
            raise Refusal(_("No card has the letter {letter}.", letter=LETTERS[index]))
        self.card(self.cards[index])

    def number(self, number: int) -> None:
        if isinstance(self.draft, LeadDraft):
            raise Refusal(_("Numbers are for answering. Pick your own cards by their letters."))
        if number > len(self.led):
            raise Refusal(_("No led card has the number {n}.", n=number))
        self.card(self.led[number - 1])

    def card(self, card: Card) -> None:
        """Pick a card of the hand, or aim at a led one."""
        if card in self.cards or card in self.led:
            self.draft, self.cursor = self._after(card), card

    def drop(self, card: Card, on: Card | None) -> None:
        """Let go of a dragged card over the table, and maybe over a led card."""
        self.draft, self.cursor = self._after_drop(card, on), card

    def preview(self, card: Card, dropped: bool = False, on: Card | None = None) -> str:
        """What `card` or `drop` would do, or why it cannot."""
        try:
            after = self._after_drop(card, on) if dropped else self._after(card)
        except IllegalMove as error:
            return explain(error)
        return edit_preview(self.draft, after)

    def pick(self) -> None:
        """With the cursor, each step of an answer also moves on to the likely next card."""
        aimed = self.aiming and self.cursor in self.cards
        self.card(self.cursor)
        if aimed:
            self.cursor = self._first_open_card() or self.cursor
        elif self.aiming:
            trump = self.draft.view.trump
            able = without(self.cards, (*self.draft.unplayable, *self.draft.cards))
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

    def along(self, by: int, hand_rows: Sequence[Cards]) -> None:
        held = [card for row in hand_rows for card in row]
        line = held if self.cursor in held else self.led
        self.cursor = line[(line.index(self.cursor) + by) % len(line)]

    def across(self, by: int, hand_rows: Sequence[Cards]) -> None:
        rows = [row for row in (self.led, *hand_rows) if row]
        index = next(n for n, row in enumerate(rows) if self.cursor in row)
        other = rows[(index + by) % len(rows)]
        self.cursor = other[min(rows[index].index(self.cursor), len(other) - 1)]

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


class Mouse:
    """Hovers and drags. `preview` says what a click or a drop would do where the mouse points."""

    def __init__(self, felt: Felt, hand: Hand) -> None:
        self._felt, self._hand = felt, hand
        self.preview = ""
        self._dragged: Card | None = None
        self._pressed_at: Offset | None = None

    def let_go(self) -> None:
        self._dragged, self.preview = None, ""

    def press(self, event: events.MouseDown) -> None:
        self._pressed_at, self._dragged = event.screen_offset, _card_at(self._hand, event)

    def move(self, event: events.MouseMove, editor: Editor) -> None:
        if event.screen_offset == self._pressed_at:
            return  # A tap's own move can arrive after its click, and would hide the result.
        dragged = self._dragged if event.button else None
        self._felt.carry(dragged, event.screen_offset)
        led, self.preview, self._pressed_at = _card_at(self._felt, event), "", None
        if dragged and self._felt.region.contains_point(event.screen_offset):
            self.preview = editor.preview(dragged, dropped=True, on=led)
        elif not dragged and (card := led or _card_at(self._hand, event)):
            self.preview = editor.preview(card)

    def release(self, event: events.MouseUp) -> Callable[[Editor], None] | None:
        """The edit to make, if a card was dropped on the table."""
        dragged, self._dragged = self._dragged, None
        self._felt.carry(None, event.screen_offset)
        if dragged and self._felt.region.contains_point(event.screen_offset):
            return lambda editor: editor.drop(dragged, _card_at(self._felt, event))
        return None


def _card_at(widget: Painted, event: events.MouseEvent) -> Card | None:
    spot = widget.spot_at(event.screen_offset)
    return spot.card if spot else None
