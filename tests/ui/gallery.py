"""Every screen in a telling state, for the snapshots, the checks of the look and the pictures."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from mustamaija_tui.app.seating import sit_down
from mustamaija_tui.app.tour import stops
from mustamaija_tui.bots.levels import level
from mustamaija_tui.engine.cards import DECK
from mustamaija_tui.engine.game import Game
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.progress import mark_solved
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.table.updates import Reset
from mustamaija_tui.ui.screens.table import TableScreen
from tests.people import add, called
from tests.positions import position, random_game, record_of
from tests.sitting.behind import table_of
from tests.storage.evenings import play_evening as store_evening
from tests.ui.driver import sitting_at, using

SCENES = {}
AWKWARD_NAMES = ("[bold]x[/]", "Äijä", "李", "W" * 200, "a\x1b[31mb", "")
PILE = "2D 3S 4S 5S 6S 7S 9S 10S JS KS AS 4D 5D 6D 8D 9D 10D JD QD AD 3H 4H 5H 6H 8H 9H JH"


def cards(numbers):
    return " ".join(str(DECK[number]) for number in numbers)


def bout(*moves):
    hands = "4C 9C QC 7D 3D / 5C JC 2H KD QS"
    return position(hands, "lead 4C 9C QC", *moves, stock=PILE, turned="7H", rules="duel")


def fifty_cards():
    return position(f"{cards(range(2, 52))} / 2C", turned="3C", trump="C", rules="duel")


def thirteen_led():
    diamonds, defence = cards(range(13, 26)), cards([*range(9), *range(26, 38)])
    hands = f"{diamonds} 2S / {defence} QS / 3S / 4S / 5S 6S / 7S"
    return position(hands, f"lead {diamonds}", trump="C")


def store_games():
    first = datetime(2027, 1, 5, 18, 30, tzinfo=UTC)
    for number in range(24):
        game = random_game(number, seats=2)
        record = record_of(game.after(9) if number == 23 else game, "human", "casual")
        keep_game(
            replace(record, started=first + timedelta(hours=27 * number), undo_used=number < 3)
        )


def store_evenings():
    names = "Aino", "Eero", "Mummo", "Ukki"
    family = [change_person(roster().called(name)).player for name in names]
    evenings = [
        ([1, 0, 1], [*family[:2], Player("", "casual")], None),
        ([3, 3], family, None),
        ([2, 0, 0], [family[0], *stops()[2].players], "sauna"),
        ([0, 2, 1, 3, 1], family, None),
    ]
    for day, (losers, players, stop) in enumerate(evenings):
        started = datetime(2027, 7, 3 + 4 * day, 19, 30, tzinfo=UTC)
        with patch("mustamaija_tui.table.dealing.now", return_value=started):
            store_evening(losers, players, stop=stop)


def from_the_menu(name, keys, prepare=lambda: None):
    @asynccontextmanager
    async def steps(**options):
        prepare()
        async with using(**options) as person:
            await person.press(*keys)
            await person.wait_until(
                lambda: not any(w.name == "on_mount" for w in person.app.workers)
            )
            yield person

    SCENES[name] = steps


def at_the_table(name, game, keys="", kinds=("human", "human"), seats=(1,), **settings):
    @asynccontextmanager
    async def steps(**options):
        async with sitting_at(game, *kinds, seats=seats, **settings | options) as (person, _table):
            await person.press(*keys.split())
            yield person

    SCENES[name] = steps


def play_evening(table, losers):
    """Random games, one for each of these seats to lose."""
    seats, rules = len(table.record.players), table.game.rules
    games = (random_game(seed, seats, rules) for seed in range(1000))
    for loser in losers:
        game = next(game for game in games if game.state.loser == loser)
        if table.game.over:
            table.grant("again", [0])
        table.record = replace(table.record, game=game.after(0), deal=table.record.deal and 7)
        table.tell(Reset("deal"))
        for step in game.steps:
            table.play(step.turn.seat, step.turn.move)


def after_an_evening(name, losers, keys=""):
    @asynccontextmanager
    async def steps(**options):
        sitting = sit_down(*stops()[1].sit_down(called("Aino")))
        play_evening(table_of(sitting), losers)
        sitting.run = asyncio.Future  # Or it would deal the next game at once.
        async with using(lambda: TableScreen(sitting), **options) as person:
            await person.wait_until(lambda: person.app.screen.query("Finale"))
            await person.wait_until(
                lambda: not any(w.name == "_look_up_news" for w in person.app.workers)
            )
            await person.press(*keys.split())
            yield person

    SCENES[name] = steps


def six_at_an_evening():
    """An evening of six, some moves in, with the person to move."""
    game = Game.dealt(19, 6)
    while len(game.steps) < 12 or game.state.to_move != 0:
        game = game.play(level("casual")(game.view(game.state.to_move), Random(0)))
    record = record_of(game, "human:Aino", "beginner", "learner", "playful", "casual", "collector")
    return TableScreen(sit_down(replace(record, match=Match((0, 1, 0, 0, 1, 0), 2))))


def at_a_stop(place):
    """The table of a stop of the tour, a few moves in, with the person to move."""
    stop = next(stop for stop in stops() if stop.id == place)
    record, _saver = stop.sit_down(called("Aino"))
    game = Game.dealt(19, len(record.players), stop.all_rules)
    while len(game.steps) < 6 or game.state.to_move != 0:
        game = game.play(level("casual")(game.view(game.state.to_move), Random(0)))
    return TableScreen(sit_down(replace(record, game=game, deal=None)))


SCENES["welcome"] = partial(using, offer_tutorial=True)
SCENES["six_faces"] = partial(using, six_at_an_evening)
SCENES["campfire"] = partial(using, partial(at_a_stop, "campfire"))
after_an_evening("mid_evening", [2, 0])
after_an_evening("evening_over", [2, 0, 3, 2], "enter")
after_an_evening("evening_lost", [2, 0, 0], "enter")
from_the_menu("menu", "")
from_the_menu("menu_group", "6")
from_the_menu("two_people", "1")
from_the_menu("tour", "4", lambda: mark_solved(called(), "tour-campfire"))
from_the_menu("people", "9", lambda: [add(name) for name in ("Eero", "Mummo", "Ukki")])
from_the_menu("custom_table", "m")
from_the_menu("settings", "o")
from_the_menu("rules", "r")
from_the_menu("history", "h", store_games)
from_the_menu("guest_book", "h", store_evenings)
from_the_menu("evening_opened", ["h", "enter"], store_evenings)
at_the_table("challenge", bout("beat 4C:5C 9C:JC QC:2H"), "d e")
at_the_table("answer", bout(), "1 a 2 b 3", card_memory=True)
at_the_table("curtain", Game.dealt(5), seats=None)
at_the_table("fifty_cards", fifty_cards(), "m n right", seats=[0])
at_the_table("six_seats", thirteen_led(), "+", [f"human:{name}" for name in AWKWARD_NAMES])
at_the_table("help", bout(), "?")
at_the_table("memory", bout("beat 4C:5C"), "#", seats=[0])
at_the_table("quit", bout(), "ctrl+q")
at_the_table("game_over", random_game(3, seats=4), kinds=["human"] * 4, seats=[0])
