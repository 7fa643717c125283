"""Real keys in real terminals: `python -m tests.benchmarks.keyboards`.

It needs Debian's kitty, xterm, xvfb, xdotool and x11-xkb-utils. For each terminal and layout it
starts a display of its own, runs the game in the terminal, and presses keys by their place on the
keyboard. It types a name, makes a move and quits. It also presses the key of every command, card
and digit, with Num Lock off and on, to see that each reaches the screen as the key that is bound.
"""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from textual.screen import Screen

from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.ui.app import MustamaijaApp
from mustamaija_tui.ui.keymap import all_shortcuts
from tests.pictures import screen_strips
from tests.positions import position, record_of

TERMINALS = {
    "kitty": ["kitty", "--config", "NONE", "-o", "font_size=6"],
    "xterm": ["xterm", "-u8", "-e"],
}
PATIENCE = 5  # Seconds before a key is called lost.

# Keys are X's key codes, which stand for places on the keyboard whatever the layout is.
SHIFT = 50
CTRL = 37
ALT_GR = 108
CAPS_LOCK = 66
NUM_LOCK = 77


def row(keys, first_code):
    return {key: [code] for code, key in enumerate(keys, first_code)}


LETTERS = row("qwertyuiop", 24) | row("asdfghjkl", 38) | row("zxcvbnm", 52)
ON_EVERY_LAYOUT = {
    **LETTERS,
    **{f"ctrl+{letter}": [CTRL, *LETTERS[letter]] for letter in "clpqrsyz"},
    **row("1234567890", 10),
    **row([f"f{number}" for number in range(1, 11)], 67),
    **row(["home", "up", "pageup", "left", "right", "end", "down", "pagedown"], 110),
    "escape": [9],
    "backspace": [22],
    "tab": [23],
    "shift+tab": [SHIFT, 23],
    "enter": [36],
    "space": [65],
    "delete": [119],
    "exclamation_mark": [SHIFT, 10],
    "number_sign": [SHIFT, 12],
    "percent_sign": [SHIFT, 14],
}
KEYPAD = {"asterisk": [63], "minus": [82], "plus": [86], "enter": [104]}
KEYPAD_DIGITS = row("789", 79) | row("456", 83) | row("1230", 87)
FINNISH = {
    "plus": [20],
    "minus": [61],
    "comma": [59],
    "colon": [SHIFT, 60],
    "question_mark": [SHIFT, 20],
    "equals_sign": [SHIFT, 19],
    "asterisk": [SHIFT, 51],
    "left_parenthesis": [SHIFT, 17],
    "right_parenthesis": [SHIFT, 18],
    "less_than_sign": [94],
    "greater_than_sign": [SHIFT, 94],
    "ampersand": [SHIFT, 15],
    "dollar_sign": [ALT_GR, 13],
    "at": [ALT_GR, 11],
}
RUSSIAN = {
    "plus": [SHIFT, 21],
    "minus": [20],
    "comma": [SHIFT, 61],
    "colon": [SHIFT, 15],
    "question_mark": [SHIFT, 16],
    "equals_sign": [21],
    "asterisk": [SHIFT, 17],
    "left_parenthesis": [SHIFT, 18],
    "right_parenthesis": [SHIFT, 19],
    "less_than_sign": [SHIFT, 59],
    "greater_than_sign": [SHIFT, 60],
}
SIGNS = {"fi": FINNISH, "ru,us": RUSSIAN, "ru": RUSSIAN}  # The first layout named is in use.
NOT_ON_RUSSIAN = {"ampersand", "dollar_sign", "at"}  # The manual says what to use instead.
# With no Latin layout to fall back on, xterm sends Ctrl with a letter as the letter alone.
WITHOUT_CTRL = ("xterm", "ru")
NAMES = {
    "fi": ("Äijä", [[SHIFT, 48], [31], [44], [48]]),
    "ru": ("Жора", [[SHIFT, 47], [44], [43], [41]]),
}


class Blank(Screen):
    """Keys are only noted here, and do nothing."""


class WatchedApp(MustamaijaApp):
    CSS_PATH = Path(sys.modules[MustamaijaApp.__module__].__file__).with_name("styles.tcss")

    def check_action(self, action, parameters):
        return not isinstance(self.screen, Blank)


