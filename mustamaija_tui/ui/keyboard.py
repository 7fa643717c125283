"""Getting the same keys from every terminal, and from a keyboard with Cyrillic letters."""

import re

from textual.driver import Driver

_KITTY_PROTOCOL_SWITCH = re.compile(r"\x1b\[[<>]\d*u")

_CYRILLIC = "йцукенгшщзфывапролдячсмитьі"  # The Ukrainian і is where Russian has ы.
_LATIN = "qwertyuiopasdfghjklzxcvbnms"

# What an English keyboard has in the place of each key of a Russian or a Ukrainian one.
ENGLISH_KEYS = {
    **dict(zip(_CYRILLIC, _LATIN, strict=True)),
    **dict(zip(_CYRILLIC.upper(), _LATIN.upper(), strict=True)),
    "numero_sign": "number_sign",
    "Б": "less_than_sign",
    "Ю": "greater_than_sign",
}


def without_kitty_protocol(driver: type[Driver]) -> type[Driver]:
    """Return the same driver, except that it never turns on kitty's keyboard protocol.

    With the protocol on, Textual loses keys such as Ä, Shift+Backspace and the keypad's `*`.
    Textual has a setting that turns the protocol off, but Windows ignores it. The setting also
    stops Textual from reading the few keys that kitty always sends in the protocol's form, so
    those would arrive as a row of digits.
    """

    class OrdinaryKeysDriver(driver):  # type: ignore[valid-type, misc]
        def write(self, data: str) -> None:
            if not _KITTY_PROTOCOL_SWITCH.fullmatch(data):
                super().write(data)

    return OrdinaryKeysDriver
