"""Only one module of the full screen uses or overrides a private name of Textual."""

import ast
import importlib
import importlib.util
import inspect
import sys
from functools import cache
from pathlib import Path

import pytest
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from mustamaija_tui import ui

FOLDER = Path(ui.__file__).parent
INTERNALS = "textual_internals.py"
POSIX_ONLY = "terminal.py"
FILES = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.py"))
# Python itself puts these in abstract classes and named tuples.
PYTHONS_OWN = {"_abc_impl", "_asdict", "_field_defaults", "_fields", "_make", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.startswith("__") and name not in PYTHONS_OWN


def is_textuals(module_name):
    return module_name.partition(".")[0] == "textual"


def is_on_self(attribute):
    return ast.unparse(attribute.value) in ("self", "cls", "super()")


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


@cache
def class_definitions(module_name):
    return nodes(ast.parse(inspect.getsource(sys.modules[module_name])), ast.ClassDef)


def names_in(definition):
    """The private names that a class statement defines, or reaches through `self`."""
    names = {node.attr for node in nodes(definition, ast.Attribute) if is_on_self(node)}
    for statement in definition.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        else:
            assigned = [node for node in nodes(statement, ast.Name) if type(node.ctx) is ast.Store]
            names.update(node.id for node in assigned)
    return set(filter(is_private, names))


@cache
def own_names(kind):
    """The private names in the source of one class, without those of its bases."""
    names = set()
    for definition in class_definitions(kind.__module__):
        if definition.name == kind.__name__:
            names |= names_in(definition)
    return names


def textuals_names(*kinds):
    """The private names that these classes, or their instances, have from Textual."""
    names = set()
    for kind in kinds:
        for base in kind.__mro__:
            if is_textuals(base.__module__):
                names |= own_names(base) | set(filter(is_private, vars(base)))
    return names


def private_imports(tree):
    paths = [alias.name for node in nodes(tree, ast.Import) for alias in node.names]
    for node in nodes(tree, ast.ImportFrom):
        paths += [f"{node.module}.{alias.name}" for alias in node.names]
    return {path for path in paths if is_textuals(path) and "._" in path}


def patches(tree, module):
    """Assignments to an attribute of one of Textual's modules or classes."""
    found = set()
    for node in nodes(tree, ast.Attribute):
        owner = vars(module).get(ast.unparse(node.value).partition(".")[0])
        home = inspect.getmodule(owner)
        if isinstance(node.ctx, ast.Store) and home and is_textuals(home.__name__):
            found.add(ast.unparse(node))
    return found


def shadowed(tree, module):
    """Private names that a class of the module shares with its own bases in Textual."""
    found = set()
    for definition in nodes(tree, ast.ClassDef):
        kind = vars(module).get(definition.name)
        if not inspect.isclass(kind):  # A class inside another scope may have any base.
            found |= names_in(definition) & names_within_reach(module)
            continue
        for base in kind.__mro__:
            is_mixin = base.__module__.startswith("mustamaija_tui") and not textuals_names(base)
            if base is kind or is_mixin:
                found |= own_names(base) & textuals_names(kind)
    return found


def names_within_reach(module):
    """The private names of the app, a screen, a driver and every class that the module names."""
    return textuals_names(App, Screen, Driver, *filter(inspect.isclass, vars(module).values()))


def reached_in_others(tree, module):
    """Textual's private names on any object but `self`, also by way of `getattr` and its kin."""
    names = {node.attr for node in nodes(tree, ast.Attribute) if not is_on_self(node)}
    for call in nodes(tree, ast.Call):
        if ast.unparse(call.func) in ("getattr", "setattr", "hasattr"):
            names |= {node.value for node in nodes(call, ast.Constant)}
    return names & names_within_reach(module)


def trespasses(module):
    tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
    return (
        private_imports(tree)
        | patches(tree, module)
        | shadowed(tree, module)
        | reached_in_others(tree, module)
    )


def ui_module(file):
    name = file.removesuffix(".py").replace("/", ".").removesuffix("__init__")
    return importlib.import_module(f"{ui.__name__}.{name}".rstrip("."))


@pytest.fixture
def module_of(tmp_path, monkeypatch):
    def load(source):
        path = tmp_path / f"{tmp_path.name}.py"
        path.write_text(f"from textual.widget import Widget\n{source}\n", encoding="utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, path.stem, module)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.mark.parametrize("file", [file for file in FILES if file != INTERNALS])
def test_no_other_module_touches_a_private_name_of_textual(file):
    if file == POSIX_ONLY and sys.platform == "win32":
        pytest.skip("Windows never imports this module")
    assert not trespasses(ui_module(file)), f"Rename it, or move its use to {INTERNALS}."


def test_the_check_sees_what_the_one_module_does():
    expected = {"_pruning", "_exit", "_handle_exception", "textual._context.active_message_pump"}
    if sys.platform != "win32":
        expected |= {"_file", "_run_input_thread", "linux_driver.getincrementaldecoder"}
    assert expected <= trespasses(ui_module(INTERNALS))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def use(page): return page.app._driver", "_driver"),
        ("def use(node): return getattr(node, '_pruning')", "_pruning"),
        ("import textual._context", "textual._context"),
        ("def patch(): Widget.refresh = None", "Widget.refresh"),
        ("class Ours(Widget):\n def _render(self): ...", "_render"),
        ("class Ours(Widget):\n _closed = False", "_closed"),
        ("class Ours(Widget):\n def begin(self): self._running = True", "_running"),
        ("def make(base):\n class Ours(base):\n  _closed = False", "_closed"),
    ],
)
def test_a_use_an_override_and_an_accidental_shadow_are_caught(source, name, module_of):
    assert trespasses(module_of(source)) == {name}


@pytest.mark.parametrize(
    "source",
    [
        "class Ours(Widget):\n def deal(self): self._cards = self.size._replace(width=1)",
        "class NoWidget:\n def begin(self): self._running = True",
    ],
)
def test_our_own_private_names_are_let_through(source, module_of):
    assert not trespasses(module_of(source))
