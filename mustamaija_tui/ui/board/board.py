"""The card table. It is shown positions, and turns what the player does on it into actions."""

from collections.abc import Callable, Sequence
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
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import LETTERS, Draft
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
_LOWER_CASE = 26  # The letters that a hand uses before it needs capitals.
_NARROWEST = 40  # Below this width a dialog has no more room for a note than the board.


def _key(keys: str, action: str) -> Binding:
    """A binding that is left out of the footer, and takes priority over those of other widgets."""
    return Binding(keys, action, show=False, priority=True)


class User(Protocol):
    """The player's settings, and the key that they have for each command."""

    settings: Settings

    def key(self, command: str) -> str: ...


class _Column(Vertical):
    BLANK = True  # Otherwise Textual draws it in every frame, though its children cover it.


class Board(Widget, can_focus=True):
    """The card table, the player's hand and the prompt between them. It needs the focus for keys.

    A "draft" is the move that the player is building and has not sent yet.
    """

    BLANK = True  # Its children cover all of it.
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text(encoding="utf-8")
    BINDINGS = [
        *bind("send pick propose decline take_back clear", action="press('{}')"),
        *(_key(letter, f"build('letter', {index})") for index, letter in enumerate(LETTERS)),
        *(_key(str(digit), f"digit({digit})") for digit in range(10)),
        _key("left", "build('along', -1)"),
        _key("right", "build('along', 1)"),
        _key("up", "build('across', -1)"),
        _key("down", "build('across', 1)"),
    ]

    class OutOfTurn(Message):
        """A card was asked for while there is no move to build."""

    def __init__(
        self, user: User, *panels: Widget, act: Callable[[Action], None] | None = None
    ) -> None:
        """Make a board with `panels` beside the table. With none, a wide board has the log there.

        The player's actions go to `act`. Without it, the board is only for looking at, and has no
        `bar` of buttons.
        """
        super().__init__(classes="-panels" if panels else "")
        self.felt = Felt()
        self.hand = Hand()
        self.log_panel = Log()
        self.memory = Memory()
        self.bar = Prompt()
        self.position: Position | None = None
        self._user = user
        self._act = act
        self._panels = panels or (self.memory, self.log_panel)
        self._prompt = Prompt(id="prompt")
        # The style sheet shows one of these two, depending on the room.
        self._advice_beside = AdviceCard()
        self._advice_below = AdviceCard()
        self._advised = False
        self._settings_shown: Settings | None = None
        self._editor: Editor | None = None
        self._caption = Caption()
        self._note = ""
        # A 1 may be the first digit of a led card's number.
        self._this_key_is_digit_1 = False
        self._previous_key_was_digit_1 = False

    @property
    def draft(self) -> Draft | None:
        return self._editor.draft if self._editor else None

    @property
    def has_room_for_memory(self) -> bool:
        """Whether the whole card memory fits in the panel beside the table."""
        memory = self.memory
        return self.has_class("-wide") and memory.is_mounted and not memory.cut_short

    def has_room_for(self, note: str) -> bool:
        """Whether a note should be shown under the prompt's title, and not in a dialog.

        On a very narrow screen it always is, because a dialog would have no more room.
        """
        # Before the first layout, the prompt has no size.
        width, height = self._prompt.outer_size or self.app.size.with_height(1)
        rows_below_title = max(height - 1, 1)
        fits = len(wrapped(note, width - 2)) <= rows_below_title
        return fits or width < _NARROWEST

    def compose(self) -> ComposeResult:
        yield self.felt
        if not self._act:
            yield _Column(*self._panels, id="side")
            yield _Column(self._prompt, self.hand, id="near")
            return
        yield _Column(self._advice_beside, *self._panels, id="side")
        yield _Column(self._prompt, self._advice_below, self.hand, self.bar, id="near")

    def show(self, position: Position, draft: Draft | None = None, moved: Events = ()) -> None:
        """Show a position. With a `draft` the player can build a move in it.

        `moved` is the events that led to the position. Their cards are animated.
        """
        settings = self._user.settings
        previous = self.position
        same_view = previous is not None and previous.view is position.view
        same_position = same_view and previous == position
        if same_position and settings is self._settings_shown and not moved:
            # Only the draft can have changed, so the rest is not repainted.
            self._update_editor(draft)
            self._show_draft()
            return
        self._update_parts(position, settings)
        self._update_editor(draft)
        is_visible = self.is_mounted and self.screen.is_active
        frames = FRAMES[settings.speed] if is_visible and settings.animated else 0
        self.felt.show(position, draft, self._cursor_on_table, moved, frames)
        self._show_draft(force=True)
        # The side column is usually drawn a frame later, so that the move itself shows sooner.
        # It is drawn at once for a new viewer, who must not see the last one's cards. It is also
        # drawn at once when the game ends, before the result's dialog takes a picture of it.
        same_viewer = previous is not None and previous.view.seat == position.view.seat
        if moved and same_viewer and is_visible and position.view.phase != "over":
            self.call_after_refresh(self._repaint_side)
        else:
            self._repaint_side()

    def caption(self, title: str, guidance: str = "", buttons: Sequence[Button] = ()) -> None:
        """Set the prompt's title, its buttons, and the guidance on what to do next."""
        self._caption = Caption(title, buttons, guidance)
        self._show_words()

    def advise(self, advice: Advice | None) -> None:
        """Show the coach's advice, or remove it if `advice` is None."""
        self._advised = advice is not None
        for card in (self._advice_beside, self._advice_below):
            card.show(advice)

    def say(self, note: str) -> None:
        """Show a note in the prompt, in place of the guidance, until the next key or click."""
        if note != self._note:
            self._note = note
            self._show_words()

    def interrupt(self, _press: object) -> None:
        """Called before every key or click: end the animation, and remove the last note.

        It also remembers whether the previous key was 1, for the two-digit numbers 10 to 13.
        """
        self._previous_key_was_digit_1 = self._this_key_is_digit_1
        self._this_key_is_digit_1 = False
        self.felt.land()
        self.say("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key's action is enabled. A disabled key goes to the screen."""
        draft = self.draft
        match action, parameters:
            case "build", ("letter", int(index)):
                # Capitals are card letters only in a hand so large that it needs them.
                return index < max(len(self.hand.cards), _LOWER_CASE)
            case "press", ("decline",):
                return draft is not None and draft.may_decline
        # Out of turn, only the digits stay enabled. They then post `OutOfTurn`.
        return draft is not None or action == "digit"

    def action_press(self, key: str) -> None:
        """Run a remappable key's command, such as "send". `key` is the command's name."""
        if key in ("pick", "propose"):
            self.action_build(key)
        elif key == "clear":
            # "back_out" deselects the led card if one is selected, and otherwise clears the picks.
            self.action_build("command", "back_out")
        else:
            self.action_build("command", key)

    def action_digit(self, digit: int) -> None:
        """Handle a digit key, which picks the led card with that number.

        A digit that follows a 1 makes a number from 10 to 13, if so many cards were led. Any other
        0 sends the move.
        """
        editor = self._editor
        two_digit_number = 10 + digit
        if editor and self._previous_key_was_digit_1 and two_digit_number <= len(editor.led):
            self.action_build("number", two_digit_number)
        elif digit == 0:
            self.action_build("command", "send_surely")
        else:
            self.action_build("number", digit)
            self._this_key_is_digit_1 = digit == 1

    def action_build(self, step: str, *arguments: object) -> None:
        """Call the `Editor` method named `step`. If it is refused, show the reason as a note."""
        if not self._editor:
            self.post_message(self.OutOfTurn())
            return
        self._editor.preview = ""
        try:
            getattr(self._editor, step)(*arguments)
        except IllegalMove as error:
            self._note = explain(error)
        except Refusal as refusal:
            self._note = str(refusal)
        self._show_draft()

    def on_mount(self) -> None:
        # The board has no size yet. Guess that it fills the screen below the one-line header, so
        # that the first frame is not drawn in the wrong layout.
        self._fit(self.app.size - Size(0, 1))

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    @on(Painted.CardClicked)
    def _clicked(self, event: Painted.CardClicked) -> None:
        """Pick the clicked card. A right click on a card of the hand picks its whole suit."""
        if event.card in self.hand.cards and event.button == _RIGHT_BUTTON:
            self.action_build("suit", event.card)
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

    def _update_parts(self, position: Position, settings: Settings) -> None:
        """Give the hand, the log and the card memory the position and settings to show."""
        self.position = position
        self._settings_shown = settings
        self.hand.position = position
        self.hand.cards = in_order(position.view, settings.hand_order)
        self.hand.lifting_key = self._user.key("send")
        self.log_panel.position = position
        self.memory.position = position
        self.memory.display = settings.card_memory
        self.memory.key = self._user.key("memory")
        self.set_class(position.spectator, "-public")

    def _update_editor(self, draft: Draft | None) -> None:
        """Give the editor the draft. Each turn gets a new editor, and out of turn there is none."""
        if not (draft and self._act):
            self._editor = None
        elif self._editor and draft.view is self._editor.draft.view:
            self._editor.draft = draft
        else:
            self._editor = Editor(draft, self._act, self.hand, self.felt)

    @property
    def _cursor_on_table(self) -> Card | None:
        """The led card that the cursor is on, or None if it is not on one."""
        editor = self._editor
        return editor.cursor if editor and editor.cursor in editor.led else None

    def _repaint_side(self) -> None:
        self.log_panel.repaint()
        self.memory.repaint()

    def _show_draft(self, force: bool = False) -> None:
        """Repaint the cards if the draft or the cursor has changed, or if `force` is set."""
        hand = self.hand
        cursor = self._editor.cursor if self._editor else None
        if force or hand.draft is not self.draft or hand.cursor != cursor:
            hand.draft = self.draft
            hand.cursor = cursor
            hand.repaint()
            self.felt.show_draft(self.draft, self._cursor_on_table)
        self._show_words()

    def _show_words(self) -> None:
        """Update the prompt. A preview of what a click would do replaces the usual guidance."""
        preview = self._editor.preview if self._editor else ""
        guidance = preview or self._caption.guidance
        self._prompt.show(self._caption._replace(guidance=guidance, note=self._note))
        self._prompt.set_class(self._advised and not self._note, "-advised")

    def _fit(self, size: Size) -> None:
        """Tell the style sheet how much room there is."""
        self.update_classes(
            {
                "-wide": size.width >= 110,
                "-wider": size.width >= 116,
                "-widest": size.width >= 150,
                "-medium": size.height >= 28,
                "-tall": size.height >= 36,
            }
        )
