"""A browser at a hosted table, which several players may share by passing the phone round.

The phone has an owner, and the others who use it are borrowers. The "door" is the page on which
someone gives a name and joins. The "curtain" is the page that hides all cards while the phone
changes hands.
"""

from contextlib import suppress
from dataclasses import replace
from random import randrange

from mustamaija_tui.app.visit_scene import Curtain, Door, VisitScene
from mustamaija_tui.net.attendee import Guard
from mustamaija_tui.net.reception import MOST_BORROWERS, Identity, Owner, Reception
from mustamaija_tui.net.seats import clean_name
from mustamaija_tui.net.visit import Visit
from mustamaija_tui.sitting.command import Action, Rest
from mustamaija_tui.sitting.news import Audience
from mustamaija_tui.sitting.scene import Offer
from mustamaija_tui.table.updates import Words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


class Phone:
    """Has a `Visit` for each person who uses the browser, and shows one of them at a time.

    They are all at the table for as long as the page is open. When a move or a vote is wanted of
    someone who does not hold the phone, a curtain hides the cards until they tap their name.
    """

    def __init__(
        self, reception: Reception, owner: Owner, audience: Audience, guard: Guard
    ) -> None:
        self._reception = reception
        self._owner = owner
        self._audience = audience
        self._guard = guard
        self._own = Visit(reception, owner, audience, guard)
        self._visits = [self._own]  # The owner's comes first. Buttons name a visit by its index.
        self._shown: Visit | None = self._own  # None while the curtain is down.
        self._passed_to: Visit | None = None  # Who was chosen with "Pass the phone to…".
        # Another person's move or vote that was already waiting when the holder took the phone.
        # The holder took it knowingly, so that decision does not lower the curtain again.
        self._postponed_decision: int | None = None
        # Every scene has a decision number, which taps send back. The curtain's number is above
        # those of the visits, so that a tap on the curtain never counts as a move.
        self._curtains_decision = randrange(2**30, 2**31)

    def begin(self) -> None:
        """Start the owner's visit, and those of the borrowers whom the browser remembers.

        A borrower is forgotten unless they have a seat or wait for one. Raises `Refusal` if the
        owner is refused, but the borrowers are let in even then.
        """
        has_seat = self._reception.has_seat
        returning = [guest for guest in self._owner.borrowers if guest.waits or has_seat(guest)]
        self._owner.borrowers = []  # `_add` lists them again.
        try:
            self._own.begin()
        finally:
            for borrower in returning:
                with suppress(Refusal):  # They may be playing on a device of their own by now.
                    self._add(borrower).begin()
            if any(visit.is_in for visit in self._borrowers_visits):
                self._shown = None  # Any of them may be holding the phone, so lower the curtain.

    def end(self) -> None:
        for visit in self._visits:
            visit.end()

    def say(self, note: Words) -> None:
        """Show a note to whoever holds the phone."""
        if self._shown:
            self._shown.say(note)

    def look(self) -> VisitScene:
        """The scene to show now: the curtain, or else the scene of whoever holds the phone."""
        self._lower_curtain_if_due()
        if not self._shown:
            return VisitScene(curtain=self._curtain(), decision=self._curtains_decision)
        visit_scene = self._shown.look()
        if visit_scene.door:
            return replace(visit_scene, door=self._door_of_shared_phone(visit_scene.door))
        return replace(visit_scene, sharing=self._sharing_buttons(visit_scene))

    def act(self, action: Action, decision: int) -> Rest:
        """Carry out a tap. Raises as `Sitting.act` does.

        Commands about sharing the phone are handled here, and all others by the visit on show.
        `decision` is the number of the scene that was tapped.
        """
        shown = self._shown
        match action.command:
            case "show":
                self._show(self._visit_numbered(action.subject))
            case "pass_to":
                self._pass_to(self._visit_numbered(action.subject))
            case "share":
                self._share()
            case "unshare":
                self._stop_sharing()
            case "sit" if namesake := self._other_user_named(action.subject):
                # The name typed at the door is already on this phone, so switch to that person.
                self._show(namesake)
            case "again" if shown and shown.allows("again"):
                return self._ask_for_next_game(shown, decision)
            case _ if shown:
                return shown.act(action, decision)
        return None

    # Who is on the phone.

    @property
    def _borrowers_visits(self) -> list[Visit]:
        return [visit for visit in self._visits if visit is not self._own]

    def _add(self, borrower: Identity) -> Visit:
        """Add a borrower to the phone, and return their visit, which has not begun yet."""
        visit = Visit(self._reception, borrower, self._audience, self._guard, lender=self._owner)
        self._owner.borrowers.append(borrower)
        self._visits.append(visit)
        return visit

    def _forget(self, visit: Visit) -> None:
        """Take a borrower off the phone. If they have a seat, the table keeps it for them."""
        self._visits.remove(visit)
        self._owner.borrowers = [other.guest for other in self._borrowers_visits]
        visit.end()
        if self._passed_to is visit:
            self._passed_to = None

    def _share(self) -> None:
        """Add a new borrower to the phone, and show them the door so that they can give a name."""
        if self._shown and self._may_share:
            newcomer = self._add(Identity())
            newcomer.begin()
            self._shown = newcomer
            self._postponed_decision = None

    @property
    def _may_share(self) -> bool:
        """Whether one more person can be added.

        The owner must have joined, and not just to watch.
        """
        has_room = len(self._owner.borrowers) < MOST_BORROWERS
        return has_room and self._own.is_in and not self._owner.watch

    def _stop_sharing(self) -> None:
        """Take the person on show off the phone, unless it is the owner, and lower the curtain."""
        if self._shown and self._shown is not self._own:
            self._forget(self._shown)
            self._shown = None

    def _possible_takers(self) -> list[Visit]:
        """The other users who can take the phone: they have joined, or have a seat to return to."""
        return [
            visit
            for visit in self._visits
            if visit is not self._shown and (visit.is_in or self._reception.has_seat(visit.guest))
        ]

    def _other_user_named(self, name: str) -> Visit | None:
        """The visit of another user of this phone who has the name typed at the door.

        None if there is no such user, or if the person on show is not at the door.
        """
        if not (self._shown and self._shown.is_at_the_door):
            return None
        wanted = clean_name(name).casefold()
        for visit in self._possible_takers():
            if visit.name.casefold() == wanted:
                return visit
        return None

    def _visit_numbered(self, number: int | None) -> Visit | None:
        """The visit with the index that a button sent, or None if there is no such visit."""
        if number is None or number >= len(self._visits):
            return None
        return self._visits[number]

    # Passing it on.

    def _pass_to(self, visit: Visit | None) -> None:
        """Lower the curtain, and ask for the phone to be passed to this visit's guest."""
        if visit and visit.is_at_the_door and self._reception.has_seat(visit.guest):
            # They have been using their seat from another device, so they must sit down here again.
            # "sit" ignores the decision's number.
            visit.act(Action("sit", visit.guest.name), decision=0)
        self._shown = None
        self._passed_to = visit

    def _show(self, visit: Visit | None) -> None:
        """Lift the curtain and show this visit, even if the phone was meant for someone else."""
        if not visit:
            return
        self._shown = visit
        self._passed_to = None
        # They chose to look although another person may be needed, so that person can wait.
        needed = self._needed_visit()
        self._postponed_decision = needed.pending_decision if needed else None
        # A borrower who handed the phone back without joining is dropped.
        for other in self._borrowers_visits:
            never_joined = other.is_at_the_door and not self._reception.has_seat(other.guest)
            if other is not visit and never_joined:
                self._forget(other)

    def _needed_visit(self) -> Visit | None:
        """The visit of someone who has to move or vote but is not on show, or None."""
        hidden = (visit for visit in self._visits if visit is not self._shown)
        return next((visit for visit in hidden if visit.pending_decision is not None), None)

    def _lower_curtain_if_due(self) -> None:
        """Hide the cards if another person has to move or vote, and the holder is not busy."""
        needed = self._needed_visit()
        shown = self._shown
        if not (needed and shown):
            return
        if needed.pending_decision == self._postponed_decision:
            return  # The holder took the phone knowing that this person was needed.
        has_to_decide = shown.pending_decision is not None
        is_joining = shown.is_at_the_door and not self._reception.has_seat(shown.guest)
        is_joining_borrower = is_joining and shown is not self._own
        if not (has_to_decide or is_joining_borrower):
            self._shown = None

    def _ask_for_next_game(self, shown: Visit, decision: int) -> Rest:
        """Ask for the next game for the person on show, and then for everyone else on the phone."""
        remaining_work = shown.act(Action("again"), decision)
        was_accepted = not shown.allows("again")  # Someone who is ready is no longer offered it.
        if was_accepted:
            for visit in self._visits:
                visit.get_ready()
        return remaining_work

    # What is shown.

    def _curtain(self) -> Curtain:
        """The curtain's contents: who should take the phone, and a button for each of its users."""
        needed = self._needed_visit()
        taker = self._passed_to or needed
        if taker:
            words = _("Pass the phone to {name}.", name=taker.name)
        else:
            words = _("Who has the phone?")
        users = [visit for visit in self._visits if visit.is_in or visit is self._own]
        users.sort(key=lambda visit: visit is not taker)  # The taker's button comes first.
        buttons = tuple(self._show_button(visit, main=visit is taker) for visit in users)
        return Curtain(words, buttons, calls=needed is not None)

    def _show_button(self, visit: Visit, main: bool = False) -> Offer:
        """The button with which someone says that they hold the phone."""
        action = Action("show", self._visits.index(visit))
        return Offer(action, _("I am {name}", name=visit.name), main=main, commits=True)

    def _door_of_shared_phone(self, door: Door) -> Door:
        """The door, with a button added for switching to each other user of the phone."""
        ways_in = list(door.ways_in)
        others = [visit for visit in self._visits if visit is not self._shown and visit.is_in]
        if self._shown is not self._own:
            # A borrower cannot join as a spectator, and can always hand the phone back.
            ways_in = [offer for offer in ways_in if offer.name != "watch"]
            others = others or [self._own]
        switches = [self._show_button(visit) for visit in others]
        return door._replace(ways_in=(*ways_in, *switches))

    def _sharing_buttons(self, visit_scene: VisitScene) -> tuple[Offer, ...]:
        """The menu's buttons for passing the phone on, and for starting or stopping sharing it."""
        offers = [
            Offer(
                Action("pass_to", self._visits.index(visit)),
                _("Pass the phone to {name}", name=visit.name),
            )
            for visit in self._possible_takers()
        ]
        if self._may_share and visit_scene.scene:
            offers.append(Offer(Action("share"), _("Share this phone"), commits=True))
        if self._shown is not self._own:
            offers.append(Offer(Action("unshare"), _("Stop using this phone"), commits=True))
        return tuple(offers)
