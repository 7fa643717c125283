"""The full-screen app, which opens the screens and moves between them.

Only the menu is loaded at launch. Every other screen is imported when it is first opened.
"""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, cast

from textual.binding import Binding
from textual.screen import Screen

from mustamaija_tui.app.chosen_place import chosen_place
from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.welcome import Welcome
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.ui.dialogs.confirm import Confirm, ask
from mustamaija_tui.ui.dialogs.help import Help
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.screens.menu import MenuScreen
from mustamaija_tui.ui.shell import ScreenName, Shell

if TYPE_CHECKING:
    from mustamaija_tui.sitting.sitting import Sitting

_SCREENS: dict[ScreenName, str] = {
    "palette": "dialogs.palette:Palette",
    "rules": "dialogs.help:Help",
    "settings": "screens.settings:SettingsScreen",
    "people": "screens.people:PeopleScreen",
    "two_people": "screens.table_forms:TwoNamesScreen",
    "tour": "screens.tour:TourScreen",
    "custom_table": "screens.table_forms:SetupScreen",
    "tutorial": "screens.learning:tutorial_screen",
    "lessons": "screens.learning:LessonList",
    "puzzles": "screens.learning:PuzzleList",
    "host": "network.host_setup:HostScreen",
    "join": "network.join:JoinScreen",
    "history": "screens.history.screen:HistoryScreen",
    "statistics": "screens.statistics.screen:StatisticsScreen",
}


class MustamaijaApp(Shell):
    """The full-screen app. It opens on the menu, with any `first` screen on top."""

    TITLE = "Mustamaija"
    CSS_PATH = "styles.tcss"
    BINDINGS = [Binding("ctrl+c", "offer_quit", show=False, priority=True)]

    def __init__(
        self,
        settings: Settings | None = None,
        first: Callable[[], Screen[None]] | None = None,
        *,
        notices: Sequence[str] = (),
    ) -> None:
        super().__init__(settings or Settings())
        self._first = first
        self._notices = [*notices, *self.keymap.problems]
        self._quit_question: Confirm | None = None

    @property
    def _pages(self) -> list[Page[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    @property
    def _leaving_question(self) -> str:
        """The question that an open page wants asked before it closes, or "" if there is none."""
        for page in self._pages:
            if question := page.leaving_question:
                return question
        return ""

    @property
    def place(self) -> str:
        """The id of the place whose scenery is shown: an open tour game's, or the chosen one."""
        for page in self._pages:
            if page.stop:
                return page.stop
        return chosen_place(self.settings)

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    async def on_mount(self) -> None:
        """Open the first screen, or the welcome for a new player, and show the launch notices."""
        self.screen_change_signal.subscribe(
            self, lambda _screen: self.update_look(), immediate=True
        )
        if self._first:
            await self.push_screen(self._first())
        elif Welcome(self).due:
            from mustamaija_tui.ui.screens.welcome import WelcomeScreen

            await self.push_screen(WelcomeScreen())
        if self._notices:
            page = self._pages[-1]
            page.say(" ".join([*self._notices, page.note]).strip())

    def go(self, route: ScreenName) -> None:
        """Open the named screen over the present one. The help is about the present page."""
        if route == "help":
            self.push_screen(Help(self.screen if isinstance(self.screen, Page) else None))
        else:
            self.push_screen(resolve_name(f"mustamaija_tui.ui.{_SCREENS[route]}")())

    def play(self, record: Record) -> None:
        from mustamaija_tui.app.seating import sit_down

        self._open_table(sit_down(record))

    def go_to(self, destination: Destination | str) -> None:
        """Open the screen that `destination` names, or sit down at its game. None does nothing."""
        if isinstance(destination, str):
            self.go(cast(ScreenName, destination))
        elif destination:
            from mustamaija_tui.app.seating import sit_down

            self._open_table(sit_down(*destination))

    def _open_table(self, sitting: "Sitting") -> None:
        """Replace the open pages with the game's screen, asking first if others are affected."""
        from mustamaija_tui.ui.screens.table import TableScreen

        self._leave_for(lambda: self.open_instead(TableScreen(sitting)))

    def review(self, record: Record, seats: Sequence[int] = ()) -> None:
        """Open the game's story or, if it has none, the analysis board."""
        from mustamaija_tui.app.review import Review
        from mustamaija_tui.app.story import Story, has_story
        from mustamaija_tui.ui.screens.analysis.story import StoryScreen

        if has_story(record):
            self.push_screen(StoryScreen(Story(Review(record, seats, self.settings.advice))))
        else:
            self.analyse(record, seats)

    def analyse(self, record: Record, seats: Sequence[int] = ()) -> None:
        from mustamaija_tui.ui.screens.analysis.screen import AnalysisScreen

        self.push_screen(AnalysisScreen(record, seats))

    def go_home(self) -> None:
        self._leave_for(lambda: self.close_above(self.screen_stack[0]))

    async def action_quit(self) -> None:
        mid_game = any(page.mid_game for page in self._pages)
        if mid_game:
            self.action_offer_quit()
        else:
            self.exit()

    def action_offer_quit(self) -> None:
        """Ask whether to quit. If that question is already open, quit at once.

        Enter answers yes, which is safe because every move has been saved.
        """
        if self._quit_question in self.screen_stack:
            self.exit()
            return
        mid_game = any(page.mid_game for page in self._pages)
        question = N_("Quit in the middle of the game?") if mid_game else N_("Quit Mustamaija?")
        if mid_game and any(page.saved for page in self._pages):
            question = N_("Quit in the middle of the game? It is saved.")
        self._quit_question = Confirm(
            lambda: self._leaving_question or _(question),
            self._quit_if,
            enter_agrees=True,
        )
        self.push_screen(self._quit_question)

    def _quit_if(self, agreed: bool) -> None:
        if agreed:
            self.exit()

    def _leave_for(self, navigate: Callable[[], None]) -> None:
        """Call `navigate`, which closes the open pages. If one has a leaving question, ask it."""
        if asked := self._leaving_question:
            ask(self, lambda: self._leaving_question or asked, navigate)
        else:
            navigate()
