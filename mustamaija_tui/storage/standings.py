"""The guest book's standings, counted from the finished evenings.

An evening is a match of three or more players. Its loser is the evening's Musta Maija, and is shown
wearing her veil, so a person's "veils" are the evenings that they have lost.
"""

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
        """The player whom this person has handed Maija to most often, and how many times.

        A human player is always chosen over a computer, even with a lower count.
        """
        if not self.handed:
            return None
        humans = [player for player in self.handed if player.human]
        candidates = humans or list(self.handed)
        victim = min(candidates, key=lambda player: (-self.handed[player], player.name))
        return victim, self.handed[victim]


@dataclass(frozen=True, slots=True)
class StandingsNews:
    """The standings just after an evening, as far as they concern the people who sat at it."""

    seated: tuple[Standing, ...]
    veiled: Standing | None  # None if a computer was the evening's Musta Maija.
    most_veils_of_others: int | None  # None if nobody else is in the guest book.


def standings(evenings: Iterable[PlayedMatch], people: Roster) -> list[Standing]:
    """A standing for everyone who sat at these finished evenings. Most evenings lost come first."""
    by_id: dict[str, Standing] = {}

    def standing_of(game: Outcome, seat: int) -> Standing:
        person = people.of(game.seats[seat])
        if person.id not in by_id:
            by_id[person.id] = Standing(person)
        return by_id[person.id]

    # Working out who is who is slow, and the same seats recur, so the results are cached.
    players_by_seats: dict[object, tuple[Player, ...]] = {}

    def players_in(game: Outcome) -> tuple[Player, ...]:
        if game.seats not in players_by_seats:
            players_by_seats[game.seats] = _with_animals_named(players_today(game, people))
        return players_by_seats[game.seats]

    for evening in evenings:
        attendee_ids: set[str] = set()
        for game in evening.games:
            players = players_in(game)
            by_seat = {seat: standing_of(game, seat) for seat in game.people}
            attendee_ids.update(standing.person.id for standing in by_seat.values())
            for giver, taker, times in game.handed:
                if giver in by_seat:
                    by_seat[giver].handed[players[taker]] += times
        for person_id in attendee_ids:
            by_id[person_id].evenings += 1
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
    loser = by_seat.get(evening.loser)
    veils_of_others = [each.veils for each in by_id.values() if each is not loser]
    return StandingsNews(tuple(by_seat.values()), loser, max(veils_of_others, default=None))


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
