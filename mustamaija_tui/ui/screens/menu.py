"""The menu, which is the first screen and lies under all the others."""

from functools import partial
from textwrap import wrap

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from mustamaija_tui.app.menu import Menu
from mustamaija_tui.app.menu_entries import ENTRIES, MENU, PEOPLE_KEY, STAKES_KEY, Entry
from mustamaija_tui.bots.levels import rating
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import seat_labels
from mustamaija_tui.threads import off_thread
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Page
from mustamaija_tui.ui.widgets.banner import Banner
from mustamaija_tui.ui.widgets.company import Company
from mustamaija_tui.ui.widgets.controls import Prose, ShortList
from mustamaija_tui.ui.widgets.face import Face
from mustamaija_tui.ui.widgets.frame import NoteLine, clickable

# The date is polled, because a timer set for midnight would be late if the computer had slept.
SECONDS_BETWEEN_LOOKS_AT_THE_DATE = 30
_QUIT_WORD = N_("quit")
_LIST_KEYS = ("up", "down", "home", "end", "pageup", "pagedown", "enter", "space")
_KEY = "bold $accent on $panel"
_INDENT = " " * 4
_LIST_WIDTH = 41  # As in styles.tcss.
_NOTE_WIDTH = 37
_OPPONENT_WIDTH = 27


