"""What is put in order before the first screen: the people, and who of them is playing."""

from collections.abc import Iterator
from contextlib import contextmanager

from mustamaija_tui.app.tour import stops_passed_in_history
from mustamaija_tui.storage.people_mending import mend_people
from mustamaija_tui.storage.people_upgrade import upgrade
from mustamaija_tui.storage.playing import changes_at_launch, remember_playing, with_person
from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


def prepare(settings: Settings) -> tuple[Settings, list[str]]:
    """Get the stored people ready at launch, and find out who of them is playing.

    Damaged files of people are repaired, and data from older versions is upgraded. Returns the
    settings, changed to suit the person who is playing, and the messages to show them.
    """
    notices: list[str] = []
    with _refusal_noted_in(notices):
        notices += mend_people(stops_passed_in_history)
    with _refusal_noted_in(notices):
        notices += upgrade(settings.name, stops_passed_in_history)
    settings = with_person(settings)
    if changes := changes_at_launch(settings):
        # The writer is slow to import, and most launches have no need of it.
        from mustamaija_tui.storage.settings_writer import changed

        return changed(settings, notices.append, **changes), notices
    with _refusal_noted_in(notices):
        remember_playing(settings)
    return settings, notices


@contextmanager
def _refusal_noted_in(notices: list[str]) -> Iterator[None]:
    """Catch a `Refusal` and add its message to `notices`, so that the launch can go on.

    A message that is already in the list is not added again.
    """
    try:
        yield
    except Refusal as refusal:
        notice = _("Progress cannot be read or saved. {why}", why=refusal)
        if notice not in notices:
            notices.append(notice)
