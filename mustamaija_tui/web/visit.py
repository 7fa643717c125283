"""One open page: at the door, in the lobby and at the table."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import randrange

from websockets import ConnectionClosed

from mustamaija_tui.app.review import Review
from mustamaija_tui.coach.chances import ORDINARY
from mustamaija_tui.engine.cards import beats, without
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.events import Event
from mustamaija_tui.engine.notation import parse_card
from mustamaija_tui.net.limits import Allowance
from mustamaija_tui.net.protocol import encode
from mustamaija_tui.net.room import Attendee, Room, clean_name
from mustamaija_tui.net.server import Connection, read_message
from mustamaija_tui.sitting.commands import COMMANDS, REACTIONS
from mustamaija_tui.sitting.drafts import AnswerDraft, Draft, LeadDraft
from mustamaija_tui.sitting.guidance import draft_guidance
from mustamaija_tui.sitting.questions import Rest
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.situation import Moment, moments
from mustamaija_tui.table.updates import Moved, Notice, Reacted, Reset, Update, Words
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import LANGUAGES, _, speaking
from mustamaija_tui.text.network import ASKING_FOR_SEAT
from mustamaija_tui.threads import off_thread
from mustamaija_tui.web.rendering import Frame, Kept, Tap, render_parts, spoken

_AT_ANY_MOMENT = {"step_out", "resign", "come_back", "undo", *REACTIONS}


@dataclass
class Place:
    """What a seat's page finds waiting at the host after a reload."""

    draft: Draft | None = None
    review: Review | None = None
    judging: asyncio.Task[None] | None = None


class Visit:
    """`_position` counts what there has been to decide. A tap meant for an earlier one is void."""

    def __init__(self, room: Room, connection: Connection, kept: Kept, places: list[Place]) -> None:
        self._room, self._connection, self._kept, self._places = room, connection, kept, places
        request = connection.request
        assert request
        origin = "".join(request.headers.get_all("Origin"))
        self._link = (origin + request.path.partition("?")[0])[:200]
        self._allowance = Allowance(room.limits.requests_at_once, room.limits.requests_per_second)
        self._sitting: Sitting | None = None
        self._position = randrange(1, 2**30)  # Not that of the page's previous connection.
        self._to_decide: tuple[object, object] = None, None  # The question and the hint on show.
        self._before_pick: Draft | None = None
        self._moments: list[Moment] = []
        self._note: Words | None = None
        self._unsaid: list[Words] = []  # For a screen reader.
        self._log: list[Event | Words] = []  # Moves that were taken back stay in it.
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
        elif tap.command == "sound":
            kept.muted = tap.value == "off"
        elif tap.command == "review" and (review := self._review()):
            self._judge(review)
        elif tap.command == "leave":
            self._leave()
            if not kept.watch and (seat := self._room.seat_of(kept.token)) is not None:
                self._room.offer_seat(seat, "human")
            kept.watch = False
        elif sitting and (tap.position == self._position or tap.command in _AT_ANY_MOMENT):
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
        if tap.command in ("send", "pass"):
            # The button names the move that it showed, which an earlier tap may have changed.
            meant = tap.value == str(draft.move)
            return sitting.send(draft.move, sure=tap.command == "pass") if meant else None
        sitting.edit(edited := _edited(draft, tap, self._before_pick))
        self._before_pick = draft if tap.command == "pick" else None
        self._unsaid.append(partial(draft_guidance, edited))
        return None

    def _review(self) -> Review | None:
        """Of the latest finished game, if this person played in it. It shows every card."""
        seat, games = self._sitting.you if self._sitting else None, self._room.finished
        if seat is None or not games or self._kept.token not in games[-1].tokens:
            return None
        place, record = self._places[seat], games[-1].record
        if not place.review or place.review.record is not record:
            place.review, place.judging = Review(record, [seat], ORDINARY), None
        return place.review

    def _judge(self, review: Review) -> None:
        """On a thread, so that the page and the table go on meanwhile."""
        place = self._places[review.subject]
        place.judging = place.judging or asyncio.create_task(self._judge_all(review))
        place.judging.add_done_callback(lambda _task: self._changed.set())

    async def _judge_all(self, review: Review) -> None:
        with self._connection.guard():
            await off_thread(lambda: list(review.analysis.judge_all([review.subject])))

    def _enter(self, watch: bool) -> None:
        kept, earlier = self._kept, self._sitting
        self._note, kept.watch = None, False
        if earlier:
            earlier.listen(None)  # Changing one's name replaces it, which is no news.
        try:
            attendee = self._room.admit(kept.token, kept.name, watch, self._connection.guard)
        finally:
            self._leave()
        self._sitting, kept.watch = Sitting(attendee), watch
        self._sitting.listen(partial(self._hear, self._sitting))
        self._hear(self._sitting, Reset())
        draft = self._places[attendee.viewer or 0].draft
        if draft and self._sitting.draft and draft.view == attendee.view:
            self._sitting.edit(replace(draft, view=attendee.view))

    def _leave(self) -> None:
        sitting, self._sitting = self._sitting, None
        if sitting and isinstance(sitting.client, Attendee):
            sitting.listen(None)
            self._room.drop(sitting.client)

    def _hear(self, sitting: Sitting, update: Update) -> None:
        match update:
            case Notice(words, final=final):
                self._say(words)
                self._log.append(words)
                if final:
                    self._leave()
                    self._kept.watch = False
            case Moved(events):
                self._moments = moments(events, sitting.view)
                self._allowance.refill()  # As for any guest, playing fast is no flood.
                self._log += events
                self._unsaid.append(lambda: " ".join(sitting.narrator.tell(*events)))
            case Reacted() if remark := sitting.remark:
                self._unsaid.append(lambda: f"{sitting.names[remark.seat]}: {remark.text}")
            case Reset(cause):
                self._moments = []
                self._log = self._log if cause == "undo" else list(sitting.client.events)
        if isinstance(update, Moved | Reset):
            self._note = self._before_pick = None
            if not sitting.question:  # Another player's move must not void a tap on Yes or No.
                self._position += 1
            if draft := sitting.draft:
                self._unsaid += [lambda: f"{sitting.prompt}.", partial(draft_guidance, draft)]
        question, hint = sitting.question, sitting.hint or self._to_decide[1]
        if (question, hint) != self._to_decide:
            self._position += 1
            self._unsaid += [question.words] if question else []
            self._to_decide, self._before_pick = (question, hint), None
        self._changed.set()

    def _say(self, note: Words) -> None:
        """It stands in place of the guidance, until the next tap or move."""
        self._note = note
        self._unsaid.append(note)

    async def _keep_painting(self) -> None:
        """A slow network skips frames. Frames with no news show that the host is there."""
        with self._connection.guard(), suppress(ConnectionClosed):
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
        noticed = [(moment.kind, moment.seat) for moment in self._moments]
        if sitting and sitting.you is not None:
            self._places[sitting.you].draft = draft
        return Frame(
            news,
            title=_("Your turn – Mustamaija") if draft else "Mustamaija",
            language=kept.language,
            position=self._position,
            turn=bool(draft),
            got_maija=bool(sitting and ("maija", sitting.you) in noticed),
            say=tuple(map(spoken, dict.fromkeys(filter(None, said)))),
            kept=kept,
        )

    def _parts(self) -> dict[str, str]:
        sitting, note = self._sitting, self._note() if self._note else ""
        render = partial(render_parts, kept=self._kept, room=self._room, link=self._link)
        if not sitting:
            return render("door", note=note)
        if not sitting.client.lobby:
            return render("poster", words=_(ASKING_FOR_SEAT))
        if not sitting.client.started:
            return render("lobby", sitting=sitting)
        news = {"told": _guidance(sitting, note), "moments": self._moments, "log": self._log}
        return render("table", sitting=sitting, review=self._review(), **news)


