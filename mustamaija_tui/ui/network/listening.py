"""Hearing a connection that is older than the screen, and outlives it."""

from contextvars import copy_context

from mustamaija_tui.table.updates import Listener, Update
from mustamaija_tui.ui.screens.scene import Scene


def while_open(scene: Scene, listener: Listener) -> Listener:
    """A closed screen is taken apart only later, and must hear nothing in between.

    Textual finds its app through context variables, which the connection's task lacks.
    """
    context, app = copy_context(), scene.app

    def hear(update: Update) -> None:
        if app.is_running and scene in app.screen_stack:
            context.copy().run(listener, update)

    return hear
