"""One open page: at the door, in the lobby and at the table."""

import asyncio
from contextlib import suppress
from functools import partial
from random import randrange

from websockets import ConnectionClosed

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.events import Event
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Lead
from mustamaija_tui.engine.notation import parse_card, parse_move
from mustamaija_tui.net.limits import Allowance
from mustamaija_tui.net.protocol import encode
from mustamaija_tui.net.room import Attendee, Room, clean_name
from mustamaija_tui.net.server import Connection, read_message
from mustamaija_tui.table.commands import COMMANDS
from mustamaija_tui.table.drafts import AnswerDraft, Draft, LeadDraft, draft_of
from mustamaija_tui.table.guidance import draft_guidance
from mustamaija_tui.table.sitting import Question, Rest, Sitting
from mustamaija_tui.table.situation import Moment, moments
from mustamaija_tui.table.updates import Moved, Notice, Reset, Update, Words
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import LANGUAGES, N_, _, speaking
from mustamaija_tui.text.network import ASKING_FOR_SEAT
from mustamaija_tui.web.messages import Frame, Kept, KeptDraft, Tap
from mustamaija_tui.web.rendering import render_parts, spoken


class Visit:
    """`_position` counts what there has been to decide. A tap meant for an earlier one is void."""

    def __init__(self, room: Room, connection: Connection, kept: Kept) -> None:
        self._room, self._connection, self._kept = room, connection, kept
        self._allowance = Allowance(room.limits.requests_at_once, room.limits.requests_per_second)
        self._sitting: Sitting | None = None
        self._position = randrange(1, 2**30)  # Not that of the page's previous connection.
        self._question: Question | None = None
        self._moments: list[Moment] = []
        self._note: Words | None = None
        self._unsaid: list[Words] = []  # For a screen reader.
        self._shown: dict[str, str] = {}
        self._changed = asyncio.Event()

    async def run(self) -> None:
        """Until the browser hangs up. Raises `Refusal` to send it away."""
        if self._kept.watch or self._room.seat_of(self._kept.token) is not None:
            await self._obey(Tap("watch" if self._kept.watch else "sit", self._kept.name))
        painting = asyncio.create_task(self._keep_painting())
        self._room.watchers.append(self._changed.set)
        try:
            async for data in self._connection:
                if self._connection.dismissed:
                    return
                if self._allowance.spend():  # A child who drums on the cards keeps their seat.
                    await self._obey(read_message(data, Tap))
        finally:
            self._room.watchers.remove(self._changed.set)
            painting.cancel()
            self._leave()

    async def _obey(self, tap: Tap) -> None:
        with speaking(self._kept.language):
            try:
                if rest := self._tap(tap):
                    await rest
            except (IllegalMove, BadNotation) as error:
                self._say(partial(explain, error))
            except Refusal as refusal:
                self._say(refusal.__str__)
        self._changed.set()

    def _tap(self, tap: Tap) -> Rest:
        kept, sitting = self._kept, self._sitting
        if tap.command == "language":
            kept.language = tap.value if tap.value in LANGUAGES else kept.language
        elif tap.command in ("sit", "watch"):
            kept.name = clean_name(tap.value) if tap.command == "sit" else kept.name
            self._enter(watch=tap.command == "watch")
        elif tap.command == "leave":
            self._leave(on_purpose=True)
            kept.watch = False
        elif sitting and (tap.position == self._position or tap.command == sitting.way_on):
            self._note = None
            if tap.command in ("yes", "no"):
                return sitting.answer(tap.command == "yes")
            if tap.command in COMMANDS:
                return sitting.do(tap.command)
            return self._build(sitting, tap)
        return None

    def _build(self, sitting: Sitting, tap: Tap) -> Rest:
        if not (draft := sitting.draft):
            raise Refusal(sitting.out_of_turn())
        if tap.command == "send":
            return sitting.send(draft.move, sure=False)
        if tap.command == "pass":
            return sitting.send(Lead())
        if edited := _edited(draft, tap):
            sitting.edit(edited)
            self._unsaid.append(partial(draft_guidance, edited))
        return None

    def _enter(self, watch: bool) -> None:
        kept, earlier = self._kept, self._sitting
        self._note, kept.watch = None, False
        if earlier:
            earlier.listen(None)  # Changing one's name replaces it, which is no news.
        try:
            attendee = self._room.admit(kept.token, kept.name, watch)
        finally:
            self._leave()
        self._sitting, kept.watch = Sitting(attendee), watch
        self._sitting.listen(partial(self._hear, self._sitting))
        self._hear(self._sitting, Reset())
        _restore(self._sitting, kept.draft)

    def _leave(self, on_purpose: bool = False) -> None:
        sitting, self._sitting = self._sitting, None
        if sitting and isinstance(sitting.client, Attendee):
            sitting.listen(None)
            self._room.drop(sitting.client, on_purpose)

    def _hear(self, sitting: Sitting, update: Update) -> None:
        match update:
            case Notice(words, final=final):
                self._say(words)
                if final:
                    self._leave()
                    self._kept.watch = False
            case Moved(events):
                self._new_position(moments(events, sitting.view))
                self._allowance.refill()  # As for any guest, playing fast is no flood.
                self._unsaid += [partial(_told, sitting, event) for event in events]
            case Reset(cause):
                self._new_position([])
                if cause == "undo":
                    self._say(partial(_, N_("The move is taken back.")))
        if isinstance(update, Moved | Reset) and (draft := sitting.draft):
            self._unsaid += [lambda: f"{sitting.prompt}.", partial(draft_guidance, draft)]
        if sitting.question is not self._question:
            self._position, self._question = self._position + 1, sitting.question
            self._unsaid += [self._question.words] if self._question else []
        self._changed.set()

    def _new_position(self, noticed: list[Moment]) -> None:
        self._position, self._moments, self._note = self._position + 1, noticed, None

    def _say(self, note: Words) -> None:
        """It stands in place of the guidance, until the next tap or move."""
        self._note = note
        self._unsaid.append(note)

    async def _keep_painting(self) -> None:
        """A slow phone skips frames. Frames with no news show that the host is there."""
        with suppress(ConnectionClosed):
            while not self._connection.dismissed:
                self._changed.clear()
                with speaking(self._kept.language):
                    frame = self._frame()
                await self._connection.send(encode(frame))
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._room.limits.ping_wait):
                        await self._changed.wait()

    def _frame(self) -> Frame:
        kept, sitting = self._kept, self._sitting
        parts, draft = self._parts(), sitting.draft if sitting else None
        news = {name: html for name, html in parts.items() if self._shown.get(name) != html}
        said = [words() for words in self._unsaid] + [_advice(sitting)] * bool(news)
        self._shown, self._unsaid = parts, []
        if sitting and sitting.client.started:
            kept.draft = _kept_draft(draft) if draft else None
        return Frame(
            news,
            title=_("Your turn – Mustamaija") if draft else "Mustamaija",
            language=kept.language,
            position=self._position,
            turn=bool(draft),
            say=tuple(map(spoken, dict.fromkeys(filter(None, said)))),
            kept=kept,
        )

    def _parts(self) -> dict[str, str]:
        kept, sitting, room = self._kept, self._sitting, self._room
        note = self._note() if self._note else ""
        if not sitting:
            return render_parts("door", kept=kept, note=note, room=room)
        if not sitting.client.lobby:
            return render_parts("waiting", words=_(ASKING_FOR_SEAT))
        if not sitting.client.started:
            return render_parts("lobby", kept=kept, sitting=sitting)
        told = self._question.words() if self._question else note or _guidance(sitting)
        return render_parts("table", kept=kept, sitting=sitting, told=told, moments=self._moments)


