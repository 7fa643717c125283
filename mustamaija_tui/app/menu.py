"""The menu: what it offers now, and what each entry starts or opens."""

from contextlib import suppress
from datetime import date

from mustamaija_tui.app.daily import OPPONENT, DailyStatus, daily_status, open_daily
from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.menu_entries import MENU, Entry
from mustamaija_tui.app.tour import Tour, stop_of
from mustamaija_tui.bots.levels import LEVELS, rating
from mustamaija_tui.storage.games import (
    Autosave,
    continue_game,
    latest_unfinished,
    waiting_rated_game,
)
from mustamaija_tui.storage.people import roster
from mustamaija_tui.storage.playing import changes_to_play_as, playing, remember_language
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.settings import Preferences
from mustamaija_tui.table.dealing import EVENING, mixed_company, new_game, rated_game
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import level_about, player_names, shown_name


class Menu:
    """The menu's model. It remembers what it last read from the stored games and the tour."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.person = playing(preferences.settings)
        self.damaged: list[str] = []  # A message for each file that could not be read.
        self._today: DailyStatus | None = None
        self._rated_game_waits = False
        self._unfinished_record: Record | None = None
        self._day = date.today()  # When the History was last looked through.
        self.look_for_unfinished()

    def look_for_unfinished(self) -> None:
        """Quickly look up who is playing, their game to continue, and their stop on the tour."""
        self._follow_rename()
        person = playing(self._preferences.settings)
        if person.id != self.person.id:
            # Someone else is playing now, so forget what was read about the previous person.
            self._today = None
            self._rated_game_waits = False
            self._unfinished_record = None
        self.person = person
        self._unfinished, self.damaged = latest_unfinished(person, quick=True)
        self._tour = Tour(person)

    def look_through_history(self) -> None:
        """Read the stored games for the notes beside the entries. A long History makes it slow."""
        self._day = date.today()
        # The quick search in `look_for_unfinished` may have found an old copy of a finished game.
        self._unfinished, _damaged = latest_unfinished(self.person)
        # An unreadable file is reported later, if the player chooses the entry that needs it.
        with suppress(Refusal):
            self._unfinished_record = read_record(self._unfinished) if self._unfinished else None
            self._today = daily_status(self._day, self.person)
            self._rated_game_waits = bool(waiting_rated_game(self.person.name))

    @property
    def day_has_changed(self) -> bool:
        """Whether the date has changed since the History was read, which outdates the notes."""
        return self._day != date.today()

    @property
    def suggested(self) -> Entry:
        """The entry that the player most likely wants."""
        if self._unfinished:
            goal = "continue"
        elif self._tour.finished:
            goal = "evening"
        else:
            goal = "tour"
        return next(entry for entry in MENU if entry.goal == goal)

    @property
    def person_name(self) -> str:
        """The name of the person who is playing, as it is shown."""
        return shown_name(self.person.name)

    def turn_level(self, by: int) -> None:
        """Move the opponent's level up by `by` steps, or down if negative. It wraps round."""
        index = LEVELS.index(self._preferences.settings.opponent) + by
        self._preferences.change_settings(opponent=LEVELS[index % len(LEVELS)])

    def offers(self, entry: Entry) -> bool:
        """Whether the entry is shown. Continue is hidden when there is no game to continue."""
        return entry.goal != "continue" or self._unfinished is not None

    def label(self, entry: Entry) -> str:
        if entry.goal == "rated" and self._rated_game_waits:
            return _("Continue the rated game")
        if entry.goal == "stakes" and self._preferences.settings.rated:
            return _("Switch to practice games")
        return _(entry.label)

    def stakes(self, entry: Entry) -> str:
        """The word "rated" or "practice" for an entry whose game can be either, or else empty."""
        if not entry.follows_the_stakes:
            return ""
        return _("rated") if self._preferences.settings.rated else _("practice")

    def note(self, entry: Entry) -> str:
        """A few words to stand beside the label, if there is something to tell."""
        if entry.goal == "tour":
            return self._tour.whereabouts
        return self._today.note() if entry.goal == "daily" and self._today else ""

    def about(self, entry: Entry) -> str:
        """A sentence on what the entry leads to."""
        level = self._preferences.settings.opponent
        if entry.goal == "duel":
            return _("{about} Rating {rating}.", about=level_about(level), rating=rating(level))
        if entry.goal == "continue" and (record := self._unfinished_record):
            return _describe_unfinished(record)
        return _(entry.about)

    def company(self, entry: Entry) -> list[Player]:
        """The computer players whom the entry would bring to the table."""
        level = self._preferences.settings.opponent
        match entry.goal:
            case "duel" | "rated":
                return [Player("", level)]
            case "evening":
                return mixed_company(level, date.today())
            case "tour":
                return self._tour.current.players
            case "daily":
                return [Player("", OPPONENT)]
        return []

    def choose(self, entry: Entry) -> Destination:
        """Carry out the entry, and return where to go next. Raises `Refusal`.

        The result is a game to play or the name of a screen. It is None if the entry only changes a
        setting.
        """
        assert entry.goal
        if entry.goal != "people":
            remember_language(self._preferences.settings)
        person = playing(self._preferences.settings)
        players = [person.player, *self.company(entry)]
        match entry.goal:
            case "continue":
                # Look again, because the game may have been finished in another window.
                path, _damaged = latest_unfinished(person)
                if path:
                    return continue_game(path)
                raise Refusal(_("There is no unfinished game to continue."))
            case "duel":
                return self._deal(players), Autosave()
            case "rated":
                if path := waiting_rated_game(person.name):
                    return continue_game(path)
                return rated_game(players), Autosave()
            case "evening":
                return self._deal(players, target=EVENING), Autosave()
            case "stakes":  # The switch between rated and practice games.
                self._preferences.change_settings(rated=not self._preferences.settings.rated)
                return None
            case "daily":
                return open_daily(date.today(), person)
            case route:
                self._follow_rename()  # The forms take the player's name from the settings.
                return route

    def _follow_rename(self) -> None:
        """Update the name in the settings, if the player has been renamed in another window."""
        settings = self._preferences.settings
        person = playing(settings)
        if settings.person and not person.is_called(settings.name):
            self._preferences.change_settings(**changes_to_play_as(person, settings))

    def _deal(self, players: list[Player], target: int | None = None) -> Record:
        """A rated or a practice game, as the player has chosen. Raises `Refusal`."""
        if not self._preferences.settings.rated:
            return new_game(players, target=target)
        if waiting_rated_game(players[0].name):
            raise Refusal(_("Your last rated game is unfinished. Continue it first: 6, then g."))
        return rated_game(players, target=target)


def _describe_unfinished(record: Record) -> str:
    """Who plays in an unfinished game, and the stop or the evening that it is part of."""
    names = ", ".join(player_names(roster().as_called_today(record).players))
    if stop := stop_of(record):
        return f"{_(stop.place)}: {names}"
    return f"{_('Evening')}: {names}" if record.score.is_evening else names
