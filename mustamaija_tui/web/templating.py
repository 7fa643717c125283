"""Loading and rendering the page's Jinja templates.

Templates only lay values out, and know no game rules. Every value is escaped unless it is `Markup`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from mustamaija_tui.text.language import _

_SHARED_MACROS = ("cards.html", "controls.html", "score.html")


class Part(NamedTuple):
    """A template with its values, not yet rendered.

    Equal parts give the same HTML in one language, so comparing them shows what needs rendering.
    """

    template: str
    values: dict[str, Any]

    def html(self) -> str:
        return render(self.template, **self.values)


def part(template: str, **values: object) -> Part:
    return Part(template, values)


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def macro(name: str) -> Callable[..., Markup]:
    """One of the macros that all templates share."""
    return cast(Macro, _environment().globals[name])  # type: ignore[return-value]


@cache
def _environment() -> Environment:
    """The Jinja environment, in which every template can use `_` and the shared macros."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["_"] = _
    for file in _SHARED_MACROS:
        for name, value in vars(environment.get_template(file).module).items():
            if isinstance(value, Macro):
                environment.globals[name] = value
    return environment
