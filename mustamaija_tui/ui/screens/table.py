"""Playing at a table, whether it is in this process or on another machine."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.engine.moves import Answer, Lead, Move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.drafts import draft_for, draft_of
from mustamaija_tui.table.pacing import PAUSES, off_thread
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.cards import move_text
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.ui.captions import table_heading, turn_prompt
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.confirm import Announcement, Confirm
from mustamaija_tui.ui.screens.drafting import DraftingPage
from mustamaija_tui.ui.screens.scene import Scene
from mustamaija_tui.ui.widgets.memory import Memory

_ECHO_SECONDS = 0.5


class TableScreen(DraftingPage):
    BINDINGS = bind("send decline undo redo hint memory settings menu")
    CORNER = "help language menu quit"
    BUTTONS = "send propose decline"
    FOOTER = "take_back clear undo redo hint memory settings"
    REFUSED_ALOUD = ("undo", "redo", "hint")

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self.client = client
        self.view = client.view
        self.memory = Memory(lambda: self.view, lambda: self.names)
        self.stopped = ""
        self._sent_at = float("-inf")
        self._result: Scene | None = None
        self._result_due = False

    @property
    def names(self) -> Sequence[str]:
        return self.client.names

    @property
    def curtain(self) -> int | None:
        return self.client.curtain

    @property
    def away(self) -> frozenset[int]:
        return self.client.away

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def mid_game(self) -> bool:
        return self.view.phase != "over" and not self.stopped

    @property
    def echo(self) -> bool:
        """Whether this key or click came so soon after sending a move that it may be a slip."""
        return self.mustamaija.input_time - self._sent_at < _ECHO_SECONDS

    @property
    def narrator(self) -> Narrator:
        """Among several people at one terminal, "you" would not say who."""
        return Narrator(self.names, self.viewer if len(self.client.seats) == 1 else None)

    @property
    def heading(self) -> str:
        return table_heading(self.client, self.view)

    @property
    def prompt(self) -> str:
        if self.stopped:
            return _("The game has stopped")
        return turn_prompt(self.client, self.view, self.names)

    @property
    def guidance(self) -> str:
        if self.view.loser is not None:
            return " ".join(self.narrator.tell(Ended(self.view.loser)))
        if self.view.to_move in self.away:
            return _("Waiting for {name} to come back.", name=self.names[self.view.to_move])
        if self.viewer in self.view.out:
            return _("You are out, and safe.")
        return super().guidance

    def losses(self, seat: int) -> int:
        return self.client.score.losses[seat]

    def side(self) -> ComposeResult:
        yield self.memory
        yield from super().side()

    def offers(self, command: str) -> bool:
        match command:
            case "send":
                return bool(self.draft) or self.curtain is not None or self.view.phase == "over"
            case "pick" if self.curtain is not None:
                return True
            case "decline":
                return bool(self.draft) and (self.rules.passing or self.view.phase == "answer")
            case "take_back" | "clear" | "undo" | "redo" | "hint" if not self.client.seats:
                return False
            case "undo" | "redo":
                return self.client.allows_undo
            case "hint":
                return self.client.allows_hints and self.mustamaija.settings.hints
        return super().offers(command)

    def label(self, command: str) -> str:
        match command:
            case "send" | "pick" if self.curtain is not None:
                return _("Show my cards")
            case "send" if self.view.phase == "over":
                return _("Result")
            case "send" if self.aiming:
                return _("Back")
            case "decline" if self.view.phase == "answer":
                return _("Take all")
        return super().label(command)

    def ready(self, command: str) -> bool:
        match command:
            case "send":
                return self.draft is None or bool(self.draft.cards) or self.aiming
            case "undo":
                return any(turn.seat in self.client.seats for turn in self.view.history)
            case "redo":
                return self.client.can_redo
            case "hint":
                return self.draft is not None
        return super().ready(command)

    def begin(self) -> None:
        self.client.listener = self.hear
        self.restyle()
        self.hear(Reset())
        self._keep_going()

    def restyle(self) -> None:
        self.memory.display = self.mustamaija.settings.card_memory
        super().restyle()

    def on_unmount(self) -> None:
        self.client.listener = None

    def on_screen_resume(self) -> None:
        self._offer_result()

    def hear(self, update: Update) -> None:
        """Runs inside the change itself, so that no frame is drawn with the wrong hand."""
        client = self.client
        if not self.mustamaija.is_open(self):
            return  # The widgets go before the game's worker does.
        if isinstance(update, Notice):
            self._notice(update)
            return
        if isinstance(update, Moved):
            if client.viewer != self.viewer:
                self.retell(client.events[: -len(update.events)], client.viewer)
            self.follow(update.events)
        elif isinstance(update, Reset):
            self.retell(client.events, client.viewer)
        if isinstance(update, Moved | Reset):
            self.view = client.view
            if self.note == _("It is not your turn."):
                self.note = ""
            self._result_due = self.view.phase == "over"
            self.start_draft(draft_for(self.view))
            self._close_stale_dialogs()
        self.repaint()
        self._offer_result()

    def landed(self) -> None:
        super().landed()
        self.call_later(self._offer_result)

    def refuse_out_of_turn(self) -> None:
        if self.curtain is not None:
            self.say(_("Press {key} to see your cards.", key=self.key("send")))
        elif self.view.phase == "over":
            self.say(_("The game is already over."))
        else:
            self.say(_("It is not your turn."))

    def send(self, move: Move) -> None:
        self._sent_at = self.mustamaija.input_time
        self.attempt(partial(self.client.send, move))

    def action_send(self) -> None:
        if self.view.phase == "over":
            self.show_result()
        elif self.curtain is not None and not self.echo:
            self.client.lift_curtain()
        elif self.draft is None:
            self.refuse_out_of_turn()
        elif self.aiming:  # What would be taken is not on show.
            self.action_clear()
        elif self.draft.move == Lead() and self.rules.passing:
            self.ask(lambda: _("Pass, and let the next player lead?"), self.action_decline)
        else:
            self.send(self.draft.move)

    def zero(self) -> None:
        if self.draft and not self.echo:
            self.send(self.draft.move)
        elif self.draft:
            self.action_send()
        else:
            self.refuse_out_of_turn()

    def action_pick(self) -> None:
        if self.curtain is None:
            super().action_pick()
        else:
            self.client.lift_curtain()

    def action_decline(self) -> None:
        if self.draft:
            self.send(Lead() if self.view.phase == "lead" else Answer())

    def action_undo(self) -> None:
        if not self.attempt(self.client.check_undo):
            return
        undo = partial(self.attempt, self.client.undo)
        if len(self.client.seats) > 1:
            self.ask(lambda: _("Take back the last move? Everyone should agree."), undo)
        else:
            undo()

    def action_redo(self) -> None:
        self.attempt(self.client.redo)

    def action_hint(self) -> None:
        if not self.mustamaija.settings.hints:
            self.say(_("Hints are turned off in the settings."))
        elif self.draft is None:
            self.refuse_out_of_turn()
        elif self.attempt(self.client.note_hint):
            self.say(_("Thinking…"))
            self._suggest(self.view)

    def action_memory(self) -> None:
        from mustamaija_tui.ui.screens.memory import MemoryDialog

        if self.has_class("-wide") and not (self.memory.display and self.memory.cut_short):
            self.mustamaija.change_settings(card_memory=not self.memory.display)
        else:
            self.app.push_screen(MemoryDialog(self))

    def show_result(self) -> None:
        from mustamaija_tui.ui.screens.game_over import GameOver

        self._result_due, self._result = False, GameOver(self)
        self.app.push_screen(self._result)

    def ask(self, question: Callable[[], str], agreed: Callable[[], object]) -> None:
        self.app.push_screen(Confirm(question, agreed))

    @work
    async def _keep_going(self) -> None:
        await self.client.run(lambda: PAUSES[self.mustamaija.settings.speed])

    @work(exclusive=True, group="hint")
    async def _suggest(self, view: View) -> None:
        from mustamaija_tui.coach.hints import hint

        advice = await off_thread(partial(hint, view))
        if self.draft and self.view is view:
            self.show_draft(draft_of(view, advice.move))
            told = _("Hint: {move} ({reason}).", move=move_text(advice.move), reason=advice.reason)
            brief = advice.move.cards and len(told) >= self.size.width
            self.say(_("Hint: {reason}.", reason=advice.reason) if brief else told)

    def _notice(self, notice: Notice) -> None:
        if notice.final:
            self.stopped = notice.message
            self.show_draft(None)
            for scene in self.mustamaija.scenes:
                scene.restyle()
            self.say(notice.message)
            self.app.push_screen(Announcement(notice.message))
        else:
            self.announce(notice.message)

    def _offer_result(self) -> None:
        if self._result_due and self.is_active and not self.flights.busy:
            self.show_result()

    def _close_stale_dialogs(self) -> None:
        """Another machine may start the next game while the last result is still up here."""
        if self.view.phase != "over" and self._result in self.app.screen_stack:
            self.mustamaija.close_above(self)
