"""The one table screen, with the few things that other machines add to it."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.wording import connection_guidance, seat_news, undo_asked, undo_question
from mustamaija_tui.table.drafts import Draft
from mustamaija_tui.table.updates import Moved, Notice, Reset, SeatsChanged, UndoAsked, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.text.results import score_line
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.network.question import Question
from mustamaija_tui.ui.network.seats import SeatList
from mustamaija_tui.ui.network.turn_alert import TurnAlert
from mustamaija_tui.ui.screens.game_over.dialog import GameOver
from mustamaija_tui.ui.screens.table import TableScreen

_SLOW_SECONDS = 0.5


class NetworkTable(TableScreen):
    """Only the host has a dialog of `guests`. A host with no seat shows the table to the room."""

    BINDINGS = bind("stand_in", footer=True)

    def __init__(self, guest: RemoteClient, guests: Callable[[], Screen[None]] | None = None):
        super().__init__(guest)
        self.guest = guest
        self._guests = guests
        self._told_seats = guest.lobby.seats
        self._benched = False
        self._undo_question = Question(self.app)
        self._alert = TurnAlert(self.app)

    @property
    def guidance(self) -> str:
        guest = self.guest
        if self.stopped:
            return self.stopped
        if told := connection_guidance(guest):
            return self._with_advice(told)
        if guest.unconfirmed:
            return _("Your move is on its way to the host.")
        if self._guests and not guest.seats and guest.view.loser is None:
            return score_line(guest.names, guest.score.losses, None)
        return super().guidance

    @property
    def buttons(self) -> list[str]:
        return ["send"] if self._benched else super().buttons

    @property
    def leaving_question(self) -> str:
        if self.stopped or self._guests or not self.guest.seats:
            return ""
        return _("Leave the table? Joining again gets you your seat back.")

    def new_draft(self) -> Draft | None:
        return None if self._benched else super().new_draft()

    def offers(self, command: str) -> bool:
        if command == "stand_in":
            return self._guests is not None
        return command != "redo" and super().offers(command)

    def label(self, command: str) -> str:
        if command == "send" and self._benched:
            return _("Take my seat back")
        return _("Guests") if command == "stand_in" else super().label(command)

    def hear(self, update: Update) -> None:
        guest = self.guest
        match update:
            case Moved() | Reset():
                self.say("")  # Others move unprompted, so no key clears what was last said.
            case UndoAsked(None):
                self._undo_question.withdraw()
            case UndoAsked(int(seat)):
                self._undo_question.ask(partial(undo_question, guest.names[seat]), guest.vote)
            case SeatsChanged():
                self._seats_changed()
            case Notice(final=True) if isinstance(self.app.screen, GameOver):
                self.app.pop_screen()  # It offers another game.
        if self._benched != guest.benched:
            self._benched = guest.benched
            super().hear(Reset())
        super().hear(update)
        self._alert.show(self.board.draft is not None)

    def send(self, move: Move) -> None:
        super().send(move)
        self.set_timer(_SLOW_SECONDS, self.show_caption)  # Only a slow network is worth a word.

    def on_unmount(self) -> None:
        self._alert.show(False)

    def action_send(self) -> None:
        if self._benched:
            self.guest.come_back()
        else:
            super().action_send()

    def action_undo(self) -> None:
        if self.attempt(self.guest.undo):
            self.say(undo_asked(self.guest))

    def action_stand_in(self) -> None:
        if self._guests:
            self.app.push_screen(self._guests())

    def _seats_changed(self) -> None:
        before, self._told_seats = self._told_seats, self.guest.lobby.seats
        if news := " ".join(seat_news(before, self._told_seats, but=self.guest.viewer)):
            self.say(self._with_advice(news))
        for screen in self.app.screen_stack:
            for seats in screen.query(SeatList):
                seats.show_seats()

    def _with_advice(self, news: str) -> str:
        """For the host, while someone is away with nobody playing for them."""
        if self._guests and any(self.guest.players[seat].human for seat in self.guest.away):
            advice = _("Wait, or let the computer play: {key}.", key=self.app.key("stand_in"))
            return f"{news} {advice}"
        return news
