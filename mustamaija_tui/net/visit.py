"""One browser's stay at a hosted table: one `VisitScene` out, and one `act` in."""

from dataclasses import replace
from random import randrange
from typing import NamedTuple

from mustamaija_tui.app.commentary import Commentary
from mustamaija_tui.app.visit_scene import Claim, VisitScene
from mustamaija_tui.net.reception import Identity, Reception, SeatReview
from mustamaija_tui.net.room import Attendee, Guard, clean_name
from mustamaija_tui.sitting.building import LISTED_BUILDING
from mustamaija_tui.sitting.command import Action, Rest
from mustamaija_tui.sitting.commands import COMMANDS
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Audience, News
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.scene import Offer, Scene
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Changed, Notice, Reset, Words
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import ASKING_FOR_SEAT

# A browser may name any command, and most of the others would fail without their subject.
_NEED_NO_SUBJECT = {*COMMANDS, *LISTED_BUILDING, "yes", "no"}


class _Inside(NamedTuple):
    """What a guest has from the moment the room lets them in."""

    attendee: Attendee
    place: Place
    sitting: Sitting


class Visit:
    """A guest's way from the door to the table. It keeps the `guest`'s identity up to date.

    The `audience` hears whenever there may be something new to see. All that the table tells is
    told inside the `guard`.
    """

    def __init__(
        self, reception: Reception, guest: Identity, audience: Audience, guard: Guard
    ) -> None:
        self._reception = reception
        self._room = reception.room
        self._guest = guest
        self._audience = audience
        self._guard = guard
        self._commentary = Commentary()
        self._inside: _Inside | None = None
        # Each tap carries the number of the decision that was on show. The numbers start at random,
        # so that a tap made on an earlier connection never matches.
        self._first_decision = randrange(1, 2**30)

    def begin(self) -> None:
        """Start the visit. A returning player or spectator skips the door. May raise `Refusal`."""
        self._room.watchers.append(self._tell_of_change)
        if self._guest.watch or self._reception.has_seat(self._guest):
            self._enter(self._guest.watch)

    def end(self) -> None:
        """Go away. The seat is kept for the guest."""
        self._room.watchers.remove(self._tell_of_change)
        self._step_outside()

    def look(self) -> VisitScene:
        """What there is to show now. Its `speech` is what has come since the last look."""
        inside = self._inside
        scene = inside.sitting.scene if inside and inside.attendee.lobby else None
        seen = VisitScene(
            decision=self._decision,
            name=self._guest.name,
            guidance=self._commentary.guidance(scene),
            speech=self._commentary.take_speech(scene),
        )
        if not inside:
            return replace(seen, door=self._reception.door_for(self._guest))
        if not scene:
            return replace(seen, claim=self._claim())
        seen = replace(
            seen,
            scene=scene,
            seat_token=self._guest.token if inside.attendee.seats else "",
            target=self._room.hosted.target,
        )
        return self._at_the_table(seen) if scene.position else self._in_the_lobby(seen)

    def act(self, action: Action, decision: int) -> Rest:
        """Do what the guest asked while `decision` was on show. Raises as `Sitting.act` does."""
        match action.command:
            case "sit":
                self._guest.name = clean_name(action.subject)
                self._enter(watch=False)
            case "watch":
                self._enter(watch=True)
            case "leave":
                self._leave()
            case "review":
                self._ask_for_review()
            case _:
                return self._act_at_the_table(action, decision)
        return None

    def say(self, note: Words) -> None:
        """Show the guest a note, such as why an action was refused."""
        self._commentary.say(note)

    # What is shown.

    @property
    def _decision(self) -> int:
        if not self._inside:
            return self._first_decision
        return self._first_decision + self._inside.place.decision

    @property
    def _review(self) -> SeatReview | None:
        seat = self._inside.place.you if self._inside else None
        return self._reception.review_for(self._guest, seat)

    def _claim(self) -> Claim:
        aside = ""
        if self._room.players_vouch and self._room.started:
            aside = _("The other players can also agree on their phones.")
        return Claim(_(ASKING_FOR_SEAT), aside, Offer(Action("leave"), _("Back")))

    def _in_the_lobby(self, seen: VisitScene) -> VisitScene:
        if seen.seat_token:
            by_name = Offer(Action("sit"), _("Change name"))
            way_out = _way_out(_("Give up my seat"))
        else:
            by_name = Offer(Action("sit"), _("Take a seat"))
            way_out = _way_out(_("Stop watching"))
        return replace(seen, by_name=by_name, way_out=way_out)

    def _at_the_table(self, seen: VisitScene) -> VisitScene:
        review = self._review
        return replace(
            seen,
            moments=self._commentary.moments,
            log=self._commentary.log,
            way_out=None if seen.seat_token else _way_out(_("Stop watching")),
            review=Offer(Action("review"), _("My review")) if review else None,
            recap=review.recap() if review else None,
        )

    # What is done.

    def _act_at_the_table(self, action: Action, decision: int) -> Rest:
        if not self._inside:
            return None
        if action.subject is None and action.command not in _NEED_NO_SUBJECT:
            return None
        sitting = self._inside.sitting
        if decision != self._decision and not _lasts(action, sitting.scene):
            return None
        self._commentary.drop_note()
        return sitting.act(action)

    def _ask_for_review(self) -> None:
        if review := self._review:
            judging = review.begin(self._guard)
            judging.add_done_callback(lambda _task: self._tell_of_change())

    def _enter(self, watch: bool) -> None:
        guest = self._guest
        guest.watch = False  # It stays so if the room refuses.
        self._commentary.drop_note()
        if self._inside:
            self._inside.sitting.stop_listening()  # A change of name replaces it, which is no news.
        try:
            attendee = self._room.admit(guest.token, guest.name, watch, self._guard)
        finally:
            self._step_outside()
        guest.watch = watch
        place = Place(attendee)
        sitting = Sitting(place)
        sitting.adapt(Manner("touch"))
        self._inside = _Inside(attendee, place, sitting)
        self._restore_draft(place)
        self._commentary.hear(Reset(), place)
        sitting.listen(self._hear)

    def _restore_draft(self, place: Place) -> None:
        """Bring back the seat's half-built move, unless the game has moved on."""
        if place.you is None or not place.draft:
            return
        draft = self._reception.belongings[place.you].draft
        if draft and draft.view == place.view:
            place.edit(replace(draft, view=place.view))

    def _leave(self) -> None:
        """Go back to the door. In the lobby this also gives up the seat."""
        self._step_outside()
        seat = self._room.seat_of(self._guest.token)
        if seat is not None and not self._guest.watch:
            self._room.offer_seat(seat, "human")
        self._guest.watch = False

    def _step_outside(self) -> None:
        inside = self._inside
        self._first_decision = self._decision + 1
        self._inside = None
        if inside:
            inside.sitting.stop_listening()
            self._room.drop(inside.attendee)

    # What is heard.

    def _hear(self, news: News) -> None:
        assert self._inside
        place = self._inside.place
        self._commentary.hear(news, place)
        if isinstance(news, Notice) and news.final:
            self._step_outside()
            self._guest.watch = False
        elif place.you is not None:
            self._reception.belongings[place.you].draft = place.draft
        self._audience(news)

    def _tell_of_change(self) -> None:
        self._audience(Changed())


def _way_out(label: str) -> Offer:
    return Offer(Action("leave"), label, commits=True)


def _lasts(action: Action, scene: Scene) -> bool:
    """Whether the action is still valid after moves that the guest had not yet seen."""
    offer = scene.offers.get(action.command)
    return offer is not None and offer.outlasts_moves
