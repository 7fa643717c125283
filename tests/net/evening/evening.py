"""The evening itself: its host, the steps that anyone may take, and what must hold after each."""

import os
from collections import Counter, defaultdict, deque
from contextlib import ExitStack
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mustamaija_tui.engine.cards import MAIJA
from mustamaija_tui.net.headless import keep_open
from mustamaija_tui.net.host import HostPlace
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.hosted_tables import Holder, saved_tables
from mustamaija_tui.storage.settings import Settings
from tests.net.evening.clock import StillLoop
from tests.net.evening.devices import AtASitting, Phone, Terminal
from tests.net.tables import LoopbackServer, table_file
from tests.positions import random_rules, secret_cards

NAMES = ("Aino", "Eero", "Äijä", "Mummo", "Serkku", "Ukki")
HOSTS = ("plays", "watches", "has no screen")
# These limits count real seconds, in which a test does an evening's worth of tapping.
LIMITS = Limits(requests_per_second=1e6, reactions_per_second=1e6, bytes_per_second=1e9)
MOST_ROUNDS_TO_FINISH = 1000


class Host(AtASitting):
    def __init__(self, evening, role):
        super().__init__(evening, "Host")
        self._role = role

    @property
    def token(self):
        return self.evening.server.hosted.own_token

    def steps(self):
        if self._role == "has no screen":
            return {self.restart: 0.4}
        return {self.use_a_command: 5, self.change_a_seat: 0.5, self.start: 3, self.restart: 0.4}

    def open(self, file):
        server = self.evening.server = LoopbackServer(file, LIMITS)
        place = self._loop.finish(HostPlace.open(server, Settings(speed="fast")))
        self.sitting = Sitting(place)
        server.room.table.listeners.insert(0, self.evening.follow)
        self.evening.follow()
        headless = self._role == "has no screen"
        running = keep_open(place, lambda _line: None) if headless else self.sitting.run()
        self._running = self._loop.start(running)

    def close(self):
        self._loop.do(self._running.cancel)
        while not self._running.done():
            self._loop.let_pass(0.1)

    def restart(self):
        self.close()
        [file], damaged = saved_tables()
        assert not damaged
        self.open(file)
        for guest in self.evening.guests:
            guest.come_back()

    def start(self):
        self._attempt("start")

    def change_a_seat(self):
        seat = self._rng.randrange(len(self.sitting.scene.gathering.seats))
        self._attempt("change_seat", (seat, "human"))

    def go_on(self):
        if self._role == "has no screen":
            return
        scene = self.sitting.scene
        if not scene.position:
            self.start()
        super().go_on()


