"""What every use of the OpenAI client shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from adapters.errors import OperatorError, ProviderError
from adapters.settings import Environment

if TYPE_CHECKING:
    from openai import AsyncOpenAI


def connect(environment: Environment, needed_by: str) -> "AsyncOpenAI":
    from openai import AsyncOpenAI  # a second of start-up that the default settings can skip

    key = environment.get("OPENAI_API_KEY")
    if not key:
        raise OperatorError(f"{needed_by} needs OPENAI_API_KEY.")
    return AsyncOpenAI(api_key=key, base_url=environment.get("OPENAI_BASE_URL") or None)


@contextmanager
def reporting_failures(service: str) -> Iterator[None]:
    """Covers reading the reply too: the client builds its objects without validating them."""
    from openai import APIStatusError, OpenAIError

    try:
        yield
    except APIStatusError as error:
        # The body is left out because a 401 quotes part of the key.
        raise ProviderError(f"{service} answered with HTTP {error.status_code}") from None
    except OpenAIError as error:
        raise ProviderError(f"{service} could not be reached: {error}") from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ProviderError(f"{service} sent a reply that makes no sense") from error
