"""The command line, on a clock that runs ahead by as much as a shared file says."""

import mmap
import runpy
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from unittest.mock import patch

_FILE = "clock"


class ShiftedClock:
    """Every process that is given this folder reads the same time."""

    def __init__(self, folder: Path) -> None:
        with (folder / _FILE).open("r+b") as file:
            self._seconds = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    @classmethod
    def create(cls, folder: Path) -> "ShiftedClock":
        (folder / _FILE).write_bytes(bytes(8))
        return cls(folder)

    def now(self, zone: tzinfo = UTC) -> datetime:
        return datetime.now(zone) + timedelta(seconds=self._seconds[0])

    def advance(self, by: timedelta) -> None:
        self._seconds[0] += int(by.total_seconds())


if __name__ == "__main__":
    # The one place where ThinkLink reads the time.
    with patch("adapters.clock.datetime", ShiftedClock(Path.cwd())):
        runpy.run_module("main", run_name="__main__")
