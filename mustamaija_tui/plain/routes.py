"""Opening plain mode's pages by name. Each page's module is imported when it is first opened."""

from pkgutil import resolve_name

from mustamaija_tui.app.destination import Destination
from mustamaija_tui.plain.console import Console

_ACTIVITIES = {
    "two_people": "forms:two_people",
    "tour": "tour:go_on_tour",
    "custom_table": "forms:custom_table",
    "tutorial": "learning:take_tutorial",
    "lessons": "learning:take_strategy_lessons",
    "puzzles": "learning:solve_puzzles",
    "rules": "learning:read_rules",
    "host": "network:set_up_and_host",
    "join": "network:ask_and_join",
    "history": "history:browse_history",
    "statistics": "statistics:read_statistics",
    "people": "people:choose_person",
    "settings": "forms:change_a_setting",
}


async def go_to(console: Console, destination: Destination | str) -> None:
    """Open the page that `destination` names, or play the game that it holds. None does nothing."""
    if isinstance(destination, str):
        activity = resolve_name(f"{__package__}.{_ACTIVITIES[destination]}")
        await activity(console)
    elif destination:
        # This is imported late, because `playing` imports this module.
        play_at = resolve_name(f"{__package__}.playing:play_at")
        await play_at(console, destination)