class Evening(ExitStack):
    """`taken` counts the steps by their kind, and `story` has the latest ones."""

    def __init__(self, seed):
        super().__init__()
        self.names = NAMES
        self.seed, self.rng = seed, Random(seed)
        self.taken, self.story = Counter(), deque(maxlen=40)
        self._may_know = defaultdict(set)  # By the game's id and the seat.
        self._dealt_to = {}  # By the game's id: who had each seat when the game was dealt.
        self._losers = {}  # By the game's id, for the games of the evening that is being played.

    def __enter__(self):
        rng = self.rng
        self.enter_context(
            patch.dict(os.environ, MUSTAMAIJA_HOME=self.enter_context(TemporaryDirectory()))
        )
        for module in ("dealing", "table"):
            self.enter_context(patch(f"mustamaija_tui.table.{module}.SystemRandom", lambda: rng))
        self.enter_context(patch("os.fsync"))
        self.loop = StillLoop()
        self.callback(self.loop.close)
        people, computers = rng.randint(2, 3), rng.randint(0, 2)
        seats = rng.sample(["human"] * people + ["casual"] * computers, people + computers)
        terms = {"web": True, "target": 2, "allows_undo": True, "allows_hints": rng.random() < 0.2}
        file = table_file(" ".join(seats), rules=random_rules(rng), **terms)
        role = HOSTS[self.seed % len(HOSTS)]
        if role == "plays":
            file.hosted.holders[seats.index("human")] = Holder(file.hosted.own_token, "Host")
        kinds = [Phone, Terminal, *rng.choices([Phone, Phone, Terminal], k=people)]
        self.guests = [kind(self, name) for kind, name in zip(kinds, NAMES, strict=False)]
        self.host = Host(self, role)
        self.host.open(file)
        self.callback(self.host.close)
        for guest in self.guests:
            self.callback(guest.leave)
        return self

    def __exit__(self, kind, error, traceback):
        if error:
            error.add_note("\n".join([f"The last steps of seed {self.seed}:", *self.story]))
        return super().__exit__(kind, error, traceback)

    @property
    def room(self):
        return self.server.room

    @property
    def decided(self):
        return self.room.started and self.room.table.record.score.decided

    def holder_called(self, name):
        return next((it for it in self.server.hosted.holders.values() if it.name == name), None)

    def step(self):
        weights = {self.play_a_round: 40, self.play_to_the_end: 3, self.wait: 8}
        for person in (self.host, *self.guests):
            weights |= person.steps()
        [step] = self.rng.choices(list(weights), list(weights.values()))
        self.story.append(f"{getattr(step.__self__, 'name', 'All')}: {step.__qualname__}")
        self.taken[step.__qualname__] += 1
        self.story[-1] += f" {step() or ''}"
        self.check()

    def play_a_round(self):
        for person in (self.host, *self.guests):
            if person.connected:
                person.go_on()
        self.loop.let_pass(1)

    def play_to_the_end(self):
        """So that many steps fall between two games, and in an evening's later ones."""
        for _round in range(60):
            if self.room.table.game.over or not self.room.started:
                return
            self.play_a_round()

    def wait(self):
        seconds = self.rng.choice([1, 1, 5, 5, 35, 35, 130, 610 if self.rng.random() < 0.2 else 1])
        self.loop.let_pass(seconds)
        return seconds

    def finish(self):
        """Those who are here play the evening to its end. One comes back if all have gone."""
        helpers = [Phone(self, f"Helper {number}") for number in range(12)]
        evenings = self.taken["evenings"]
        for _round in range(MOST_ROUNDS_TO_FINISH):
            if self.taken["evenings"] > evenings or self.decided:
                return
            before = self.room.table.game
            self.play_a_round()
            if self.room.table.game is not before:
                continue
            if not self.room.full:
                self._welcome(helpers.pop()).reload()
            elif self.room.started and not self.room.seated():
                kept_for = self.room.tokens_of(self.room.away())
                self._welcome(helpers.pop()).reload(min(kept_for, default=""))
            self.loop.let_pass(30)
            self.check()
        raise AssertionError(f"the evening cannot be finished: {self.host.sitting.scene.gathering}")

    def follow(self, _update=None):
        """Keep an account of its own of what each seat has seen, and of the score."""
        record = self.room.table.record
        game, seats = record.game, range(len(record.players))
        everything = {*game.start.stock, *(card for hand in game.start.hands for card in hand)}
        for seat in (*seats, None):
            secret = secret_cards(game, seat)
            self._may_know[record.game_id, seat] |= (everything | {game.start.turned}) - secret
        if record.game_id not in self._losers and not record.follows:
            self._losers = {}
        if record.score.decided and self._losers.get(record.game_id) is None:
            self.taken["evenings"] += 1
        self._losers[record.game_id] = game.state.loser
        if self.room.started:
            self._follow_the_seats(record)
        self.taken["games"] = self.server.hosted.games

    def _follow_the_seats(self, record):
        """The record names those who hold its seats, and a seat changes hands only at a deal."""
        holders = self.server.hosted.holders
        people = {seat for seat, holder in holders.items() if not holder.dealt_out}
        players = record.without_stand_ins().players
        assert people == {seat for seat, player in enumerate(players) if player.human}
        assert len({holder.token for holder in holders.values()}) == len(holders)
        if not record.game.over:
            assert all(holders[seat].name in ("", players[seat].name) for seat in people)
        if record.game_id not in self._dealt_to:
            self._dealt_to[record.game_id] = set(holders)
            self.taken[f"games of {len(players)}"] += 1
        assert holders.keys() <= self._dealt_to[record.game_id]
        self.taken["news with a latecomer"] += bool(self.room.latecomers())
        self.taken["news with a borrower"] += any(each.lender for each in self.room.attendees)
        self.taken["news with one gone home"] += any(each.went_home for each in holders.values())

    def check(self):
        self.loop.eventually(self._check_everyone)
        assert not (cache_folder() / "last-error.txt").exists(), (
            cache_folder() / "last-error.txt"
        ).read_text()

    def _check_everyone(self):
        record, lost = self.room.table.record, Counter(self._losers.values())
        for person in (self.host, *self.guests):
            if not person.at_the_table:
                continue
            seat = None if person.watches else self.room.seat_of(person.token)
            known = self._may_know[record.game_id, seat] | ({MAIJA} if record.game.over else set())
            assert person.cards_shown() <= known, f"{person.name} sees a hidden card"
            if seat is not None and not record.game.over:
                assert person.cards_shown() >= set(record.game.state.hands[seat])
            score = tuple(lost[each] for each in range(len(record.players)))
            assert person.losses() == score, f"{person.name} has another score"

    def _welcome(self, phone):
        self.guests.append(phone)
        self.callback(phone.leave)
        return phone


def play_evening(seed, steps):
    """Gives the count of the steps that were taken."""
    with Evening(seed) as evening:
        for _step in range(steps):
            evening.step()
        evening.finish()
        return evening.taken
