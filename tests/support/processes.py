"""The command line, run as an operator runs it."""

import os
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).parents[2]
MAIN = (sys.executable, str(ROOT / "main.py"))


def clean_environment(extra):
    ours = ("THINKLINK_", "OPENAI_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


def thinklink(environment, *arguments, typed=None, program=MAIN):
    command = [*program, *map(str, arguments)]
    return subprocess.run(
        command,
        env=clean_environment(environment),
        input=typed or "",
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )


class Process:
    def __init__(self, environment, folder, *arguments, program=MAIN):
        self.command = [*program, *map(str, arguments)]
        self.environment = clean_environment(environment)
        self.log = folder / f"{arguments[0]}-{free_port()}.log"
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()


class Server(Process):
    def __init__(self, environment, folder, *arguments, **options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(environment, folder, "serve", "--port", self.port, *arguments, **options)

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx2.get(f"{self.url}/readyz", timeout=30).status_code == 200
        except httpx2.TransportError:
            return False

    def ready(self):
        wait_until(self.is_ready)
        return self
