"""The table with the coach's words beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from textual import on
from textual.app import ComposeResult

from mustamaija_tui.bots.levels import Bot
from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.drafts import draft_for, draft_of
from mustamaija_tui.table.guidance import turn_prompt
from mustamaija_tui.table.updates import Moved, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.panel import CoachPanel
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.sending import send_if_meant

T = TypeVar("T")


class CoachedPage(Page[T]):
    """Nothing here is saved, so nothing is asked before leaving.

    A subclass sets one task after another with `sit_at`, and decides what becomes of a move.
    """

    AUTO_FOCUS = "Board"
    BINDINGS = [*bind("skip", footer=True), *bind("send back menu settings")]

    client: LocalClient

    def __init__(self) -> None:
        super().__init__()
        self._panel = CoachPanel()
        self.board = Board(self._panel)

    @property
    def finished(self) -> bool:
        """Whether it is time for the next task."""
        raise NotImplementedError

    @property
    def may_move(self) -> bool:
        return not self.finished

    @property
    def prompt(self) -> str:
        return _("Well done!") if self.finished else turn_prompt(self.client)

    @property
    def remark_warns(self) -> bool:
        return True

    @property
    def view(self) -> View:
        return self.client.view

    @property
    def rules(self) -> Rules:
        return self.view.rules

    def begin(self) -> None:
        """Set the present task from its start."""
        raise NotImplementedError

    def coaching(self) -> tuple[str, str, str]:
        """A title, the task, and a remark on how it is going."""
        raise NotImplementedError

    def try_move(self, move: Move) -> None:
        """The move is a legal one."""
        raise NotImplementedError

    def action_skip(self) -> None:
        raise NotImplementedError

    def snapshot(self) -> Snapshot:
        return replace(Snapshot.of(self.client), losses=())

    def content(self) -> ComposeResult:
        yield self.board

    def other_keys(self) -> list[tuple[str, str]]:
        return self.board.other_keys()

    def label(self, command: str) -> str:
        if command == "send" and self.finished:
            return _("Next")
        if command == "menu":
            return _("Back")
        return self.board.label(command) or super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "send" or self.finished  # Until then the key is the board's.

    def say(self, note: str) -> None:
        self.note = note
        self.board.say(note)

    def settings_changed(self) -> None:
        """Composing anew would lose a half-built move."""
        self.board.configure(self.app.settings, self.app.key)
        self.show_words()

    def sit_at(self, record: Record, seat: int = 0, bot: Bot | None = None) -> None:
        self.client = LocalClient.unsaved(record, seat, bot)
        self.client.listener = self.hear
        self.show_position()

    def hear(self, update: Update) -> None:
        self.show_position(update.events if isinstance(update, Moved) else ())

    def show_position(self, moved: Events = ()) -> None:
        """With an empty draft. Keys that are still held down do not act on it."""
        self.board.show(self.snapshot(), draft_for(self.view) if self.may_move else None, moved)
        self.app.slips.new_position()
        self.show_words()

    def show_words(self) -> None:
        buttons: Sequence[Button] = ()
        if self.finished:
            buttons = [Button("screen.send", self.app.key("send"), self.label("send"), main=True)]
        self.board.caption(self.prompt, buttons=buttons)
        self._panel.show(*self.coaching(), warns=self.remark_warns)
        self.refresh_commands()

    def suggest(self, move: Move) -> None:
        self.board.put(draft_of(self.view, move))

    def on_mount(self) -> None:
        self.board.configure(self.app.settings, self.app.key)
        self.app.input_signal.subscribe(self, self.board.interrupt, immediate=True)
        self.begin()

    @on(Board.MoveBuilt)
    def _check_move(self, built: Board.MoveBuilt) -> None:
        send_if_meant(self, self.board, built, self.try_move)

    def action_send(self) -> None:
        if self.app.slips.seen:  # Not before the coach's last words were there to be read.
            self.action_skip()

    def action_menu(self) -> None:
        self.dismiss()

    def action_back(self) -> None:
        """Picked cards go back first."""
        draft = self.board.draft
        if draft and draft.clear() != draft:
            self.board.action_clear()
        else:
            self.dismiss()