class MenuScreen(Page[None]):
    """The menu: its entries on the left, and a preview of the highlighted one on the right.

    Each entry is also a binding whose id is the entry's key, so that the help and the palette list
    it.
    """

    AUTO_FOCUS = ""
    HELP_OPENS_ON_RULES = True
    BINDINGS = [
        *(Binding(key, f"enter({key!r})", show=False, priority=True, id=key) for key in ENTRIES),
        *bind("palette settings", footer=True),
        Binding("left", "sideways(-1)", show=False, priority=True),
        Binding("right", "sideways(1)", show=False, priority=True),
        Binding("escape", "close_group", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(self.app)
        self._entries = ShortList(id="play")
        self._group = ShortList(id="group")
        self._face = Face(action=f"screen.enter({PEOPLE_KEY!r})")
        self._company = Company()
        self._about = Prose(id="about")
        self._quit_typed = ""  # The letters of "quit" or "lopeta" typed so far.
        self._has_been_covered = False

    def content(self) -> ComposeResult:
        self._show_entries()
        self._point_at_suggestion()
        with Container(classes="menu"):
            yield Banner()
            preview = VerticalGroup(self._group, self._company, self._about, id="preview")
            yield HorizontalGroup(self._entries, VerticalGroup(self._face, preview))
        yield NoteLine()

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ Tab", _("Move")), ("← →", _("Change the level")), ("Enter", _("Choose"))]

    def label(self, command: str) -> str:
        return self._menu.label(ENTRIES[command]) if command in ENTRIES else super().label(command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disable an entry's key if the entry is hidden, or if the player is typing "quit"."""
        if action != "enter":
            return True
        key = str(parameters[0])
        spells_quit = self._quit_typed and _begins_quit(self._quit_typed + key)
        return not spells_quit and self._menu.offers(ENTRIES[key])

    def settings_changed(self) -> None:
        """Update the menu's texts in place. Rebuilding it would lose the cursor's position."""
        self._show_entries()
        self.query_one(Banner).repaint()
        self.refresh_commands()

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS_AT_THE_DATE, self._refresh_if_day_changed)
        self.set_focus(self._entries)
        self.say(self.note)  # A launch notice may have been set before its widget existed.
        self._report_damage_and_read_history()

    def on_screen_suspend(self) -> None:
        self._has_been_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Update the entries when the player comes back from another screen."""
        if not self._has_been_covered:  # Textual sends this event at launch too.
            event.refresh_styles = False
            return
        count_before = self._entries.option_count
        person_before = self._menu.person
        self._menu.look_for_unfinished()
        self._show_entries()
        entries_changed = self._entries.option_count != count_before
        person_changed = self._menu.person.id != person_before.id
        if entries_changed or person_changed or self._menu.suggested.goal == "continue":
            self._point_at_suggestion()
        self._report_damage_and_read_history()

    @on(OptionList.OptionSelected)
    async def _enter_chosen(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            await self.action_enter(event.option_id)

    @on(OptionList.OptionHighlighted, "#play")
    def _show_preview(self) -> None:
        """Fill the right-hand side for the highlighted entry: its submenu, faces and text."""
        entry = _highlighted_entry(self._entries)
        menu = self._menu
        self._group.show({each.key: self._entry_text(each) for each in entry.inside})
        self._group.border_title = menu.label(entry)
        self._group.display = bool(entry.inside)
        self._company.display = bool(menu.company(entry))
        self._company.show(menu.company(entry))
        self._about.display = not entry.inside
        self._about.update(menu.about(entry))
        if not entry.inside and self.focused is self._group:
            self.action_close_group()

    def on_key(self, event: events.Key) -> None:
        """Handle a key that is bound to nothing. Typing "quit" exits, and other keys get a hint."""
        if event.key in (*_LIST_KEYS, "tab", "shift+tab", "escape"):
            return
        letter = (event.character or event.key).lower()
        self._quit_typed = _towards_quit(self._quit_typed, letter)
        if self._quit_typed in _quit_words():
            self.app.exit()
        elif self._quit_typed:
            self.say(_("To leave, type quit or press {key}.", key=self.app.key("quit")))
        else:
            keys = " ".join(entry.key for entry in MENU if self._menu.offers(entry))
            self.say(_("Choose with {keys}, the arrows and Enter, or the mouse.", keys=keys))

    async def action_enter(self, key: str) -> None:
        """Open the entry that has this key: its submenu, its game or its screen."""
        self._quit_typed = ""
        entry = ENTRIES[key]
        if entry.inside:
            self._open_group(entry)
        elif entry.searches_history:
            await self._search_and_go(entry)
        else:
            self.attempt(lambda: self.app.go_to(self._menu.choose(entry)))

    async def _search_and_go(self, entry: Entry) -> None:
        """Open an entry that has to read the History, without freezing the screen meanwhile."""
        note = self.note
        self.say(_("Reading the games…"))
        try:
            destination = await off_thread(partial(self._menu.choose, entry))
        except Refusal as refusal:
            self.say(str(refusal))
            return
        self.say(note)
        self.attempt(lambda: self.app.go_to(destination))

    def _open_group(self, entry: Entry) -> None:
        """Highlight the entry, and move the cursor into its submenu."""
        self._entries.highlighted = self._entries.get_option_index(entry.key)
        self._show_preview()
        self._group.highlighted = 0
        self.set_focus(self._group)

    def action_close_group(self) -> None:
        """Move the cursor from the submenu back to the main list."""
        self.set_focus(self._entries)

    def action_sideways(self, by: int) -> None:
        """Handle ← (`by` is -1) and → (1): change the level, or close or open a submenu."""
        entry = _highlighted_entry(self._group if self.focused is self._group else self._entries)
        if entry.follows_the_level:
            self.action_level(by)
        elif by < 0:
            self.action_close_group()
        elif entry.inside:
            self._quit_typed = ""
            self._open_group(entry)

    def action_level(self, by: int) -> None:
        """Choose the next stronger opponent (`by` is 1) or the next weaker one (-1)."""
        self._menu.turn_level(by)

    def _report_damage_and_read_history(self) -> None:
        """Tell of the first damaged file, if any, and read the History once the menu is drawn."""
        damaged = self._menu.damaged
        if damaged and damaged[0] not in self.note:
            self.say(f"{self.note} {damaged[0]}".strip())
        self.call_after_refresh(self._look_through_history)

    def _refresh_if_day_changed(self) -> None:
        if self._menu.day_has_changed:
            self._look_through_history()

    @work(exclusive=True)
    async def _look_through_history(self) -> None:
        """Read the stored games in a thread, and update the entries' notes from them."""
        await off_thread(self._menu.look_through_history)
        self._show_entries()

    def _point_at_suggestion(self) -> None:
        """Put the cursor on the entry that the menu suggests, such as Continue."""
        self._entries.highlighted = self._entries.get_option_index(self._menu.suggested.key)
        self._show_preview()

    def _show_entries(self) -> None:
        """Redraw the current person's portrait, the list of entries and the preview."""
        how_to_switch = _("{key} switches", key=PEOPLE_KEY)
        self._face.show(self._menu.person.portrait or 0, self._menu.person_name, how_to_switch)
        offered = filter(self._menu.offers, MENU)
        self._entries.show({entry.key: self._entry_text(entry) for entry in offered})
        self._show_preview()

    def _entry_text(self, entry: Entry) -> Content:
        """The entry as the list shows it: its key and label, with any extra lines under them."""
        label = self._menu.label(entry)
        if entry.inside:
            label += " ▸"
        first_line = Content.assemble((f" {entry.key} ", _KEY), " ", label)
        if stakes := self._menu.stakes(entry):  # "rated" or "practice" goes at the right edge.
            room = _LIST_WIDTH - first_line.cell_length
            first_line += Content.styled(stakes.rjust(room), "not bold italic")
        lines = [first_line]
        if entry.goal in ("duel", "rated"):
            lines.append(self._level_chooser(entry))
        if entry.goal == "evening":
            lines.append(self._stakes_switch())
        for line in wrap(self._menu.note(entry), _NOTE_WIDTH):
            lines.append(Content.styled(_INDENT + line, "not bold italic"))
        return Content("\n").join(lines)

    def _stakes_switch(self) -> Content:
        """A clickable line that switches the duel and the evening between rated and practice."""
        label = self._menu.label(ENTRIES[STAKES_KEY])
        switch = Content.assemble((f" {STAKES_KEY} ", _KEY), " ", (label, "not bold"))
        return Content.assemble(_INDENT, clickable(switch, f"screen.enter({STAKES_KEY!r})"))

    def _level_chooser(self, entry: Entry) -> Content:
        """A line with the opponent's name and rating, between two clickable arrows."""
        (label,) = seat_labels(self._menu.company(entry))
        return Content.assemble(
            _INDENT,
            clickable(Content.styled(" ◂ ", _KEY), "screen.level(-1)"),
            f"{label.with_level} {rating(self.app.settings.opponent)}".center(_OPPONENT_WIDTH),
            clickable(Content.styled(" ▸ ", _KEY), "screen.level(1)"),
        )


def _highlighted_entry(entries: ShortList) -> Entry:
    return ENTRIES[str(entries.get_option_at_index(entries.highlighted or 0).id)]


def _quit_words() -> tuple[str, ...]:
    """The words that quit when typed: in English, in Finnish and in the current language."""
    return "quit", "lopeta", _(_QUIT_WORD)


def _towards_quit(typed: str, letter: str) -> str:
    """Add a letter to what has been typed of "quit". A wrong letter starts the word over."""
    if _begins_quit(typed + letter):
        return typed + letter
    return letter if _begins_quit(letter) else ""


def _begins_quit(typed: str) -> bool:
    return any(word.startswith(typed) for word in _quit_words())