class Typist:
    """Presses keys through X, and writes a line in the `report` for each thing checked."""

    def __init__(self, app, terminal, layout, report):
        self.app = app
        self.layout = layout
        self.report = report
        self.keys = ON_EVERY_LAYOUT | SIGNS[layout]
        self.has_ctrl = (terminal, layout) != WITHOUT_CTRL
        self.arrived = []

    async def press(self, *chords):
        # Without the leading zero, xdotool would take the code 9 for the digit.
        codes = ["+".join(f"{code:02}" for code in chord) for chord in chords]
        await asyncio.to_thread(subprocess.run, ["xdotool", "key", *codes], check=True)

    async def expect(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition() and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        print("ok" if condition() else "FAILED", what, file=self.report, flush=True)

    async def expect_text(self, what, text):
        await self.expect(what, lambda: any(text in line.text for line in screen_strips(self.app)))

    async def give_a_name(self):
        name, chords = NAMES[self.layout[:2]]
        await self.expect_text("the welcome", "What is your name?")
        await self.press(*chords, LETTERS["x"], [SHIFT, 22], KEYPAD["enter"])
        await self.expect_text("the keypad's Enter", "teach me")
        await self.press(LETTERS["n"])
        await self.expect(f"{name}, Shift+Backspace and n", lambda: self.app.settings.name == name)

    async def use_the_menu(self):
        await self.press(self.keys["f4"])
        await self.expect_text("F4 for the menu", "Human against human")
        await self.press(LETTERS["o"])
        await self.expect_text("o for the settings", "Keys can be remapped")

    async def make_a_move(self):
        game = position("2C 3C 4C 9D / 5C 6C 7C QS")
        self.app.play(record_of(game, "human", "casual"))
        await self.expect_text("the table", "Your lead")
        board = self.app.screen.board
        await self.press(LETTERS["b"])
        await self.expect("b picks a card", lambda: len(board.draft.move.cards) == 1)
        await self.press(KEYPAD["plus"])
        await self.expect("+ picks the suit", lambda: len(board.draft.move.cards) == 3)
        await self.press(KEYPAD["enter"])
        await self.expect("Enter leads", lambda: len(board.position.view.hand) == 1)

    async def try_every_key(self):
        await self.app.push_screen(Blank())
        self.app.input_signal.subscribe(self.app, lambda key: self.arrived.append(key.key), True)
        bound = {key for command in all_shortcuts() for key in self.app.keymap.keys(command)}
        missing = bound - set(self.keys) - NOT_ON_RUSSIAN
        await self.expect(f"every command's key is tried {missing or ''}", lambda: not missing)
        await self.try_keys("plain", self.keys)
        await self.try_keys("keypad", KEYPAD)
        await self.press([NUM_LOCK])
        await self.try_keys("Num Lock", self.keys)
        await self.try_keys("Num Lock, keypad", KEYPAD | KEYPAD_DIGITS)
        await self.press([CAPS_LOCK])
        await self.try_keys("Caps Lock", {letter: LETTERS[letter] for letter in ascii_lowercase})
        await self.press([CAPS_LOCK])
        await self.app.pop_screen()

    async def try_keys(self, state, keys):
        for key, chord in keys.items():
            if CTRL in chord and not self.has_ctrl:
                continue
            self.arrived.clear()
            await self.press(chord)
            deadline = time.monotonic() + PATIENCE
            while not self.arrived and time.monotonic() < deadline:
                await asyncio.sleep(0.005)
            verdict = "ok" if self.arrived == [key] else "FAILED"
            print(verdict, f"{state}: {key} came as {self.arrived}", file=self.report, flush=True)

    async def quit(self):
        if self.has_ctrl:
            await self.press(self.keys["ctrl+c"])
            await self.expect_text("Ctrl+C asks", "Yes (y)")
            await self.press(self.keys["ctrl+q"])
        else:
            await self.press(self.keys["f4"])
            await self.expect_text("F4 leaves the table", "Human against human")
            await self.press(*(LETTERS[letter] for letter in "quit"))
        await asyncio.sleep(PATIENCE)
        self.app.exit(return_code=1)


def play_in_this_terminal(terminal, layout, report_path):
    async def type_everything(pilot):
        subprocess.run(["xdotool", "windowfocus", "--sync", os.environ["WINDOWID"]], check=True)
        typist = Typist(pilot.app, terminal, layout, report)
        await typist.give_a_name()
        await typist.use_the_menu()
        await typist.try_every_key()
        await typist.make_a_move()
        await typist.quit()

    with Path(report_path).open("w", encoding="utf-8") as report:
        app = WatchedApp(Settings(language="en", speed="instant"))
        try:
            app.run(auto_pilot=type_everything)
        except Exception as error:  # The terminal closes before a traceback could be read.
            print("FAILED", repr(error), file=report)
        print("ok" if app.return_code == 0 else "FAILED", "quitting", file=report)


@contextmanager
def own_display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def checks_in(terminal, layout):
    with own_display() as display, TemporaryDirectory() as folder:
        report = Path(folder, "report.txt")
        environment = os.environ | {
            "DISPLAY": display,
            "KITTY_DISABLE_WAYLAND": "1",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "LC_ALL": "C.UTF-8",
            "MUSTAMAIJA_HOME": str(Path(folder, "home")),
        }
        subprocess.run(["setxkbmap", layout], env=environment, check=True)
        game = [sys.executable, "-m", __spec__.name, terminal, layout, report]
        command = [*TERMINALS[terminal], *game]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return report.read_text(encoding="utf-8").splitlines()


def main():
    failures = []
    for terminal in TERMINALS:
        for layout in SIGNS:
            checks = checks_in(terminal, layout)
            failed = [check for check in checks if not check.startswith("ok")]
            passed = len(checks) - len(failed)
            print(
                f"{terminal}, {layout}: {passed} of {len(checks)}", *failed, sep="\n  ", flush=True
            )
            failures += failed
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play_in_this_terminal(*sys.argv[1:])
    else:
        main()
