"""A `Sitting` in lines: a game, and at a network table the lobby before it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, ToMenu, Vocabulary
from mustamaija_tui.plain.questions import confirm, yes_or_no
from mustamaija_tui.plain.typed import is_whole_move, read_line
from mustamaija_tui.sitting.commands import COMMANDS
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft
from mustamaija_tui.sitting.ending import shared_line
from mustamaija_tui.sitting.questions import Rest
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.updates import Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.words import is_among

Review = Callable[[Console, Record], Awaitable[None]]

_GAMES_TO_A_LINE = 200
_WHY_RESET = {
    "deal": N_("A new game."),
    "undo": N_("The move is taken back."),
    "redo": N_("The move is played again."),
}


def reading_progress(console: Console) -> Callable[[int, int], None]:
    """For a thread that reads a large History for the first time."""
    loop = asyncio.get_running_loop()

    def tell(done: int, total: int) -> None:
        if done % _GAMES_TO_A_LINE == 0:
            line = _("Reading the games: {done} of {total}", done=done, total=total)
            loop.call_soon_threadsafe(console.say, line)

    return tell


def position_words(console: Console, view: View, narrator: Narrator) -> Vocabulary:
    """What anyone can ask about a position."""
    return {
        words.TABLE: lambda: console.say(*describe.table(view, narrator)),
        words.MEMORY: lambda: console.say(*describe.memory(view, narrator.names)),
        words.RULES: lambda: console.say(*describe.rules(view.rules)),
    }


class PlainTable(Conversation):
    def __init__(self, console: Console, sitting: Sitting, review: Review | None = None) -> None:
        super().__init__(console)
        self._review = review
        self.sitting, self.client = sitting, sitting.client
        # With nobody else waiting, the computer never pauses: its moves stay there to be read.
        speed = console.settings.speed if self.client.lobby else "instant"
        sitting.settings, sitting.name_card = replace(console.settings, speed=speed), card_words
        sitting.change_settings = console.change_settings
        self.scene_told = self.turn_told = False
        self._welcomed = self._hand_shown = False
        self._remark: Remark | None = None

    async def sit(self) -> None:
        if lobby := not self.client.started and self.client.lobby:
            self.say(*describe.company(self.sitting), describe.rules_in_force(lobby.rules))
            self.say(_("Type help at any time."))
        self.sitting.listen(self.hear)
        await self.hold_during(self.sitting.run())

    def hear(self, update: Update) -> None:
        match update:
            case Notice(told, final=final) if self.client.lobby or not final:
                self.say(told())
            case Moved(events):
                self.turn_told = False
                if self.scene_told:
                    self.say(*self.sitting.narrator.tell(*events))
                    self._pass_on_remark()
            case Reacted():
                self._pass_on_remark()
            case Reset(cause):
                self.scene_told = self.turn_told = False
                if cause and self._welcomed and not (cause == "undo" and self.client.lobby):
                    self.say(*[""] * (cause == "deal"), _(_WHY_RESET[cause]))
        self.changed.set()

    async def announce(self) -> None:
        if not self.client.started:
            return
        if not self.scene_told:
            self.set_scene()
        if self.turn_told:
            return
        self.turn_told = True
        if self.client.curtain is not None and self._hand_shown:
            self._hand_shown = False
            self.console.scroll_away()
        elif self.sitting.draft:
            self._hand_shown = True
            if self.client.lobby:
                self.console.ring()
            self.say(*describe.turn(self.sitting.view, self.sitting.narrator))
            self.say(*[self.sitting.status] * self.sitting.forced)
        elif self.sitting.over:
            await self.announce_end()

    def set_scene(self) -> None:
        """After the start, undo or a change of player: trump, and what this player has missed."""
        self.scene_told, view = True, self.sitting.view
        if not self._welcomed:
            self._welcomed = True
            self.welcome()
        if self.client.curtain is None and not self.sitting.over:
            self.say(describe.trump(view))
            self._narrate_latest(describe.moves_missed(view))
            self._pass_on_remark()

    def welcome(self) -> None:
        client = self.client
        self.say(*[""] * bool(client.lobby), describe.welcome(client.players, client.view.rules))
        self.say(
            *describe.occasion(client),
            *filter(None, [self.sitting.goal]),
            _("Type help at any time."),
        )

    async def announce_end(self) -> None:
        sitting, record = self.sitting, self.client.finished_record
        self.say("", *describe.game_over(sitting))
        if not record:
            return
        if record.deal is not None:
            self.say(_("This was deal number {n}.", n=record.deal))
        self.say(*filter(None, [shared_line(record)]))
        await sitting.look_up_rating(reading_progress(self.console))
        for news in sitting.rating_news:
            self.say(f"{sitting.names[news.seat]}: {news.line()}. {news.suggestion()}".strip())
        if sitting.offers("next_level"):
            self.say(words.OF_COMMANDS["next_level"].explained())
        self.say(words.REVIEW.explained())

    def prompt(self) -> str | None:
        sitting, client = self.sitting, self.client
        if question := sitting.question:
            return yes_or_no(question.words())
        if client.delay or not client.started:
            return sitting.status
        if client.curtain is not None:
            name = sitting.names[client.curtain]
            return _("{name} is next. Press Enter when nobody else can see or hear.", name=name)
        if client.sending or sitting.forced:
            return None
        if sitting.draft:
            asking = _("Your challenge:") if sitting.view.phase == "lead" else _("Your answer:")
            asking = asking if sitting.you is not None else f"{self._mover}. {asking}"
            return f"{sitting.wait} {asking}".strip()
        if sitting.offers("again"):
            label = yes_or_no(f"{sitting.label('again')}?")
            asking = label if client.score.is_evening else _("Play again? Yes or no:")
            return f"{sitting.wait} {asking}".strip()
        if sitting.over and client.stop:
            return _("Press Enter for the tour's map:")
        return self.while_waiting() if client.lobby else None

    def while_waiting(self) -> str:
        """At a network table a player can ask and quit while the others move."""
        sitting, mover = self.sitting, self.sitting.view.to_move
        if word := words.OF_COMMANDS.get(sitting.way_on or ""):
            return f"{sitting.status} {word.explained()}"
        if mover is None or mover in sitting.away or sitting.wait:
            return sitting.status if self.client.seats or mover is not None else ""
        return _("Waiting for {name}.", name=self._mover) * self.client.players[mover].human

    def instructions(self) -> Sequence[str]:
        return describe.all_ways_to_move(self.sitting.view.rules) if self.client.started else ()

    def words(self) -> Vocabulary:
        sitting, client, say = self.sitting, self.client, self.say
        known: Vocabulary = {words.MENU: self._to_menu}
        if lobby := client.lobby:
            known[words.SEATS] = lambda: say(*describe.company(sitting))
            known[words.RULES] = lambda: say(*describe.rules(lobby.rules))
        if not client.started:
            return known
        known[words.HAND] = lambda: say(*describe.hand(sitting.view))
        known |= position_words(self.console, sitting.view, sitting.narrator)
        known[words.LAST] = self._repeat
        known[words.SCORE] = lambda: say(*describe.score(client.score, sitting.names))
        if draft := sitting.draft:
            known[words.BACK] = lambda: self._edit(draft.take_back())
            # The first clearing may only let go of a led card.
            known[words.CLEAR] = lambda: self._edit(draft.clear().clear())
            known[words.CHEAPEST] = partial(self._cheapest, draft)
        if self._review and (record := client.finished_record):
            known[words.REVIEW] = partial(self._review, self.console, record)
        offered = (name for name in words.OF_COMMANDS if sitting.offers(name))
        return known | {words.OF_COMMANDS[name]: partial(self.do, name) for name in offered}

    async def obey(self, line: str) -> None:
        sitting, reply = self.sitting, words.reply_in(line)
        named = [name for name, it in words.OF_COMMANDS.items() if is_among(line, it.spellings)]
        if sitting.question and (reply is not None or not sitting.question.unbidden):
            await _finish(sitting.answer(bool(reply)))
        elif self._comes_too_early(named):
            await self.too_early(line, sitting.out_of_turn())
        elif named:  # It is not on offer, so this tells why.
            await self.do(named[0])
        elif self.client.curtain is not None:
            await self._lift_curtain(line)
        elif sitting.draft:
            await self._read(line, sitting.draft)
        elif self.client.stop and self.client.score.decided:
            self.finish()
        elif reply is None:
            raise Refusal(_("Type yes for another game, or no to leave."))
        elif reply:
            sitting.do("again")
        else:
            self.finish()

    async def do(self, command: str) -> None:
        before = self.sitting.draft
        await _finish(self.sitting.do(command))
        if COMMANDS[command].request == "hint" or command == "solution":
            self.tell_advice()
            if self.sitting.draft and self.sitting.draft is not before:
                self.say(_("0 sends."))

    def tell_advice(self) -> None:
        self.say(*describe.advice(self.sitting))

    @property
    def _mover(self) -> str:
        return self.sitting.names[self.sitting.view.to_move or 0]

    def _pass_on_remark(self) -> None:
        remark, told = self.sitting.remark, self._remark
        self._remark = remark
        if remark and remark != told:
            name = self.sitting.names[remark.seat]
            self.say(_('{name}: "{remark}"', name=name, remark=remark.text))

    def _comes_too_early(self, commands: Sequence[str]) -> bool:
        """Whether a line is for a turn that has not come. Only hints are commands of that kind."""
        for_a_turn = all(COMMANDS[name].request == "hint" for name in commands)
        waiting = not (self.sitting.draft or self.sitting.offers("again"))
        return bool(self.client.lobby and waiting and for_a_turn)

    async def _read(self, line: str, draft: Draft) -> None:
        if isinstance(result := read_line(line, draft), Move):
            await _finish(self.sitting.send(result))
        else:
            self._edit(result)

    def _edit(self, draft: Draft) -> None:
        self.sitting.edit(draft)
        self.say(describe.draft(draft))

    def _cheapest(self, draft: Draft) -> None:
        if not isinstance(draft, AnswerDraft):
            raise Refusal(_("There is no challenge to answer: it is your lead."))
        self._edit(draft.cheapest())

    def _repeat(self) -> None:
        if not self.sitting.view.history:
            raise Refusal(_("No move has been made yet."))
        self._narrate_latest(max(2, describe.moves_missed(self.sitting.view) + 1))

    def _narrate_latest(self, moves: int) -> None:
        if moves := min(moves, len(self.sitting.view.history)):
            self.say(*self.sitting.narrator.tell(*self.client.recent(moves)))

    async def _lift_curtain(self, line: str) -> None:
        """A whole move lifts it too, so that a list of moves can be piped in."""
        if line and not is_whole_move(line):
            raise Refusal(_("Press Enter alone to see the cards, or type help."))
        self.sitting.do("show_cards")
        if line and self.sitting.draft:
            self.set_scene()
            await self._read(line, self.sitting.draft)

    async def _to_menu(self) -> None:
        question = self.sitting.leaving_question
        if not question or await confirm(self.console, question):
            raise ToMenu


async def _finish(rest: Rest) -> None:
    if rest:
        await rest
