"""A game in lines, on the same client as the full screen's table."""

from collections.abc import Sequence
from functools import partial

from mustamaija_tui.coach.daily import shared_line
from mustamaija_tui.coach.hints import suggestions
from mustamaija_tui.coach.judgement import judge
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console, Left
from mustamaija_tui.plain.conversation import Conversation, ToMenu, Words
from mustamaija_tui.plain.questions import confirm
from mustamaija_tui.plain.review import review
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.plain.typed import is_whole_move
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.client import LocalClient, TableClient
from mustamaija_tui.table.drafts import Draft
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update
from mustamaija_tui.text.cards import card_words, move_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.numbers import percent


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
    await play(console, LocalClient(Table(record, [autosave or Autosave()])))


async def review_and_play_on(console: Console, record: Record) -> None:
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
        client = self.client
        self.say("", *describe.game_over(client.view, client.score, client.names))
        if record := client.finished_record:
            if record.deal is not None:
                self.say(_("This was deal number {n}.", n=record.deal))
            self.say(*filter(None, [shared_line(record)]), words.REVIEW.explained())
            if client.saved:
                await self._tell_rating(record)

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
        if draft := self.seat.draft:
            known |= {
                words.HINT: partial(self._hint, draft),
                words.JUDGE: partial(self._judge, draft),
            }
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

    def _note_hint(self) -> str:
        """Gives the kind of advice that the player wants."""
        if not self.console.settings.hints:
            raise Refusal(_("Hints are turned off in the settings."))
        self.client.note_hint()
        return self.console.settings.advice

    async def _hint(self, draft: Draft) -> None:
        seat = self.seat
        best, *others = await off_thread(partial(suggestions, draft.view, self._note_hint()))
        move, reason = move_text(best.move, card_words), best.reason(card_words)
        self.say(_("Hint: {move}. Why: {reason}.", move=move, reason=reason))
        self.say(_("Your chance of escaping Maija: {chance}.", chance=percent(best.chance)))
        self.say(*(_("Or: {move}", move=other.line(card_words)) for other in others))
        self.say(_("The hint is picked."))
        seat.propose(best.move)

    async def _judge(self, draft: Draft) -> None:
        check_move(draft.view, draft.move)
        judgement = await off_thread(partial(judge, draft.view, draft.move, self._note_hint()))
        self.say(judgement.verdict(card_words))

    async def _tell_rating(self, record: Record) -> None:
        from mustamaija_tui.coach.rating_news import rating_news  # It loads a library of its own.

        for news in await off_thread(partial(rating_news, record)):
            self.say(f"{self.client.names[news.seat]}: {news.line()}. {news.suggestion()}".strip())
