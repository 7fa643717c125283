"""A page's side of the table: the move being built, the open question and the latest news."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import randrange

from mustamaija_tui.coach.hints import Suggestion, suggestions
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_card, parse_move
from mustamaija_tui.net.guest.client import RemoteClient
from mustamaija_tui.net.wording import connection_guidance, seat_news, undo_asked, undo_question
from mustamaija_tui.table.drafts import AnswerDraft, Draft, LeadDraft, draft_for, draft_of
from mustamaija_tui.table.guidance import (
    draft_guidance,
    sending_question,
    turn_prompt,
    waiting_guidance,
)
from mustamaija_tui.table.pacing import off_thread
from mustamaija_tui.table.situation import Moment, moments
from mustamaija_tui.table.updates import Moved, Notice, Reset, SeatsChanged, UndoAsked, Update
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.web.messages import KeptDraft, Tap


class Seat:
    """`position` counts what there has been to decide. A tap meant for an earlier one is void."""

    def __init__(
        self, guest: RemoteClient, kept: KeptDraft | None, changed: Callable[[], None]
    ) -> None:
        self.guest = guest
        self.position = randrange(1, 2**30)  # Not that of the page's previous connection.
        self._draft: Draft | None = None
        self.moments: list[Moment] = []
        self._kept, self._changed = kept, changed
        self._note = ""
        self._unsaid: list[str] = []
        self._told_seats = guest.lobby.seats
        self._undo_asker: int | None = None
        self._hesitating = False
        self._hints: list[Suggestion] = []
        self._thinking: asyncio.Task[None] | None = None
        guest.listener = self._hear
        if guest.started:
            self._hear(Reset())

    @property
    def draft(self) -> Draft | None:
        return None if self.guest.benched else self._draft

    @property
    def question(self) -> str:
        if self._undo_asker is not None:
            return undo_question(self.guest.names[self._undo_asker])
        return sending_question(self.draft) if self.draft and self._hesitating else ""

    @property
    def guidance(self) -> str:
        guest = self.guest
        if told := self._note or connection_guidance(guest):
            return told
        if self.draft:
            return draft_guidance(self.draft)
        if guest.view.phase == "over":
            return ""
        return waiting_guidance(guest)

    def say(self, note: str) -> None:
        """Show it in place of the guidance, until the next tap or move."""
        self._note = note
        self._unsaid.append(note)

    def unsaid(self) -> list[str]:
        """What a screen reader has not yet been given."""
        said, self._unsaid = self._unsaid, []
        return list(dict.fromkeys(filter(None, said)))

    def kept_draft(self) -> KeptDraft | None:
        if not self.draft:
            return None
        target = self.draft.target if isinstance(self.draft, AnswerDraft) else None
        return KeptDraft(_cards_of(self.draft), str(self.draft.move), str(target or ""))

    def tap(self, tap: Tap) -> None:
        """Raises `Refusal`, `IllegalMove` or `BadNotation`."""
        guest = self.guest
        if not guest.started or (tap.position != self.position and tap.command != "come_back"):
            return
        self._note = ""
        match tap.command:
            case "yes" | "no":
                self._answer(tap.command == "yes")
            case "again":
                guest.play_again()
            case "come_back":
                guest.come_back()
            case "undo":
                guest.undo()
                self.say(undo_asked(guest))
            case _ if self.draft:
                self._hesitating = False
                self._edit(self.draft, tap)

    def _edit(self, draft: Draft, tap: Tap) -> None:
        match tap.command, draft:
            case "send", _ if sending_question(draft):
                self._hesitating = True
                self._ask()
            case "send", _:
                self._send(draft)
            case "pass", LeadDraft():
                self._send(draft.clear())
            case "hint", _:
                self._hint(draft)
            case "pick", _ if (card := parse_card(tap.value)) in draft.view.hand:
                self._show(draft.pick(card))
            case "aim", AnswerDraft() if (card := parse_card(tap.value)) in draft.view.table:
                self._show(draft.aim(card))
            case "suit", LeadDraft(cards=(first, *_others)):
                self._show(draft.pick_suit(first.suit))
            case "cheapest", AnswerDraft():
                self._show(draft.cheapest())
            case "clear", _:
                self._show(draft.clear().clear())

    def _show(self, draft: Draft) -> None:
        self._draft = draft
        self._unsaid.append(draft_guidance(draft))

    def _send(self, draft: Draft) -> None:
        self.guest.send(draft.move)
        self.position += 1

    def _ask(self) -> None:
        self.position += 1
        self._unsaid.append(self.question)

    def _answer(self, agree: bool) -> None:
        if self._undo_asker is not None:
            self._undo_asker = None
            self.guest.vote(agree)
        elif self._hesitating and self.draft:
            self._hesitating = False
            if agree:
                self._send(self.draft)
        self.position += 1

    def _hint(self, draft: Draft) -> None:
        """Each further tap offers the next of the coach's moves."""
        self.guest.note_hint()
        if self._hints:
            self._hints.append(hint := self._hints.pop(0))
            self._draft = draft_of(draft.view, hint.move)
            self.say(hint.line())
        elif not self._thinking or self._thinking.done():
            self._thinking = asyncio.create_task(self._think(draft))

    async def _think(self, draft: Draft) -> None:
        hints = await off_thread(partial(suggestions, draft.view))
        if self.draft and self.draft.view is draft.view:
            self._hints = hints
            with suppress(Refusal):
                self._hint(draft)
            self._changed()

    def _hear(self, update: Update) -> None:
        guest = self.guest
        match update:
            case Moved(events):
                self._new_position()
                self.moments = moments(events, guest.view)
                narrator = replace(guest.narrator, card=card_words)
                self._unsaid += [line for event in events for line in narrator.tell(event)]
            case Reset():
                self._new_position()
                self._restore()
            case SeatsChanged():
                before, self._told_seats = self._told_seats, guest.lobby.seats
                if news := " ".join(seat_news(before, self._told_seats, but=guest.viewer)):
                    self.say(news)
            case UndoAsked(seat) if seat != self._undo_asker:
                self._undo_asker = seat
                self._ask()
            case Notice(message):
                self.say(message)
        if isinstance(update, Moved | Reset) and self.draft:
            self._unsaid += [f"{turn_prompt(guest)}.", draft_guidance(self.draft)]
        self._changed()

    def _new_position(self) -> None:
        self.position += 1
        self._draft = draft_for(self.guest.view)
        self._note, self._hesitating, self._hints, self.moments = "", False, [], []

    def _restore(self) -> None:
        """The browser's copy is checked like any move, and dropped if it does not fit."""
        kept, self._kept = self._kept, None
        if not (kept and self.draft and kept.cards == _cards_of(self.draft)):
            return
        view = self.draft.view
        with suppress(IllegalMove, BadNotation):
            if (move := parse_move(kept.move)) != Lead():
                check_move(view, move)
                self._draft = draft_of(view, move)
            if isinstance(self.draft, AnswerDraft) and kept.target in map(str, view.table):
                self._draft = self.draft.aim(parse_card(kept.target))


def _cards_of(draft: Draft) -> str:
    return " ".join(map(str, (*draft.view.hand, "/", *draft.view.table)))
