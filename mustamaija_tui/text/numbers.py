"""Numbers as each language writes them."""

from mustamaija_tui.text.language import _


def decimal(value: float, digits: int) -> str:
    whole, _point, fraction = f"{value:.{digits}f}".partition(".")
    return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def percent(share: float, digits: int = 0) -> str:
    return _("{n}%", n=decimal(100 * share, digits))
