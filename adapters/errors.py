"""Failures that are nobody's bug."""

from datetime import timedelta


class OperatorError(Exception):
    """Something an operator must mend. The message names the cause and the way out."""


class ProviderError(Exception):
    """A model provider failed, was late, or answered nonsense."""


class BusyError(ProviderError):
    """A model has more work than it could finish in time."""

    def __init__(self, message: str, retry_after: timedelta) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimitedError(ProviderError):
    """A provider asks for a longer wait than the caller has."""

    def __init__(self, message: str, retry_after: timedelta) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnavailableError(Exception):
    """The database cannot be reached or written for now, or the server is overloaded."""
