"""Waits out OpenAI's rate limits, for as long as the caller's deadline allows.

The client's own retries stop after two, read no hint from the message, and repeat a call whose
quota is spent. They are left to deal with other failures.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import structlog

from adapters.deadline import seconds_left

if TYPE_CHECKING:
    from openai import APIStatusError

log = structlog.get_logger()

T = TypeVar("T")

_UNHINTED_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 16
_LOGGED_SECONDS = 5  # so that an import does not seem to hang
_MOST_SECONDS = 300  # in all, whatever the deadline
_LONGEST_HINT_SECONDS = 86_400
_HEADERS = {"retry-after-ms": 0.001, "retry-after": 1}
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(ms|s|m|h)")
_HINT = re.compile(rf"try again in ((?:{_AMOUNT.pattern})+)", re.IGNORECASE)


async def within_limits(send: Callable[[], Awaitable[T]]) -> T:
    """Raises the last 429 as soon as it is plain that waiting will not do."""
    from openai import RateLimitError
    from openai.lib import rate_limit_retry_budget

    wait = waited = 0.0
    while True:
        try:
            with rate_limit_retry_budget(0):
                return await send()
        except RateLimitError as error:
            # Refused calls count against the limit too, so each wait is longer than the last.
            wait = max(seconds_to_wait(error), min(2 * wait, _LONGEST_BACKOFF_SECONDS))
            waited += wait
            if is_out_of_quota(error) or wait >= seconds_left() or waited > _MOST_SECONDS:
                raise
        if wait >= _LOGGED_SECONDS:
            log.warning("Waiting for OpenAI's rate limit", seconds=round(wait))
        await asyncio.sleep(wait)


def is_out_of_quota(error: "APIStatusError") -> bool:
    """The account has no credit left, which comes as a 429 too."""
    return "insufficient_quota" in (error.code, error.type)


def seconds_to_wait(error: "APIStatusError") -> float:
    """From a header, or from words such as "try again in 1m2.5s". There may be neither."""
    hints = []
    for name, unit in _HEADERS.items():
        with suppress(ValueError):
            hints.append(float(error.response.headers.get(name, "")) * unit)
    if told := _HINT.search(error.message):
        amounts = _AMOUNT.findall(told[1].lower())
        hints.append(sum(float(amount) * _UNITS[unit] for amount, unit in amounts))
    return min(next((each for each in hints if each > 0), _UNHINTED_SECONDS), _LONGEST_HINT_SECONDS)
