import pytest

from mustamaija_tui.ui.keymap import Keymap


@pytest.mark.parametrize(
    ("command", "key", "named"),
    [
        ("delete", "e", "export"),
        ("pick", "left", "←"),
        ("undo", "f2", "language"),
        ("again", "left", "←"),
        ("hint", "a", "letters"),
        ("undo", "hyperspace", "not a key"),
    ],
)
def test_a_key_that_cannot_work_is_named_and_the_default_kept(command, key, named):
    keymap = Keymap({command: key})
    (problem,) = keymap.problems
    assert command in problem
    assert named in problem
    assert keymap.keys(command) == Keymap({}).keys(command)


def test_commands_that_never_meet_may_share_a_key_and_two_may_swap():
    assert not Keymap({"again": "enter", "continue": "enter", "first": "t"}).problems
    assert not Keymap({"delete": "n", "undo": "ctrl+y", "redo": "ctrl+z"}).problems


def test_a_stored_remapping_wins_over_a_key_that_was_free_when_it_was_made():
    keymap = Keymap({"hint": "=", "undo": "f7"})
    assert not keymap.problems
    assert (keymap.keys("log"), keymap.keys("judge")) == (["f6"], ["percent_sign"])


@pytest.mark.parametrize("command", ["help", "palette", "settings", "stand_in"])
def test_keys_that_an_editors_terminal_keeps_are_never_the_only_way(command):
    assert set(Keymap({}).keys(command)) - {"f1", "f3", "f5", "ctrl+p"}
