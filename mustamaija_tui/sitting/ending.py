"""How a game, and perhaps its match, ended for those who play from one place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.engine.events import Answered, Challenged, Ended, Events, WentOut
from mustamaija_tui.sitting.portraits import labels_with_portraits
from mustamaija_tui.storage.record import GAMES_KEPT, FinishingOrder, Match, Player, Record
from mustamaija_tui.text.inflection import count_in_sentence, in_game_number
from mustamaija_tui.text.language import N_, _, ngettext
from mustamaija_tui.text.narration import Narrator, match_verdict
from mustamaija_tui.text.players import SeatLabel, player_names

_DEEDS_RECALLED = 2  # How many deeds are recalled at the end of a match.
# The least that is worth retelling. At a table of four, each is seen in one game of ten or fewer.
_LEAST_HAUL = 6  # Cards picked up at once.
_LEAST_SWEEP = 5  # Cards beaten at once.
_LEAST_TIMES_HANDED = 3  # Maija, to one player in one game.
_DEEDS = {
    "parting": (N_("you went out by leading Maija"), N_("{name} went out by leading Maija")),
    "sweep": (N_("you beat {n} cards in one go"), N_("{name} beat {n} cards in one go")),
    "haul": (N_("you had to pick up {n} cards"), N_("{name} had to pick up {n} cards")),
    "magnet": (N_("you were handed Maija {n} times"), N_("{name} was handed Maija {n} times")),
}


class _Deed(NamedTuple):
    """Something that a player did during an evening, to be recalled at its end."""

    weight: int  # How memorable it is.
    game: int  # The game's number in the match.
    kind: str  # One of the `_DEEDS`.
    seat: int
    number: int = 0  # How many cards, or how many times.


class RetoldGame(NamedTuple):
    """One game of an evening that is being looked back on."""

    number: int  # In its evening.
    names: Sequence[str]
    events: Events


@dataclass(frozen=True, slots=True)
class Ending:
    """The end of a game, and the state of its match, for the player in seat `you`."""

    players: tuple[Player, ...]
    you: int | None
    order: FinishingOrder  # Of the game that has just ended.
    score: Match
    seen: Sequence[Events] = ()  # The events of the match's latest games.
    resigned: bool = False  # The loser gave this game up.

    @property
    def of_the_game(self) -> "Ending":
        """This ending as if there were no match. It is shown before the match's result."""
        return replace(self, score=replace(self.score, target=None))

    @property
    def played(self) -> int:
        return sum(self.score.losses)

    @property
    def games(self) -> tuple[FinishingOrder | None, ...]:
        """The finishing order of each of the match's latest games, oldest first.

        Old records did not store the orders, so a game from such a record is given as None.
        """
        unknown = min(self.played, GAMES_KEPT) - len(self.score.games)
        return (None,) * unknown + self.score.games

    @property
    def loser(self) -> int:
        return self.order[-1]

    @property
    def labels(self) -> list[SeatLabel]:
        return labels_with_portraits(self.players)

    @property
    def ranking(self) -> list[int]:
        """The seats, best first: by the match once it is decided, and until then by this game."""
        if not self.score.decided:
            return list(self.order)
        return sorted(self.order, key=lambda seat: self.score.losses[seat])

    @property
    def mood(self) -> Literal["escape", "loss", "match"]:
        """The tone of the result screen.

        `you` is None when several people share the screen. A game or an evening is then a loss if
        any person lost it. A match for two is not, since it has a winner to cheer.
        """
        if self.loser == self.you:
            return "loss"
        ends_a_match_for_two = self.score.decided and not self.score.is_evening
        if self.you is None and self.players[self.loser].human and not ends_a_match_for_two:
            return "loss"
        return "match" if self.score.decided else "escape"

    @property
    def veiled(self) -> SeatLabel | None:
        """The evening's loser, who is drawn in Maija's veil. None until an evening has ended."""
        if self.score.decided and self.score.is_evening:
            return self.labels[self.loser]
        return None

    @property
    def emblem(self) -> Literal["veil", "maija", "cup", "sun"]:
        """The name of the large picture on the result screen, chosen by how the viewer fared."""
        if self.mood == "loss":
            return "veil" if self.veiled else "maija"
        if not self.score.decided:
            return "sun"
        return "cup" if self._you_are_champion or not self.score.is_evening else "sun"

    @property
    def headline(self) -> str:
        """The result's title. `you` is None for a spectator, or when people share the screen."""
        if not self.score.decided:
            if self.mood == "loss":
                return _("Musta Maija")
            return _("Well played!") if self.you is None else _("Escaped!")
        if self.loser == self.you:
            return _("Musta Maija") if self.score.is_evening else _("Match lost")
        if self.you is None:
            return _("Good night!") if self.score.is_evening else _("Match over")
        return _("Champion!") if self._you_are_champion else _("Survived!")

    @property
    def again_label(self) -> str:
        if not self.score.target:
            return _("Play again")
        if not self.score.decided:
            return _("Next game")
        return _("Another evening") if self.score.is_evening else _("New match")

    @property
    def is_between_two_people(self) -> bool:
        """Whether two people have played each other on one screen, so that neither is "you"."""
        are_all_people = all(player.human for player in self.players)
        return self.you is None and len(self.players) == 2 and are_all_people

    @property
    def games_won(self) -> str:
        """The score between two people on one screen. Empty at any other table."""
        if not self.is_between_two_people:
            return ""
        wins = reversed(self.score.losses)  # One's losses are the other's wins.
        named = zip(player_names(self.players), wins, strict=True)
        return _("Games won: {score}.", score=", ".join(f"{name} {n}" for name, n in named))

    @property
    def verdict(self) -> str:
        """A sentence on who lost the game or, once the match is decided, on the match's result."""
        if self.resigned and not self.score.decided:
            return self.resignation
        if self.is_between_two_people and not self.score.decided:
            names = player_names(self.players)
            message = _("{winner} wins, and {loser} is left with Maija.")
            return message.format(winner=names[self.order[0]], loser=names[self.loser])
        if not self.score.decided:
            return self._narrator.tell(Ended(self.loser))[0]
        if self.loser != self.you:
            return match_verdict(player_names(self.players), self.score.losses)
        is_evening = self.score.is_evening
        return _("You are the evening's Musta Maija!") if is_evening else _("You lose the match.")

    @property
    def resignation(self) -> str:
        """A sentence on who resigned. Empty if the game was played to its end."""
        if not self.resigned:
            return ""
        return self._narrator.about(self.loser, (_("You resigned."), _("{name} resigned.")))

    @property
    def stakes(self) -> str:
        """A warning if one more loss by this game's loser would end the evening, or else empty."""
        is_one_loss_away = self.score.losses[self.loser] + 1 == self.score.target
        if not (self.score.is_evening and is_one_loss_away):
            return ""
        wordings = (
            _("Once more, and you are the evening's Musta Maija."),
            _("Once more, and {name} is the evening's Musta Maija."),
        )
        return self._narrator.about(self.loser, wordings)

    @property
    def recollections(self) -> list[str]:
        """Sentences about the match's most memorable deeds, if any. No two are of one kind."""
        # `seen` may hold only the latest games, so they are numbered backwards from the last.
        numbered = zip(range(self.played, 0, -1), reversed(self.seen), strict=False)
        deeds = [deed for game, events in numbered for deed in _deeds(game, events)]
        # Deeds sort by weight, so the most memorable of a kind comes last and overwrites the rest.
        best_of_each_kind = {deed.kind: deed for deed in sorted(deeds)}
        most_memorable = sorted(best_of_each_kind.values())[-_DEEDS_RECALLED:]
        in_order_of_play = sorted(most_memorable, key=lambda deed: deed.game)
        return [_recall(deed, self._narrator) for deed in in_order_of_play]

    @property
    def _you_are_champion(self) -> bool:
        """Whether the viewer has fewer losses than anybody else."""
        if self.you is None:
            return False
        fewest, next_fewest = sorted(self.score.losses)[:2]
        return self.score.losses[self.you] == fewest and fewest < next_fewest

    @property
    def _narrator(self) -> Narrator:
        return Narrator(player_names(self.players), self.you)


