"""Stepping through a game with the coach, and trying its mistakes again."""

from collections.abc import Sequence

from mustamaija_tui.coach.analysis import Analysis
from mustamaija_tui.coach.walk import MistakeWalk, no_mistakes
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, Words
from mustamaija_tui.plain.exercise import Exercise
from mustamaija_tui.plain.questions import choose, pause
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import play_on
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.players import player_names


async def review(console: Console, record: Record) -> Record | None:
    """Gives a practice game, if the player wants to play on from somewhere."""
    conversation = _Review(console, record)
    console.say(
        "",
        describe.welcome(record.players, record.game.rules),
        describe.trump(record.game.after(0).view(None)),
        ngettext("The game has {n} move.", "The game has {n} moves.", len(record.game.steps)),
        _("Enter reads the next move, and a number that move. Type summary, mistakes or help."),
    )
    await conversation.hold()
    return conversation.practice


class _Review(Conversation):
    """`_number` is the move last read, counted from 1. Questions are about the moment before it."""

    def __init__(self, console: Console, record: Record) -> None:
        super().__init__(console)
        self.practice: Record | None = None
        self._record, self._steps = record, record.game.steps
        self._names = player_names(record.players)
        self._analysis = Analysis(record.game, console.settings.advice)
        self._number = 0

    @property
    def _before(self) -> Game:
        return self._record.game.after(max(0, self._number - 1))

    def prompt(self) -> str:
        if self._number == len(self._steps):
            return _("That was the last move. Enter closes the review:")
        return _("Next move:")

    def instructions(self) -> Sequence[str]:
        return [
            _("Enter reads the next move, and a number that move. Type summary, mistakes or help."),
            _("The cards are read as they were before the move that you heard last."),
        ]

    def words(self) -> Words:
        public = self._onlooker().words()
        return {
            words.NEXT: lambda: self._read(self._number + 1),
            words.PREVIOUS: lambda: self._read(self._number - 1),
            words.LAST: lambda: self._read(self._number),
            words.HANDS: self._hands,
            **{word: public[word] for word in (words.TABLE, words.MEMORY, words.RULES)},
            words.SUMMARY: self._summary,
            words.MISTAKES: self._mistakes,
            words.PLAY: self._play_on,
            words.CLOSE: self.finish,
        }

    async def obey(self, line: str) -> None:
        if not line and self._number == len(self._steps):
            self.finish()
        else:
            await self._read(int(line) if line.isdecimal() else 0 if line else self._number + 1)

    def _onlooker(self) -> Seat:
        return Seat(self.console, self._before.view(None), self._names, None)

    async def _read(self, number: int) -> None:
        total = len(self._steps)
        if not 1 <= number <= total:
            raise Refusal(_("Type a move's number from 1 to {n}, or help.", n=total))
        self._number = number
        self.say("", _("Move {n} of {total}.", n=number, total=total))
        self._onlooker().narrate(self._steps[number - 1].events)
        judgement = await off_thread(lambda: self._analysis.judge(number - 1))
        self.say(judgement.verdict(card_words))

    def _hands(self) -> None:
        for name, hand in zip(self._names, self._before.state.hands, strict=True):
            if hand:
                self.say(f"{name}: {'; '.join(describe.by_suit(hand))}.")

    async def _summary(self) -> None:
        analysis = self._analysis
        if status := analysis.status():
            self.say(status)
            await off_thread(lambda: list(analysis.judge_all()))
        for seat, name in enumerate(self._names):
            self.say(f"{name}: {analysis.summary(seat) or _('no move to judge')}.")
        worst = analysis.costliest()
        self.say(_("The costliest mistakes:") if worst else _("No move was a clear mistake."))
        for each in worst:
            told = _("Move {n}, {name}.", n=each.index + 1, name=self._names[each.seat])
            self.say(f"{told} {each.headline()}")

    async def _mistakes(self) -> None:
        seats = dict(enumerate(self._names))
        seats = {seat: seats[seat] for seat in seats if self._record.players[seat].human} or seats
        whose = min(seats) if len(seats) == 1 else await choose(self.console, _("Whose?"), seats)
        walk = await off_thread(lambda: MistakeWalk(self._analysis, whose))

        def accepts(move: Move) -> bool:
            if walk.answer is None:
                self.say(walk.attempt(move, card_words))
            return walk.answer is not None

        def reveal() -> Move:
            self.say(walk.reveal(card_words))
            return walk.mistake.best

        while not walk.over:
            self.say("", f"{walk.heading()}.", describe.trump(walk.view))
            seat = Seat(self.console, walk.view, self._names, whose)
            if await Exercise(self.console, seat, [walk.task(card_words)], accepts, reveal).found():
                await pause(self.console)
            walk.next()
        self.say(walk.closing() if walk.mistakes else no_mistakes(self._names[walk.seat]))

    def _play_on(self) -> None:
        before = self._before
        self.practice = play_on(self._record, len(before.steps), before.state.to_move)
        self.finish()
