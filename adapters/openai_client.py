"""What every use of the OpenAI client shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING

from adapters.errors import OperatorError, ProviderError, RateLimitedError
from adapters.openai_limits import is_out_of_quota, seconds_to_wait
from adapters.provider_causes import plain_cause
from adapters.settings import Environment

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_ADVICE = {401: "Check OPENAI_API_KEY", 404: "Check the model's name and OPENAI_BASE_URL"}


def connect(environment: Environment, needed_by: str) -> "AsyncOpenAI":
    from openai import AsyncOpenAI  # a second of start-up that the default settings can skip

    key = environment.get("OPENAI_API_KEY")
    if not key:
        raise OperatorError(f"{needed_by} needs OPENAI_API_KEY.")
    return AsyncOpenAI(api_key=key, base_url=environment.get("OPENAI_BASE_URL") or None)


@contextmanager
def calling(service: str, client: "AsyncOpenAI") -> Iterator[None]:
    """Covers reading the reply too: the client builds its objects without validating them."""
    from openai import APIStatusError, OpenAIError

    def plain(cause: object) -> str:
        return plain_cause(str(cause), client.api_key, str(client.base_url))

    try:
        yield
    except APIStatusError as error:
        body, status = error.body, error.status_code
        cause = plain(body.get("message", body) if isinstance(body, dict) else body or "")
        failure = f"{service} answered with HTTP {status}: {cause}"
        if is_out_of_quota(error):
            raise ProviderError(
                f"{failure}. The account's quota is spent, so add credit or raise its budget"
            ) from None
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise RateLimitedError(
                f"{failure}. That is a rate limit, so try again later",
                timedelta(seconds=seconds_to_wait(error)),
            ) from None
        advice = f". {_ADVICE[status]}" if status in _ADVICE else ""
        raise ProviderError(failure + advice) from None
    except OpenAIError as error:
        cause = plain(str(error.__cause__ or "") or error)
        raise ProviderError(
            f"{service} could not be reached: {cause}. Check the network and OPENAI_BASE_URL"
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ProviderError(
            f"{service} sent a reply that makes no sense. Check OPENAI_BASE_URL"
        ) from error
