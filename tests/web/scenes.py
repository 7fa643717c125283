"""Every look of the page, each as a call that sets up a table and returns its visitor."""

from dataclasses import replace
from random import Random

from mustamaija_tui.engine.cards import DECK, MAIJA
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.storage.record import Match, Player
from tests.net.tables import table_file, token_of, until
from tests.positions import position
from tests.web.browser import Visitor

NAMES = ("Aino", "Mummo", "Eino", "Toivo", "Maria-Helena Äijänsuo", "Isä")
STOCK = "2C 3C 8C 5D 8D 9D 4H 5H 8H 2S 4S 6S 9S"
FOUR = "10C KC 6H QS AD / 3D 2H 10S JS 5S / 4D 6D 10D QD 7S / 4C 9C JC 7C KD"
SIX = "10C KC 6H 7S QS / 3D 2H 10S / 4D 6D / 10D QD / JS 5S AD / 4C 9C JC 7C KD"
THROWN_AWAY = "lead 3D", "beat 3D:KD", "lead 2C"


async def seated(net, browser, device, locale, game, seats, match=None, **options):
    """Seat 0 of a game under way. The other people sit still."""
    file = table_file(seats, game, web=True, allows_undo=True, allows_hints=True)
    players = tuple(
        Player(name) if player.human else player
        for name, player in zip(NAMES, file.record.players, strict=False)
    )
    file.record = replace(file.record, players=players, match=match)
    file.hosted.target = match and match.target
    server = await net.table(file=file)
    others = [await net.guest(server, token=token_of(s)) for s in file.hosted.holders if s]
    link = server.own_address.seat_link(token_of(0))
    visitor = await Visitor.open(browser, link, device, locale, **options)
    visitor.server, visitor.others = server, others
    await visitor.page.locator(".game").wait_for()
    return visitor


async def door(net, browser, *where, **options):
    server = await net.table("human human casual human", web=True, target=3)
    await net.guest(server, "Mummo")
    visitor = await Visitor.open(browser, server.own_address.link, *where, **options)
    visitor.server = server
    await visitor.command("sit").wait_for()
    return visitor


async def lobby(*where, **options):
    visitor = await door(*where, **options)
    await visitor.sit("Aino")
    await visitor.page.locator(".guests").wait_for()
    return visitor


async def answer(*where, **options):
    moves = "lead 3D", "beat 3D:4D", "lead 6D", "beat 6D:KD", "lead 4C 9C JC"
    game = position(FOUR, *moves, stock=STOCK, turned="7H", leader=1)
    visitor = await seated(*where, game, "human human master casual", **options)
    await visitor.build(parse_move("beat 9C:10C JC:KC"))
    return visitor


async def six(*where, **options):
    moves = "lead 4D", "beat 4D:10D", "lead QD", "beat QD:AD", "lead 5S JS", "take"
    game = position(SIX, *moves, leader=2)
    seats = "human playful playful casual human human"
    visitor = await seated(*where, game, seats, **options)
    await visitor.build(parse_move("lead 7S QS"))
    return visitor


async def crowded(*where, **options):
    """The largest hand that can meet the largest challenge."""
    hand, clubs = (" ".join(map(str, cards)) for cards in (DECK[13:-1], DECK[:13]))
    game = position(f"{hand} / {clubs} AS", f"lead {clubs}", leader=1)
    visitor = await seated(*where, game, "human human", **options)
    await visitor.build(parse_move("beat 3C:2H"))
    return visitor


async def fifty(*where, **options):
    game = position(f"{' '.join(map(str, DECK[2:]))} / 2C 3C", rules="duel")
    return await seated(*where, game, "human strong", **options)


async def waiting(*where, **options):
    game = position(
        FOUR,
        "lead 3D",
        "take",
        "lead 4C",
        "beat 4C:10C",
        "lead QS",
        stock=STOCK,
        turned="7H",
        leader=1,
    )
    return await seated(*where, game, "human human beginner expert", **options)


async def escaped(*where, **options):
    game = position("4C / 5C / 6D QS / 7D", "lead 4C", "beat 4C:5C", "lead 6D", "beat 6D:7D")
    return await seated(
        *where, game, "human human casual master", Match((0, 2, 1, 1), 3), **options
    )


