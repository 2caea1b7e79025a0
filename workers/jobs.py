"""The jobs. SQL is their queue: each says what is due, and is safe to run twice on any of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from adapters.database import Transaction
from domain.thinklink.game import ThinkLink
from domain.thinklink.rounds.reading import end_idle_round, idle_rounds

BATCH = 200


@dataclass(frozen=True)
class Job:
    due: Callable[[Transaction, datetime, int], Sequence[str]]
    run: Callable[[Transaction, ThinkLink, str], Any]

    @property
    def name(self) -> str:
        return self.run.__name__


JOBS = (Job(idle_rounds, end_idle_round),)
