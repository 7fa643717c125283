"""Random keys, clicks, drags and resizes on every screen, while cards fly and bots think."""

from collections import Counter
from random import Random
from unittest.mock import patch

from mustamaija_tui.engine.game import Game
from mustamaija_tui.net.host.opening import seat_host
from mustamaija_tui.net.host.seated_host import open_and_sit
from mustamaija_tui.net.host.server import Server
from mustamaija_tui.storage.games import keep_game
from mustamaija_tui.table import dealing, pacing
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.ui.commands import COMMANDS
from mustamaija_tui.ui.drawing.painted import Painted
from mustamaija_tui.ui.network.host_lobby import HostLobby
from mustamaija_tui.ui.screens.table import TableScreen
from tests.net.tables import LOOPBACK, table_file
from tests.positions import random_game, random_rules, record_of
from tests.ui.driver import using
from tests.ui.gallery import AWKWARD_NAMES, fifty_cards, thirteen_led
from tests.ui.secrets import watch_frames

KEYS = [
    *"abcdefhlmnoprstvyACDNXY0123456789[~ä",
    *(
        "up",
        "down",
        "left",
        "right",
        "tab",
        "shift+tab",
        "pageup",
        "pagedown",
        "ctrl+c",
        "left_alt",
    ),
    *((command.keys or command.spare).split(",")[0] for command in COMMANDS.values()),
]
EVENTFUL_KEYS = [*"+-!?nyr", "enter", "enter", "escape", "ctrl+z", "ctrl+y", "f2", "f4"]
SIZES = [(80, 24), (80, 24), (120, 40), (100, 30), (110, 24), (200, 60), (160, 48)]
EPISODE = 150


def opening(rng):
    """Somewhere to start that random input would seldom reach by itself."""
    seats = rng.randint(2, 6)
    nearly_over = random_game(rng.random(), seats)
    game = rng.choice(
        [
            Game.dealt(rng.randrange(1000), seats, random_rules(rng)),
            nearly_over.after(len(nearly_over.steps) - 2),
            nearly_over,
            fifty_cards(),
            thirteen_led(),
        ]
    )
    kinds = [f"human:{rng.choice(AWKWARD_NAMES)}", "beginner", "casual", "master"]
    return record_of(game, "human", *rng.choices(kinds, k=len(game.start.hands) - 1))


async def one_event(person, rng):
    size, roll = person.app.size, rng.random()
    anywhere = rng.randrange(size.width), rng.randrange(size.height)
    spots = [
        spot.region.offset + widget.region.offset
        for widget in person.app.screen.query(Painted)
        if widget.display
        for spot in widget.canvas.spots
    ]
    spots = [spot for spot in spots if size.region.contains(*spot)] or [anywhere]
    if roll < 0.14:
        await person.burst(*rng.choices(KEYS if roll < 0.07 else EVENTFUL_KEYS, k=4))
    elif roll < 0.16:
        await person.hold(rng.choice(EVENTFUL_KEYS), 0.6)
    elif roll < 0.18:
        await person.send_bytes(rng.randbytes(4))
    elif roll < 0.4:
        await person.press(rng.choice(KEYS), hastily=rng.random() < 0.3)
    elif roll < 0.6:
        await person.press(rng.choice(["+", "enter", "space"]))
    elif roll < 0.75:
        await person.click(rng.choice(spots), button=rng.choice([1, 1, 1, 3]))
    elif roll < 0.83:
        await person.click(anywhere)
    elif roll < 0.9:
        await person.hover(rng.choice(spots))
    elif roll < 0.94:
        await person.drag(rng.choice(spots), rng.choice([anywhere, *spots]))
    elif roll < 0.96:
        await person.resize(*(rng.randint(1, rng.choice([3, 20, most])) for most in (170, 50)))
    else:
        await person.resize(*rng.choice(SIZES))


async def host_on_loopback(server, watch=False):
    server.hosted.bind, server.hosted.port, server.hosted.web = LOOPBACK, 0, False
    return await open_and_sit(server, watch)


async def go_somewhere(person, rng):
    app, roll = person.app, rng.random()
    if roll < 0.45:
        app.call_later(app.play, opening(rng))
    elif roll < 0.55:
        file = table_file("human casual beginner", allows_undo=True, allows_hints=True)
        seat_host(file.hosted, "")
        server = Server(file, lambda: 0.01)
        app.call_later(app.open_instead, HostLobby(await host_on_loopback(server), server))
    else:
        app.call_later(app.go_home)
        await person.settle()
        await person.burst(rng.choice("123456789hhsort"), rng.choice(KEYS))
    await person.settle()


async def episode(seed):
    """How many events each kind of screen got."""
    rng, visited = Random(seed), Counter()
    keep_game(record_of(random_game(seed, seats=2), "human", "casual"))
    with (
        patch.object(dealing, "SystemRandom", lambda: rng),
        patch.dict(pacing.PAUSES, {speed: 0.01 for speed in pacing.PAUSES if speed != "instant"}),
        # Whatever is chosen or typed, tables stay on loopback and no address is tried.
        patch("mustamaija_tui.ui.network.hosting.open_and_sit", host_on_loopback),
        patch("mustamaija_tui.ui.network.joining.join_table", side_effect=Refusal("No.")),
    ):
        speed, memory = rng.choice(["instant", "fast", "slow"]), rng.random() < 0.5
        async with using(speed=speed, card_memory=memory) as person:
            app, frames = person.app, watch_frames(person.app)
            with patch.object(app, "exit") as leave:
                for number in range(EPISODE):
                    if number % 30 == 0:
                        await go_somewhere(person, rng)
                    await one_event(person, rng)
                    visited[type(app.screen).__name__] += 1
                    assert app.is_running
                    assert not any(frames), f"seed {seed} showed {next(filter(None, frames))}"
                await assert_not_stuck(person, leave)
    return visited


async def assert_not_stuck(person, leave):
    """A computer that is to move does, and Ctrl+Q still quits."""
    for table in person.app.screen_stack:
        if type(table) is TableScreen and table.client._table.computer_to_move:
            before = table.client._table.game
            await person.wait_until(lambda: table.client._table.game is not before)  # noqa: B023
    leave.reset_mock()
    await person.press("ctrl+q", "ctrl+q")
    assert leave.called
