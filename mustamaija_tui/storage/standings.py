"""The guest book's standings, counted from the finished evenings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from mustamaija_tui.storage.evenings import PlayedMatch, ledger_of_all
from mustamaija_tui.storage.outcomes import Outcome, Progress, outcome_of
from mustamaija_tui.storage.people import Person, Roster, roster
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.text.players import characters


@dataclass(slots=True)
class Standing:
    """One person's line in the standings."""

    person: Person
    evenings: int = 0  # Those in which they sat for at least one game.
    veils: int = 0  # The times that they were an evening's Musta Maija.
    handed: Counter[Player] = field(default_factory=Counter)  # Times they gave Maija to each.

    @property
    def favourite_victim(self) -> tuple[Player, int] | None:
        """Whom they have handed Maija to most, and how many times. People come before animals."""
        if not self.handed:
            return None
        victim = min(self.handed, key=lambda each: (not each.human, -self.handed[each], each.name))
        return victim, self.handed[victim]


@dataclass(frozen=True, slots=True)
class StandingsNews:
    """The standings just after an evening, as far as they concern the people who sat at it."""

    seated: tuple[Standing, ...]
    veiled: Standing | None  # None if a computer was the evening's Musta Maija.
    most_veils_of_others: int | None  # None if nobody else is in the guest book.


def standings(evenings: Iterable[PlayedMatch], people: Roster) -> list[Standing]:
    """Everyone who has sat at one of these finished evenings, the most often veiled first."""
    by_id: dict[str, Standing] = {}
    # Working out who is who is slow, and the same company sits down again and again.
    tables: dict[object, tuple[Player, ...]] = {}

    def standing_of(game: Outcome, seat: int) -> Standing:
        person = people.of(game.seats[seat])
        if person.id not in by_id:
            by_id[person.id] = Standing(person)
        return by_id[person.id]

    for evening in evenings:
        seated = {}
        for game in evening.games:
            if game.seats not in tables:
                tables[game.seats] = _with_animals_named(players_today(game, people))
            own = {seat: standing_of(game, seat) for seat in game.people}
            seated.update({standing.person.id: standing for standing in own.values()})
            for giver, taker, times in game.handed:
                if giver in own:
                    own[giver].handed[tables[game.seats][taker]] += times
        for standing in seated.values():
            standing.evenings += 1
        if evening.loser in evening.latest.people:
            standing_of(evening.latest, evening.loser).veils += 1
    return sorted(by_id.values(), key=_most_veiled_first)


def standings_news(record: Record, progress: Progress | None = None) -> StandingsNews | None:
    """The standings after the evening that this game ended. Raises `Refusal`.

    Returns None if no person sat there, or the evening is not in the History with this result.
    """
    ledger = ledger_of_all(progress)
    game = outcome_of(record)
    evening = ledger.match_of(game)
    if not (evening and game.people and evening.latest.is_of(record)):
        return None
    people = roster()
    by_id = {each.person.id: each for each in standings(ledger.finished_evenings, people)}
    by_seat = {seat: by_id[people.of(game.seats[seat]).id] for seat in game.people}
    veiled = by_seat.get(evening.loser)
    others = [each.veils for each in by_id.values() if each is not veiled]
    return StandingsNews(tuple(by_seat.values()), veiled, max(others, default=None))


def players_today(game: Outcome, people: Roster) -> tuple[Player, ...]:
    """The game's players, with each person under the name that they have today."""
    players = [Player(seat.name, seat.kind) for seat in game.seats]
    for seat in game.people:
        players[seat] = people.of(game.seats[seat]).player
    return tuple(players)


def _with_animals_named(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """The players, with each unnamed computer called by the animal that played it."""
    seated = zip(players, characters(players), strict=True)
    return tuple(Player(animal.name, animal.level) if animal else each for each, animal in seated)


def _most_veiled_first(standing: Standing) -> tuple[int, int, str]:
    return -standing.veils, -standing.evenings, standing.person.name.casefold()
