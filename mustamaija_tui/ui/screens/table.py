"""Playing at a table, whether it is in this process or on another machine."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import ActiveBinding

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.drafts import Draft, draft_for
from mustamaija_tui.table.guidance import (
    out_of_turn,
    table_heading,
    turn_prompt,
    waiting_guidance,
)
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.dialogs.confirm import Announcement, ask
from mustamaija_tui.ui.drawing.cells import width_of
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.game_over.dialog import GameOver, NextGame
from mustamaija_tui.ui.screens.overviews import LogDialog, MemoryDialog
from mustamaija_tui.ui.screens.sending import send_if_meant
from mustamaija_tui.ui.screens.table_advice import Adviser

_WHOLE_LOG = 400  # Moves: several times the length of an ordinary game.
_REFUSED_ALOUD = ("undo", "redo", "hint", "judge")  # Off the footer, their keys still say why.


class TableScreen(Page[None]):
    """A board and a client. `send` and `pick` are the screen's while there is no move to build."""

    AUTO_FOCUS = "Board"
    BINDINGS = [
        *bind("undo redo hint judge memory log settings", footer=True),
        *bind("send pick skip menu"),
    ]

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self.client = client
        self.board = Board()
        self.stopped = ""
        self._adviser = Adviser(self, self.board, client)
        self._heading = ""
        self._result: GameOver | None = None
        self._result_due = False

    @property
    def rules(self) -> Rules:
        return self.client.view.rules

    @property
    def mid_game(self) -> bool:
        return self.client.view.phase != "over" and not self.stopped

    @property
    def heading(self) -> str:
        return table_heading(self.client)

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.client)

    @property
    def prompt(self) -> str:
        return _("The game has stopped") if self.stopped else turn_prompt(self.client)

    @property
    def guidance(self) -> str:
        """When this is empty, the board guides the building of a move."""
        return "" if self.board.draft else waiting_guidance(self.client)

    @property
    def buttons(self) -> list[str]:
        """The commands beside the prompt, while there is no move to build."""
        if self.client.curtain is not None or self.client.view.phase == "over":
            return ["send"]
        return ["skip" if self._is_out else "pick"] if self._can_hurry else []

    def new_draft(self) -> Draft | None:
        return draft_for(self.client.view)

    def content(self) -> ComposeResult:
        yield self.board

    def offers(self, command: str) -> bool:
        client = self.client
        match command:
            case "send" | "pick":
                return self.board.draft is None and bool(self.buttons)
            case "skip":
                return self._can_hurry
            case "undo" | "redo":
                return bool(client.seats) and client.allows_undo
            case "hint" | "judge":
                return bool(client.seats) and client.allows_hints and self.app.settings.hints
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in _REFUSED_ALOUD or self.offers(action)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Less what is not on offer. Settings leave the footer if it would not hold them."""
        bindings = {
            key: active
            for key, active in super().active_bindings.items()
            if active.binding.id not in _REFUSED_ALOUD or self.offers(active.binding.id)
        }
        shown = {each.binding.id: each.binding for each in reversed(bindings.values())}
        words = [f"{self.app.key(id)} {b.description}" for id, b in shown.items() if id and b.show]
        if width_of("  ".join(words)) >= self.app.size.width:
            for key, active in bindings.items():
                if active.binding.id == "settings":
                    bindings[key] = active._replace(binding=replace(active.binding, show=False))
        return bindings

    def label(self, command: str) -> str:
        if command in ("send", "pick", "skip") and self.board.draft is None:
            if self.client.curtain is not None:
                return _("Show my cards")
            if self.client.view.phase == "over":
                return _("Result")
            return _("Skip to the result") if self._is_out else _("Hurry up")
        if command == "judge":
            return _("Judge")
        return self.board.label(command) or super().label(command)

    def other_keys(self) -> list[tuple[str, str]]:
        return self.board.other_keys()

    def say(self, note: str) -> None:
        """The table has little room to spare, so anything longer gets a dialog."""
        self.note = note
        self.board.say(note)
        if not self.board.has_room_for(note):
            self.app.push_screen(Announcement(note))

    def settings_changed(self) -> None:
        self.board.configure(self.app.settings, self.app.key)
        self.show()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self.board.interrupt, immediate=True)
        self.board.configure(self.app.settings, self.app.key)
        self.client.listener = self.while_open(self.hear)
        self.hear(Reset())
        self._keep_going()

    def on_resize(self) -> None:
        self.refresh_commands()

    def on_unmount(self) -> None:
        self.client.listener = None

    def hear(self, update: Update) -> None:
        """Runs inside the change itself, so that no frame is drawn with the wrong hand."""
        match update:
            case Notice(message, final):
                self._notice(message, final)
            case Moved(events):
                self._new_position(events)
            case Reset():
                self._new_position(())
            case _:
                self.show()

    def show(self) -> None:
        """Draw the same position again."""
        self.board.show(self.snapshot, None if self.stopped else self.board.draft)
        self.show_caption()

    def show_caption(self) -> None:
        buttons = [
            Button(f"screen.{name}", self.app.key(name), self.label(name), main=name == "send")
            for name in self.buttons
        ]
        self.board.caption(self.prompt, self.guidance, buttons)
        if self.heading != self._heading:  # The footer never changes: Textual is slow to redo it.
            self._heading = self.heading
            self.refresh_commands()

    def show_result(self, animated: bool = False) -> None:
        self._result = GameOver(self.client, not self.stopped, animated)
        self.app.push_screen(self._result, self._play_next)

    def send(self, move: Move) -> None:
        self.attempt(partial(self.client.send, move))

    def action_send(self) -> None:
        if self.client.view.phase == "over":
            self.show_result()
        elif self.client.curtain is None:
            self.client.hurry()
        elif self.app.slips.seen:
            self.client.lift_curtain()

    def action_pick(self) -> None:
        self.action_send()

    def action_skip(self) -> None:
        self.client.hurry()

    def action_undo(self) -> None:
        if not self.attempt(self.client.check_undo):
            return
        undo = partial(self.attempt, self.client.undo)
        if len(self.client.seats) > 1:
            ask(self.app, lambda: _("Take back the last move? Everyone should agree."), undo)
        else:
            undo()

    def action_redo(self) -> None:
        self.attempt(self.client.redo)

    def action_hint(self) -> None:
        self._consult(self._adviser.hint)

    def action_judge(self) -> None:
        self._consult(self._adviser.judge)

    def action_suggest(self, number: int) -> None:
        self._adviser.suggest(number)

    def action_memory(self) -> None:
        if self.board.has_room_for_memory:
            self.app.change_settings(card_memory=not self.app.settings.card_memory)
        else:
            self.app.push_screen(MemoryDialog(self.snapshot))

    def action_log(self) -> None:
        self.app.push_screen(LogDialog(self._with_whole_log()))

    @on(Board.MoveBuilt)
    def _move_built(self, built: Board.MoveBuilt) -> None:
        send_if_meant(self, self.board, built, self.send)

    @on(Board.OutOfTurn)
    def refuse_out_of_turn(self) -> None:
        if self.board.draft is None:
            self.board.say(out_of_turn(self.client, self.app.key("send")))

    @on(Board.Settled)
    def on_screen_resume(self) -> None:
        if self._result_due and self.is_active and not self.board.felt.moving:
            self._result_due = False
            self.show_result(animated=self.app.settings.speed != "instant")

    @property
    def _is_out(self) -> bool:
        return set(self.client.seats) <= set(self.client.view.out)

    @property
    def _can_hurry(self) -> bool:
        return self.client.can_hurry and not self.stopped

    @work
    async def _keep_going(self) -> None:
        await self.client.run(lambda: PAUSES[self.app.settings.speed])

    @work(group="hint", exclusive=True)
    async def _consult(self, advise: Callable[[], Awaitable[None]]) -> None:
        if self.board.draft is None and self.app.settings.hints:
            self.refuse_out_of_turn()
        else:
            await advise()

    def _new_position(self, moved: Events) -> None:
        had_to_decide, draft = self.board.draft is not None, self.new_draft()
        self._result_due = over = self.client.view.phase == "over"
        if had_to_decide or draft or over or self.client.curtain is not None:
            self.app.slips.new_position()
        self.board.say(self.note)  # Being told to wait ends here, but a notice stays.
        self.board.show(self.snapshot, draft, moved)
        self.show_caption()
        if not over and self._result in self.app.screen_stack:
            self.app.close_above(self)  # Another machine has started the next game.
        for screen in self.app.screen_stack:
            if isinstance(screen, LogDialog | MemoryDialog):
                screen.show(self._with_whole_log())
            if screen.is_modal:  # It has a copy of what is behind it, maybe of a hidden hand.
                screen.refresh()
        self.on_screen_resume()

    def _notice(self, message: str, final: bool) -> None:
        if final:
            self.stopped = message
            self.show()
        self.say(message)
        if final and self.board.has_room_for(message):
            self.app.push_screen(Announcement(message))

    def _play_next(self, wish: NextGame | None) -> None:
        if wish == "again":
            self.attempt(self.client.play_again)
        elif wish == "next_level":
            self.attempt(partial(self.client.play_against, self.app.settings.opponent))
        elif wish:
            self.attempt(partial(self.client.repeat_deal, wish == "swap_seats"))

    def _with_whole_log(self) -> Snapshot:
        return replace(self.snapshot, log=self.client.recent(_WHOLE_LOG))
