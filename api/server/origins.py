"""Which other sites' pages may use the API, over HTTP and over sockets alike."""

import re

from adapters.errors import OperatorError

_THIS_MACHINE = r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"


def origin_pattern(setting: str) -> str:
    return "|".join(_one(entry.strip().lower()) for entry in setting.split(","))


def _one(entry: str) -> str:
    if entry == "*":
        return ".*"
    if entry == "localhost":
        return _THIS_MACHINE
    if entry in {"none", ""}:
        return "(?!)"
    if not re.fullmatch(r"[a-z][a-z+.-]*://[^/*\s]+/?", entry):
        raise OperatorError(
            f"THINKLINK_ALLOWED_ORIGINS: {entry!r} is not an origin such as https://example.com."
        )
    return re.escape(entry.removesuffix("/"))
