"""One person's stay at a hosted table, in a browser: one `VisitScene` out, and one `act` in."""

from dataclasses import replace
from random import randrange
from typing import NamedTuple

from mustamaija_tui.app.commentary import Commentary
from mustamaija_tui.app.visit_scene import Claim, VisitScene
from mustamaija_tui.net.attendee import Attendee, Guard
from mustamaija_tui.net.reception import Identity, Reception
from mustamaija_tui.net.seats import clean_name
from mustamaija_tui.sitting.building import LISTED_BUILDING
from mustamaija_tui.sitting.command import Action, Rest
from mustamaija_tui.sitting.commands import COMMANDS
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Audience, News
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.scene import Offer, Scene
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Changed, Notice, Reset, Words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import ASKING_FOR_SEAT
from mustamaija_tui.text.players import is_default_name, shown_name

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
    told inside the `guard`. A guest on someone else's phone has that person as their `lender`.
    """

    def __init__(
        self,
        reception: Reception,
        guest: Identity,
        audience: Audience,
        guard: Guard,
        lender: Identity | None = None,
    ) -> None:
        self._reception = reception
        self._room = reception.room
        self.guest = guest
        self._lender = lender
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
        if self.guest.watch or self.guest.waits or self._reception.has_seat(self.guest):
            self._enter(self.guest.watch)

    def end(self) -> None:
        """Go away. The seat is kept for the guest."""
        self._room.watchers.remove(self._tell_of_change)
        self._step_outside()

    @property
    def is_in(self) -> bool:
        """Whether the guest is past the door, and does not wait for the answer to a claim."""
        return bool(self._inside and self._inside.attendee.lobby)

    @property
    def is_at_the_door(self) -> bool:
        return self._inside is None

    @property
    def name(self) -> str:
        """The guest's name as the table shows it."""
        place = self._inside.place if self._inside else None
        if place and place.you is not None:
            return place.labels[place.you].name
        return shown_name(self.guest.name) or _("Player")

    @property
    def errand(self) -> int | None:
        """A number for the move or the vote that is wanted of the guest. None if neither is."""
        place = self._inside.place if self._inside else None
        if place and (place.draft or place.questions.poll):
            return self._decision
        return None

    def allows(self, command: str) -> bool:
        return bool(self._inside and self.is_in and self._inside.sitting.scene.allows(command))

    def get_ready(self) -> None:
        """Ask for the next game, if the guest can. Another person on the phone has done so."""
        if self._inside and self.allows("again"):
            self._inside.sitting.act(Action("again"))

    def look(self) -> VisitScene:
        """What there is to show now. Its `speech` is what has come since the last look."""
        inside = self._inside
        scene = inside.sitting.scene if inside and inside.attendee.lobby else None
        seen = VisitScene(
            decision=self._decision,
            name=self.guest.name,
            guidance=self._commentary.guidance(scene),
            speech=self._commentary.take_speech(scene),
        )
        if not inside:
            return replace(seen, door=self._reception.door_for(self.guest))
        if not scene:
            return replace(seen, claim=self._claim())
        seen = replace(
            seen,
            scene=scene,
            seat_token=self.guest.token if inside.attendee.seats else "",
            target=self._room.hosted.target,
        )
        return self._at_the_table(seen) if scene.position else self._in_the_lobby(seen)

    def act(self, action: Action, decision: int) -> Rest:
        """Do what the guest asked while `decision` was on show. Raises as `Sitting.act` does."""
        match action.command:
            case "sit":
                self.guest.name = clean_name(action.subject)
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

    def _claim(self) -> Claim:
        aside = ""
        if self._lender or (self._room.players_vouch and self._room.started):
            aside = _("The other players can also agree on their phones.")
        return Claim(_(ASKING_FOR_SEAT), aside, Offer(Action("leave"), _("Back")))

    def _in_the_lobby(self, seen: VisitScene) -> VisitScene:
        if seen.seat_token:
            by_name: Offer | None = Offer(Action("sit"), _("Change name"))
            way_out = _way_out(_("Give up my seat"))
        else:
            by_name = self._way_to_a_seat()
            way_out = _way_out(_("Stop watching"))
        return replace(seen, by_name=by_name, way_out=way_out)

    def _at_the_table(self, seen: VisitScene) -> VisitScene:
        has_review = seen.seat_token and self._reception.last_game_of(self.guest)
        review = self._reception.belongings[self.guest.token].review if seen.seat_token else None
        return replace(
            seen,
            moments=self._commentary.moments,
            log=self._commentary.log,
            way_out=None if seen.seat_token else _way_out(_("Stop watching")),
            review=Offer(Action("review"), _("My review")) if has_review else None,
            by_name=self._naming_at_the_table(),
            recap=review.recap() if review else None,
        )

    def _naming_at_the_table(self) -> Offer | None:
        """What a typed name can get now: a seat for a spectator, or a name for "Player 2"."""
        assert self._inside
        seat = self._inside.place.you
        if self.guest.watch:
            return self._way_to_a_seat()
        if seat is not None and is_default_name(self._room.players[seat].name):
            return Offer(Action("sit"), _("Change name"))
        return None

    def _way_to_a_seat(self) -> Offer | None:
        """A spectator's way to play: back to a seat that they have, or to a vacant one."""
        if self._reception.has_seat(self.guest):
            return Offer(Action("sit"), _("Back to the table"), main=True)
        return self._reception.seat_offer()

    # What is done.

    def _act_at_the_table(self, action: Action, decision: int) -> Rest:
        if not self._inside:
            return None
        if action.subject is None and action.command not in _NEED_NO_SUBJECT:
            return None
        sitting = self._inside.sitting
        if decision != self._decision and not _lasts(action, sitting.scene):
            raise Refusal(_("The table had just changed, so that tap did nothing."))
        self._commentary.drop_note()
        return sitting.act(action)

    def _ask_for_review(self) -> None:
        if review := self._reception.review_for(self.guest):
            judging = review.begin(self._guard)
            judging.add_done_callback(lambda _task: self._tell_of_change())

    def _enter(self, watch: bool) -> None:
        guest = self.guest
        # These two stay false if the room refuses.
        guest.watch = False
        guest.waits = False
        self._commentary.drop_note()
        if self._inside:
            self._inside.sitting.stop_listening()  # A change of name replaces it, which is no news.
        try:
            lender = self._lender.token if self._lender else ""
            attendee = self._room.admit(guest.token, guest.name, watch, self._guard, lender)
        finally:
            self._step_outside()
        guest.watch = watch
        place = Place(attendee)
        sitting = Sitting(place)
        sitting.adapt(Manner("touch"))
        self._inside = _Inside(attendee, place, sitting)
        self._update_identity(attendee)
        self._restore_draft(place)
        self._commentary.hear(Reset(), place)
        sitting.listen(self._hear)

    def _update_identity(self, attendee: Attendee) -> None:
        """Note what the browser must remember to get the guest back in after a reload."""
        self.guest.token = attendee.token  # A borrower is given the token of their old seat.
        self.guest.waits = self.is_in and attendee.is_latecomer

    def _restore_draft(self, place: Place) -> None:
        """Bring back the seat's half-built move, unless the game has moved on."""
        if place.you is None or not place.draft:
            return
        draft = self._reception.belongings[self.guest.token].draft
        if draft and draft.view == place.view:
            place.edit(replace(draft, view=place.view))

    def _leave(self) -> None:
        """Go back to the door. In the lobby this also gives up the seat."""
        self._step_outside()
        seat = self._room.seat_of(self.guest.token)
        if seat is not None and not (self.guest.watch or self._room.started):
            self._room.free_seat(seat)
        self.guest.watch = False
        self.guest.waits = False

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
        self._update_identity(self._inside.attendee)
        if isinstance(news, Notice) and news.final:
            self._step_outside()
            if news.code != "closed":  # A table that is reopened lets the guest straight back in.
                self.guest.watch = False
                self.guest.waits = False
        elif place.you is not None:
            self._reception.belongings[self.guest.token].draft = place.draft
        self._audience(news)

    def _tell_of_change(self) -> None:
        self._audience(Changed())


def _way_out(label: str) -> Offer:
    return Offer(Action("leave"), label, commits=True)


def _lasts(action: Action, scene: Scene) -> bool:
    """Whether the action is still valid after moves that the guest had not yet seen."""
    offer = scene.offers.get(action.command)
    return offer is not None and offer.outlasts_moves
