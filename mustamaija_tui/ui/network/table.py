"""The one table screen, with the few things that other machines add to it."""

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.news import seat_news
from mustamaija_tui.table.updates import Moved, Reset, SeatsChanged, UndoAsked, Update
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.dialogs.confirm import Confirm
from mustamaija_tui.ui.screens.table import TableScreen

_SLOW_SECONDS = 0.5


class NetworkTable(TableScreen):
    def __init__(self, guest: RemoteClient) -> None:
        super().__init__(guest)
        self.guest = guest
        self._told_seats = guest.lobby.seats
        self._question: Confirm | None = None

    @property
    def guidance(self) -> str:
        seats = self.guest.lobby.seats
        if self.guest.viewer in self.guest.away:
            return _("The connection is lost. Trying again…")
        if self.guest.unconfirmed:
            return _("Your move is on its way to the host.")
        if self.guest.viewer is not None and seats[self.guest.viewer].state == "ready":
            return _("The next game begins when the others are ready.")
        mover = self.guest.view.to_move
        if mover in self.guest.away and seats[mover].kind != "human":
            return _("The computer plays for {name}.", name=self.guest.names[mover])
        return super().guidance

    @property
    def leaving_question(self) -> str:
        if self.stopped or not self.guest.seats:
            return ""
        return _("Leave the table? Joining again gets you your seat back.")

    def offers(self, command: str) -> bool:
        return command != "redo" and super().offers(command)

    def hear(self, update: Update) -> None:
        if isinstance(update, Moved | Reset):
            self.say("")  # Others move unprompted, so no key clears what was last said.
        if isinstance(update, UndoAsked):
            self._poll(update.seat)
        elif isinstance(update, SeatsChanged):
            before, self._told_seats = self._told_seats, self.guest.lobby.seats
            if news := " ".join(seat_news(before, self._told_seats, but=self.guest.viewer)):
                self.say(self.news_note(news))
        super().hear(update)

    def send(self, move: Move) -> None:
        super().send(move)
        self.set_timer(_SLOW_SECONDS, self.show_caption)  # Only a slow line is worth a word.

    def news_note(self, news: str) -> str:
        return news

    def action_undo(self) -> None:
        if self.attempt(self.guest.undo) and sum(p.human for p in self.guest.players) > 1:
            self.say(_("Asking the others…"))

    def _poll(self, seat: int | None) -> None:
        while self._question in self.app.screen_stack:
            self.app.pop_screen()
        if seat is not None:
            name, vote = self.guest.names[seat], self.guest.vote
            self._question = Confirm(
                lambda: _("{name} wants to take back their last move. Agree?", name=name)
            )
            self.app.push_screen(self._question, lambda agreed: vote(bool(agreed)))
