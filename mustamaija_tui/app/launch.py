"""What is put in order before the first screen: the people, and who of them is playing."""

from collections.abc import Iterator
from contextlib import contextmanager

from mustamaija_tui.app.tour import stops_passed_in_history
from mustamaija_tui.storage.people_mending import mend_people
from mustamaija_tui.storage.people_upgrade import upgrade
from mustamaija_tui.storage.playing import changes_at_launch, remember_playing
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


def prepare(settings: Settings) -> tuple[Settings, list[str]]:
    """The settings of the person who is playing, and the messages to show at launch."""
    notices: list[str] = []
    with _refusal_noted_in(notices):
        notices += mend_people(stops_passed_in_history)
    with _refusal_noted_in(notices):
        notices += upgrade(settings.name, stops_passed_in_history)
    if changes := changes_at_launch(settings):
        from mustamaija_tui.storage.settings_writer import changed  # It is slow to load.

        return changed(settings, notices.append, **changes), notices
    with _refusal_noted_in(notices):
        remember_playing(settings)
    return settings, notices


@contextmanager
def _refusal_noted_in(notices: list[str]) -> Iterator[None]:
    """Turn a `Refusal` into a notice, unless it has one already. The launch goes on."""
    try:
        yield
    except Refusal as refusal:
        notice = _("Progress cannot be read or saved. {why}", why=refusal)
        if notice not in notices:
            notices.append(notice)
