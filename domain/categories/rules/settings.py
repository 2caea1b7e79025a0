"""The kinds of number that a game's settings hold. Each field is also an environment variable."""

from typing import Annotated

from pydantic import Field

Seconds = Annotated[int, Field(ge=1, le=86_400)]
Tries = Annotated[int, Field(ge=1, le=100)]
