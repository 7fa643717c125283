"""The page of people: switching to another, adding, renaming, merging and hiding."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.history import read_history
from mustamaija_tui.app.welcome import LEARNERS_OPPONENT, Welcome
from mustamaija_tui.storage.outcomes import OutcomeCache
from mustamaija_tui.storage.people import Person, change_person, roster
from mustamaija_tui.storage.playing import changes_to_play_as, playing
from mustamaija_tui.storage.settings import Preferences
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _, current_language, ngettext
from mustamaija_tui.text.players import PORTRAITS, shown_name


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that can be chosen on the page."""

    key: str
    label: str
    effect: Callable[[], None]
    portrait: int | None = None  # The picture to show while it is pointed at.
    about: str = ""
    slow: bool = False  # Whether the effect reads the History. A slow one changes no setting.


@dataclass(frozen=True, slots=True)
class Step:
    """What the page asks now: one of the `options`, or a name if there is a `take_name`."""

    heading: str
    options: Sequence[Option] = ()
    take_name: Callable[[str], None] | None = None
    usual: str = "0"  # The key of the option that is pointed at first.


def people_to_pick() -> list[Person]:
    """The stored people who are not hidden."""
    return [person for person in roster().people if not person.hidden]


class People:
    """The model of the People page, which asks one question at a time.

    Each question is a method that returns a `Step`, and `step` is the current one. Any answer may
    raise `Refusal`.
    """

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._step: Callable[[], Step] = self._who_is_playing
        self.done = False  # Whether it is time to go back to the menu.
        self.destination: Destination = None  # Where to go from the menu then, if anywhere.
        self.news = ""  # A message that tells what the last answer did.

    @property
    def step(self) -> Step:
        return self._step()

    def back(self) -> None:
        """Go back one level.

        A question under Edit goes back to Edit. Edit and the new person's name go back to the list
        of people. That list and the offer of the tutorial close the page.
        """
        self.done = self._step in (self._who_is_playing, self._offer_tutorial)
        if self._step in (self._who_is_playing, self._new_name, self._edit):
            self._ask(self._who_is_playing)
        else:
            self._ask(self._edit)

    @property
    def _me(self) -> Person:
        return playing(self._preferences.settings)

    def _ask(self, step: Callable[[], Step], news: str = "") -> None:
        """Make `step` the current question, and show `news` with it."""
        self._step = step
        self.news = news

    def _leading_to(self, step: Callable[[], Step]) -> Callable[[], None]:
        """An option's effect that only goes on to another step."""
        return partial(self._ask, step)

    def _list(self, heading: str, options: Iterable[Option], usual: str = "0") -> Step:
        """A step with these options and Back. `usual` is the key of the one selected at first."""
        return Step(heading, [*options, Option("0", _("Back"), self.back)], usual=usual)

    def _confirmation(self, question: str, agreed: Callable[[], None]) -> Step:
        """A question with Yes and No, whose keys are their first letters."""
        yes = Option(_("Yes")[0].lower(), _("Yes"), agreed)
        no = Option(_("No")[0].lower(), _("No"), self.back)
        return Step(question, [yes, no], usual=no.key)

    # Switching.

    def _who_is_playing(self) -> Step:
        """The page's first step: the people to switch to, followed by Add and Edit."""
        me = self._me
        people = [each for each in roster().people if not each.hidden or each.id == me.id]
        if not roster().is_stored(me):
            people.insert(0, me)
        my_number = [each.id for each in people].index(me.id) + 1
        options = [
            *_numbered(people, self._switch_to),
            Option("a", _("Add a person"), self._leading_to(self._new_name)),
            Option(
                "e",
                _("Edit: {name}", name=shown_name(me.name)),
                self._leading_to(self._edit),
                portrait=me.portrait or 0,
                about=_("Name, portrait, tour, merging and hiding."),
            ),
        ]
        return self._list(_("Who is playing?"), options, usual=str(my_number))

    def _switch_to(self, person: Person) -> None:
        """Make this person the one who is playing, in their own language, and close the page."""
        me = self._me
        if person.id != me.id:
            # Store the previous person and their language, so that they can be switched back to.
            # Someone who never gave a name has not been stored before.
            change_person(me, language=me.language or current_language())
            if person.language and person.language != current_language():
                self._preferences.change_settings(language=person.language)
        self._play_as(person)
        self.news = _("{name} is playing.", name=shown_name(person.name))
        self.done = True

    def _play_as(self, person: Person) -> None:
        """Change the settings so that they are this person's."""
        if changes := changes_to_play_as(person, self._preferences.settings):
            self._preferences.change_settings(**changes)

    def _new_name(self) -> Step:
        return Step(_("What is the new person's name?"), take_name=self._add)

    def _add(self, name: str) -> None:
        """Store a new person with this name, switch to them, and offer them the tutorial."""
        _check_is_free(name)
        # With no changes given, `change_person` only stores the person.
        change_person(self._me)
        newcomer = change_person(roster().called(name))
        self._switch_to(newcomer)
        self.done = False  # Switching would close the page, but there is one more question.
        self._ask(self._offer_tutorial, self.news)

    def _offer_tutorial(self) -> Step:
        """The step that asks a newly added person whether they want the tutorial."""
        return self._confirmation(_(Welcome.WHETHER_TO_LEARN), self._start_tutorial)

    def _start_tutorial(self) -> None:
        self._preferences.change_settings(opponent=LEARNERS_OPPONENT)
        self.news = ""
        self.destination = "tutorial"
        self.done = True

    # Changing the person who is playing.

    def _edit(self) -> Step:
        """The step that lists what can be changed about the person who is playing."""
        me = self._me
        others = self._others()
        portrait = me.portrait or 0
        # Each row is a key, a label, the step that it leads to, and a remark.
        steps = [
            ("r", _("Rename"), self._other_name, _("Your games and progress stay yours.")),
            ("p", _("Choose a portrait"), self._portraits, ""),
            ("t", _("Start the tour afresh"), self._confirm_new_tour, _("No game is lost.")),
        ]
        if others:
            about = _("For when two names are really one person.")
            steps.append(("m", _("Merge someone into me"), self._whom_to_merge, about))
        about = _("For a name in the guest book that was you, such as on a phone.")
        link = Option("g", _("Link a guest to me"), self._find_guests, portrait, about, slow=True)
        if roster().merged_into(me):
            steps.append(("u", _("Undo a merge"), self._whom_to_unmerge, ""))
        if others:
            steps.append(
                ("h", _("Hide or show someone"), self._whom_to_hide, _("No game is lost."))
            )
        options = [
            Option(key, label, self._leading_to(step), portrait, about)
            for key, label, step, about in steps
        ]
        return self._list(shown_name(me.name), [*options, link], usual="r")

    def _others(self) -> list[Person]:
        me = self._me
        return [person for person in roster().people if person.id != me.id]

    def _other_name(self) -> Step:
        """The step that asks for a new name for the person who is playing."""
        question = _("What is the new name of {name}?", name=shown_name(self._me.name))
        return Step(question, take_name=self._rename)

    def _rename(self, name: str) -> None:
        """Rename the person who is playing. Raises `Refusal` if someone else has the name."""
        me = self._me
        if not me.is_called(name):
            _check_is_free(name)
            _check_no_guest_has(name)
        renamed = change_person(me, name=name, level=self._preferences.settings.opponent)
        changes = changes_to_play_as(renamed, self._preferences.settings)
        self._preferences.change_settings(**changes | {"name": renamed.name})
        news = _("{old} is now {new}.", old=shown_name(me.name), new=shown_name(renamed.name))
        self._ask(self._who_is_playing, news)

    def _portraits(self) -> Step:
        """The step for choosing a portrait. One that is in use shows its owner's name."""
        owners = {person.portrait: shown_name(person.name) for person in people_to_pick()}
        options = []
        for number, label in enumerate(PORTRAITS):
            choose = partial(self._choose_portrait, number)
            owner = owners.get(number, "")
            options.append(Option(str(number + 1), _(label), choose, portrait=number, about=owner))
        current = self._me.portrait or 0
        return self._list(_("Choose a portrait"), options, usual=str(current + 1))

    def _choose_portrait(self, number: int) -> None:
        change_person(self._me, portrait=number)
        self._ask(self._who_is_playing, _("Your portrait: {which}.", which=_(PORTRAITS[number])))

    def _confirm_new_tour(self) -> Step:
        question = _("Start the tour afresh from the first stop? Your games and rating stay.")
        return self._confirmation(question, self._start_new_tour)

    def _start_new_tour(self) -> None:
        """Send the player back to the tour's first stop, by giving them a new round of the tour."""
        me = self._me
        # The progress of merged people counts too, so the new round must be new for all of them.
        rounds = [each.tour_round for each in (me, *roster().merged_into(me))]
        change_person(me, tour_round=max(rounds) + 1)
        self._ask(self._who_is_playing, _("The tour begins again at the first stop."))

    # Merging.

    def _whom_to_merge(self) -> Step:
        options = _numbered(self._others(), self._prepare_merge, slow=True)
        return self._list(_("Who else is really you?"), options)

    def _find_guests(self) -> None:
        """Look for guests in the History, and ask which of them was really the player.

        A guest is a name that has games here but is not a stored person. Raises `Refusal` if there
        is none.
        """
        history = read_history(self._me)
        guests = [person for person in history.people if history.is_guest(person)]
        if not guests:
            raise Refusal(_("No guest has a game here."))
        self._ask(partial(self._whom_to_link, guests))

    def _whom_to_link(self, guests: Sequence[Person]) -> Step:
        options = _numbered(guests, self._prepare_merge, slow=True)
        return self._list(_("Which guest was really you?"), options)

    def _prepare_merge(self, other: Person) -> None:
        """Count the other person's games, and then ask the player to confirm the merge."""
        self._ask(partial(self._confirm_merge, other, _count_games(other)))

    def _confirm_merge(self, other: Person, games: int) -> Step:
        question = ngettext(
            "Merge {other} into {me}? Their {n} game and their progress will count for {me}, "
            "and the rating is worked out again. You can undo this.",
            "Merge {other} into {me}? Their {n} games and their progress will count for {me}, "
            "and the rating is worked out again. You can undo this.",
            games,
            other=shown_name(other.name),
            me=shown_name(self._me.name),
        )
        return self._confirmation(question, partial(self._merge, other))

    def _merge(self, other: Person) -> None:
        """Make the other person's games and progress count for the person who is playing."""
        me = change_person(self._me, merged_into=None)
        change_person(other, merged_into=me.id)
        news = _(
            "{other} is merged into {me}.", other=shown_name(other.name), me=shown_name(me.name)
        )
        self._ask(self._who_is_playing, news)

    def _whom_to_unmerge(self) -> Step:
        options = _numbered(roster().merged_into(self._me), self._undo_merge)
        return self._list(_("Who is a separate person after all?"), options)

    def _undo_merge(self, other: Person) -> None:
        # Syncing two computers can leave two people merged into each other, so both are cleared.
        change_person(self._me, merged_into=None)
        change_person(other, merged_into=None)
        news = _("{name} has their own games and progress again.", name=shown_name(other.name))
        self._ask(self._who_is_playing, news)

    # Hiding.

    def _whom_to_hide(self) -> Step:
        options = _numbered(self._others(), self._hide_or_show)
        return self._list(_("Hide or show someone"), options)

    def _hide_or_show(self, other: Person) -> None:
        was_hidden = other.hidden
        change_person(other, hidden=not was_hidden)
        if was_hidden:
            news = _("{name} is in the lists again.", name=shown_name(other.name))
        else:
            news = _("{name} is hidden. No game was lost.", name=shown_name(other.name))
        self._ask(self._who_is_playing, news)


