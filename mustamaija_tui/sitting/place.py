"""What lies behind a `Sitting`: the state that its commands read and change."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import cast

from mustamaija_tui.engine.events import Events, Resigned
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.command import Command, Rest
from mustamaija_tui.sitting.counsel import Counsel
from mustamaija_tui.sitting.drafts import Draft, draft_for, draft_of, only_move
from mustamaija_tui.sitting.ending import Ending
from mustamaija_tui.sitting.latecomers import news_of_seating
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Audience, News
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.sitting.questions import Question, Questions
from mustamaija_tui.sitting.scene import Scene
from mustamaija_tui.sitting.talk import Talk
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import PAUSES, Preferences, Settings, UnsavedPreferences
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal, refusal_text
from mustamaija_tui.text.language import _, current_language, ngettext
from mustamaija_tui.text.players import SeatLabel


class Place:
    """One person's place at a table. Front ends never see it.

    The tour, the exercises and the host each have a subclass.
    """

    def __init__(self, client: TableClient, settings: Settings | None = None) -> None:
        self.client = client
        self.preferences: Preferences = UnsavedPreferences(settings or Settings())
        self.manner = Manner("keys")
        self.draft: Draft | None = None
        self.forced = False  # The draft is the only move there is, and is about to be sent.
        # This counter goes up whenever the player has something new to decide. A tap that was made
        # at an earlier count is thus known to be out of date.
        self.decision = 0
        self.counsel = Counsel(self.tell)
        self.questions = Questions(client, interrupts=self._poll_may_interrupt)
        self.talk = Talk(client)
        self._audience: Audience | None = None
        self._undelivered: list[Notice] = []  # Notices that came while nobody was listening.
        # The lobby and the number of moves at the last update, to tell what the next one changes.
        self._lobby = client.lobby
        self._moves = 0
        self._cached_log: tuple[View, Events] | None = None
        self._running = False
        # Every key asks for a new scene, so the labels are kept until players or language change.
        self._labels = lru_cache(1)(lambda players, _language: labels_with_portraits(players))
        client.listener = self.hear
        self._reset_for_new_position()

    # What a special kind of table may change.

    def choose_commands(self, usual: Mapping[str, Command]) -> dict[str, Command]:
        """The commands of this place, by name. A subclass may change the `usual` set."""
        return dict(usual)

    def adjust(self, scene: Scene) -> Scene:
        """The scene to show. A subclass overrides this to change the scene of an ordinary game."""
        return scene

    def leaves_room_for(self, command: str) -> bool:
        """Whether the named command may begin a new game here.

        While a match is undecided, only "again" may, which deals the match's next game.
        """
        score = self.client.score
        return command == "again" or score.decided or not score.target

    def make(self, move: Move) -> Rest:
        """Play a move that the player has decided on."""
        self.client.send(move)
        return None

    @property
    def may_move(self) -> bool:
        return self.client.started and not (self.client.stopped or self.benched)

    @property
    def plays_forced_moves(self) -> bool:
        return self.settings.forced_moves

    @property
    def labels(self) -> list[SeatLabel]:
        return self._labels(self.client.players, current_language())

    async def keep_going(self) -> None:
        """Run the client until the game is stopped or this is cancelled."""
        await self.client.run(self.pause)

    # How things stand.

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def view(self) -> View:
        return self.client.view

    @property
    def log(self) -> Events:
        """Every event that the viewer has seen. It is cached until the view changes."""
        if self._cached_log:
            cached_view, events = self._cached_log
            if cached_view is self.view:
                return events
        events = self.client.events
        self._cached_log = (self.view, events)
        return events

    @property
    def you(self) -> int | None:
        """The player's seat. None for a spectator, and when several people share the terminal."""
        return self.client.seats[0] if len(self.client.seats) == 1 else None

    @property
    def away(self) -> frozenset[int]:
        """The seats at a network table whose people are away or have left."""
        seats = self.client.lobby.seats if self.client.lobby else ()
        return frozenset(seat for seat, each in enumerate(seats) if each.state in ("away", "left"))

    @property
    def benched(self) -> bool:
        """Whether the computer has this player's seat for now."""
        return self.you in self.away

    @property
    def over(self) -> bool:
        return self.client.started and self.view.phase == "over"

    @property
    def ending(self) -> Ending:
        """How the game ended. Only for a game that is `over`."""
        order = (*self.view.out, cast(int, self.view.loser))
        client = self.client
        resigned = any(isinstance(event, Resigned) for event in self.log)
        return Ending(client.players, self.you, order, client.score, self.talk.games, resigned)

    @property
    def record_in_history(self) -> Record | None:
        """The record of the game that has just ended, if this computer's History keeps it.

        It is used for looking up ratings and standings, and is never shown to the player.
        """
        return self.client.finished_record

    def out_of_turn(self) -> str:
        """Why no move can be built now. Empty if one can."""
        client = self.client
        if self.draft:
            return ""
        if client.stopped:
            return client.stopped.words()
        if not client.seats:
            return refusal_text("no_seat")
        if not client.started:
            return refusal_text("not_started")
        if client.curtain is not None:
            return _("The cards are hidden until their holder asks to see them.")
        return _("The game is already over.") if self.over else _("It is not your turn.")

    def pause(self) -> float:
        """Seconds between the computer's moves.

        Plain mode needs no pause, as its lines stay on the screen. A network table keeps the pause
        for the sake of the other players.
        """
        if self.manner.medium == "words" and not self.client.lobby:
            return 0
        return PAUSES[self.settings.speed]

    # Changing it.

    def edit(self, draft: Draft) -> None:
        """Replace the draft. Any advice and the player's own open question are dismissed."""
        self.draft = draft
        self.counsel.hide()
        if self.questions.withdraw():
            self.tell_of_question()

    def ask(self, question: Question) -> None:
        self.questions.ask(question)
        self.tell_of_question()

    def say(self, note: str) -> None:
        """Show the player a note, which is given untranslated."""
        self.tell(Notice(partial(_, note)))

    def tell_of_question(self) -> None:
        """Announce that a question has opened or closed. Taps made before this are ignored."""
        self.decision += 1
        self.tell(Changed())

    def tell(self, news: News) -> None:
        """Pass news to the front end. While none is listening, only notices are kept for later."""
        if self._audience:
            self._audience(news)
        elif isinstance(news, Notice):
            self._undelivered.append(news)

    def listen(self, audience: Audience) -> None:
        """Set the audience, and give it any notices that came while there was none."""
        self._audience = audience
        while self._undelivered:
            audience(self._undelivered.pop(0))

    def stop_listening(self) -> None:
        self._audience = None

    async def run(self) -> None:
        """Keep the game going. Forced moves are played automatically only while this runs."""
        self._running = True
        try:
            self._show_forced_move()
            if self.forced:
                self.tell(Changed())
            await self.keep_going()
        finally:
            self._running = False

    # Following the table.

    def hear(self, update: Update) -> None:
        """Bring this place up to date with the table, and pass the update on to the front end."""
        self.talk.follow(update)
        moves_before = self._moves
        question_before = self.questions.open
        new_position = isinstance(update, Moved | Reset)
        if new_position:
            self._reset_for_new_position()
            # After an undo or redo a forced move is not sent. Otherwise it could never be undone.
            if update not in (Reset("undo"), Reset("redo")):
                self._show_forced_move()
        elif self._turn_gained_or_lost():
            self._reset_for_new_position()
        self.questions.follow_poll()
        question = self.questions.open
        # While a question stays open, a move is nothing new to decide: a tap on Yes still counts.
        if question is not question_before or (new_position and not question):
            self.decision += 1
        lobby_before = self._lobby
        lobby = self.client.lobby
        self._lobby = lobby
        self.tell(update)
        if not lobby:
            return
        # At a network table, the player is also told what other people have changed.
        if lobby_before and lobby.news_since(lobby_before):
            self.tell(Notice(partial(lobby.news_since, lobby_before)))
        if lobby_before and (seating := news_of_seating(self.client, lobby_before)):
            self.tell(Notice(seating))
        if update == Reset("undo") and moves_before > self._moves:
            self.tell(Notice(partial(_taken_back, moves_before - self._moves)))

    def _poll_may_interrupt(self) -> bool:
        """Whether the table's poll may be shown as the open question, in place of everything else.

        It may not while the player is building a move, nor ever on the web page, where a question
        would replace the buttons.
        """
        return self.draft is None and self.manner.medium != "touch"

    def _turn_gained_or_lost(self) -> bool:
        """Whether the player has lost or regained their turn, as when the computer takes over."""
        had_the_turn = self.draft is not None
        has_the_turn = self.may_move and draft_for(self.view) is not None
        return had_the_turn != has_the_turn

    def _reset_for_new_position(self) -> None:
        """Begin an empty draft if the player is to move. Drop outdated questions and advice."""
        self.draft = draft_for(self.view) if self.may_move else None
        self.forced = False
        self._moves = len(self.view.history) if self.client.started else 0
        self.questions.drop_if_stale()
        self.counsel.forget()

    def _show_forced_move(self) -> None:
        """If there is only one legal move, put it in the draft and send it after a short pause."""
        if not (self._running and self.plays_forced_moves and self.draft):
            return
        view = self.draft.view
        move = only_move(view)
        if move is None:
            return
        self.draft = draft_of(view, move)
        self.forced = True
        shown_for = max(self.pause(), PAUSES["fast"])
        asyncio.get_running_loop().call_later(shown_for, self._send_forced_move, view, move)

    def _send_forced_move(self, view: View, move: Move) -> None:
        """Send the only legal move after its pause, unless the position is no longer `view`."""
        still_due = self._running and self.forced and self.draft and self.draft.view is view
        if not still_due:
            return
        self.forced = False
        # A player who has a question open, or whose move is refused, sends it themselves.
        if not (self.questions.open or self.client.sending):
            with suppress(Refusal):
                self.client.send(move)
        self.tell(Changed())


def _taken_back(moves: int) -> str:
    return ngettext("{n} move was taken back.", "{n} moves were taken back.", moves)
