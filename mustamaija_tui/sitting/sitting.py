"""One person's place at a table: what to show, what to ask and what to offer.

The screen, plain mode and the page each draw a `Sitting` and turn input into calls of it. They
decide nothing themselves. The coach is imported when it is first asked, to keep a launch short.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar, cast

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.commands import AFTER_A_GAME, COMMANDS, IN_PLAY, WAYS_ON
from mustamaija_tui.sitting.drafts import Draft, draft_for, draft_of, only_move
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.sitting.guidance import sending_question
from mustamaija_tui.sitting.questions import Question, Rest, also_undone, poll
from mustamaija_tui.sitting.talk import Remark, Talk
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.settings import PAUSES, Settings
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.updates import Changed, Listener, Moved, Notice, Reset, Update
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.errors import Refusal, refusal_text
from mustamaija_tui.text.language import N_, _, current_language, ngettext
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import SeatLabel, level_name, seat_labels
from mustamaija_tui.threads import off_thread

if TYPE_CHECKING:
    from mustamaija_tui.coach.hints import Suggestion
    from mustamaija_tui.coach.judgement import Judgement
    from mustamaija_tui.coach.rating import RatingNews

T = TypeVar("T")


class Sitting:
    """Calls raise `Refusal` or `IllegalMove` when they cannot be done, and then change nothing."""

    AUTOMATIC_MOVES = True
    AWAY = N_("{name} is away. The host can let the computer play for them.")

    def __init__(self, client: TableClient, settings: Settings | None = None) -> None:
        self.client = client
        self.settings = settings or Settings()
        self.change_settings: Callable[..., None] = lambda **_changes: None
        self.name_card: Namer = card_sign
        self.draft: Draft | None = None
        self.hint: Suggestion | None = None  # The one of `hints` that is in the draft.
        self.hints: Sequence[Suggestion] = ()
        self.verdict: Judgement | None = None
        self.thinking = False
        self.forced = False  # The draft is the only move there is, and is about to be sent.
        self.rating_news: Sequence[RatingNews] = ()
        self._asked: Question | None = None
        self._poll: Question | None = None
        self._polled_about: tuple[int | None, int | None] = None, None
        self._lobby = client.lobby
        self._listener: Listener | None = None
        self._unheard: list[Notice] = []
        self._talk = Talk(client)
        self._running = False
        self._moves = 0
        client.listener = self._hear
        self._start_over()

    async def run(self) -> None:
        """Keep the game going until it is stopped or this is cancelled, and then leave it."""
        self._running = True
        try:
            if self._show_forced_move():
                self.tell(Changed())
            await self.client.run(lambda: PAUSES[self.settings.speed])
        finally:
            self._running = False

    def listen(self, listener: Listener | None) -> None:
        """Notices that came while nobody was listening, as between two screens, are told now."""
        self._listener = listener
        while listener and self._unheard:
            listener(self._unheard.pop(0))

    # What there is to show.

    @property
    def view(self) -> View:
        return self.client.view

    @property
    def labels(self) -> list[SeatLabel]:
        return _labels(tuple(self.client.players), current_language())

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]

    @property
    def you(self) -> int | None:
        """Among several people at one terminal, "you" would not say who."""
        return self.client.seats[0] if len(self.client.seats) == 1 else None

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.names, self.you, self.name_card)

    @property
    def away(self) -> frozenset[int]:
        seats = self.client.lobby.seats if self.client.lobby else ()
        return frozenset(seat for seat, occupant in enumerate(seats) if occupant.state == "away")

    @property
    def remark(self) -> Remark | None:
        return self._talk.remark if self.settings.remarks else None

    @property
    def over(self) -> bool:
        return self.client.started and self.view.phase == "over"

    @property
    def ending(self) -> Ending:
        client, view = self.client, self.view
        assert view.loser is not None
        order = (*view.out, view.loser)
        return Ending(client.players, self.you, order, client.score, client.stop, self._talk.games)

    @property
    def heading(self) -> str:
        return self.client.heading if self.client.started else _("Lobby")

    @property
    def goal(self) -> str:
        """What an evening is played for, to be told during its first game."""
        score = self.client.score
        if not score.is_evening or score.games or self.client.lobby:
            return ""
        return ngettext(
            "Lose {n} game, and you are the evening's Musta Maija.",
            "Lose {n} games, and you are the evening's Musta Maija.",
            score.target or 0,
        )

    @property
    def prompt(self) -> str:
        """Whose turn it is, and for what."""
        seat, leading = self.view.to_move, self.view.phase == "lead"
        if self.client.stopped:
            return _("The game has stopped")
        if seat is None:
            return _("Game over")
        if seat == self.you and not self._benched:
            return _("Your lead") if leading else _("Your answer")
        told = _("{name} to lead") if leading else _("{name} to answer")
        return told.format(name=self.names[seat])

    @property
    def status(self) -> str:
        """What the player is waiting for, unless that is only their turn."""
        client = self.client
        if trouble := client.stopped.words if client.stopped else client.delay:
            return trouble()
        if not client.started:
            waiting = _("Waiting for the game to start.")
            return waiting if client.seats else f"{_('You are watching.')} {waiting}"
        view = self.view
        if client.sending:
            return _("Your move is on its way to the host.")
        if self.forced:
            return _("You have no choice, so this is played for you.")
        if self.thinking:
            return _("Thinking…")
        if self._benched:
            return _("The computer is playing for you. You can take your seat back.")
        if self.wait:
            return self.wait
        if view.loser is not None:
            return " ".join(self.narrator.tell(Ended(view.loser)))
        if view.to_move in self.away:
            person = client.players[view.to_move].human
            told = _(self.AWAY) if person else _("The computer plays for {name}.")
            return told.format(name=self.names[view.to_move])
        if view.seat in view.out:
            return _("You are out, and safe.")
        return "" if client.seats else _("You are watching.")

    @property
    def wait(self) -> str:
        """What a network table is counting down to, if anything."""
        return self.client.lobby.end_of_wait() if self.client.lobby else ""

    @property
    def question(self) -> Question | None:
        return self._poll or self._asked

    @property
    def mid_game(self) -> bool:
        """Whether quitting should ask first."""
        return self.client.started and not (self.over or self.client.stopped)

    @property
    def leaving_question(self) -> str:
        """What to ask before going elsewhere, if that leaves other people waiting."""
        client = self.client
        if client.lobby and client.started and client.seats and not client.stopped:
            return _("Leave the table? Joining again gets you your seat back.")
        return ""

    # What is on offer.

    @property
    def commands(self) -> list[str]:
        """Those that have a use in this game. They stay the same from turn to turn."""
        allowed = self.client.allowed - (set() if self.settings.hints else {"hint"})
        return [name for name, command in COMMANDS.items() if command.request in allowed]

    @property
    def extras(self) -> list[str]:
        """The commands to list beside a game in play. Redo is only there after an undo."""
        listed = (name for name in self.commands if name in IN_PLAY and self.client.seats)
        return [name for name in listed if name != "redo" or self.offers(name)]

    @property
    def way_on(self) -> str | None:
        """The command that moves things on while there is no move to build."""
        return None if self.draft else next(filter(self.offers, WAYS_ON), None)

    def offers(self, command: str) -> bool:
        return not self.hindrance(command)

    def hindrance(self, command: str) -> str:
        """Why the command cannot be done now. Empty if it can."""
        client, request = self.client, COMMANDS[command].request
        if client.stopped:
            return client.stopped.words()
        if not client.started:
            return refusal_text("not_started")
        if request and (code := client.hindrance(request)):
            return client.delay() if client.delay else refusal_text(code)
        match command:
            case _ if self._out_of_place(command):
                usable = False
            case "hint" | "judge":
                off = not self.settings.hints
                return _("Hints are turned off in the settings.") if off else self.out_of_turn()
            case "resign":
                in_game = self.view.seat not in (None, *self.view.out)
                usable = in_game and not (self.over or self._benched)
            case "show_cards":
                usable = client.curtain is not None
            case "come_back":
                usable = self._benched
            case "step_out":
                usable = not self._benched
            case "next_level":
                usable = self.over and self._suggested_level is not None
            case _ if command in AFTER_A_GAME:
                usable = self.over and not self._ready
            case _:
                usable = bool(request)
        return "" if usable else _("That cannot be done now.")

    def out_of_turn(self) -> str:
        """Why no move can be built now. Empty if one can."""
        if self.draft:
            return ""
        if self.client.stopped:
            return self.client.stopped.words()
        if not (self.client.seats and self.client.started):
            return refusal_text("not_started" if self.client.seats else "no_seat")
        if self.client.curtain is not None:
            return _("The cards are hidden until their holder asks to see them.")
        return _("The game is already over.") if self.over else _("It is not your turn.")

    def label(self, command: str) -> str:
        match command:
            case "hurry" if set(self.client.seats) <= set(self.view.out):
                return _("Skip to the result")
            case "again" if self.over:
                return self.ending.again_label
            case "next_level" if level := self._suggested_level:
                return _("Try {level}", level=level_name(level))
        return _(COMMANDS[command].label)

    # What the player does.

    def edit(self, draft: Draft) -> None:
        """Replace the half-built move. Advice was about the old one, and so it goes."""
        self.draft, self.hint, self.verdict = draft, None, None
        if self._asked:  # So does a question about it.
            self._asked = None
            self.tell(Changed())

    def send(self, move: Move, sure: bool = True) -> Rest:
        """Unless the player is `sure` or follows a hint, passing or a needless take is queried."""
        if not (draft := self.draft):
            raise Refusal(self.out_of_turn())
        check_move(draft.view, move)
        if sure or (self.hint and self.hint.move == move) or not sending_question(draft):
            return self._make(move)
        self.ask(Question(partial(sending_question, draft), partial(self._make, move)))
        return None

    def do(self, command: str) -> Rest:
        if why := self.hindrance(command):
            raise Refusal(why)
        if method := getattr(self, f"_do_{command}", None):
            return cast(Rest, method())
        request = partial(self.client.request, COMMANDS[command].request)
        if words := COMMANDS[command].question:
            self.ask(Question(partial(_, words), request, lasts=partial(self.offers, command)))
        else:
            request()
        return None

    def answer(self, yes: bool) -> Rest:
        """Answer the open question."""
        if not (question := self.question):
            return None
        if question is self._poll:
            self._poll = None
        else:
            self._asked = None
        try:
            return question.agreed() if yes else question.declined()
        finally:
            self.tell(Changed())

    def choose_hint(self, number: int) -> None:
        if self.draft and self.hints:
            hint = self.hints[number % len(self.hints)]
            self.edit(draft_of(self.draft.view, hint.move))
            self.hint = hint
            self.tell(Changed())

    async def look_up_rating(self, progress: Callable[[int, int], None] | None = None) -> None:
        """After a game, find out how it moved the players' ratings. That reads the History."""
        if (record := self.client.finished_record) and record.counts_for_rating:
            from mustamaija_tui.coach.rating import rating_news

            news = await off_thread(partial(rating_news, record, progress))
            if record.goes_on or record.stop:  # This is no time to try another level.
                news = [replace(each, suggested=None) for each in news]
            self.rating_news = news if self.client.finished_record is record else ()

    def ask(self, question: Question) -> None:
        self._asked = question
        self.tell(Changed())

    def tell(self, update: Update) -> None:
        if self._listener:
            self._listener(update)
        elif isinstance(update, Notice):
            self._unheard.append(update)

    def _make(self, move: Move) -> Rest:
        self.client.send(move)
        return None

    def _do_show_cards(self) -> None:
        assert isinstance(self.client, LocalClient)
        self.client.lift_curtain()

    def _do_undo(self) -> None:
        client = self.client
        if isinstance(client, LocalClient) and len(client.seats) > 1:
            client.hide_hand()
            question = N_("Take back the last move? Everyone should agree.")
            self.ask(Question(partial(_, question), partial(client.request, "undo")))
            return
        client.request("undo")
        if client.lobby and sum(player.human for player in client.players) > 1:
            [seat] = client.seats
            self.tell(Notice(lambda: _("Asking the others…") + also_undone(client, seat)))

    def _do_hint(self) -> Rest:
        """Asking again goes on to the next of the coach's moves."""
        self.client.request("hint")
        if not self.hints:
            return self._find_hints(self.view)
        self.choose_hint(self.hints.index(self.hint) + 1 if self.hint else 0)
        return None

    def _do_judge(self) -> Rest:
        assert self.draft
        check_move(self.view, self.draft.move)
        self.client.request("hint")
        return self._find_verdict(self.draft)

    def _do_next_level(self) -> None:
        level = self._suggested_level or ""
        self.client.request("next_level", level)
        self.change_settings(opponent=level)

    async def _find_hints(self, view: View) -> None:
        from mustamaija_tui.coach.hints import suggestions

        players = self.client.players
        hints = await self._think(partial(suggestions, view, self.settings.advice, players))
        if self.view is view:  # The player has not moved on meanwhile.
            self.hints = hints
            self.choose_hint(0)

    async def _find_verdict(self, draft: Draft) -> None:
        from mustamaija_tui.coach.chances import ratings_of
        from mustamaija_tui.coach.judgement import judge

        judged = partial(judge, draft.view, draft.move, self.settings.advice)
        verdict = await self._think(lambda: judged(ratings_of(self.client.players)))
        if self.draft is draft:
            self.hint, self.verdict = None, verdict
            self.tell(Changed())

    async def _think(self, work: Callable[[], T]) -> T:
        self.thinking = True
        self.tell(Changed())
        try:
            return await off_thread(work)
        finally:
            self.thinking = False
            self.tell(Changed())

    # What the table tells.

    @property
    def _may_move(self) -> bool:
        return self.client.started and not (self.client.stopped or self._benched)

    @property
    def _benched(self) -> bool:
        """Whether the computer has this player's seat for now."""
        return self.you in self.away

    @property
    def _ready(self) -> bool:
        lobby = self.client.lobby
        return bool(lobby and lobby.you is not None and lobby.seats[lobby.you].state == "ready")

    @property
    def _suggested_level(self) -> str | None:
        return self.rating_news[0].suggested if len(self.rating_news) == 1 else None

    def _out_of_place(self, command: str) -> bool:
        """After a game, undo begins another one too."""
        deals = self.over and command in (*AFTER_A_GAME, "undo")
        return deals and not self.ending.leaves_room_for(command)

    def _hear(self, update: Update) -> None:
        self._talk.follow(update)
        moves_before = self._moves
        if isinstance(update, Moved | Reset):
            self._start_over()
            if update not in (Reset("undo"), Reset("redo")):  # Or undo could never get past it.
                self._show_forced_move()
        elif bool(self.draft) != bool(self._may_move and draft_for(self.view)):
            self._start_over()  # The seat has gone to the computer, or has come back.
        before, lobby = self._lobby, self.client.lobby
        self._lobby = lobby
        self._follow_poll()
        self.tell(update)
        if before and lobby and lobby.news_since(before):
            self.tell(Notice(partial(lobby.news_since, before)))
        if lobby and update == Reset("undo") and (n := moves_before - self._moves) > 0:
            self.tell(Notice(partial(_taken_back, n)))

    def _start_over(self) -> None:
        """Forget all that belonged to the last position."""
        self.draft = draft_for(self.view) if self._may_move else None
        self._moves = len(self.view.history) if self.client.started else 0
        self._asked = self._asked if self._asked and self._asked.lasts() else None
        self.hint = self.verdict = None
        self.hints = self.rating_news = ()
        self.forced = False

    def _show_forced_move(self) -> bool:
        wanted = self._running and self.settings.forced_moves and self.AUTOMATIC_MOVES
        if wanted and self.draft and (move := only_move(view := self.draft.view)):
            self.draft, self.forced = draft_of(view, move), True
            shown_for = max(PAUSES[self.settings.speed], PAUSES["fast"])
            asyncio.get_running_loop().call_later(shown_for, self._send_forced, view, move)
        return self.forced

    def _send_forced(self, view: View, move: Move) -> None:
        """A player who has a question open, or whose move is refused, sends it themselves."""
        if self._running and self.forced and self.draft and self.draft.view is view:
            self.forced = False
            with suppress(Refusal):
                if not (self.question or self.client.sending):
                    self.client.send(move)
            self.tell(Changed())

    def _follow_poll(self) -> None:
        """A question that has been answered is not asked again while the answer is on its way."""
        client = self.client
        lobby = None if client.delay or client.stopped else client.lobby
        about = (lobby.undo_asker, lobby.claimed) if lobby else (None, None)
        if about != self._polled_about:
            self._polled_about, self._poll = about, poll(client, *about)


def _taken_back(moves: int) -> str:
    return ngettext("{n} move was taken back.", "{n} moves were taken back.", moves)


@lru_cache(1)
def _labels(players: tuple[Player, ...], _language: str) -> list[SeatLabel]:
    """Kept, since every move asks for them several times."""
    return seat_labels(players)
