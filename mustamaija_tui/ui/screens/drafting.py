"""Building a move on the board. Keys, clicks and drags all become edits of one draft."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.binding import Binding

from mustamaija_tui.engine.cards import DECK, MAIJA, Card, Cards, Suit, without
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.table.drafts import LETTERS, AnswerDraft, Draft, LeadDraft
from mustamaija_tui.table.guidance import draft_guidance, edit_preview
from mustamaija_tui.text.errors import explain
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.board import BoardPage


def _key(keys: str, action: str) -> Binding:
    return Binding(keys, action, show=False, priority=True)


class DraftingPage(BoardPage):
    BINDINGS = [
        *bind("pick propose take_back clear"),
        *(_key(letter, f"letter({index})") for index, letter in enumerate(LETTERS)),
        *(_key(str(digit), f"digit({digit})") for digit in range(10)),
        _key("left", "along(-1)"),
        _key("right", "along(1)"),
        _key("up", "across(-1)"),
        _key("down", "across(1)"),
    ]

    draft: Draft | None = None
    cursor: Card | None = None
    _preview = ""
    _dragged: Card | None = None
    _one_typed = _one_just_typed = False

    @property
    def aiming(self) -> bool:
        """Whether a led card has been picked, and waits for the card that beats it."""
        return isinstance(self.draft, AnswerDraft) and self.draft.target is not None

    @property
    def guidance(self) -> str:
        if self.draft is None:
            return ""
        return self._preview or draft_guidance(self.draft, self.key("clear"))

    @property
    def commands(self) -> list[str]:
        """Out of turn, the draft's commands stay dim in the footer but are not listed."""
        idle = () if self.draft else ("take_back", "clear", "hint")
        return [command for command in super().commands if command not in idle]

    def offers(self, command: str) -> bool:
        if command in ("pick", "propose"):
            return self.draft is not None
        return super().offers(command)

    def label(self, command: str) -> str:
        if command == "propose" and isinstance(self.draft, AnswerDraft):
            return _("Cheapest defence")
        return super().label(command)

    def ready(self, command: str) -> bool:
        if command in ("take_back", "clear"):
            return self.draft is not None
        return super().ready(command)

    def other_keys(self) -> list[tuple[str, str]]:
        keys = [
            ("a b c …", _("Pick a card"), self.draft),
            ("← → ↑ ↓", _("Move the cursor"), self.cursor),
            ("1 2 3 …", _("Pick a led card"), self.bout.draft),
            ("0", _("Send, or go back"), self.draft),
        ]
        return [(key, label) for key, label, works in keys if works]

    def before_input(self) -> None:
        super().before_input()
        self._one_just_typed, self._one_typed = self._one_typed, False

    def start_draft(self, draft: Draft | None) -> None:
        self.draft, self._dragged = draft, None
        self.show_draft(draft, self._first_open_card())

    def show_draft(self, draft: Draft | None, cursor: Card | None = None) -> None:
        hand, bout = self.hand, self.bout
        answering = bout.draft is not None or isinstance(draft, AnswerDraft)
        edited = draft is not self.draft or bool(self._preview)
        self.draft = hand.draft = draft
        bout.draft = draft if isinstance(draft, AnswerDraft) else None
        reachable = hand.cards + bout.led if bout.draft else hand.cards
        wanted = (cursor, self.cursor, *reachable[:1])
        self.cursor = hand.cursor = next((card for card in wanted if card in reachable), None)
        bout.cursor = self.cursor if bout.draft else None
        self._preview = ""
        hand.repaint()
        if edited:
            self.status.repaint()
        if answering:
            bout.repaint()

    def refuse_out_of_turn(self) -> None:
        raise NotImplementedError

    def zero(self) -> None:
        """`0` was pressed with nothing to go back from."""
        raise NotImplementedError

    def action_letter(self, index: int) -> None:
        cards = self.hand.cards
        if self.draft is None:
            self.refuse_out_of_turn()
        elif index < len(cards):
            self.action_card(cards[index])
        else:
            self.say(_("No card has the letter {letter}.", letter=LETTERS[index]))

    def action_card(self, number: int) -> None:
        if self.draft is None:
            self.refuse_out_of_turn()
        elif (card := DECK[number]) in self.hand.cards:
            self._edit(partial(self.draft.pick, card), card)

    def action_digit(self, digit: int) -> None:
        draft, led = self.draft, self.bout.led
        if self._one_just_typed and 10 + digit <= len(led):
            self.action_led(led[9 + digit])
        elif digit == 0 and self.aiming:
            self.action_clear()
        elif digit == 0:
            self.zero()
        elif draft is None:
            self.refuse_out_of_turn()
        elif isinstance(draft, LeadDraft):
            self.say(_("Numbers are for answering. Pick your own cards by their letters."))
        elif digit > len(led):
            self.say(_("No led card has the number {n}.", n=digit))
        else:
            self.action_led(led[digit - 1])
            self._one_typed = digit == 1

    def action_led(self, number: int) -> None:
        if isinstance(draft := self.draft, AnswerDraft) and (led := DECK[number]) in self.bout.led:
            self._edit(partial(draft.aim, led), led)

    def action_pick(self) -> None:
        """With the cursor, each step of an answer also moves on to the likely next card."""
        if self.cursor is None:
            return
        if self.cursor in self.hand.cards:
            aimed = self.aiming
            self.action_card(self.cursor)
            if aimed and not self.note:
                self.show_draft(self.draft, self._first_open_card())
            return
        self.action_led(self.cursor)
        if isinstance(draft := self.draft, AnswerDraft) and draft.target:
            able = without(self.hand.cards, (*draft.unplayable, *draft.cards))
            cheapest = min(
                able, key=lambda card: (card.suit == draft.view.trump, card), default=None
            )
            self.show_draft(draft, cheapest)

    def action_suit(self, suit: str) -> None:
        if isinstance(self.draft, LeadDraft):
            self.show_draft(self.draft.pick_suit(Suit(suit)))

    def action_propose(self) -> None:
        if isinstance(draft := self.draft, AnswerDraft):
            self.show_draft(best := draft.cheapest())
            if not best.pairs:
                self.say(_("You cannot beat any of these cards."))
        elif draft and self.cursor:
            self.action_suit((*draft.cards, self.cursor)[0].suit)

    def action_take_back(self) -> None:
        self.show_draft(self.draft and self.draft.take_back())

    def action_clear(self) -> None:
        self.show_draft(self.draft and self.draft.clear())

    def action_along(self, by: int) -> None:
        held = [card for row in self.hand.rows for card in row]
        line = held if self.cursor in held else self.bout.led
        if self.cursor and self.cursor in line:
            self.show_draft(self.draft, line[(line.index(self.cursor) + by) % len(line)])

    def action_across(self, by: int) -> None:
        rows = self._rows()
        for index, row in enumerate(rows):
            if self.cursor in row:
                other = rows[(index + by) % len(rows)]
                self.show_draft(self.draft, other[min(row.index(self.cursor), len(other) - 1)])
                return

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragged = self._card_at(event, on_table=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.screen_offset == self.mustamaija.clicked_at:
            return  # A tap's own move can arrive after its click, and would hide the result.
        dragged = self._dragged if event.button and self.draft else None
        self.flights.carry(dragged, event.screen_offset)
        edit = self._edit_at(event, dragged)
        try:
            preview = edit_preview(self.draft, edit()) if edit and self.draft else ""
        except IllegalMove as error:
            preview = explain(error)
        if preview != self._preview:
            self._preview = preview
            self.status.repaint()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        dragged, self._dragged = self._dragged, None
        self.flights.carry(None, event.screen_offset)
        if dragged and (edit := self._edit_at(event, dragged)):
            self._edit(edit, dragged)

    def _edit_at(
        self, event: events.MouseEvent, dragged: Card | None
    ) -> Callable[[], Draft] | None:
        """What a click, or dropping the dragged card, would do here."""
        draft, led = self.draft, self._card_at(event, on_table=True)
        if draft is None or (dragged and dragged not in draft.view.hand):
            return None
        if isinstance(draft, AnswerDraft) and led:
            return partial(draft.pair, led, dragged) if dragged else partial(draft.aim, led)
        if dragged:
            dropped = self.bout.region.contains(*event.screen_offset) and dragged not in draft.cards
            return partial(draft.pick, dragged) if dropped else None
        card = self._card_at(event, on_table=False)
        return partial(draft.pick, card) if card else None

    def _card_at(self, event: events.MouseEvent, on_table: bool) -> Card | None:
        spot = (self.bout if on_table else self.hand).spot_at(event.screen_offset)
        return spot.card if spot else None

    def _edit(self, edit: Callable[[], Draft], cursor: Card) -> None:
        self.attempt(lambda: self.show_draft(edit(), cursor))

    def _rows(self) -> Sequence[Cards]:
        return [self.bout.led, *self.hand.rows] if self.bout.draft else self.hand.rows

    def _first_open_card(self) -> Card | None:
        taken = self.draft.taken if isinstance(self.draft, AnswerDraft) else ()
        return min((led for led in taken if led != MAIJA), default=None)
