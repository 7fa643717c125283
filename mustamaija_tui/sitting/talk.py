"""The characters' faces and remarks. Both follow only from what everyone at the table has seen."""

import tomllib
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from mustamaija_tui.engine import events as ev
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.evenings_heard import evenings_heard, save_evenings_heard
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.updates import Moved, Reacted, Reset, Update
from mustamaija_tui.text.catalogues import FOLDER
from mustamaija_tui.text.language import _, current_language
from mustamaija_tui.text.players import characters
from mustamaija_tui.text.reactions import REACTION_LABELS

Mood = Literal["", "startled", "worried", "smug", "happy", "sad"]

_TALKATIVENESS = 0.6  # How often a chance to speak is taken in the middle of a game.
_MOVES_TO_READ = 2  # A remark gets so many moves before another may replace it.
_EVENINGS_OF_LINES = 3  # A character's lines are shared out among so many evenings.


def moods(view: View) -> list[Mood]:
    """The mood of each seat's face. A later rule below overrides an earlier one."""
    by_seat: list[Mood] = ["worried" if MAIJA in known else "" for known in view.known]
    latest = view.history[-3:]
    for index, turn in enumerate(latest):
        if MAIJA in turn.move.cards:
            by_seat[turn.seat] = "smug"
            if index + 1 < len(latest):  # Maija cannot be beaten, so the next player took her.
                by_seat[latest[index + 1].seat] = "startled"
    for seat in view.out:
        by_seat[seat] = "happy"
    if view.loser is not None:
        by_seat[view.loser] = "sad"
    return by_seat


class Remark(NamedTuple):
    """Something said at the table. It names a line of the remark files, in whatever language."""

    seat: int
    voice: str  # A character's name, or "anyone". A person's reaction has none.
    occasion: str  # Such as "greets", or the kind of a reaction.
    number: int  # Which line for that occasion. Reactions count up, so that a repeat is new.

    @property
    def text(self) -> str:
        if not self.voice:
            return _(REACTION_LABELS[self.occasion])
        return _remarks(current_language())[self.voice][self.occasion][self.number]


class Talk:
    """The table talk at one place. It remembers the evening's `games`, and repeats no remark."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self.games = client.earlier_games()
        self.remark: Remark | None = None
        self._said: set[tuple[str, str, int]] = set()
        self._evenings_heard = evenings_heard()  # Before this one, by the character's name.
        self._moves = 0
        self._spoken_at = 0  # How many moves had been made at the latest remark.
        self._seed = ""
        self._names = [player.name for player in client.players]
        for events in self.games:  # Replay earlier games, to learn which remarks have been used.
            self._hear(events)
        if client.started:
            self.follow(Moved(client.events))

    def follow(self, update: Update) -> None:
        """Make, keep or clear the current remark in answer to an update from the table."""
        client = self._client
        match update:
            case Moved(events):
                self._hear(events)
                if client.view.phase == "over":
                    self.games.append(client.events)
                    if client.score.is_evening and client.score.decided:
                        self._count_the_evening()
            case Reacted(seat, kind):
                # The number goes up, so that the same reaction twice counts as two remarks.
                number = self.remark.number + 1 if self.remark else 0
                self.remark = Remark(seat, voice="", occasion=kind, number=number)
                self._spoken_at = self._moves
            case Reset("deal"):
                if not client.score.games:  # A new match begins.
                    self.games = []
                    self._said = set()
                    self._evenings_heard = evenings_heard()
                names = [player.name for player in client.players]
                if names != self._names:  # Earlier deeds must not go to a seat's new player.
                    self._names = names
                    self.games = []
                self._hear(client.events)
            case Reset("undo" | "redo"):
                self.remark = None
                self._moves = len(client.view.history)

    def _hear(self, events: ev.Events) -> None:
        """Let the characters remark on these events. A remark is cleared after a round of moves."""
        for event in events:
            if isinstance(event, ev.Challenged | ev.Passed | ev.Answered):
                self._moves += 1
                if self._moves - self._spoken_at > len(self._client.players):
                    self.remark = None
            match event:
                case ev.Dealt(turned=turned):
                    self.remark = None
                    self._moves = 0
                    self._seed = str(turned)
                    if not self._said:  # Only the evening's first game begins with a greeting.
                        self._speak("greets")
                case ev.Challenged(seat, cards) if MAIJA in cards:
                    self._perhaps_speak("passes", seat)
                case ev.Answered(seat, _pairs, taken) if MAIJA in taken:
                    self._perhaps_speak("gets", seat)
                case ev.WentOut(seat):
                    self._perhaps_speak("out", seat)
                case ev.Ended(loser) if self._client.players[loser].human:
                    self._speak("teases")
                case ev.Ended(loser):
                    self._speak("loses", loser)

    def _perhaps_speak(self, occasion: str, seat: int) -> None:
        """Speak by chance, unless the last remark is still being read."""
        if self.remark and self._moves - self._spoken_at < _MOVES_TO_READ:
            return
        self.remark = None  # The last remark is out of date, even if no new one is made.
        if Random(f"{self._seed} {self._moves}").random() < _TALKATIVENESS:
            self._speak(occasion, seat)

    def _speak(self, occasion: str, speaker: int | None = None) -> None:
        """Make a remark for the occasion that has not been made yet, if any is left.

        The character in the seat `speaker` makes it, or any character if `speaker` is None. A
        character's own lines are used up first, and then the lines that suit anyone.
        """
        own_voices = {}
        for seat, animal in enumerate(characters(self._client.players)):
            if animal and speaker in (seat, None):
                own_voices[seat] = animal.name
        common_voices = dict.fromkeys(own_voices, "anyone")
        self.remark = None
        self._spoken_at = self._moves
        for voices in (own_voices, common_voices):
            unsaid = [
                Remark(seat, voice, occasion, number)
                for seat, voice in voices.items()
                for number in self._lines_for_today(voice, occasion)
                if (voice, occasion, number) not in self._said
            ]
            if unsaid:
                remark = Random(f"{self._seed} {self._moves} {occasion}").choice(unsaid)
                self.remark = remark
                self._said.add((remark.voice, occasion, remark.number))
                return

    def _lines_for_today(self, voice: str, occasion: str) -> range:
        """The indexes of the lines that this voice may use for the occasion.

        A single game or a duel may use them all. An evening uses only every `_EVENINGS_OF_LINES`th
        line, from a start that moves on each evening, so that the next evenings have fresh lines.
        """
        count = len(_remarks("en")[voice].get(occasion, ()))
        if not self._client.score.is_evening:
            return range(count)
        first = self._evenings_heard.get(voice, 0) % _EVENINGS_OF_LINES
        return range(first, count, _EVENINGS_OF_LINES)

    def _count_the_evening(self) -> None:
        """Store that this table's characters have been heard for one more evening.

        The new counts are based on those from before the evening. So if several places at one table
        call this, they all store the same counts, and the evening is counted only once.
        """
        names = [animal.name for animal in characters(self._client.players) if animal]
        if names:
            before = self._evenings_heard
            save_evenings_heard({voice: before.get(voice, 0) + 1 for voice in [*names, "anyone"]})


@cache
def _remarks(language: str) -> dict[str, dict[str, list[str]]]:
    """The lines by voice and then by occasion. A language with no file gets the English ones."""
    path = FOLDER / f"remarks.{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else _remarks("en")
