"""A table on the network, in lines: the lobby and the game."""

from collections.abc import Callable
from typing import NamedTuple

from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.guest.joining import join_table
from mustamaija_tui.net.wording import (
    connection_guidance,
    seat_news,
    seat_state,
    table_terms,
    undo_asked,
    undo_question,
)
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Words
from mustamaija_tui.plain.game import PlainGame
from mustamaija_tui.plain.questions import Question, yes_or_no
from mustamaija_tui.storage.tickets import latest_ticket
from mustamaija_tui.table.guidance import waiting_guidance
from mustamaija_tui.table.updates import Notice, Reset, SeatsChanged, UndoAsked, Update
from mustamaija_tui.text.language import _


class Request(NamedTuple):
    """Someone waits for this player's yes or no."""

    question: str
    settle: Callable[[bool], None]


class Powers:
    """What a person may decide about the table itself. A guest decides nothing."""

    def words(self) -> Words:
        return {}

    def request(self) -> Request | None:
        return None

    def watch(self, changed: Callable[[], None]) -> None:
        """Have this called when there may be a new `request`."""


async def ask_and_join(console: Console) -> None:
    ticket = latest_ticket()
    last = ticket.address if ticket else ""
    prompt = _("The address that the host gave you:")
    lead_in = [_("Enter alone goes back to {address}.", address=last)] if last else []
    if address := await Question(console, prompt, str, lead_in).answer() or last:
        await join(console, address)


async def join(
    console: Console, address: str, name: str | None = None, watch: bool = False
) -> None:
    """Raises `Refusal` if the table does not let the player in."""
    guest = await join_table(address, name, watch, console.settings.name, console.say)
    await attend(console, guest, Powers())


async def attend(console: Console, guest: RemoteClient, powers: Powers) -> None:
    try:
        if not guest.started:
            lobby = _Lobby(console, guest, powers)
            await lobby.hold_during(lobby.until_sent_away())
        if guest.started:
            console.say("", describe.welcome(guest.players, guest.view.rules))
            game = _NetworkGame(console, guest, powers)
            await game.sit()
            console.say(*filter(None, [game.stopped_by]))
    finally:
        guest.leave()


class _Company:
    """Tells who is at the table, and who comes and goes."""

    def __init__(self, console: Console, guest: RemoteClient) -> None:
        self._say, self._guest, self._told = console.say, guest, guest.lobby.seats

    def tell_all(self) -> None:
        guest = self._guest
        for label in guest.labels:
            self._say(f"{label.seat + 1}: {label.with_level}, {seat_state(guest, label.seat)}")
        self._say(" ".join(table_terms(guest.lobby)))

    def tell_news(self) -> None:
        before, self._told = self._told, self._guest.lobby.seats
        self._say(*seat_news(before, self._told, but=self._guest.viewer))


class _Lobby(Conversation):
    def __init__(self, console: Console, guest: RemoteClient, powers: Powers) -> None:
        super().__init__(console)
        self._guest, self._powers, self._company = guest, powers, _Company(console, guest)
        guest.listener = self._hear
        powers.watch(self.changed.set)
        self._company.tell_all()
        self.say(describe.rules_in_force(guest.lobby.rules), _("Type help at any time."))

    async def until_sent_away(self) -> None:
        self.say(str(await self._guest.ended()))

    def prompt(self) -> str:
        if request := self._powers.request():
            return yes_or_no(request.question)
        if words.START in self.words():
            return _("Type start to begin, or change to seat the computer:")
        return _("Waiting for the game to begin.")

    def words(self) -> Words:
        return self._powers.words() | {
            words.SEATS: self._company.tell_all,
            words.RULES: lambda: self.say(*describe.rules(self._guest.lobby.rules)),
        }

    async def obey(self, line: str) -> None:
        reply = words.reply_in(line)
        if (request := self._powers.request()) and reply is not None:
            request.settle(reply)
        else:
            await self.too_early(line, _("The game has not begun."))

    def _hear(self, update: Update) -> None:
        self._company.tell_news()
        if isinstance(update, Notice):
            self.say(update.message)
        self.done |= self._guest.started
        self.changed.set()


class _NetworkGame(PlainGame):
    def __init__(self, console: Console, guest: RemoteClient, powers: Powers) -> None:
        super().__init__(console, guest)
        self._guest, self._powers, self._company = guest, powers, _Company(console, guest)
        self._undo_request: Request | None = None
        self._asked_again = False
        powers.watch(self.changed.set)

    @property
    def _request(self) -> Request | None:
        return self._undo_request or self._powers.request()

    @property
    def _may_act(self) -> bool:
        guest = self._guest
        if not guest.seats or guest.viewer in guest.away:
            return False
        return not self._asked_again if self.seat.view.phase == "over" else bool(self.seat.draft)

    def hear(self, update: Update) -> None:
        match update:
            case SeatsChanged():
                self._company.tell_news()
            case UndoAsked(seat):
                question = "" if seat is None else undo_question(self._guest.names[seat])
                self._undo_request = Request(question, self._vote) if question else None
            case Reset() if self.seat.view.phase == "over":
                self._asked_again = False
                self.say("", _("A new game."))
            case Reset() if len(self._guest.view.history) < len(self.seat.view.history):
                self.say(_("The move is taken back."))
        super().hear(update)

    def announce_turn(self) -> None:
        self.console.ring()
        super().announce_turn()

    def prompt(self) -> str | None:
        guest, mover = self._guest, self.seat.view.to_move
        if request := self._request:
            return yes_or_no(request.question)
        if guest.benched:
            return f"{connection_guidance(guest)} {words.RETURN.explained()}"
        if (guest.unconfirmed or not guest.started) and guest.viewer not in guest.away:
            return None
        if self._may_act:
            return super().prompt()
        if guest.viewer in guest.away or mover is None or not guest.players[mover].human:
            return connection_guidance(guest)
        if mover not in guest.away:
            return _("Waiting for {name}.", name=guest.names[mover])
        advice = [words.CHANGE.explained()] * (words.CHANGE in self._powers.words())
        return " ".join([waiting_guidance(guest), *advice])

    def words(self) -> Words:
        known = super().words() | {words.SEATS: self._company.tell_all} | self._powers.words()
        del known[words.REDO]
        return known | ({words.RETURN: self._guest.come_back} if self._guest.benched else {})

    async def obey(self, line: str) -> None:
        reply = words.reply_in(line)
        if (request := self._request) and reply is not None:
            request.settle(reply)
        elif self._may_act:
            await super().obey(line)
        elif self._guest.seats:
            await self.too_early(line, _("That works only on your turn."))
        else:
            await self.too_early(line, _("You are watching."))

    async def undo(self) -> None:
        self._guest.undo()
        if asked := undo_asked(self._guest):
            self.say(asked)

    def play_again(self) -> None:
        self._guest.play_again()
        self._asked_again = True

    def _vote(self, agree: bool) -> None:
        self._undo_request = None
        self._guest.vote(agree)
