"""How a game, and perhaps its match, ended for those who play from one place."""

from dataclasses import dataclass
from typing import Literal

from mustamaija_tui.engine.events import Ended
from mustamaija_tui.storage.record import GAMES_KEPT, FinishingOrder, Match, Player
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import SeatLabel, player_names, seat_labels
from mustamaija_tui.text.results import match_verdict


@dataclass(frozen=True, slots=True)
class Ending:
    """`order` is the game that has just ended, which is also the last of `games`."""

    players: tuple[Player, ...]
    you: int | None
    order: FinishingOrder
    score: Match

    @property
    def games(self) -> tuple[FinishingOrder | None, ...]:
        """The match's latest games. An old record may not tell their order, which is then None."""
        unknown = min(sum(self.score.losses), GAMES_KEPT) - len(self.score.games)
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
            return _("Match lost")
        best = self.you is not None and self.score.losses[self.you] == min(self.score.losses)
        return _("Champion!") if best else _("Match over")

    @property
    def again_label(self) -> str:
        if not self.score.target:
            return _("Play again")
        return _("New match") if self.score.decided else _("Next game")

    @property
    def verdict(self) -> str:
        names = player_names(self.players)
        if self.score.decided:
            lost = self.loser == self.you
            return _("You lose the match.") if lost else match_verdict(names, self.score.losses)
        return Narrator(names, self.you).tell(Ended(self.loser))[0]
