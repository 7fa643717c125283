"""The result of a game or a match, and what to do next."""

from collections.abc import Callable
from contextlib import suppress

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup
from textual.widget import Widget

from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.commands import AFTER_A_GAME, SEATING
from mustamaija_tui.sitting.scene import Result, Scene
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.page import Dialog
from mustamaija_tui.ui.screens.finale import FRAMES, Finale
from mustamaija_tui.ui.slips import Press
from mustamaija_tui.ui.widgets.controls import Prose

_BUTTONS = ("closing", "retry", "tour", *AFTER_A_GAME, "go_home", "review", "copy", "menu", "back")
_BEFORE_THE_CLOSING = ("closing", "review", "back")
_LEFT_OUT_OF_THE_CLOSING = ("same_deal", "swap_seats", "go_home", "back")  # For want of room.
_PRESSING_KEYS = ("enter", "space")
_LEAST_HEIGHT = 10
# A spectator's screen goes on to the match's result by itself after this long.
_SECONDS_BEFORE_CLOSING = 5


class GameOver(Dialog[None]):
    """A dialog with a game's result. It covers the hand, below the `felt` (the table's middle).

    After a match's last game, a button opens the "closing": the match's result on the whole screen.
    When the player chooses what comes next, the dialog closes and passes the choice to `act`.
    """

    AUTO_FOCUS = "ActionButton"
    BINDINGS = [
        *bind(" ".join(AFTER_A_GAME), action="go_on('{}')"),
        *bind(" ".join(SEATING)),
        *bind("replay review copy menu settings"),
        Binding(",".join(_PRESSING_KEYS), "skip_animation", show=False, priority=True),
    ]
    CSS_PATH = "game_over.tcss"

    def __init__(
        self, sitting: Sitting, act: Callable[[Action], None], animated: bool, felt: Widget
    ) -> None:
        super().__init__()
        self._sitting = sitting
        self._act = act
        self._animated = animated
        self._felt = felt
        self._scene = sitting.scene
        self._shows_closing = False

    @property
    def heading(self) -> str:
        return self._scene.heading

    @property
    def _result(self) -> Result:
        assert self._scene.result
        return self._scene.result

    @property
    def _next_games(self) -> dict[str, str]:
        """The choices of what to play next, such as another deal, as labels by command name."""
        return {offer.name: offer.label for offer in self._result.ways_on}

    def show(self, scene: Scene) -> None:
        """Update the news lines from a new scene: the rating, or who is still being waited for."""
        if scene.result:
            self._scene = scene
            self.say(self.note)

    def settings_changed(self) -> None:
        self.show(self._sitting.scene)
        super().settings_changed()

    def content(self) -> ComposeResult:
        """The result and the buttons: side by side for a game, and stacked for a whole match."""
        result = self._result
        self._finale = Finale(result.ending, self._animated, self._shows_closing)
        self._animated = False  # Redrawing the dialog must not replay the animation.
        buttons = map(self.button, filter(self._has_button, _BUTTONS))
        if self._shows_closing:
            yield self._finale
            if recollections := result.ending.recollections:
                yield Prose("\n".join(recollections), id="moments")
            yield Prose(result.farewell, id="farewell")
            yield HorizontalGroup(*buttons, classes="buttons")
            if result.seating:
                yield HorizontalGroup(*map(self.button, SEATING), id="seating", classes="buttons")
        else:
            yield Horizontal(self._finale, VerticalGroup(*buttons, id="choices"))
        yield Prose(self._news_text(), id="news")

    def on_resize(self) -> None:
        """Make a game's result fill the rows below the felt. A match's fills the whole screen."""
        if not self._shows_closing:
            room = self.size.height - self._felt.region.bottom
            self.query_one("#dialog").styles.height = max(room, _LEAST_HEIGHT)

    async def recompose(self) -> None:
        await super().recompose()
        self.on_resize()

    def on_mount(self) -> None:
        """Let any key skip the animation, and start working out the ratings.

        If the match is decided, a spectator's screen soon moves on to its result by itself.
        """
        self.app.input_signal.subscribe(self, self._skip_on_any_key, immediate=True)
        # Restart the short time in which key presses are ignored, as mounting may have been slow.
        self.app.slips.new_position()
        self._look_up_news()
        gathering = self._scene.gathering
        is_spectator = gathering is not None and gathering.you is None
        if self._result.ending.score.decided and is_spectator:
            self.set_timer(_SECONDS_BEFORE_CLOSING, self.action_closing)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Enable only the actions that this result offers."""
        match action:
            case "skip_animation":
                return any(finale.playing for finale in self.query(Finale))
            case "go_on":
                return parameters[0] in self._next_games
            case _ if action in SEATING:
                return any(offer.name == action for offer in self._result.seating)
            case "replay" | "review":
                return self._result.record is not None
            case "copy":
                return bool(self._result.shared_line)
        return action == "help" or super().check_action(action, parameters)

    def label(self, command: str) -> str:
        if command == "closing":
            is_evening = self._result.ending.score.is_evening
            return _("End of the evening") if is_evening else _("Final score")
        if command == "back":
            return _("See the table")
        return self._next_games.get(command) or super().label(command)

    def say(self, note: str) -> None:
        self.note = note
        for news in self.query("#news").results(Prose):
            news.update(self._news_text())

    def action_skip_animation(self) -> None:
        self._finale.advance(FRAMES)

    def action_go_on(self, command: str) -> None:
        """Close the dialog and run the command, such as dealing the next game."""
        # A key pressed just as the dialog opened was meant for the game, so it is ignored.
        if self.is_active and self.app.slips.seen:
            self.dismiss()
            self._act(Action(command))

    def action_retry(self) -> None:
        self.action_go_on("retry")

    def action_tour(self) -> None:
        self.action_go_on("tour")

    def action_add_seat(self) -> None:
        self._change_seating("add_seat")

    def action_remove_seat(self) -> None:
        self._change_seating("remove_seat")

    def action_go_home(self) -> None:
        self._change_seating("go_home")

    def _change_seating(self, command: str) -> None:
        """Change who sits at the next deal. The result stays on show."""
        try:
            self._sitting.act(Action(command))
        except Refusal as refusal:
            self.say(str(refusal))

    async def action_closing(self) -> None:
        """Switch from the last game's result to the result of the whole match."""
        self._shows_closing = True
        self._animated = self.app.settings.animated
        self.add_class("closing")
        self.app.slips.new_position()
        self.set_focus(None)
        await self.recompose()

    def action_review(self) -> None:
        if self._result.record and self._scene.position:
            self.app.review(self._result.record, self._scene.position.seats)

    def action_replay(self) -> None:
        if self._result.record and self._scene.position:
            self.app.analyse(self._result.record, self._scene.position.seats)

    def action_copy(self) -> None:
        self.say(self.app.copy(self._result.shared_line))

    def _skip_on_any_key(self, press: Press) -> None:
        """End the animation at any key or click.

        Enter and Space are left to their own binding, which also keeps them from pressing a button.
        """
        if not (isinstance(press, events.Key) and press.key in _PRESSING_KEYS):
            self._finale.advance(FRAMES)

    @work
    async def _look_up_news(self) -> None:
        """Work out the new rating and standings. Redraw if a button for the next level is added."""
        with suppress(Refusal):  # If the History cannot be read, there is no such news.
            if lookup := self._sitting.act(Action("look_up_news")):
                await lookup
        if "next_level" in self._next_games and self.app.is_open(self):
            await self.recompose()

    def _has_button(self, name: str) -> bool:
        """Whether this command gets a button now.

        A decided match first shows its last game with only a few buttons. Its own result, the
        closing, has most of the others.
        """
        if self._result.ending.score.decided and not self._shows_closing:
            return name in _BEFORE_THE_CLOSING
        if self._shows_closing and name in _LEFT_OUT_OF_THE_CLOSING:
            return False
        return name in self._next_games or name in self.commands

    def _news_text(self) -> str:
        """The lines under the result: ratings, the deal or standings, who is awaited, any note."""
        result = self._result
        lines = [f"{rating.change}  {rating.suggestion}".strip() for rating in result.ratings]
        if self._shows_closing:
            lines += [result.ending.resignation, *result.standings]
        deal = result.record.deal if result.record else None
        if deal is not None and not self._shows_closing:
            lines.append(result.shared_line or _("Deal {n}", n=deal))
        gathering = self._scene.gathering
        if gathering and gathering.joining:
            lines.append(self._scene.promise or gathering.joining)
        # The note goes below the line to share, which the player may have to select by hand.
        lines += [result.progress, self._scene.wait, self.note]
        return "\n".join(line for line in lines if line)
