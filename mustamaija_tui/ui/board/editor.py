"""Turning keys and the mouse into edits of a move: a cursor over the cards, and dragging."""

from collections.abc import Callable

from textual.geometry import Offset

from mustamaija_tui.engine.cards import MAIJA, Card, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.sitting.building import edited
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import LETTERS, AnswerDraft, Draft, LeadDraft
from mustamaija_tui.sitting.guidance import edit_preview
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.hand import Hand
from mustamaija_tui.ui.drawing.painted import Painted


class Editor:
    """Handles the cursor and the mouse while the player builds one move, called the `draft`.

    Edits are sent to `act` as actions, and the board then gives the editor the new draft. A method
    that raises `IllegalMove` or `Refusal` has changed nothing.
    """

    def __init__(self, draft: Draft, act: Callable[[Action], None], hand: Hand, felt: Felt) -> None:
        self.draft = draft
        self.led = tuple(sorted(draft.view.table))
        self.preview = ""  # What a click or a drop would do where the mouse points.
        self._act = act
        self._hand = hand
        self._felt = felt
        self._dragged: Card | None = None
        self._pressed_at: Offset | None = None
        # An answer starts with the cursor on a led card. A lead keeps it where it was, if it can.
        previous_cursor = hand.cursor if hand.cursor in hand.cards else None
        self.cursor = self._lowest_unbeaten() or previous_cursor or hand.cards[0]

    def letter(self, index: int) -> None:
        """Pick the card of the hand whose letter was pressed. The letter a has `index` 0."""
        if index >= len(self._hand.cards):
            raise Refusal(_("No card has the letter {letter}.", letter=LETTERS[index]))
        self.card(self._hand.cards[index])

    def number(self, number: int) -> None:
        """Pick the led card whose number was pressed, counting from 1."""
        if isinstance(self.draft, LeadDraft):
            raise Refusal(_("Numbers are for answering. Pick your own cards by their letters."))
        if number > len(self.led):
            raise Refusal(_("No led card has the number {n}.", n=number))
        self.card(self.led[number - 1])

    def card(self, card: Card) -> None:
        """Pick a card of the hand, or select a led card to beat. Any other card is ignored."""
        if card in self._hand.cards or card in self.led:
            self._act_at(card, self._choosing(card))

    def drop(self, card: Card, where: Offset) -> None:
        """Drop a dragged card at a point of the screen, on the led card that is there, if any."""
        self._act_at(card, Action("drop", (card, _card_at(self._felt, where))))

    def pick(self) -> None:
        """Choose the card under the cursor.

        In an answer, the cursor then moves to the card that is likely to be chosen next.
        """
        completes_a_pair = self._pairs_with_last_pick(self.cursor)
        self.card(self.cursor)
        if completes_a_pair:
            self.cursor = self._lowest_unbeaten() or self.cursor
        elif self.draft.aiming:
            self.cursor = self._cheapest_beater() or self.cursor

    def suit(self, card: Card) -> None:
        """Pick the whole suit of this card for a challenge."""
        if isinstance(self.draft, LeadDraft):
            self._act(Action("pick_suit", card.suit))

    def propose(self) -> None:
        """Pick a whole suit when leading, or the cheapest defence when answering."""
        leading = isinstance(self.draft, LeadDraft)
        self._act(Action("suit", self.cursor) if leading else Action("cheapest"))

    def command(self, name: str) -> None:
        self._act(Action(name))

    def along(self, by: int) -> None:
        """Move the cursor left (`by` is -1) or right (1), wrapping round at the ends."""
        row = self._hand.cards if self.cursor in self._hand.cards else self.led
        self.cursor = row[(row.index(self.cursor) + by) % len(row)]

    def across(self, by: int) -> None:
        """Move the cursor up (`by` is -1) or down (1), between the led cards and the hand's rows.

        The cursor keeps its column if the new row is long enough.
        """
        rows = [row for row in (self.led, *self._hand.rows) if row]
        row_index = next(index for index, row in enumerate(rows) if self.cursor in row)
        column = rows[row_index].index(self.cursor)
        new_row = rows[(row_index + by) % len(rows)]
        self.cursor = new_row[min(column, len(new_row) - 1)]

    def press(self, where: Offset) -> None:
        """Note that the mouse button went down. On a card of the hand, that starts a drag."""
        self._pressed_at = where
        self._dragged = _card_at(self._hand, where)

    def hover(self, where: Offset, held_down: bool) -> None:
        """Follow the mouse: carry a dragged card, and preview what a click or a drop would do."""
        if where == self._pressed_at:
            # A touch screen reports a mouse move for every tap, sometimes after the click.
            # Ignore that move, or its preview would replace the words about the click.
            return
        self._pressed_at = None
        dragged = self._dragged if held_down else None
        self._felt.carry(dragged, where)
        action = self._dropping(dragged, where) if dragged else self._clicking(where)
        try:
            self.preview = edit_preview(self.draft, edited(self.draft, action)) if action else ""
        except IllegalMove as error:
            self.preview = explain(error)

    def release(self, where: Offset) -> Card | None:
        """End a drag. Return the dragged card if it was let go over the table, and else None."""
        dragged = self._dragged
        self._dragged = None
        self._felt.carry(None, where)
        return dragged if self._felt.region.contains_point(where) else None

    def _act_at(self, card: Card, action: Action) -> None:
        """Move the cursor to the card and do the action. If that fails, move the cursor back.

        The cursor moves first, because the action repaints the board.
        """
        before = self.cursor
        self.cursor = card
        try:
            self._act(action)
        except (IllegalMove, Refusal):
            self.cursor = before
            raise

    def _pairs_with_last_pick(self, card: Card) -> bool:
        """Whether picking this card would complete a pair of a led card and its beater.

        The two can be picked in either order. The draft holds a led card that waits for its beater
        in `target`, and a card of the hand that waits for its led card in `loose`.
        """
        if not isinstance(self.draft, AnswerDraft):
            return False
        waiting_partner = self.draft.loose if card in self.led else self.draft.target
        return waiting_partner is not None

    def _choosing(self, card: Card) -> Action:
        """The action that chooses this card: "aim" for a led card, "pick" for one of the hand."""
        return Action("aim" if card in self.led else "pick", card)

    def _clicking(self, where: Offset) -> Action | None:
        """The action that a click at this point would make, if any."""
        card = _card_at(self._felt, where) or _card_at(self._hand, where)
        return self._choosing(card) if card else None

    def _dropping(self, card: Card, where: Offset) -> Action | None:
        """The action that dropping the card at this point would make. None off the table."""
        if not self._felt.region.contains_point(where):
            return None
        return Action("drop", (card, _card_at(self._felt, where)))

    def _lowest_unbeaten(self) -> Card | None:
        """The lowest led card that the draft has not beaten yet, not counting Maija."""
        taken = self.draft.taken if isinstance(self.draft, AnswerDraft) else ()
        return min((led for led in taken if led != MAIJA), default=None)

    def _cheapest_beater(self) -> Card | None:
        """The lowest free card of the hand that beats the picked led card. Trumps come last."""
        trump = self.draft.view.trump
        candidates = without(self._hand.cards, (*self.draft.unplayable, *self.draft.cards))
        return min(candidates, key=lambda card: (card.suit == trump, card), default=None)


def _card_at(widget: Painted, where: Offset) -> Card | None:
    """The card that the widget shows at this point of the screen, if any."""
    meaning = widget.meaning_at(where)
    return meaning if isinstance(meaning, Card) else None
