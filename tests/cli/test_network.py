"""`host` and `join` as commands, on the loopback address."""

import json
import re
import signal
import socket

import pytest

from mustamaija_tui.cli import main
from mustamaija_tui.storage.hosted_tables import KEPT_TABLES
from mustamaija_tui.storage.record_format import record_from_json
from tests.net.processes import Processes
from tests.net.tables import LOOPBACK, new_invitation
from tests.platforms import posix_only
from tests.positions import secret_cards

HOST = ["host", "--bind", LOOPBACK, "--port"]


@pytest.fixture
def bound():
    """A socket that keeps a port to this test."""
    with socket.socket() as taken:
        taken.bind((LOOPBACK, 0))
        yield taken


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["join", LOOPBACK], "invitation's 28 characters"),
        (["join", f"{LOOPBACK}/k7m2-x9qp-4tfw-8hcd"], "older version must update"),
        (["join", "\x1b[2J"], '"?[2J" is not the address of a table'),
        ([*HOST, "0"], "use: host --headless"),
        ([*HOST, "0", "--headless", "--resume"], "no hosted table to reopen"),
        ([*HOST, "0", "--resume", "--match", "3"], "brings its own seats"),
        ([*HOST, "0", "--headless", "--players", "casual", "casual"], "seat for a person"),
    ],
)
def test_refusals(command, cause, capsys):
    assert main(command) == 1
    assert cause in capsys.readouterr().err


def test_a_port_in_use(bound, capsys, home):
    bound.listen()
    assert main([*HOST, str(bound.getsockname()[1]), "--headless", "--lang", "fi"]) == 1
    assert "on jo käytössä" in capsys.readouterr().err
    assert not list(home.glob("tables/*"))


@posix_only
def test_a_headless_table_says_who_can_reach_it_and_closes_quietly(tmp_path, capfd):
    with Processes(tmp_path) as processes:
        host, _address = processes.host("--port", 0)
        assert b"Only this machine" in host.stdout.readline()
        host.send_signal(signal.SIGINT)
        assert host.wait() == 0
    assert capfd.readouterr().err == ""


@posix_only
def test_a_wrong_address_stays_on_the_terminal(bound):
    from tests.terminal import MUSTAMAIJA, Terminal

    address = f"{LOOPBACK}:{bound.getsockname()[1]}/{new_invitation()}"
    with Terminal([*MUSTAMAIJA, "join", address]) as guest:
        assert guest.wait_for_exit() == 1
        assert "No table is open at" in guest.text


@posix_only
def test_two_terminals_play_and_the_killed_host_comes_back(tmp_path):
    from tests.terminal import CTRL_Q, ENTER, MUSTAMAIJA, Terminal

    def terminal(name, *arguments):
        command = [*MUSTAMAIJA, *arguments, "--speed", "instant"]
        return Terminal(command, env={"MUSTAMAIJA_HOME": str(tmp_path / name)})

    with terminal("host", *HOST, "0") as host:
        host.wait_for("Only this machine")
        address = re.search(r"join (\S+)", host.text)[1]
        with terminal("guest", "join", address, "--name", "Äijä", "--lang", "fi") as guest:
            guest.wait_for("Odotetaan pelin alkua.")
            host.wait_for("Äijä")
            host.send(ENTER)
            guest.wait_for("Pakka")
            host.process.kill()
            guest.wait_for("Yhteys katkesi")

            with terminal("host", "host", "--resume") as reopened:
                guest.wait_for("Yhteys palasi")
                reopened.wait_for("Memory")
                leader = reopened if "Your lead" in reopened.text else guest
                leader.send("a" + ENTER)
                reopened.wait_for("answer")
                titled = "\x1b]2;Your turn" if leader is guest else "\x1b]2;Sinun vuorosi"
                defender = reopened if leader is guest else guest
                defender.wait_until(lambda: titled in defender.output)
                leader.wait_until(lambda: "\x1b[23;2t" in leader.output)
                reopened.send(CTRL_Q)
                reopened.wait_for("Close the table for everyone?")
                reopened.send(ENTER)
                assert reopened.wait_for_exit() == 0
                assert "Traceback" not in reopened.output
            guest.wait_for("Isäntä sulki pöydän.")


def test_an_unfinished_game_is_mentioned_and_outlasts_any_number_of_empty_lobbies(tmp_path, capfd):
    with Processes(tmp_path) as processes:

        def killed(host):
            host.kill()
            host.wait()

        host, address = processes.host("--port", 0, "--players", "human:Aino", "casual")
        processes.robot("guest", address, 1, 0)
        while b"Game 1 begins" not in host.stdout.readline():
            pass
        killed(host)
        for _lobby in range(KEPT_TABLES + 1):
            killed(processes.host("--port", 0)[0])
            assert f"unfinished game. To reopen it: host --resume --port {address.port}" in (
                capfd.readouterr().err
            )
        host, reopened = processes.host("--resume")
        assert reopened == address
        killed(host)

        assert processes.host("--resume", "--port", 0)[1].invitation == address.invitation
        assert "No saved table had port 0, so the latest one moves there" in capfd.readouterr().err


@posix_only
def test_a_living_room_with_a_spectator_hints_and_undo(tmp_path):
    from tests.terminal import ENTER, MUSTAMAIJA, Terminal
    from tests.ui.secrets import cards_shown

    def terminal(name, *arguments):
        command = [*MUSTAMAIJA, *arguments, "--speed", "instant"]
        return Terminal(command, env={"MUSTAMAIJA_HOME": str(tmp_path / name)})

    flags = "--watch --allow-undo --allow-hints --players human:Aino beginner"
    with terminal("host", *HOST, "0", *flags.split()) as host:
        host.wait_for("Only this machine")
        assert "▄▄▄" in host.text or "▀▀▀" in host.text  # The QR code.
        address = re.search(r"mustamaija join (\S+)", host.text)[1]
        with terminal("guest", "join", address, "--plain") as guest:
            guest.wait_for("Aino, you")
            host.wait_for("at the table")
            host.send(ENTER)
            guest.wait_for("You have")
            guest.send(f"hint{ENTER}")
            guest.wait_for("0 sends.")
            with terminal("spectator", "join", address, "--watch") as spectator:
                spectator.wait_for("You are watching.")
                host.wait_for("Aino to")
                [saved] = tmp_path.glob("host/tables/*.json")
                game = record_from_json(json.loads(saved.read_text())["record"]).game
                for public in (host, spectator):
                    shown = cards_shown(public.text.splitlines())
                    assert game.start.turned in shown
                    assert not shown & secret_cards(game, None)
            guest.send(f"0{ENTER}")
            guest.wait_until(lambda: guest.output.count("You have") > 1)
            guest.send(f"undo{ENTER}")
            guest.wait_for(" taken back.")
