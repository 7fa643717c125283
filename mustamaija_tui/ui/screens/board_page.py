"""The screen that shows a game or an exercise on the board, whether it is local or remote.

A `Sitting` runs the game. Its `Scene` holds all that is shown at one moment, including the "draft":
the move that the player is building.
"""

from typing import TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.widget import Widget

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.sitting.building import BUILDING
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.commands import VOTES
from mustamaija_tui.sitting.news import News
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Offer
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.table.updates import Moved, Notice, Reset
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.board import Board
from mustamaija_tui.ui.board.prompt import Advice, Button, Caption
from mustamaija_tui.ui.dialogs.confirm import Announcement
from mustamaija_tui.ui.keymap import bind
from mustamaija_tui.ui.screens.sitting import SittingPage
from mustamaija_tui.ui.table_keys import AT_THE_TABLE

T = TypeVar("T")

_MOST_BUTTONS = 5  # The title bar has three more commands, and the help lists the rest.
# These commands of the sitting have their key under another name in the keymap.
_KEY_OF = {"suit": "propose", "cheapest": "propose"}


class BoardPage(SittingPage[T]):
    """The board, with a row of buttons.

    While no move is being built, Enter and Space do the scene's `way_on`: whatever moves the game
    along, such as showing the next player's cards.
    """

    AUTO_FOCUS = "Board"
    BLANK = True  # The board covers all of it.
    CORNER = ("help", "menu", "quit")
    HAS_FOOTER = False
    # The screen's own commands that get a button, before and after those that aid the player.
    FIRST_TOOLS: tuple[str, ...] = ()
    LAST_TOOLS: tuple[str, ...] = ()
    BINDINGS = [
        *bind(" ".join(AT_THE_TABLE), action="do('{}')"),
        *bind("send pick", action="go_on"),
        *bind("menu"),
    ]

    def __init__(self, sitting: Sitting, *panels: Widget) -> None:
        super().__init__(sitting)
        self.board = Board(self.app, *panels, act=self._act_from_board)
        self._heading_shown = ""

    @property
    def position(self) -> Position:
        assert self.scene.position, "the board opens once the game has started"
        return self.scene.position

    @property
    def rules(self) -> Rules:
        return self.position.view.rules

    @property
    def status(self) -> str:
        """The line under the prompt: an open poll's question, or else what is being waited for."""
        return self.scene.poll.text if self.scene.poll else self.scene.status

    @property
    def way_on_label(self) -> str:
        """What Enter is called while there is no move to build. Empty if it does nothing."""
        return self.scene.way_on.label if self.scene.way_on else ""

    @property
    def commands(self) -> dict[str, ActiveBinding]:
        """The commands that the help lists. Table commands that this game lacks are left out."""
        in_this_game = {offer.name for offer in self.scene.extras}
        absent = AT_THE_TABLE.keys() - in_this_game
        return {name: each for name, each in super().commands.items() if name not in absent}

    def content(self) -> ComposeResult:
        yield self.board

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable every action, except `go_on` while there is nothing to go on to."""
        return action != "go_on" or bool(self.way_on_label)

    def label(self, command: str) -> str:
        """What a command is called now. Some keys change their meaning during a game."""
        offers = self.scene.offers
        if command in ("send", "pick") and self.way_on_label:
            return self.way_on_label
        # The key that picks a whole suit for a lead picks the cheapest defence for an answer.
        if command == "propose" and "cheapest" in offers:
            return offers["cheapest"].label
        return offers[command].label if command in offers else super().label(command)

    def other_keys(self) -> list[tuple[str, str]]:
        """The help's lines for the keys that build a move and cannot be remapped."""
        if not self.scene.draft:
            return []
        keys = [("a b c …", _("Pick a card")), ("← → ↑ ↓", _("Move the cursor"))]
        if self.position.view.table:
            keys.append(("1 2 3 …", _("Pick a led card")))
        return [*keys, ("0", _("Send, or go back"))]

    def say(self, note: str) -> None:
        """Show a note on the board, or in a dialog if the board has no room for it."""
        self.note = note
        self.board.say(note)
        if not self.board.has_room_for(note):
            self.app.push_screen(Announcement(note))

    def settings_changed(self) -> None:
        """Redraw the board in place. Rebuilding the widgets would lose the cursor's position."""
        self.scene = self.sitting.scene
        self.show()
        self.refresh_commands()

    def on_mount(self) -> None:
        """Draw the first position, and start following the game. Any press ends an animation."""
        self.app.input_signal.subscribe(self, self.board.interrupt, immediate=True)
        self.follow(Reset())
        if not self.scene.gathering:  # At a network table, the lobby's screen runs the sitting.
            self._keep_going()

    def hear(self, news: News) -> None:
        """Draw the scene after some news from the sitting, and show a notice's words."""
        if isinstance(news, Moved | Reset):
            self.new_position(news.events if isinstance(news, Moved) else ())
            return
        self.show()
        if isinstance(news, Notice):
            self.say(news.words())
            # A final notice always gets a dialog. `say` opened one only if the note did not fit.
            if news.final and self.board.has_room_for(self.note):
                self.app.push_screen(Announcement(self.note))

    def new_position(self, moved: Events) -> None:
        """Show a new position, which the `moved` events led to.

        Keys that were pressed for the old position are ignored, so that they make no move in the
        new one. That is not needed while the player only watches the others play.
        """
        scene = self.scene
        only_watching = scene.way_on and scene.way_on.outlasts_moves
        if self.board.draft or scene.result or not only_watching:
            self.app.slips.new_position()
        # The board may still say "It is not your turn". Replace that with this screen's note.
        self.board.say(self.note)
        self.show(moved)

    def show(self, moved: Events = ()) -> None:
        """Draw the whole scene on the board. `moved` holds the events to animate."""
        scene = self.scene
        advice = scene.advice
        self.board.show(self.position, scene.draft, moved)
        self.board.advise(advice and Advice(advice.text, advice.moves, advice.chosen))
        self.board.caption(scene.prompt, self.status or scene.guidance)
        self.board.bar.show(Caption(buttons=self._buttons()))
        if scene.heading != self._heading_shown:
            self._heading_shown = scene.heading
            self.refresh_commands()

    def move_sent(self) -> None:
        """Called after the player has asked to send a move."""

    def action_do(self, command: str) -> None:
        self.act(Action(command))

    def action_go_on(self) -> None:
        """Do what Enter does while there is no move to build, such as showing the next hand."""
        way_on = self.scene.way_on
        if not way_on:
            return
        had_time_to_look = self.app.slips.seen
        means_the_same_in_any_position = way_on.outlasts_moves
        if had_time_to_look or means_the_same_in_any_position:
            self.act(way_on.action)

    def action_suggest(self, number: int) -> None:
        """Pick the cards of one of the moves that the hint lists. `number` is its index."""
        self.act(Action("choose_hint", number))

    @on(Board.OutOfTurn)
    def _refuse_out_of_turn(self) -> None:
        """Tell the player why they cannot pick cards now."""
        if self.position.curtain is None:
            self.board.say(self.scene.out_of_turn)
        else:
            self.board.say(_("Press {key} to see your cards.", key=self.app.key("send")))

    @work
    async def _keep_going(self) -> None:
        """Run the sitting in a worker, which ends when this screen closes."""
        await self.sitting.run()

    def _act_from_board(self, action: Action) -> None:
        """Pass an action from the board on to the sitting.

        An action that sends a move is ignored until the player has had time to see the position.
        """
        sends_the_move = BUILDING[action.command].commits
        if not sends_the_move:
            self.perform(action)
        elif self.is_active and self.app.slips.seen:
            self.act(action)
            self.move_sent()

    def _buttons(self) -> list[Button]:
        """The board's buttons, most important first. Those past the limit are dropped."""
        offered = self.scene.buttons
        buttons = [
            *self._main_buttons(),
            *self._vote_buttons(),
            *map(self._tool_button, self.FIRST_TOOLS),
            *map(self._side_command_button, offered.aids),
            *map(self._tool_button, self.LAST_TOOLS),
            *map(self._side_command_button, offered.courtesies),
        ]
        return buttons[:_MOST_BUTTONS]

    def _main_buttons(self) -> list[Button]:
        """The buttons that build and send a move. With no move to build, the one that goes on."""
        moves = self.scene.buttons.moves
        if self.scene.draft:
            return [self._building_button(offer) for offer in moves]
        if not self.way_on_label:
            return []
        # The keys of "send" and "pick" (Enter and Space) both go on.
        # A highlighted, main button shows the first of them, and any other shows the second.
        is_main = all(offer.main for offer in moves)
        key = self.app.key("send" if is_main else "pick")
        return [Button("screen.go_on", key, self.way_on_label, main=is_main)]

    def _vote_buttons(self) -> list[Button]:
        """The Yes and No buttons for a poll that has come during the player's turn."""
        if not self.scene.poll:
            return []
        buttons = [self._side_command_button(self.scene.offers[name]) for name in VOTES]
        return [button._replace(quiet=False) for button in buttons]

    def _building_button(self, offer: Offer) -> Button:
        """A button that edits or sends the move being built, as its key would on the board."""
        command = _KEY_OF.get(offer.name, offer.name)
        return Button(f"focused.press('{command}')", self.app.key(command), offer.label, offer.main)

    def _side_command_button(self, offer: Offer) -> Button:
        """A subdued button for a command of the game that is not a move, such as a hint."""
        action = f"screen.do('{offer.name}')"
        return Button(action, self.app.key(offer.name), offer.label, quiet=True)

    def _tool_button(self, name: str) -> Button:
        """A subdued button for a command of this screen itself, such as opening the log."""
        return Button(f"screen.{name}", self.app.key(name), self.label(name), quiet=True)
