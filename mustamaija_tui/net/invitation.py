"""The codes that open a table: the invitation for terminals, and the page code for browsers.

An invitation has two parts. Its first 20 characters (100 bits) are the pin, which is the start of
the SHA-256 hash of the host's certificate. Its last 8 (40 bits) are a random secret, which a guest
sends inside TLS to be let in. The pin is the longer part because a false certificate can be
searched for offline, while each guess at the secret needs a new connection to the host.

A page code travels unencrypted, so it is random and tells nothing about the invitation.
"""

import re
import secrets
from base64 import b32encode
from hashlib import sha256

PIN_LENGTH = 20
SECRET_LENGTH = 8
INVITATION_LENGTH = PIN_LENGTH + SECRET_LENGTH
PAGE_CODE_LENGTH = 16

# Crockford's base 32: it has no letters that look like digits, and reads those as the digits.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011", "- ")
_FROM_STANDARD_BASE_32 = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", ALPHABET)


def new_invitation(certificate: bytes) -> str:
    """An invitation with a new secret, for the host that has this DER certificate."""
    return grouped(certificate_pin(certificate) + _random_characters(SECRET_LENGTH))


def new_page_code() -> str:
    return grouped(_random_characters(PAGE_CODE_LENGTH))


def certificate_pin(certificate: bytes) -> str:
    """The pin of a DER certificate: the start of its SHA-256 hash, in base 32."""
    digest = b32encode(sha256(certificate).digest()).decode()
    return digest[:PIN_LENGTH].translate(_FROM_STANDARD_BASE_32)


def pin_in(invitation: str) -> str:
    return invitation.replace("-", "")[:PIN_LENGTH]


def secret_in(invitation: str) -> str:
    return invitation.replace("-", "")[PIN_LENGTH:]


def read_invitation(text: str) -> str | None:
    """The invitation as the host shows it, however it was typed. None if it cannot be one."""
    return _read_code(text, INVITATION_LENGTH)


def read_page_code(text: str) -> str | None:
    """The page code as the host shows it, however it was typed. None if it cannot be one."""
    return _read_code(text, PAGE_CODE_LENGTH)


def grouped(code: str) -> str:
    """The code in groups of four characters, with hyphens between them."""
    return "-".join(re.findall("....", code))


def _read_code(text: str, length: int) -> str | None:
    """Tidy up a typed code of `length` characters. None if the text cannot be such a code.

    Case, hyphens and spaces are ignored, and the letters o, i and l are read as digits.
    """
    code = text.lower().translate(_LOOKALIKES)
    return grouped(code) if re.fullmatch(f"[{ALPHABET}]{{{length}}}", code) else None


def _random_characters(count: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _n in range(count))