def best_moment(games: Sequence[RetoldGame]) -> str:
    """A sentence about the most memorable deed in these games. Empty if they have none."""
    deeds = [(deed, game.names) for game in games for deed in _deeds(game.number, game.events)]
    if not deeds:
        return ""
    most_memorable, names = max(deeds)  # Deeds compare by their weight first.
    return _recall(most_memorable, Narrator(names, you=None))


def _recall(deed: _Deed, narrator: Narrator) -> str:
    about_you, about_another = _DEEDS[deed.kind]
    deed_text = narrator.about(
        deed.seat, (_(about_you), _(about_another)), n=count_in_sentence(deed.number)
    )
    return _("In game {n}, {deed}.", n=in_game_number(deed.game), deed=deed_text)


def shared_line(record: Record) -> str:
    """A one-line result of the deal of the day, to share with friends. It reveals no cards.

    Empty for any other game, or an unfinished one. In a daily deal the person has seat 0.
    """
    game = record.game
    if record.day is None or not game.over:
        return ""
    moves = sum(step.turn.seat == 0 for step in game.steps)
    if game.state.loser == 0:
        result = ngettext(
            "left with Maija after {n} move", "left with Maija after {n} moves", moves
        )
    else:
        result = ngettext("escaped Maija in {n} move", "escaped Maija in {n} moves", moves)
    marks = []
    if record.practice:
        marks.append(_("deal seen before"))
    if record.undo_used or record.hints_used:
        marks.append(_("with help"))
    line = f"Mustamaija {record.day.isoformat()}: {result}"
    return f"{line} ({', '.join(marks)})" if marks else line


def _deeds(game: int, events: Events) -> Iterator[_Deed]:
    """The deeds that are worth retelling in the `events` of the match's game number `game`.

    They are going out by leading Maija ("parting"), picking up many cards ("haul"), beating many
    cards ("sweep") and being handed Maija again and again ("magnet"). The weights rank the kinds
    against each other: a rarer deed gets a higher weight.
    """
    times_handed: Counter[int] = Counter()
    maija_leader = None  # Who led Maija, if she was in the latest challenge.
    for event in events:
        match event:
            case Challenged(seat, cards):
                maija_leader = seat if MAIJA in cards else None
            case WentOut(seat) if seat == maija_leader:
                yield _Deed(weight=5, game=game, kind="parting", seat=seat)
            case Answered(seat, pairs, taken):
                if len(taken) >= _LEAST_HAUL:
                    weight = len(taken) + 1
                    yield _Deed(weight, game, "haul", seat, number=len(taken))
                elif len(pairs) >= _LEAST_SWEEP and not taken:
                    weight = len(pairs) + 2
                    yield _Deed(weight, game, "sweep", seat, number=len(pairs))
                if MAIJA in taken:
                    times_handed[seat] += 1
                    times = times_handed[seat]
                    if times >= _LEAST_TIMES_HANDED:
                        weight = times + 3
                        yield _Deed(weight, game, "magnet", seat, number=times)
