"""One person's stay at a hosted table in a browser.

The page gets all that it shows from `Visit.look`, and sends each tap to `Visit.act`. A guest starts
"at the door", the page on which they give a name and join or watch.
"""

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

# The commands that work without a subject, such as a card or a move. A browser can send any
# command's name, so the others are ignored if they come without one.
_NEED_NO_SUBJECT = {*COMMANDS, *LISTED_BUILDING, "yes", "no"}


class _Inside(NamedTuple):
    """What a guest has from the moment the room lets them in."""

    attendee: Attendee
    place: Place
    sitting: Sitting


class Visit:
    """One guest's session in a browser, from the door to the table.

    It keeps `guest` up to date, which is what the browser stores to get back in. The `audience` is
    called whenever there may be something new to show. The `guard` catches errors in handling the
    table's updates. The `lender` is the owner of the phone, if the guest has borrowed it.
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
        self._inside: _Inside | None = None  # None while the guest is at the door.
        # Each tap carries the number of the decision that was on show. The numbers start at random,
        # so that a tap made on an earlier connection never matches.
        self._first_decision = randrange(1, 2**30)

    def begin(self) -> None:
        """Start the visit. A returning player or spectator skips the door. May raise `Refusal`."""
        self._room.watchers.append(self._tell_of_change)
        if self.guest.watch or self.guest.waits or self._reception.has_seat(self.guest):
            self._enter(self.guest.watch)

    def end(self) -> None:
        """End the visit, as when the page is closed. The table keeps the guest's seat for them."""
        self._room.watchers.remove(self._tell_of_change)
        self._leave_room()

    @property
    def is_in(self) -> bool:
        """Whether the guest has joined. One who waits for approval to take a seat has not."""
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
    def pending_decision(self) -> int | None:
        """The number of the decision if the guest has to move or vote now, and otherwise None.

        Each move or vote has a new number, so the caller can tell one from the next.
        """
        place = self._inside.place if self._inside else None
        # A place has a `draft` of a move whenever it is that player's turn.
        if place and (place.draft or place.questions.poll):
            return self._decision
        return None

    def allows(self, command: str) -> bool:
        """Whether the guest has joined, and is offered this command now."""
        return bool(self._inside and self.is_in and self._inside.sitting.scene.allows(command))

    def get_ready(self) -> None:
        """Ask for the next game on the guest's behalf, if they can ask for it now."""
        if self._inside and self.allows("again"):
            self._inside.sitting.act(Action("again"))

    def look(self) -> VisitScene:
        """The scene to show now: the door, the wait for a claimed seat, the lobby or the game.

        Its `speech`, for a screen reader, has only what is new since the last call.
        """
        inside = self._inside
        # A guest who still waits for approval to take a seat has no lobby, and so no scene.
        scene = inside.sitting.scene if inside and inside.attendee.lobby else None
        visit_scene = VisitScene(
            decision=self._decision,
            name=self.guest.name,
            guidance=self._commentary.guidance(scene),
            speech=self._commentary.take_speech(scene),
        )
        if not inside:
            return replace(visit_scene, door=self._reception.door_for(self.guest))
        if not scene:
            return replace(visit_scene, claim=self._claim_page())
        visit_scene = replace(
            visit_scene,
            scene=scene,
            seat_token=self.guest.token if inside.attendee.seats else "",
            target=self._room.hosted.target,
        )
        if scene.position:
            return self._with_game_details(visit_scene)
        return self._with_lobby_buttons(visit_scene)

    def act(self, action: Action, decision: int) -> Rest:
        """Carry out a tap. Raises as `Sitting.act` does.

        `decision` is the number of the scene that was tapped, by which a late tap is recognised.
        """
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
        """The number of what the guest has to decide now.

        It grows with each new thing to decide.
        """
        if not self._inside:
            return self._first_decision
        return self._first_decision + self._inside.place.decision

    def _claim_page(self) -> Claim:
        """What the guest sees while waiting for approval to take an absent player's seat."""
        aside = ""
        if self._lender or (self._room.players_vouch and self._room.started):
            aside = _("The other players can also agree on their phones.")
        return Claim(_(ASKING_FOR_SEAT), aside, Offer(Action("leave"), _("Back")))

    def _with_lobby_buttons(self, visit_scene: VisitScene) -> VisitScene:
        """Add the lobby's two buttons: one that sends a typed name, and one for leaving."""
        is_seated = bool(visit_scene.seat_token)
        if is_seated:
            by_name: Offer | None = Offer(Action("sit"), _("Change name"))
            way_out = _leave_button(_("Give up my seat"))
        else:
            by_name = self._seat_button()
            way_out = _leave_button(_("Stop watching"))
        return replace(visit_scene, by_name=by_name, way_out=way_out)

    def _with_game_details(self, visit_scene: VisitScene) -> VisitScene:
        """Add what the page shows once play has begun: the log, the review and their buttons."""
        is_seated = bool(visit_scene.seat_token)
        can_review = is_seated and self._reception.last_game_of(self.guest) is not None
        review = self._reception.kept_for_seat[self.guest.token].review if is_seated else None
        return replace(
            visit_scene,
            moments=self._commentary.moments,
            log=self._commentary.log,
            way_out=None if is_seated else _leave_button(_("Stop watching")),
            review=Offer(Action("review"), _("My review")) if can_review else None,
            by_name=self._name_button_in_game(),
            recap=review.recap() if review else None,
        )

    def _name_button_in_game(self) -> Offer | None:
        """The button that sends a typed name during a game. None if the guest needs none.

        A spectator uses it to get a seat. A player uses it to replace a default name like "Player
        2".
        """
        assert self._inside
        seat = self._inside.place.you
        if self.guest.watch:
            return self._seat_button()
        if seat is not None and is_default_name(self._room.players[seat].name):
            return Offer(Action("sit"), _("Change name"))
        return None

    def _seat_button(self) -> Offer | None:
        """The button that takes a spectator to their own seat or a free one.

        None if there is neither.
        """
        if self._reception.has_seat(self.guest):
            return Offer(Action("sit"), _("Back to the table"), main=True)
        return self._reception.seat_offer()

    # What is done.

    def _act_at_the_table(self, action: Action, decision: int) -> Rest:
        """Pass an action on to the guest's sitting.

        Raises `Refusal` if the table has changed since the scene that was tapped, unless the action
        is one that such a change does not affect.
        """
        if not self._inside:
            return None
        if action.subject is None and action.command not in _NEED_NO_SUBJECT:
            return None
        sitting = self._inside.sitting
        is_late = decision != self._decision
        if is_late and not _outlasts_moves(action, sitting.scene):
            raise Refusal(_("The table had just changed, so that tap did nothing."))
        self._commentary.drop_note()
        return sitting.act(action)

    def _ask_for_review(self) -> None:
        """Start the review of the guest's last game, and redraw the page as each part is ready."""
        if review := self._reception.review_for(self.guest):
            for task in review.begin(self._guard):
                task.add_done_callback(lambda _task: self._tell_of_change())

    def _enter(self, watch: bool) -> None:
        """Join the room, to play or to watch. Raises `Refusal`, leaving the guest at the door.

        A guest who has joined already joins afresh. That is how a change of name takes effect.
        """
        guest = self.guest
        # If the room refuses, these stay false, so that a reload does not try again by itself.
        guest.watch = False
        guest.waits = False
        self._commentary.drop_note()
        if self._inside:
            # The room is about to dismiss the old attendee as replaced. The guest need not be told.
            self._inside.sitting.stop_listening()
        try:
            lender = self._lender.token if self._lender else ""
            attendee = self._room.admit(guest.token, guest.name, watch, self._guard, lender)
        finally:
            self._leave_room()  # This drops the old attendee, if there was one.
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
        # The token changes when a guest on a borrowed phone is given back their old seat.
        self.guest.token = attendee.token
        self.guest.waits = self.is_in and attendee.is_latecomer

    def _restore_draft(self, place: Place) -> None:
        """Restore the move that was being built before a reload, unless play has moved on."""
        if place.you is None or not place.draft:
            return
        draft = self._reception.kept_for_seat[self.guest.token].draft
        if draft and draft.view == place.view:
            place.edit(replace(draft, view=place.view))

    def _leave(self) -> None:
        """Go back to the door. In the lobby this also gives up the seat."""
        self._leave_room()
        seat = self._room.seat_of(self.guest.token)
        if seat is not None and not (self.guest.watch or self._room.started):
            self._room.free_seat(seat)
        self.guest.watch = False
        self.guest.waits = False

    def _leave_room(self) -> None:
        """Take the guest out of the room and back to the door. Any seat is kept for them."""
        inside = self._inside
        self._first_decision = self._decision + 1  # Taps made before this no longer count.
        self._inside = None
        if inside:
            inside.sitting.stop_listening()
            self._room.drop(inside.attendee)

    # What is heard.

    def _hear(self, news: News) -> None:
        """Take in news from the guest's sitting, and pass it on to the audience.

        A final notice sends the guest back to the door. After other news, a player's half-built
        move is stored in case the page is reloaded.
        """
        assert self._inside
        place = self._inside.place
        self._commentary.hear(news, place)
        self._update_identity(self._inside.attendee)
        if isinstance(news, Notice) and news.final:
            self._leave_room()
            # A closed table may be reopened, and then the guest should rejoin as they were.
            if news.code != "closed":
                self.guest.watch = False
                self.guest.waits = False
        elif place.you is not None:
            self._reception.kept_for_seat[self.guest.token].draft = place.draft
        self._audience(news)

    def _tell_of_change(self) -> None:
        self._audience(Changed())


def _leave_button(label: str) -> Offer:
    return Offer(Action("leave"), label, commits=True)


def _outlasts_moves(action: Action, scene: Scene) -> bool:
    """Whether the action is still valid after moves that the guest had not yet seen."""
    offer = scene.offers.get(action.command)
    return offer is not None and offer.outlasts_moves