def _numbered(
    people: Iterable[Person], effect: Callable[[Person], None], slow: bool = False
) -> list[Option]:
    """An option for each person, with the keys 1, 2, 3 and so on. It calls `effect` on them."""
    options = []
    for number, person in enumerate(people, 1):
        label = shown_name(person.name)
        if person.hidden:
            label = _("{name} (hidden)", name=label)
        portrait = person.portrait or 0
        options.append(Option(str(number), label, partial(effect, person), portrait, slow=slow))
    return options


def _check_is_free(name: str) -> None:
    """Raise `Refusal` if a stored person has this name."""
    holder = roster().named(name)
    if not holder:
        return
    if not holder.is_called(name):
        message = _("{name} has been merged into {other}. Undo that, or choose another name.")
        raise Refusal(message.format(name=shown_name(name), other=shown_name(holder.name)))
    if holder.hidden:
        message = _("There is a hidden person called {name}. Show them, or choose another name.")
    else:
        message = _("There is already a person called {name}. Choose another name.")
    raise Refusal(message.format(name=shown_name(holder.name)))


def _check_no_guest_has(name: str) -> None:
    """Raise `Refusal` if a guest has games under this name, as a rename would take them over."""
    people = roster()
    guest = people.called(name)
    with OutcomeCache() as cache:
        for game in cache.mentioning(name, name.lower(), name.title()):
            if people.sits_among(guest, game.seats):
                message = _("{name} has games here. If that is you, add {name} and then merge.")
                raise Refusal(message.format(name=shown_name(name)))


def _count_games(person: Person) -> int:
    """How many games of the History are this person's. Raises `Refusal`."""
    people = roster()
    with OutcomeCache() as cache:
        games = (game for game in cache.newest_first() if people.sits_among(person, game.seats))
        return len({game.identity for game in games})
