"""Short secrets that players read out or paste."""

import re
import secrets

_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"  # no two that look alike, and no vowels to spell with


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """Forgives letter case, spaces and dashes."""
    return re.sub("[^A-Z0-9]", "", typed.upper())