def _edited(draft: Draft, tap: Tap) -> Draft | None:
    match tap.command, draft:
        case "pick", _ if (card := parse_card(tap.value)) in draft.view.hand:
            return draft.pick(card)
        case "aim", AnswerDraft() if (card := parse_card(tap.value)) in draft.view.table:
            return draft.aim(card)
        case "suit", LeadDraft(cards=(first, *_others)):
            return draft.pick_suit(first.suit)
        case "cheapest", AnswerDraft():
            return draft.cheapest()
        case "clear", _:
            return draft.clear().clear()
    return None


def _told(sitting: Sitting, event: Event) -> str:
    return " ".join(sitting.narrator.tell(event))


def _advice(sitting: Sitting | None) -> str:
    if sitting and sitting.hint:
        hint = sitting.hint
        equals = (each.line() for each in sitting.hints if each.as_good and each is not hint)
        return " ".join([hint.line(), *equals, hint.outlook()])
    return sitting.verdict.verdict() if sitting and sitting.verdict else ""


def _guidance(sitting: Sitting) -> str:
    if sitting.over and sitting.offers("again"):  # The result above says who lost.
        return ""
    return (
        _advice(sitting)
        or sitting.status
        or (draft_guidance(sitting.draft) if sitting.draft else "")
    )


def _kept_draft(draft: Draft) -> KeptDraft:
    target = draft.target if isinstance(draft, AnswerDraft) else None
    cards = " ".join(map(str, (*draft.view.hand, "/", *draft.view.table)))
    return KeptDraft(cards, str(draft.move), str(target or ""))


def _restore(sitting: Sitting, kept: KeptDraft | None) -> None:
    """The browser's copy of a half-built move is checked like any move, and dropped if it fails."""
    if not (kept and sitting.draft and kept.cards == _kept_draft(sitting.draft).cards):
        return
    with suppress(IllegalMove, BadNotation):
        if (move := parse_move(kept.move)) != Lead():
            check_move(sitting.view, move)
            sitting.edit(draft_of(sitting.view, move))
        if isinstance(sitting.draft, AnswerDraft) and kept.target in map(str, sitting.view.table):
            sitting.edit(sitting.draft.aim(parse_card(kept.target)))
