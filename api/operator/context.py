"""What the operator schema's resolvers share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import strawberry

from api.common.fields import argument
from domain.operating.operator import Operator
from domain.operating.tables import Key
from workers.runtime import Runtime


@dataclass(frozen=True)
class Context:
    runtime: Runtime
    key: Key
    operator: Operator  # a mutation uses `operator.because(reason)`


Info = strawberry.Info[Context, None]
Reason = Annotated[str, argument("Why, in one line. It goes in the log with the key and the time.")]


def mutation(description: str) -> Callable[[Callable[..., object]], Any]:
    """A refusal is a top-level error, with a message for the operator."""
    return lambda resolver: strawberry.mutation(resolver, description=description)
