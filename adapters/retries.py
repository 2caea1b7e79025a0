"""Work that fails is tried again ever less often, and says why once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog
from cachetools import LRUCache

from adapters import metrics
from adapters.clock import Clock
from adapters.errors import ProviderError, UnavailableError

log = structlog.get_logger()

FIRST_WAIT = timedelta(seconds=1)
LONGEST_WAIT = timedelta(minutes=5)

_REMEMBERED = 10_000
_OUTAGE_LOGGED_EVERY = timedelta(minutes=1)


@dataclass(frozen=True)
class _Failure:
    kind: type[Exception]
    wait: timedelta
    retry_at: datetime


class Retries:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures = LRUCache[tuple[str, str], _Failure](_REMEMBERED)
        self._outage_logged_at: datetime | None = None

    def is_waiting(self, job: str, key: str = "") -> bool:
        failure = self._failures.get((job, key))
        return failure is not None and self._clock() < failure.retry_at

    async def attempt(self, work: Callable[[], Awaitable[object]], job: str, key: str = "") -> bool:
        """Whether it was done. It is passed over while it waits after a failure."""
        if self.is_waiting(job, key):
            return False
        try:
            await work()
        except UnavailableError as error:  # no wait, since deadlines are piling up
            self._note_outage(error)
        except Exception as error:  # noqa: BLE001 (one bad row must not hold up the rest)
            self._note_failure(job, key, error)
        else:
            self._failures.pop((job, key), None)
            return True
        return False

    def _note_outage(self, error: UnavailableError) -> None:
        now = self._clock()
        if self._outage_logged_at is None or now >= self._outage_logged_at + _OUTAGE_LOGGED_EVERY:
            log.warning("Jobs are waiting for the database", cause=str(error))
            self._outage_logged_at = now

    def _note_failure(self, job: str, key: str, error: Exception) -> None:
        last = self._failures.get((job, key))
        wait = min(2 * last.wait, LONGEST_WAIT) if last else FIRST_WAIT
        self._failures[job, key] = _Failure(type(error), wait, self._clock() + wait)
        is_news = (last is None or last.kind is not type(error)) and not isinstance(
            error, ProviderError
        )
        log.error(
            "A job failed",
            job=job,
            key=key,
            cause=repr(error),
            retry_in_seconds=wait.total_seconds(),
            exc_info=error if is_news else None,
        )
        metrics.JOBS.labels(job, "failed").inc()
