"""The faults. Each returns once it is over, and leaves the recovery to ThinkLink."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

from benchmarks.deployment import Deployment
from benchmarks.faults.players import PATIENCE_SECONDS
from benchmarks.faults.shifted_clock import ShiftedClock
from domain.thinklink.daily.days import midnight_after
from tests.support.servers import limit_files, wait_until

PROVIDER_SECONDS = 1

_LASTS_SECONDS = 1.2
_BEFORE_MIDNIGHT = timedelta(seconds=1)


@dataclass(frozen=True)
class Faults:
    deployment: Deployment
    servers: list[Any]
    worker: Any
    receiver: Any
    clock: ShiftedClock
    dice: Random

    def by_name(self) -> dict[str, Callable[[], None]]:
        faults: dict[str, Callable[[], None]] = {
            "server killed": lambda: _restart(self.dice.choice(self.servers)),
            "provider stalled": self._stall_provider,
            "webhook receiver down": self._fail_receiver,
            "midnight": self.pass_midnight,
        }
        if shutil.which("prlimit"):  # only Linux sets limits on another process
            faults["disk full"] = self._fill_disk
        if self.worker:
            faults |= {
                "worker killed": lambda: _restart(self.worker),
                "PostgreSQL crashed": lambda: _crash(self.deployment.postgres),
                "Redis emptied": lambda: _crash(self.deployment.redis),
                "started while PostgreSQL was down": self._start_without_database,
            }
        return faults

    def pass_midnight(self) -> None:
        """The hours that are skipped count as an outage, so the games are still on at midnight."""
        now = self.clock.now()
        midnight = midnight_after((now + _BEFORE_MIDNIGHT).date())
        self.clock.advance(midnight - _BEFORE_MIDNIGHT - now)
        wait_until(lambda: self.clock.now() >= midnight)

    def _stall_provider(self) -> None:
        openai = self.deployment.openai
        openai.resume.clear()
        openai.faults = dict.fromkeys(["embeddings", "completions"], "stall")
        time.sleep(PROVIDER_SECONDS + self.dice.uniform(0, _LASTS_SECONDS))
        openai.faults = {}
        openai.resume.set()

    def _fail_receiver(self) -> None:
        self.receiver.status = self.dice.choice([503, "babble"])
        time.sleep(_LASTS_SECONDS)
        self.receiver.status = 200

    def _fill_disk(self) -> None:
        if postgres := self.deployment.postgres:
            postgres.fill_disk()
            postgres.start_once_stopped()
        else:
            pid = self.servers[0].process.pid
            limit_files([pid], 1)
            time.sleep(_LASTS_SECONDS)
            limit_files([pid], "unlimited")

    def _start_without_database(self) -> None:
        process = self.dice.choice([*self.servers, self.worker])

        def waits() -> int:
            return int(process.log.read_text().count("Waiting for the database"))

        self.deployment.postgres.stop()
        process.kill()
        before = waits()
        process.start()
        wait_until(lambda: waits() > before, PATIENCE_SECONDS)
        self.deployment.postgres.start()


def _restart(process: Any) -> None:
    process.kill()
    process.start()


def _crash(service: Any) -> None:
    service.stop()
    service.start()
