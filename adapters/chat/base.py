"""The two ways to ask a chat model: for JSON in a given form, or for the odds of a short answer."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from adapters.errors import ProviderError

Reply = TypeVar("Reply", bound=BaseModel)
T = TypeVar("T")
Example = tuple[object, str]  # a question, and the reply to it

TRIES = 3
TOP_TOKENS = 5  # the most that some servers list
_WARMING = 0.1


class UnusableReplyError(ProviderError):
    """The model answered, but not in the form asked for. Asking again may help."""


@dataclass(frozen=True)
class Call:
    messages: list[dict[str, str]]
    temperature: float | None
    form: type[BaseModel] | None = None
    most_tokens: int | None = None
    with_odds: bool = False


@dataclass(frozen=True)
class Completion:
    text: str
    first_tokens: Sequence[tuple[str, float]] = ()  # the likeliest, with their log-probabilities


@dataclass(frozen=True)
class Answer:
    """A reply that begins with yes or no."""

    text: str
    log_odds: float  # of yes against no


class Chat(ABC):
    model: str
    gives_odds: bool | None = None  # None until it has been asked for them

    async def ask(
        self,
        instructions: str,
        question: object,
        form: type[Reply],
        temperature: float | None = None,
        examples: Sequence[Example] = (),
    ) -> Reply:
        """A server that can hold its model to the form does so, and the reply is checked anyway."""
        messages = _messages(instructions, question, examples)
        reply = await self._complete(Call(messages, temperature, form))
        # Models like to think aloud, and to wrap their JSON in a code fence or a greeting.
        content = reply.text.rpartition("</think>")[2]
        try:
            return form.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
        except ValidationError:
            raise UnusableReplyError("The chat model did not reply in the form asked for") from None

    async def ask_until_usable(
        self,
        instructions: str,
        question: object,
        form: type[Reply],
        read: Callable[[Reply], T],
    ) -> T:
        """Asks again, a little warmer, while the reply is malformed or `read` finds it unusable."""
        for attempt in range(TRIES - 1):
            with suppress(UnusableReplyError):
                warmer = round(attempt * _WARMING, 2)
                return read(await self.ask(instructions, question, form, warmer))
        warmest = round((TRIES - 1) * _WARMING, 2)
        return read(await self.ask(instructions, question, form, warmest))

    async def ask_yes_or_no(
        self, instructions: str, examples: Sequence[Example], question: object, most_tokens: int = 1
    ) -> Answer:
        """Reads the odds of the first token, which say more than a small model's words do."""
        messages = _messages(instructions, question, examples)
        reply = await self._complete(Call(messages, 0, most_tokens=most_tokens, with_odds=True))
        if (log_odds := _yes_against_no(reply.first_tokens)) is None:
            raise UnusableReplyError("The chat model gave no odds of yes and no")
        return Answer(reply.text, log_odds)

    async def find_out_about_odds(
        self, instructions: str, examples: Sequence[Example], question: object
    ) -> bool:
        """Asks an easy question, once. A model that thinks before it answers gives no odds."""
        if self.gives_odds is None:
            try:
                await self.ask_yes_or_no(instructions, examples, question)
            except UnusableReplyError:
                self.gives_odds = False
            else:
                self.gives_odds = True
        return self.gives_odds

    def wake(self) -> None:  # noqa: B027 (most servers have nothing to load)
        """Has the server begin to load the model."""

    @abstractmethod
    async def _complete(self, call: Call) -> Completion: ...

    @abstractmethod
    async def aclose(self) -> None: ...


def _messages(
    instructions: str, question: object, examples: Sequence[Example]
) -> list[dict[str, str]]:
    """The question goes as JSON, so that it stays data, and last, so that the rest is cached."""
    turns = [("system", instructions)]
    for asked, reply in examples:
        turns += [("user", orjson.dumps(asked).decode()), ("assistant", reply)]
    turns.append(("user", orjson.dumps(question).decode()))
    return [{"role": role, "content": content} for role, content in turns]


def _yes_against_no(tokens: Sequence[tuple[str, float]]) -> float | None:
    chances: dict[str, float] = defaultdict(float)
    for token, log_probability in tokens:
        chances[token.strip().lower()] += math.exp(min(log_probability, 0))
    if not chances["yes"] + chances["no"] > 1 / 2:
        return None
    # One that is not listed has at most what the listed ones leave.
    rest = max(1 - sum(chances.values()), 1e-9)
    return math.log((chances["yes"] or rest) / (chances["no"] or rest))
