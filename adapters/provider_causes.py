"""A provider's own words for a failure, made fit for a log or a terminal."""

import re
from urllib.parse import unquote

_LONGEST = 300
_MOST_READ = 10_000
_HIDDEN = "[hidden]"
_SHORTEST_SECRET = 8  # a shorter key, such as "none", is hidden only as a whole word
_QUOTED_END = 4  # providers quote a wrong key by its ends
_PASSWORD = re.compile(r"[^/:@]*:([^/]+)@")
_WORD = re.compile(r"[\w*…+/=~-]+(?:\.+[\w*…+/=~-]+)*")


def plain_cause(text: str, key: str, address: str) -> str:
    """One short line, with no part of the key or of a password in the address."""
    password = _PASSWORD.search(address.rpartition("://")[2])
    secrets = {key, *((password[1], unquote(password[1])) if password else ())} - {""}

    def shown(word: re.Match[str]) -> str:
        return _HIDDEN if any(_quotes(word[0], each) for each in secrets) else word[0]

    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, _HIDDEN)
    text = _WORD.sub(shown, text[:_MOST_READ])
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line[:_LONGEST].rstrip(". ") or "no cause was given"


def _quotes(word: str, secret: str) -> bool:
    is_masked = any(mask in word for mask in ("**", "..", "…"))
    has_an_end = secret[:_QUOTED_END] in word or secret[-_QUOTED_END:] in word
    is_a_part = len(word) >= _SHORTEST_SECRET and word in secret
    return word == secret or is_a_part or (is_masked and has_an_end)
