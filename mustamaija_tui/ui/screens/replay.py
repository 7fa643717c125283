"""Watching a recorded game, through one seat's eyes or with all hands open."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.dealing import play_on
from mustamaija_tui.table.pacing import PAUSES
from mustamaija_tui.text.language import _
from mustamaija_tui.text.players import shown_names
from mustamaija_tui.ui.canvas import Canvas, fitted_name
from mustamaija_tui.ui.commands import bind
from mustamaija_tui.ui.screens.board import BoardPage
from mustamaija_tui.ui.widgets.open_hands import OpenHands, OpenPile
from mustamaija_tui.ui.widgets.painted import Painted

_LEAP = 10


class Timeline(Painted):
    def paint(self, canvas: Canvas) -> None:
        assert isinstance(self.screen, ReplayScreen)
        moves, length, last = self.screen.moves, self.screen.length, max(canvas.width - 3, 1)
        knob = last * moves // max(length, 1)
        canvas.write(1, 0, "─" * (last + 1), canvas.colours.line)
        canvas.write(1, 0, "━" * knob + "●", canvas.colours.accent)
        for x in range(last + 1):
            canvas.spot(Region(x + 1, 0, 1, 1), f"jump({round(x * length / last)})")


class ReplayScreen(BoardPage):
    BINDINGS = [
        *bind("back first earlier autoplay later last viewpoint play_on"),
        Binding("pageup,up", f"leap({-_LEAP})", show=False, priority=True),
        Binding("pagedown,down", f"leap({_LEAP})", show=False, priority=True),
    ]
    DEFAULT_CLASSES = "replay"
    BUTTONS = "earlier autoplay later"
    FOOTER = "back first last viewpoint play_on"

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.moves, self.length = 0, len(record.game.steps)
        self._record = record
        self._playing = False
        self._open_hands, self._open_pile = OpenHands(), OpenPile(record)
        self.hand.lettered = False
        if not record.game.over:  # Opening every hand would spoil a game that can be continued.
            self.viewer = next((n for n, player in enumerate(record.players) if player.human), None)

    @property
    def names(self) -> Sequence[str]:
        return shown_names(player.name for player in self._record.players)

    @property
    def rules(self) -> Rules:
        return self._record.game.rules

    @property
    def heading(self) -> str:
        deal = self._record.deal
        return _("Replay") if deal is None else _("Replay of deal {n}", n=deal)

    @property
    def prompt(self) -> str:
        return _("Move {n} of {total}", n=self.moves, total=self.length)

    @property
    def guidance(self) -> str:
        """The latest move, less the answer, which the line above tells."""
        if not self.moves:
            return _("The deal. Step or play to watch the game.")
        told = (event for event in self._step(self.moves) if not isinstance(event, ev.Answered))
        return " ".join(line for event in told for line in self.narrator.tell(event))

    def middle(self) -> ComposeResult:
        yield from (self.bout, self._open_pile)

    def repaint(self) -> None:
        self.hand.display = self.viewer is not None
        self._open_hands.display = self.viewer is None
        self._open_pile.display = self.viewer is None and not self.moves
        self.bout.display = not self._open_pile.display
        super().repaint()

    def below(self) -> ComposeResult:
        yield from (self.hand, self._open_hands, Timeline())

    def label(self, command: str) -> str:
        if command == "autoplay" and self._playing:
            return _("Pause")
        if command == "viewpoint":
            seat = self.viewer
            name = _("all hands") if seat is None else fitted_name(self.names[seat], 11)
            return _("View: {name}", name=name)
        return super().label(command)

    def ready(self, command: str) -> bool:
        if command in ("first", "earlier"):
            return self.moves > 0
        if command == "play_on":
            return not self._record.game.after(self.moves).over
        return command not in ("later", "last") or self.moves < self.length

    def other_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", _("{n} moves back or on", n=_LEAP))]

    def begin(self) -> None:
        pause = max(PAUSES[self.mustamaija.settings.speed], PAUSES["fast"] / 2)
        self._timer = self.set_interval(pause, self._step_on, pause=True)
        self.action_jump(0)

    def action_jump(self, moves: int) -> None:
        self._set_playing(False)
        self.moves = min(max(moves, 0), self.length)
        self.retell(self._seen(self._record.game.after(self.moves).open_events()), self.viewer)
        self.repaint()

    def action_leap(self, by: int) -> None:
        self.action_jump(self.moves + by)

    def action_first(self) -> None:
        self.action_jump(0)

    def action_last(self) -> None:
        self.action_jump(self.length)

    def action_earlier(self) -> None:
        self.action_leap(-1)

    def action_later(self) -> None:
        self._set_playing(False)
        self._step_on()

    def action_autoplay(self) -> None:
        if self.moves == self.length:
            self.action_jump(0)
        self._set_playing(not self._playing)
        self.repaint()

    def action_viewpoint(self) -> None:
        viewers = [None, *range(len(self.names))]
        self.viewer = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]
        self.action_jump(self.moves)

    def action_play_on(self) -> None:
        if self.ready("play_on"):
            self.mustamaija.play(play_on(self._record, self.moves, self.viewer))
        else:
            self.say(_("The game is already over."))

    def _step_on(self) -> None:
        if self.moves < self.length:
            self.moves += 1
            self.follow(self._step(self.moves))
        if self.moves == self.length:
            self._set_playing(False)
        self.repaint()

    def _step(self, number: int) -> ev.Events:
        return self._seen(self._record.game.steps[number - 1].events)

    def _seen(self, events: ev.Events) -> ev.Events:
        return events if self.viewer is None else ev.seen_by(events, self.viewer)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._timer.reset() if playing else self._timer.pause()
