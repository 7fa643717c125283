"""The card table. It is shown positions, and posts the move that the player builds on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from mustamaija_tui.engine.cards import Card
from mustamaija_tui.engine.errors import IllegalMove
from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import LETTERS, Draft
from mustamaija_tui.sitting.guidance import draft_guidance
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.ui.board.editor import Editor
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.flights import FRAMES
from mustamaija_tui.ui.board.hand import Hand, in_order
from mustamaija_tui.ui.board.panels import Log, Memory
from mustamaija_tui.ui.board.prompt import Advice, AdviceCard, Button, Caption, Prompt
from mustamaija_tui.ui.drawing.cells import wrapped
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.keymap import bind

_RIGHT_BUTTON = 3
_LOWER_CASE = 26
_NARROWEST = 40


def _key(keys: str, action: str) -> Binding:
    return Binding(keys, action, show=False, priority=True)


class User(Protocol):
    """The player's settings, and the key that they have for each command."""

    settings: Settings

    def key(self, command: str) -> str: ...


class _Column(Vertical):
    BLANK = True  # Otherwise Textual draws it in every frame, though its children cover it.


class Board(Widget, can_focus=True):
    """Keep it focused. `panels` stand beside the table; with none, a wide board has the log."""

    BLANK = True  # Its children cover all of it.
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text(encoding="utf-8")
    BINDINGS = [
        *bind("send pick propose decline take_back clear", action="build('{}')"),
        *(_key(letter, f"build('letter', {index})") for index, letter in enumerate(LETTERS)),
        *(_key(str(digit), f"digit({digit})") for digit in range(10)),
        _key("left", "build('along', -1)"),
        _key("right", "build('along', 1)"),
        _key("up", "build('across', -1)"),
        _key("down", "build('across', 1)"),
    ]

    @dataclass
    class MoveBuilt(Message):
        """The player is not `sure` if a key that only sends would pass or take everything."""

        view: View
        move: Move
        sure: bool = True

    class OutOfTurn(Message):
        """A card was asked for while there is no move to build."""

    def __init__(
        self, user: User, *panels: Widget, edited: Callable[[Draft], None] | None = None
    ) -> None:
        """`edited` is told at once of each change to the draft. Only then is there a `bar`."""
        super().__init__(classes="-panels" if panels else "")
        self.felt, self.hand, self.log_panel, self.memory = Felt(), Hand(), Log(), Memory()
        self.position: Position | None = None
        self.bar, self._prompt = Prompt(), Prompt(id="prompt")
        self._advice = AdviceCard(), AdviceCard()  # The style sheet shows one of them.
        self._advised = False
        self._user, self._edited = user, edited
        self._panels = panels or (self.memory, self.log_panel)
        self._editor: Editor | None = None
        self._caption = Caption()
        self._note = ""
        self._one_typed = self._one_just_typed = False

    @property
    def draft(self) -> Draft | None:
        return self._editor.draft if self._editor else None

    @property
    def has_room_for_memory(self) -> bool:
        """Whether the panel beside the table shows all of the card memory, or would."""
        memory = self.memory
        return self.has_class("-wide") and memory.is_mounted and not memory.cut_short

    def has_room_for(self, note: str) -> bool:
        width, height = self._prompt.outer_size or self.app.size.with_height(1)
        return len(wrapped(note, width - 2)) <= max(height - 1, 1) or width < _NARROWEST

    def compose(self) -> ComposeResult:
        yield self.felt
        if not self._edited:
            yield _Column(*self._panels, id="side")
            yield _Column(self._prompt, self.hand, id="near")
            return
        yield _Column(self._advice[0], *self._panels, id="side")
        yield _Column(self._prompt, self._advice[1], self.hand, self.bar, id="near")

    def show(self, position: Position, draft: Draft | None = None, moved: Events = ()) -> None:
        """With a `draft` the player can build a move. The cards of the move `moved` fly."""
        view, editor = position.view, self._editor
        same_eyes = self.position is not None and self.position.view.seat == view.seat
        self.position = self.hand.position = self.log_panel.position = position
        self.memory.position = position
        self.memory.display = self._user.settings.card_memory
        self.hand.cards = in_order(view, self._user.settings.hand_order)
        if editor and draft and draft.view is editor.draft.view:
            editor.draft = draft
        else:
            self._editor = Editor(draft, self.hand, self.felt) if draft else None
        self.hand.lifting_key, self.memory.key = self._user.key("send"), self._user.key("memory")
        self.set_class(not position.seated, "-public")
        frames = (
            FRAMES[self._user.settings.speed] if self.is_mounted and self.screen.is_active else 0
        )
        self.felt.show(position, draft, self._cursor_on_table, moved, frames)
        self._show_draft()
        # The hand and the table should not wait for the side column. But a dialog, such as the
        # result, copies what is behind it only once.
        if moved and same_eyes and view.phase != "over" and self.screen.is_active:
            self.call_after_refresh(self._repaint_side)
        else:
            self._repaint_side()

    def caption(self, title: str, guidance: str = "", buttons: Sequence[Button] = ()) -> None:
        """While a move is being built, the board has guidance of its own."""
        self._caption = Caption(title, buttons, guidance)
        self._show_words()

    def advise(self, advice: Advice | None) -> None:
        self._advised = advice is not None
        for card in self._advice:
            card.show(advice)

    def say(self, note: str) -> None:
        if note != self._note:
            self._note = note
            self._show_words()

    def interrupt(self, _press: object) -> None:
        """Call this ahead of every key and click: cards land, and the last note goes."""
        self._one_just_typed, self._one_typed = self._one_typed, False
        self.felt.land()
        self.say("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        draft = self.draft
        match action, parameters:
            case "build", ("letter", int(index)):  # An unused capital is a slip of Caps Lock.
                return index < max(len(self.hand.cards), _LOWER_CASE)
            case "build", ("decline",):
                return draft is not None and bool(draft.view.table or draft.view.rules.passing)
        return draft is not None or action == "digit"

    def action_build(self, step: str, *arguments: object) -> None:
        """A step in building the move: to send it, to decline, or any edit of the `Editor`."""
        if not (editor := self._editor):
            self.post_message(self.OutOfTurn())
            return
        view = editor.draft.view
        if step == "decline":
            self.post_message(self.MoveBuilt(view, Answer() if view.table else Lead()))
        elif step != "send":
            self._edit(editor, partial(getattr(editor, step), *arguments))
        else:
            self._send(editor, sure=False)

    def action_digit(self, digit: int) -> None:
        editor = self._editor
        if editor and self._one_just_typed and 10 + digit <= len(editor.led):
            self.action_build("number", 10 + digit)
        elif editor and digit == 0:
            self._send(editor, sure=True)
        else:
            self.action_build("number", digit)
            self._one_typed = digit == 1

    def on_mount(self) -> None:
        self._fit(self.app.size - Size(0, 1))  # A guess, which saves a frame of another layout.

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    @on(Painted.CardClicked)
    def _clicked(self, event: Painted.CardClicked) -> None:
        if event.card in self.hand.cards and event.button == _RIGHT_BUTTON:
            self.action_build("suit", event.card.suit)
        else:
            self.action_build("card", event.card)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._editor:
            self._editor.press(event.screen_offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._editor:
            self._editor.hover(event.screen_offset, held_down=bool(event.button))
            self._show_words()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._editor and (card := self._editor.release(event.screen_offset)):
            self.action_build("drop", card, event.screen_offset)

    def _send(self, editor: Editor, sure: bool) -> None:
        if editor.aiming:  # What would be taken is not on show.
            self._edit(editor, editor.clear)
        else:
            self.post_message(self.MoveBuilt(editor.draft.view, editor.draft.move, sure))

    def _edit(self, editor: Editor, edit: Callable[[], None]) -> None:
        try:
            edit()
        except IllegalMove as error:
            self._note = explain(error)
        except Refusal as refusal:
            self._note = str(refusal)
        if self._edited:
            self._edited(editor.draft)
        editor.preview = ""
        self.advise(None)
        self._show_draft()

    @property
    def _cursor_on_table(self) -> Card | None:
        editor = self._editor
        return editor.cursor if editor and editor.cursor in editor.led else None

    def _repaint_side(self) -> None:
        self.log_panel.repaint()
        self.memory.repaint()

    def _show_draft(self) -> None:
        self.hand.draft = self.draft
        self.hand.cursor = self._editor.cursor if self._editor else None
        self.hand.repaint()
        self.felt.show_draft(self.draft, self._cursor_on_table)
        self._show_words()

    def _show_words(self) -> None:
        guidance, editor = self._caption.guidance, self._editor
        if editor:
            usual = draft_guidance(editor.draft, self._user.key("clear"))
            guidance = editor.preview or guidance or usual
        self._prompt.show(self._caption._replace(guidance=guidance, note=self._note))
        self._prompt.set_class(self._advised and not self._note, "-advised")

    def _fit(self, size: Size) -> None:
        self.update_classes(
            {
                "-wide": size.width >= 110,
                "-wider": size.width >= 116,
                "-widest": size.width >= 150,
                "-medium": size.height >= 28,
                "-tall": size.height >= 36,
            }
        )
