"""The screens of network play. The menu opens them through these, which import on demand."""

from mustamaija_tui.ui.screens.scene import Scene


def host_screen() -> Scene:
    from mustamaija_tui.ui.network.hosting import HostScreen

    return HostScreen()


def join_screen() -> Scene:
    from mustamaija_tui.ui.network.joining import JoinScreen

    return JoinScreen()
