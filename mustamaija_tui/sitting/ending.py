"""How a game, and perhaps its match, ended for those who play from one place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mustamaija_tui.app.tour import Stop
from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.events import Answered, Challenged, Ended, Events, WentOut
from mustamaija_tui.storage.record import GAMES_KEPT, FinishingOrder, Match, Player
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.narration import Narrator, match_verdict
from mustamaija_tui.text.players import SeatLabel, player_names, seat_labels

_RECALLED = 2
_DEEDS = {
    "parting": (N_("you went out by leading Maija"), N_("{name} went out by leading Maija")),
    "sweep": (N_("you beat {n} cards in one go"), N_("{name} beat {n} cards in one go")),
    "haul": (N_("you had to pick up {n} cards"), N_("{name} had to pick up {n} cards")),
    "magnet": (N_("you were handed Maija {n} times"), N_("{name} was handed Maija {n} times")),
}


class _Deed(NamedTuple):
    """The heaviest are the ones that people would talk about on the way home."""

    weight: int
    game: int
    kind: str
    seat: int
    number: int = 0


@dataclass(frozen=True, slots=True)
class Ending:
    """`order` is the game that has just ended, which is also the last of `games`.

    `seen` has the events of the match's latest games.
    """

    players: tuple[Player, ...]
    you: int | None
    order: FinishingOrder
    score: Match
    stop: Stop | None = None
    seen: Sequence[Events] = ()

    @property
    def of_the_game(self) -> "Ending":
        """The last game by itself, for telling before the match's result."""
        return replace(self, score=replace(self.score, target=None))

    @property
    def played(self) -> int:
        return sum(self.score.losses)

    @property
    def games(self) -> tuple[FinishingOrder | None, ...]:
        """The match's latest games. An old record may not tell their order, which is then None."""
        unknown = min(self.played, GAMES_KEPT) - len(self.score.games)
        return (None,) * unknown + self.score.games

    @property
    def loser(self) -> int:
        return self.order[-1]

    @property
    def labels(self) -> list[SeatLabel]:
        return seat_labels(self.players)

    @property
    def ranking(self) -> list[int]:
        """Best first: by the match once it is decided, and until then by this game."""
        return sorted(self.order, key=lambda seat: self.score.decided * self.score.losses[seat])

    @property
    def mood(self) -> Literal["escape", "loss", "match"]:
        """Among several people, an escape is when a computer is left with Maija."""
        if self.loser == self.you:
            return "loss"
        if self.score.decided:
            return "match"
        return "loss" if self.you is None and self.players[self.loser].human else "escape"

    @property
    def headline(self) -> str:
        if not self.score.decided:
            cheer = _("Well played!") if self.you is None else _("Escaped!")
            return _("Musta Maija") if self.mood == "loss" else cheer
        if self.loser == self.you:
            return _("Musta Maija") if self.score.is_evening else _("Match lost")
        if self.you is None:
            return _("Good night!") if self.score.is_evening else _("Match over")
        fewest, next_fewest = sorted(self.score.losses)[:2]
        alone = self.score.losses[self.you] == fewest < next_fewest
        return _("Champion!") if alone else _("Survived!")

    @property
    def again_label(self) -> str:
        if not self.score.target:
            return _("Play again")
        if not self.score.decided:
            return _("Next game")
        return _("Another evening") if self.score.is_evening else _("New match")

    @property
    def verdict(self) -> str:
        if not self.score.decided:
            return self._narrator.tell(Ended(self.loser))[0]
        if self.loser != self.you:
            return match_verdict(player_names(self.players), self.score.losses)
        evening = self.score.is_evening
        return _("You are the evening's Musta Maija!") if evening else _("You lose the match.")

    @property
    def stakes(self) -> str:
        """A warning to the loser, if one more loss would end the evening."""
        if not self.score.is_evening or self.score.losses[self.loser] + 1 != self.score.target:
            return ""
        told = (
            _("Once more, and you are the evening's Musta Maija."),
            _("Once more, and {name} is the evening's Musta Maija."),
        )
        return self._narrator.about(self.loser, told)

    @property
    def recollections(self) -> list[str]:
        """A moment or two of the match, each of another kind."""
        latest = zip(range(self.played, 0, -1), reversed(self.seen), strict=False)
        deeds = sorted(deed for game, events in latest for deed in _deeds(game, events))
        best = sorted({deed.kind: deed for deed in deeds}.values())[-_RECALLED:]
        return [self._recall(deed) for deed in sorted(best, key=lambda deed: deed.game)]

    @property
    def tour_news(self) -> str:
        if not (self.stop and self.score.decided):
            return ""
        lost = self.loser == self.you
        return _("Your seat is kept for another try.") if lost else _(self.stop.farewell)

    def leaves_room_for(self, command: str) -> bool:
        """A match has only its next game, and an evening of the tour ends at the map."""
        if self.score.decided:
            return not self.stop
        return command == "again" or not self.score.target

    @property
    def _narrator(self) -> Narrator:
        return Narrator(player_names(self.players), self.you)

    def _recall(self, deed: _Deed) -> str:
        yours, theirs = _DEEDS[deed.kind]
        told = self._narrator.about(deed.seat, (_(yours), _(theirs)), n=str(deed.number))
        return _("In game {n}, {deed}.", n=deed.game, deed=told)


def _deeds(game: int, events: Events) -> Iterator[_Deed]:
    handed: list[int] = []
    giver = None
    for event in events:
        match event:
            case Challenged(seat, cards):
                giver = seat if MAIJA in cards else None
            case WentOut(seat) if seat == giver:
                yield _Deed(5, game, "parting", seat)
            case Answered(seat, pairs, taken):
                handed += [seat] * (MAIJA in taken)
                if len(taken) > 1:
                    yield _Deed(len(taken) + 1, game, "haul", seat, len(taken))
                elif len(pairs) > 1 and not taken:
                    yield _Deed(len(pairs) + 2, game, "sweep", seat, len(pairs))
                if MAIJA in taken and (times := handed.count(seat)) > 1:
                    yield _Deed(times + 3, game, "magnet", seat, times)
