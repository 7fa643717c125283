"""Numbers as each language writes them."""

from mustamaija_tui.text.language import _, current_language


def decimal(value: float, digits: int) -> str:
    return f"{value:.{digits}f}".replace(".", "," if current_language() == "fi" else ".")


def percent(share: float, digits: int = 0) -> str:
    return _("{n}%", n=decimal(100 * share, digits))
