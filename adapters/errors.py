"""Failures that are nobody's bug."""


class OperatorError(Exception):
    """Something an operator must mend. The message names the cause and the way out."""


class ProviderError(Exception):
    """A model provider failed, was late, or answered nonsense."""


class UnavailableError(Exception):
    """The database cannot be reached or written for now, or the server is overloaded."""
