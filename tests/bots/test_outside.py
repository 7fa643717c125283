import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import psutil
import pytest

from mustamaija_tui.bots.outside import BotFailure, OutsideBot, request
from mustamaija_tui.text.bots import bot_refusal
from tests.bots.games import movers_view, python_command
from tests.positions import position

GAME = position("4C 9C QS 3D 4D / 5C 2H KD", "lead 4C 9C", stock="2D 5D 6D", turned="7H")
VIEW = movers_view(GAME)
FOREVER = "import threading; threading.Event().wait()"


def running(code, **options):
    return closing(OutsideBot(python_command("-u", "-c", code), **options))


def test_the_request_is_the_documented_one():
    sent = json.loads(json.dumps(request(VIEW)))
    assert len(sent.pop("discarded")) == 40
    assert sent == {
        "seat": 1,
        "phase": "answer",
        "rules": {
            "hand_size": 5,
            "passing": False,
            "draw_turned": True,
            "lead_limit": "none",
            "trump_shown": "deal",
        },
        "trump": "H",
        "turned": "7H",
        "hand": ["5C", "KD", "2H"],
        "table": ["4C", "9C"],
        "hand_sizes": [5, 3],
        "stock_size": 1,
        "known": [[], []],
        "out": [],
        "history": [{"seat": 0, "move": "lead 4C 9C"}],
    }


def test_one_program_answers_every_move_and_its_errors_stay_off_the_screen(capfd):
    code = "import os\nfor m in 'take', 'beat 4C:5C': input(); os.write(2, bytes(99999)); print(m)"
    with running(code) as bot:
        assert [str(bot(VIEW, Random(0))) for _ in range(2)] == ["take", "beat 4C:5C"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("pass", "exited without answering."),
        ("1 / 0", "Its last error line: ZeroDivisionError"),
        ("input(); print('beat 9C:5C')", "Too low: ♣5 does not beat ♣9."),
        ("input(); print('lead KD')", 'sent an illegal move, "lead KD".'),
        ("input(); print(chr(27) + '[2J')", '"?[2J" is not a move'),
        ("import os; input(); os.write(1, bytes([255, 10]))", "is not a move"),
        ("input()\nwhile True: print('x' * 999, end='')", "is not a move"),
    ],
)
def test_a_failure_names_the_bot_and_the_cause(code, told):
    with running(code) as bot, pytest.raises(BotFailure) as failure:
        bot(VIEW, Random(0))
    message = str(bot_refusal(failure.value))
    assert told in message
    assert "python" in message.lower()
    assert message.isprintable()


@pytest.mark.parametrize(
    ("command", "told"), [("./no-such-bot", "no such file"), ("bot 'open", "check the quotes")]
)
def test_a_command_that_cannot_start(command, told):
    with pytest.raises(BotFailure) as failure:
        OutsideBot(command)(VIEW, Random(0))
    assert told in str(bot_refusal(failure.value))


def test_a_silent_bot_is_ended():
    before = psutil.Process().children()
    with running(FOREVER, seconds=0.01) as bot, pytest.raises(BotFailure) as failure:
        bot(VIEW, Random(0))
    assert "was silent" in str(bot_refusal(failure.value))
    assert set(psutil.Process().children()) <= set(before)


def test_closing_frees_a_call_that_waits_on_another_thread():
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
        code = f"import socket; input(); line = socket.create_connection({server.getsockname()})"
        with running(f"{code}; {FOREVER}", seconds=600) as bot:
            call = thread.submit(bot, VIEW, Random(0))
            line, _ = server.accept()
        assert isinstance(call.exception(), BotFailure)
        with line:
            assert line.recv(1) == b""