async def caught(*where, **options):
    game = position("QS 3D / 5C", "lead 5C", leader=1)
    return await seated(*where, game, "human casual", **options)


async def veiled(*where, **options):
    game = position("QS 3D / 5C / 9C", "lead 5C", "beat 5C:9C", leader=1)
    return await seated(*where, game, "human casual master", Match((1, 0, 1), 2), **options)


async def survived(*where, **options):
    game = position("5C / 9C / QS 3D", "lead 5C", "beat 5C:9C")
    return await seated(*where, game, "human master casual", Match((1, 0, 1), 2), **options)


def lead_to_answer(held, led):
    """A hand of one size, which answers a lead of another at a table of four."""
    clubs, spare = DECK[:led], [card for card in DECK[led:] if card != MAIJA]
    Random(held).shuffle(spare)
    hands = sorted(spare[:held]), spare[held : held + 3], [MAIJA], [*clubs, spare[-1]]
    written = " / ".join(" ".join(map(str, hand)) for hand in hands)
    return position(written, f"lead {' '.join(map(str, clubs))}", leader=3)


def facing(held, led):
    async def scene(*where, **options):
        game = lead_to_answer(held, led)
        return await seated(
            *where, game, "human human master casual", Match((0, 1, 0, 1), 2), **options
        )

    return scene


async def sixth(*where, **options):
    moves = "lead 4C", "beat 4C:5C", "lead 6D", "beat 6D:7D", "lead 8H"
    game = position("4C / 5C / 6D / 7D / 8H / QS", *moves)
    seats = "human human playful master casual playful"
    return await seated(*where, game, seats, Match((0, 1, 0, 0, 1, 1), 2), **options)


async def review(*where, **options):
    visitor = await seated(
        *where, position("3D QS / KD 2C", *THROWN_AWAY), "human casual", **options
    )
    await visitor.tap(visitor.command("review"))
    await visitor.tap(visitor.page.locator("summary").last)
    return visitor


def sheet(name):
    async def scene(*where, **options):
        visitor = await answer(*where, **options)
        if not await visitor.command("open", name).count():  # A narrow page has it in the menu.
            await visitor.tap(visitor.command("open", "menu"))
        if await visitor.command("open", name).count():  # A wide page has the log in view.
            await visitor.tap(visitor.command("open", name))
        return visitor

    return scene


async def broken_link(net, browser, *where, **options):
    server = await net.table(web=True)
    return await Visitor.open(browser, server.own_address.link[:-3], *where, **options)


async def polled(*where, **options):
    visitor = await answer(*where, **options)
    visitor.others[0].request("resign")
    await visitor.command("agree").wait_for()
    return visitor


async def curtain(*where, **options):
    game = position(FOUR, stock=STOCK, turned="7H", leader=1)
    visitor = await seated(*where, game, "human human master casual", **options)
    visitor.others[0].leave()
    await until(visitor.server.room.away)
    await visitor.page.goto(visitor.server.own_address.seat_link(token_of(1)))
    await visitor.command("show").first.wait_for()
    return visitor


async def latecomer(net, browser, *where, **options):
    game = position(FOUR, stock=STOCK, turned="7H")
    server = await net.table("human human master casual", game=game, web=True, target=2)
    visitor = await Visitor.open(browser, server.own_address.link, *where, **options)
    await visitor.page.locator("#name").fill("Serkku")
    await visitor.tap(visitor.command("sit", ""))
    await visitor.page.locator(".game").wait_for()
    return visitor


SCENES = {
    scene.__name__: scene
    for scene in (door, lobby, answer, six, waiting, crowded, fifty, escaped, caught, broken_link)
} | {name: sheet(name) for name in ("rules", "log", "menu", "reactions")}
SCENES |= {"sixth": sixth, "review": review, "veiled": veiled, "survived": survived}
SCENES |= {
    f"{held}_to_{led}": facing(held, led) for held, led in ((5, 1), (8, 4), (13, 10), (30, 6))
}
SCENES |= {scene.__name__: scene for scene in (polled, curtain, latecomer)}
