"""A game in lines, on the same client as the full screen's table.

The coach is imported when first asked for, which keeps it out of the time to the first prompt.
"""

from collections.abc import Sequence
from functools import partial

from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.conversation import Conversation, ToMenu, Words
from mustamaija_tui.plain.questions import confirm
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.plain.typed import is_whole_move
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.client import LocalClient, TableClient
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


async def play(console: Console, client: TableClient) -> None:
    """Raises `Refusal` if an outside bot fails."""
    console.say(describe.welcome(client.players, client.view.rules), _("Type help at any time."))
    game = PlainGame(console, client)
    try:
        await game.sit()
    except (Left, ToMenu):
        if client.saved and client.view.phase != "over":
            console.say(_("The game is saved. To continue it: mustamaija resume --plain"))
        raise
    if game.stopped_by:
        raise Refusal(game.stopped_by)


async def play_record(console: Console, record: Record, autosave: Autosave | None = None) -> None:
    await play(console, LocalClient.of(record, autosave))


async def review_and_play_on(console: Console, record: Record) -> None:
    from mustamaija_tui.plain.review import review

    if practice := await review(console, record):
        await play_record(console, practice)


class PlainGame(Conversation):
    """`stopped_by` is the reason, if the table could not go on."""

    def __init__(self, console: Console, client: TableClient) -> None:
        super().__init__(console)
        self.client = client
        self.seat = self._seat()
        self.stopped_by = ""
        self._scene_told = self._turn_told = self._hand_shown = False

    async def sit(self) -> None:
        """The computer never pauses: its moves stay there to be read."""
        self.client.listener = self.hear
        await self.hold_during(self.client.run(lambda: 0))

    def hear(self, update: Update) -> None:
        match update:
            case Notice(message, final=True):
                self.stopped_by = message
            case Notice(message):
                self.say(message)
            case Moved() | Reset():
                self.seat, self._turn_told = self._seat(), False
                self._scene_told &= isinstance(update, Moved)
                if isinstance(update, Moved) and self._scene_told:
                    self.seat.narrate(update.events)
        self.changed.set()

    async def announce(self) -> None:
        if not self._scene_told:
            self._set_scene()
        if self._turn_told:
            return
        self._turn_told = True
        if self.client.curtain is not None and self._hand_shown:
            self._hand_shown = False
            self.console.scroll_away()
        elif self.seat.draft:
            self._hand_shown = True
            self.announce_turn()
        elif self.seat.view.phase == "over":
            await self.announce_end()

    def announce_turn(self) -> None:
        self.seat.announce()

    async def announce_end(self) -> None:
        from mustamaija_tui.plain.coaching import tell_progress

        client = self.client
        self.say("", *describe.game_over(client.view, client.score, client.names))
        if record := client.finished_record:
            if record.deal is not None:
                self.say(_("This was deal number {n}.", n=record.deal))
            await tell_progress(self.console, client, record)
            self.say(words.REVIEW.explained())

    def prompt(self) -> str | None:
        client = self.client
        if client.curtain is not None:
            name = client.names[client.curtain]
            return _("{name} is next. Press Enter when nobody else can see or hear.", name=name)
        if client.view.phase == "over":
            return _("Play again? Yes or no:")
        return self.seat.prompt() if self.seat.draft else None

    def instructions(self) -> Sequence[str]:
        return self.seat.instructions()

    def words(self) -> Words:
        client = self.client
        known = self.seat.words() | {
            words.LAST: self._repeat,
            words.SCORE: lambda: self.say(*describe.score(client.score, client.names)),
        }
        if self.seat.draft:
            known[words.HINT] = partial(self._coach, judging=False)
            known[words.JUDGE] = partial(self._coach, judging=True)
        if record := client.finished_record:
            known[words.REVIEW] = partial(review_and_play_on, self.console, record)
        return known | {words.UNDO: self.undo, words.REDO: self._redo}

    async def obey(self, line: str) -> None:
        if self.client.curtain is not None:
            self._lift_curtain(line)
        elif not self.seat.draft:
            self._play_again(words.reply_in(line))
        elif move := self.seat.read(line):
            self.client.send(move)

    async def undo(self) -> None:
        self.client.check_undo()
        question = _("Take back the last move? All must agree.")
        if len(self.client.seats) > 1 and not await confirm(self.console, question):
            raise Refusal(_("The move stands."))
        self.client.undo()
        self.say(_("The move is taken back."))

    def _redo(self) -> None:
        self.client.redo()
        self.say(_("The move is played again."))

    def _seat(self) -> Seat:
        return Seat(self.console, self.client.view, self.client.names, self.client.you)

    def _set_scene(self) -> None:
        """After the start, undo or a change of player: trump, and what this player has missed."""
        self._scene_told, view = True, self.seat.view
        if self.client.curtain is None and view.phase != "over":
            self.say(describe.trump(view))
            self._narrate_latest(describe.moves_missed(view))

    def _repeat(self) -> None:
        if not self.seat.view.history:
            raise Refusal(_("No move has been made yet."))
        self._narrate_latest(max(2, describe.moves_missed(self.seat.view) + 1))

    def _narrate_latest(self, moves: int) -> None:
        if moves := min(moves, len(self.seat.view.history)):
            self.seat.narrate(self.client.recent(moves))

    def _lift_curtain(self, line: str) -> None:
        """A whole move lifts it too, so that a list of moves can be piped in."""
        if line and not is_whole_move(line):
            raise Refusal(_("Press Enter alone to see the cards, or type help."))
        self.client.lift_curtain()
        if line:
            self._set_scene()
            if move := self.seat.read(line):
                self.client.send(move)

    def _play_again(self, reply: bool | None) -> None:
        if reply is None:
            raise Refusal(_("Type yes for another game, or no to leave."))
        if reply:
            self.play_again()
        else:
            self.finish()

    def play_again(self) -> None:
        self.say("", _("A new game."))
        self.client.play_again()

    async def _coach(self, judging: bool) -> None:
        from mustamaija_tui.plain.coaching import hint, judge_draft

        await (judge_draft if judging else hint)(self.console, self.client, self.seat)
