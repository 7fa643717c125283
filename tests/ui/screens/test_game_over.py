"""The end of a game and of a match."""

from dataclasses import replace

from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.games import Autosave, keep_game
from mustamaija_tui.storage.record import Match, Player
from mustamaija_tui.table.dealing import rated_game
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.table import Table
from mustamaija_tui.ui.screens import finale
from mustamaija_tui.ui.screens.table import TableScreen
from tests.positions import position, random_game, record_of
from tests.ui.driver import sitting_at, using

ESCAPE, LOSS = position("2C / 9C QS", "lead 2C"), position("9C QS / 2C", "lead 2C", leader=1)


async def test_an_escape_and_a_loss_look_different_with_and_without_pictures():
    async with sitting_at(ESCAPE, "human", "casual") as (person, table):
        await person.wait_for("Fox is left with Maija.")
        escape = person.app.screen.query_one("Finale").canvas.strip(0)
        await person.press("escape")
        table.begin(record_of(LOSS, "human", "casual"))
        await person.wait_for("Play again")
        loss = person.app.screen.query_one("Finale").canvas.strip(0)
        assert escape.text != loss.text
        assert next(iter(escape)).style.bgcolor != next(iter(loss)).style.bgcolor
        person.app.change_settings(characters="ascii")
        await person.wait_for("M U S T A   M A I J A")


async def test_enter_only_skips_the_animation_and_then_plays_again(monkeypatch):
    monkeypatch.setattr(finale, "FRAME_SECONDS", 3600)
    async with sitting_at(ESCAPE, "human", "casual", speed="slow") as (person, table):
        await person.wait_for("Play again")
        picture = person.app.screen.query_one("Finale")
        assert picture.playing
        await person.press("enter")
        assert (picture.playing, table.game.over) == (False, True)
        await person.press("enter")
        assert not table.game.over


async def test_the_same_deal_again_with_caps_lock_on():
    async with sitting_at(ESCAPE) as (person, table):
        await person.wait_for("Same deal")
        await person.press("D")
        assert table.game == ESCAPE.after(0)
        table.play(0, parse_move("lead 2C"))
        await person.wait_for("Swap seats")
        await person.click("Swap seats")
        assert table.game.start.hands == ESCAPE.start.hands[::-1]


async def test_a_match_ends_with_every_game_on_the_scoreboard():
    match = Match((1, 1), 2, ((1, 0), (0, 1)))
    table = Table(replace(record_of(ESCAPE, "human:Aino", "master"), match=match))
    async with using(
        lambda: TableScreen(Sitting.at(LocalClient(table))), characters="ascii"
    ) as person:
        await person.wait_for("Final score")
        await person.press("enter")
        await person.wait_for("New match")
        told = person.read("Finale")
        assert "C H A M P I O N" in told
        assert "Game 1 2 3 Losses" in told
        assert "Aino x 1. 1. 1/2" in told
        assert "Owl Master 1. x x 2/2" in told


async def test_a_run_of_wins_shows_the_rating_and_offers_the_next_level():
    games = (random_game(seed, seats=2) for seed in range(100))
    wins = (game for game in games if game.state.loser == 1)
    players = Player(""), Player("", "playful")
    for _win in range(6):
        keep_game(replace(rated_game(players), game=next(wins)))
    game = next(wins)
    record = replace(rated_game(players), game=game.after(len(game.steps) - 1))
    table = Table(record, [Autosave()])
    table.play(game.steps[-1].turn.seat, game.moves[-1])
    async with using(lambda: TableScreen(Sitting.at(LocalClient(table)))) as person:
        await person.wait_for("Try Beginner")
        assert "Rating" in person.text
        await person.press("l")
        await person.wait_for("Squirrel")
        assert person.app.settings.opponent == "beginner"
