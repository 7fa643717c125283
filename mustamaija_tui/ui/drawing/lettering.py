"""Capital letters three lines high, for a headline."""

_GLYPHS = {
    "A": "┏━┓ ┣━┫ ╹_╹",
    "B": "┏┓_ ┣┻┓ ┗━┛",
    "C": "┏━╸ ┃__ ┗━╸",
    "D": "╺┳┓ _┃┃ ╺┻┛",
    "E": "┏━╸ ┣╸_ ┗━╸",
    "F": "┏━╸ ┣╸_ ╹__",
    "G": "┏━╸ ┃╺┓ ┗━┛",
    "H": "╻_╻ ┣━┫ ╹_╹",
    "I": "╻ ┃ ╹",
    "J": "_┏┓ __┃ ┗━┛",
    "K": "╻┏_ ┣┻┓ ╹_╹",
    "L": "╻__ ┃__ ┗━╸",
    "M": "┏┳┓ ┃┃┃ ╹_╹",
    "N": "┏┓╻ ┃┗┫ ╹_╹",
    "O": "┏━┓ ┃_┃ ┗━┛",
    "P": "┏━┓ ┣━┛ ╹__",
    "R": "┏━┓ ┣┳┛ ╹┗╸",
    "S": "┏━┓ ┗━┓ ┗━┛",
    "T": "╺┳╸ _┃_ _╹_",
    "U": "╻_╻ ┃_┃ ┗━┛",
    "V": "╻__╻ ┗┓┏┛ _┗┛_",
    "W": "╻_╻ ┃╻┃ ┗┻┛",
    "Y": "╻_╻ ┗┳┛ _╹_",
    "!": "_╻ _╹ _╹",
    " ": "__ __ __",
}


def lettering(text: str) -> list[str]:
    """Three lines, or none if the text has a letter that is not drawn here."""
    if not set(text.upper()) <= _GLYPHS.keys():
        return []
    glyphs = (_GLYPHS[letter].split() for letter in text.upper())
    return ["".join(row).replace("_", " ") for row in zip(*glyphs, strict=True)]
