"""The numbers that the games are played by. Each is a setting."""

from typing import Annotated

from pydantic import Field

from domain.values import Value

Seconds = Annotated[int, Field(ge=1, le=86_400)]
Tries = Annotated[int, Field(ge=1, le=100)]


class CategoryRules(Value):
    pile_seconds: Seconds = 60
    bridge_seconds: Seconds = 60
    bridge_pair_seconds: Seconds = 10
    threaded_seconds: Seconds = 60
    threaded_belt_seconds: Seconds = 3
    threaded_rejections: Tries = 3
    stretch_seconds: Seconds = 300
    inverse_seconds: Seconds = 600
    inverse_attempts: Tries = 3
    misfit_seconds: Seconds = 180
    hidden_seconds: Seconds = 300
    hidden_attempts: Tries = 20
    coalition_attempts: Tries = 3
    review_player_text: bool = True  # here, the names in Coalition's public entries
    bench_rejections: Tries = 10
    daily_grace_seconds: Seconds = 600
    daily_counting_seconds: Seconds = 60  # after that, for moves that are still with the judge
    heist_turns: Tries = 3
    heist_naming_seconds: Seconds = 30
    heist_claiming_seconds: Seconds = 30
    heist_challenging_seconds: Seconds = 20
    heist_idle_seconds: Seconds = 1800
