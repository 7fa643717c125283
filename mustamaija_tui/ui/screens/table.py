"""A `Sitting` on the board: every game and exercise, in this process or on another machine."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.widget import Widget

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.commands import COMMANDS, IN_PLAY
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.felt import Felt
from mustamaija_tui.ui.board.prompt import Advice, Button, Caption
from mustamaija_tui.ui.dialogs.confirm import Announcement
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.game_over import GameOver
from mustamaija_tui.ui.screens.overviews import LogDialog, MemoryDialog
from mustamaija_tui.ui.screens.sitting import SittingPage

T = TypeVar("T")

_WHOLE_LOG = 400  # Moves: several times the length of an ordinary game.
_MOST_BUTTONS = 5  # With the three in the corner, eight commands. The help has the rest.


class BoardPage(SittingPage[T]):
    """The keys `send` and `pick` are the board's, and this screen's while there is no draft."""

    AUTO_FOCUS = "Board"
    BLANK = True  # The board covers all of it.
    CORNER = ("help", "menu", "quit")
    HAS_FOOTER = False
    # What stands beside the buttons that make a move, if it is on offer. The most wanted is first.
    ASIDES: tuple[str, ...] = ("redo", "hint", "solution", "skip", "undo", "restart")
    BINDINGS = [
        *bind(" ".join(IN_PLAY), action="do('{}')"),
        *bind("send pick", action="go_on"),
        *bind("menu"),
    ]

    def __init__(self, sitting: Sitting, *panels: Widget) -> None:
        super().__init__(sitting)
        self.board = Board(self.app, *panels, edited=self._edited)
        self._heading_shown = ""

    @property
    def rules(self) -> Rules:
        return self.sitting.view.rules

    @property
    def position(self) -> Position:
        return Position.of(self.sitting)

    @property
    def status(self) -> str:
        """When this is empty, the board guides the building of a move."""
        return self.sitting.status

    @property
    def way_on(self) -> str:
        """The label of the button that goes on while there is no move to build, if any."""
        return self.sitting.label(command) if (command := self.sitting.way_on) else ""

    @property
    def commands(self) -> dict[str, ActiveBinding]:
        """Less those that this game does not have. Their keys still work, to say why."""
        absent = IN_PLAY.keys() - self.sitting.extras
        return {name: each for name, each in super().commands.items() if name not in absent}

    def content(self) -> ComposeResult:
        yield self.board

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or bool(self.way_on)

    def label(self, command: str) -> str:
        match command, self.sitting.draft:
            case "send" | "pick", None if self.way_on:
                return self.way_on
            case "send", AnswerDraft(target=target) if target:
                return _("Back")
            case "propose", AnswerDraft():
                return _("Cheapest defence")
            case "decline", AnswerDraft():
                return _("Take all")
            case "hint", _ if self.sitting.hint and len(self.sitting.hints) > 1:
                return _("Next hint")
        return self.sitting.label(command) if command in COMMANDS else super().label(command)

    def other_keys(self) -> list[tuple[str, str]]:
        if not (draft := self.sitting.draft):
            return []
        numbers = [("1 2 3 …", _("Pick a led card"))] if draft.view.table else []
        letters = [("a b c …", _("Pick a card")), ("← → ↑ ↓", _("Move the cursor"))]
        return [*letters, *numbers, ("0", _("Send, or go back"))]

    def say(self, note: str) -> None:
        """The table has little room to spare, so anything longer gets a dialog."""
        self.note = note
        self.board.say(note)
        if not self.board.has_room_for(note):
            self.app.push_screen(Announcement(note))

    def settings_changed(self) -> None:
        """Composing anew would lose the cursor's place."""
        self.sitting.settings = self.app.settings
        self.show()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self.board.interrupt, immediate=True)
        self.follow(Reset())
        if not self.sitting.client.lobby:  # A network table is kept going by its lobby.
            self._keep_going()

    def hear(self, update: Update) -> None:
        if isinstance(update, Moved | Reset):
            self.new_position(update.events if isinstance(update, Moved) else ())
            return
        self.show()
        if isinstance(update, Notice):
            self.say(update.words())
            if update.final and self.board.has_room_for(self.note):
                self.app.push_screen(Announcement(self.note))

    def new_position(self, moved: Events) -> None:
        """Keys that are still held down do not act on a position with something to decide."""
        sitting = self.sitting
        only_watching = sitting.way_on in ("hurry", "come_back") and not sitting.over
        if self.board.draft or sitting.draft or not only_watching:
            self.app.slips.new_position()
        self.board.say(self.note)  # Being told to wait ends here, but a notice stays.
        self.show(moved)

    def show(self, moved: Events = ()) -> None:
        self.board.show(self.position, self.sitting.draft, moved)
        self.show_caption()

    def show_caption(self) -> None:
        self.board.advise(self._advice())
        self.board.caption(self.sitting.prompt, self.status)
        self.board.bar.show(Caption(buttons=self._buttons()))
        if self.heading != self._heading_shown:
            self._heading_shown = self.heading
            self.refresh_commands()

    def action_do(self, command: str) -> None:
        self.act(partial(self.sitting.do, command))

    def action_go_on(self) -> None:
        command = self.sitting.way_on
        if command == "hurry" or (command and self.app.slips.seen):
            self.action_do(command)

    def action_suggest(self, number: int) -> None:
        self.sitting.choose_hint(number)

    @on(Board.MoveBuilt)
    def send(self, built: Board.MoveBuilt) -> None:
        """Only for the position that is on show, and only if it was there to be seen."""
        draft = self.sitting.draft
        if self.is_active and self.app.slips.seen and draft and draft.view is built.view:
            self.act(partial(self.sitting.send, built.move, built.sure))

    @on(Board.OutOfTurn)
    def _refuse_out_of_turn(self) -> None:
        if self.sitting.client.curtain is None:
            self.board.say(self.sitting.out_of_turn())
        else:
            self.board.say(_("Press {key} to see your cards.", key=self.app.key("send")))

    @work
    async def _keep_going(self) -> None:
        await self.sitting.run()

    def _edited(self, draft: Draft) -> None:
        self.sitting.edit(draft)
        self.board.bar.show(Caption(buttons=self._buttons()))

    def _buttons(self) -> list[Button]:
        """Only what is of use now: the way to move or to go on, and then the asides."""
        sitting, draft, key = self.sitting, self.sitting.draft, self.app.key
        buttons: list[Button] = []
        asides = self.ASIDES
        if draft:
            ready = bool(draft.cards or (isinstance(draft, AnswerDraft) and draft.target))
            for name in ("send", "propose", "decline"):
                if self.board.check_action("build", (name,)):
                    action, lit = f"focused.build('{name}')", ready and name == "send"
                    buttons.append(Button(action, key(name), self.label(name), lit))
            if draft.cards and not sitting.hint and sitting.offers("judge"):
                asides = tuple("judge" if name == "hint" else name for name in asides)
        elif self.way_on:
            hurrying = sitting.way_on == "hurry"
            shown = key("pick" if hurrying else "send")
            buttons.append(Button("screen.go_on", shown, self.way_on, not hurrying))
        extras = set(sitting.extras) - {sitting.way_on}
        for name in asides:
            if len(buttons) == _MOST_BUTTONS:
                break
            if name not in IN_PLAY or (name in extras and sitting.offers(name)):
                action = f"screen.do('{name}')" if name in IN_PLAY else f"screen.{name}"
                buttons.append(Button(action, key(name), self.label(name), quiet=True))
        return buttons

    def _advice(self) -> Advice | None:
        hint, hints, verdict = self.sitting.hint, self.sitting.hints, self.sitting.verdict
        if not hint:
            return Advice(verdict.verdict()) if verdict else None
        moves = [(each.standing(), move_text(each.move)) for each in hints]
        return Advice(f"{hint.sentence()} {hint.outlook()}", moves, hints.index(hint))