def _edited(draft: Draft, tap: Tap, earlier: Draft | None) -> Draft:
    """`earlier` is the draft before the last tap, if that picked a card. Raises `IllegalMove`."""
    match tap.command, draft:
        case "pick", _ if (card := parse_card(tap.value)) in draft.view.hand:
            return draft.pick(card)
        case "aim", AnswerDraft() if (led := parse_card(tap.value)) in draft.view.table:
            # Either order makes a pair: a card that was just picked moves to the led card.
            if isinstance(earlier, AnswerDraft) and not earlier.target:
                for card in without(draft.cards, earlier.cards):
                    if beats(card, led, draft.view.trump) and led in earlier.taken:
                        return earlier.pair(led, card)
            return draft.aim(led)
        case "suit", LeadDraft(cards=(first, *_others)):
            return draft.pick_suit(first.suit)
        case "cheapest", AnswerDraft():
            return draft.cheapest()
        case "clear", _:
            return draft.clear().clear()
    return draft


def _advice(sitting: Sitting | None) -> str:
    if sitting and sitting.hint:
        hint = sitting.hint
        equals = (each.line() for each in sitting.hints if each.as_good and each is not hint)
        return " ".join([hint.line(), *equals, hint.outlook()])
    return sitting.verdict.verdict() if sitting and sitting.verdict else ""


def _guidance(sitting: Sitting, note: str) -> str:
    """No note hides what the table is waiting for."""
    wait = sitting.wait
    if sitting.question:
        return f"{sitting.question.words()} {wait * sitting.question.unbidden}"
    if note and note not in sitting.status:
        return f"{note} {wait}"
    if sitting.over and sitting.offers("again") and not sitting.way_on:
        return wait  # The result above says who lost.
    guidance = draft_guidance(sitting.draft) if sitting.draft else ""
    return _advice(sitting) or sitting.status or guidance
