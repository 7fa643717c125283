"""A browser at a hosted table. Several people may share it, behind a curtain."""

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
        self._visits = [self._own]
        self._shown: Visit | None = self._own  # None while the curtain is down.
        self._invited: Visit | None = None  # To whom the phone is being passed, by choice.
        # The errand of someone else that the holder knew of when they took the phone.
        self._errand_put_off: int | None = None
        self._curtains_decision = randrange(2**30, 2**31)  # No visit's decision has this number.

    def begin(self) -> None:
        """Let everyone on the phone back in. Raises `Refusal` if its owner is refused."""
        has_seat = self._reception.has_seat
        borrowers = [each for each in self._owner.borrowers if each.waits or has_seat(each)]
        self._owner.borrowers = []
        try:
            self._own.begin()
        finally:
            for borrower in borrowers:
                with suppress(Refusal):  # They may be playing on a device of their own by now.
                    self._add(borrower).begin()
            if any(visit.is_in for visit in self._visits[1:]):
                self._shown = None  # Anyone may be holding the phone.

    def end(self) -> None:
        for visit in self._visits:
            visit.end()

    def say(self, note: Words) -> None:
        """Show a note to whoever holds the phone."""
        if self._shown:
            self._shown.say(note)

    def look(self) -> VisitScene:
        """What there is to show now."""
        self._lower_curtain_if_due()
        if not self._shown:
            return VisitScene(curtain=self._curtain(), decision=self._curtains_decision)
        seen = self._shown.look()
        if seen.door:
            return replace(seen, door=self._shared_door(seen.door))
        return replace(seen, sharing=self._sharing(seen))

    def act(self, action: Action, decision: int) -> Rest:
        """Do what was tapped while `decision` was on show. Raises as `Sitting.act` does."""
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
            case "sit" if namesake := self._other_called(action.subject):
                self._show(namesake)
            case "again" if shown and shown.allows("again"):
                return self._ask_for_next_game(shown, decision)
            case _ if shown:
                return shown.act(action, decision)
        return None

    # Who is on the phone.

    def _add(self, borrower: Identity) -> Visit:
        visit = Visit(self._reception, borrower, self._audience, self._guard, lender=self._owner)
        self._owner.borrowers.append(borrower)
        self._visits.append(visit)
        return visit

    def _forget(self, visit: Visit) -> None:
        """Take a borrower off the phone. A seat of theirs is kept for them, like anyone's."""
        self._visits.remove(visit)
        self._owner.borrowers = [each.guest for each in self._visits[1:]]
        visit.end()
        if self._invited is visit:
            self._invited = None

    def _share(self) -> None:
        """Show the door to one more person."""
        if self._shown and self._may_share:
            newcomer = self._add(Identity())
            newcomer.begin()
            self._shown = newcomer
            self._errand_put_off = None

    @property
    def _may_share(self) -> bool:
        has_room = len(self._owner.borrowers) < MOST_BORROWERS
        return has_room and self._own.is_in and not self._owner.watch

    def _stop_sharing(self) -> None:
        if self._shown and self._shown is not self._own:
            self._forget(self._shown)
            self._shown = None

    def _others(self) -> list[Visit]:
        """Those who can take the phone over: they are in, or have a seat to go back to."""
        return [
            visit
            for visit in self._visits
            if visit is not self._shown and (visit.is_in or self._reception.has_seat(visit.guest))
        ]

    def _other_called(self, name: str) -> Visit | None:
        """Someone else on this phone, if their name has been given at the door."""
        if not (self._shown and self._shown.is_at_the_door):
            return None
        wanted = clean_name(name).casefold()
        return next((each for each in self._others() if each.name.casefold() == wanted), None)

    def _visit_numbered(self, number: int | None) -> Visit | None:
        if number is None or number >= len(self._visits):
            return None
        return self._visits[number]

    # Passing it on.

    def _pass_to(self, visit: Visit | None) -> None:
        """Lower the curtain for someone. If they have been on their own device, they come back."""
        if visit and visit.is_at_the_door and self._reception.has_seat(visit.guest):
            visit.act(Action("sit", visit.guest.name), decision=0)
        self._shown = None
        self._invited = visit

    def _show(self, visit: Visit | None) -> None:
        """Lift the curtain for someone, even if it was lowered for another."""
        if not visit:
            return
        self._shown = visit
        self._invited = None
        needed = self._needed()
        self._errand_put_off = needed.errand if needed else None
        for other in self._visits[1:]:
            never_got_in = other.is_at_the_door and not self._reception.has_seat(other.guest)
            if other is not visit and never_got_in:
                self._forget(other)

    def _needed(self) -> Visit | None:
        """Someone of whom a move or a vote is wanted, and who does not hold the phone."""
        hidden = (visit for visit in self._visits if visit is not self._shown)
        return next((visit for visit in hidden if visit.errand is not None), None)

    def _lower_curtain_if_due(self) -> None:
        """Hide the cards if another person is needed, and the holder has nothing to do."""
        needed = self._needed()
        shown = self._shown
        if not (needed and shown) or needed.errand == self._errand_put_off:
            return
        is_giving_a_name = shown.is_at_the_door and not self._reception.has_seat(shown.guest)
        is_busy = shown.errand is not None or (is_giving_a_name and shown is not self._own)
        if not is_busy:
            self._shown = None

    def _ask_for_next_game(self, shown: Visit, decision: int) -> Rest:
        """One tap makes everyone on the phone ready."""
        rest = shown.act(Action("again"), decision)
        if not shown.allows("again"):  # The tap counted.
            for visit in self._visits:
                visit.get_ready()
        return rest

    # What is shown.

    def _curtain(self) -> Curtain:
        needed = self._needed()
        taker = self._invited or needed
        if taker:
            words = _("Pass the phone to {name}.", name=taker.name)
        else:
            words = _("Who has the phone?")
        people = [visit for visit in self._visits if visit.is_in or visit is self._own]
        people.sort(key=lambda visit: visit is not taker)
        takers = tuple(self._taking(visit, main=visit is taker) for visit in people)
        return Curtain(words, takers, calls=needed is not None)

    def _taking(self, visit: Visit, main: bool = False) -> Offer:
        """The button with which someone says that they hold the phone."""
        action = Action("show", self._visits.index(visit))
        return Offer(action, _("I am {name}", name=visit.name), main=main, commits=True)

    def _shared_door(self, door: Door) -> Door:
        """The door, with a way back to the phone's other people. A borrower cannot only watch."""
        ways_in = list(door.ways_in)
        others = [visit for visit in self._visits if visit is not self._shown and visit.is_in]
        if self._shown is not self._own:
            ways_in = [offer for offer in ways_in if offer.name != "watch"]
            others = others or [self._own]
        return door._replace(ways_in=(*ways_in, *map(self._taking, others)))

    def _sharing(self, seen: VisitScene) -> tuple[Offer, ...]:
        """The menu's buttons for passing the phone on, and for who shares it."""
        offers = [
            Offer(
                Action("pass_to", self._visits.index(visit)),
                _("Pass the phone to {name}", name=visit.name),
            )
            for visit in self._others()
        ]
        if self._may_share and seen.scene:
            offers.append(Offer(Action("share"), _("Share this phone"), commits=True))
        if self._shown is not self._own:
            offers.append(Offer(Action("unshare"), _("Stop using this phone"), commits=True))
        return tuple(offers)