class TableScreen(BoardPage[None]):
    """A real game, which also has a log, a card memory and a result."""

    ASIDES = (*BoardPage.ASIDES, "memory", "log")
    BINDINGS = bind("memory log settings")

    _result: GameOver | None = None
    _result_due = False

    @property
    def way_on(self) -> str:
        return super().way_on or (_("Result") if self.sitting.over else "")

    def on_mount(self) -> None:
        self.note = self.sitting.goal  # The board shows it along with the first position.

    def hear(self, update: Update) -> None:
        stale = not self.sitting.over or (isinstance(update, Notice) and update.final)
        if stale and self._result in self.app.screen_stack:  # Another machine has moved on.
            self.app.close_above(self)
        super().hear(update)

    def new_position(self, moved: Events) -> None:
        self._result_due = self.sitting.over
        super().new_position(moved)
        for screen in self.app.screen_stack:
            if isinstance(screen, LogDialog | MemoryDialog):
                screen.show(self._with_whole_log())
            if screen.is_modal:  # It has a copy of what is behind it, maybe of a hidden hand.
                screen.refresh()
        self._show_result_if_due()

    def action_go_on(self) -> None:
        if self.sitting.over and not self.sitting.way_on:
            self._show_result(animated=False)
        else:
            super().action_go_on()

    def action_memory(self) -> None:
        if self.board.has_room_for_memory:
            self.app.change_settings(card_memory=not self.app.settings.card_memory)
        else:
            self.app.push_screen(MemoryDialog(self.position))

    def action_log(self) -> None:
        self.app.push_screen(LogDialog(self._with_whole_log()))

    @on(Felt.Settled)
    @on(events.ScreenResume)
    def _show_result_if_due(self) -> None:
        if self._result_due and self.is_active and not self.board.felt.moving:
            self._result_due = False
            self._show_result(animated=self.app.settings.speed != "instant")

    def _show_result(self, animated: bool) -> None:
        self._result = GameOver(self.sitting, self.action_do, animated, self.board.felt)
        self.app.push_screen(self._result)

    def _with_whole_log(self) -> Position:
        return replace(self.position, log=self.sitting.client.recent(_WHOLE_LOG))
