"""A 429, from each of OpenAI's services."""

from contextlib import aclosing
from datetime import timedelta

import pytest
from pydantic import BaseModel

from adapters.chat import OpenAIChat
from adapters.deadline import deadline
from adapters.embeddings.openai import OpenAIEmbedder
from adapters.errors import ProviderError, RateLimitedError
from adapters.moderation.openai import OpenAIModerator


def limited(message="Rate limit reached.", headers=(), code="rate_limit_exceeded"):
    return 429, {"error": {"message": message, "code": code}}, headers


async def call(openai, endpoint):
    class Anything(BaseModel):
        pass

    openai.reply = lambda _: "{}"
    connect, use = {
        "embeddings": (OpenAIEmbedder, lambda embedder: embedder.embed(["keys"])),
        "moderations": (OpenAIModerator, lambda moderator: moderator.flag(["keys"])),
        "completions": (lambda given: OpenAIChat(given, "m"), lambda c: c.ask("", {}, Anything)),
    }[endpoint]
    async with aclosing(connect(openai.environment)) as service, deadline(20):
        await use(service)


@pytest.mark.parametrize("endpoint", ["embeddings", "moderations", "completions"])
async def test_a_rate_limit_is_waited_out_however_often_it_comes(openai, endpoint):
    hints = [limited(headers={"retry-after-ms": "1"}), limited("Please try again in 1ms.")]
    openai.faults[endpoint] = hints * 2
    await call(openai, endpoint)
    assert len(openai.requests) == 5


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        (limited(headers={"retry-after": "45"}), 45),
        (limited(headers={"retry-after": "31", "retry-after-ms": "30500"}), 30.5),
        (limited("Please try again in 1m26.5s. Visit", {"retry-after": "nan"}), 86.5),
        (limited(headers={"retry-after": "1e999"}), 86_400),
    ],
)
async def test_a_wait_past_the_deadline_fails_at_once_and_says_how_long(openai, fault, seconds):
    openai.faults["moderations"] = fault
    with pytest.raises(RateLimitedError, match="That is a rate limit") as failure:
        await call(openai, "moderations")
    assert failure.value.retry_after == timedelta(seconds=seconds)
    assert len(openai.requests) == 1


async def test_a_spent_quota_is_not_waited_for(openai):
    openai.faults["embeddings"] = limited("You exceeded your quota.", code="insufficient_quota")
    with pytest.raises(ProviderError, match=r"You exceeded your quota\. .*add credit"):
        await call(openai, "embeddings")
    assert len(openai.requests) == 1
