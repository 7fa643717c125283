"""The welcome of a first launch."""

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.app.tour import stops
from mustamaija_tui.storage.game_files import history_folder
from mustamaija_tui.storage.playing import playing, remember_language
from mustamaija_tui.storage.settings import Preferences
from mustamaija_tui.text.language import N_

LEARNERS_OPPONENT = "beginner"  # The level chosen for someone who asks to be taught the rules.


class Welcome:
    """The two questions that a newcomer is asked, and where the answers lead."""

    WHO = N_("What is your name?")
    WHETHER_TO_LEARN = N_("Shall we go through the rules first? It takes five minutes.")

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.name = preferences.settings.name
        # The welcome is shown only if it has not been answered and no game has ever been saved.
        self.due = preferences.settings.offer_tutorial and not history_folder().exists()

    def let_in(self, learns: bool | None) -> Destination:
        """Save the answers, and return where the newcomer goes next.

        `learns` is whether they want the tutorial. None means that they skipped the question, and
        they stay at the menu.
        """
        level = {"opponent": LEARNERS_OPPONENT} if learns else {}
        self._preferences.change_settings(offer_tutorial=False, name=self.name.strip(), **level)
        remember_language(self._preferences.settings)
        if learns is None:
            return None
        if learns:
            return "tutorial"
        first_stop_of_tour = stops()[0]
        return first_stop_of_tour.sit_down(playing(self._preferences.settings))
