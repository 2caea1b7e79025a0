"""The command line, run as an operator runs it."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from tests.support.forking import Forked
from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).parents[2]
MAIN = (sys.executable, str(ROOT / "main.py"))

_HTTP = httpx2.Client(timeout=30, headers={"Connection": "close"})  # making one takes 30 ms
_OURS = ("THINKLINK_", "OPENAI_")


def clean_environment(extra):
    return {name: value for name, value in os.environ.items() if not name.startswith(_OURS)} | extra


def _start(command, environment, cwd, stdin, stdout, stderr, *, forked):
    options = {"env": clean_environment(environment), "cwd": cwd}
    # Libraries read their own variables as they load, which is too early for a forked process.
    if forked and all(name.startswith((*_OURS, "OLLAMA_")) for name in environment):
        return Forked(command, stdin=stdin, stdout=stdout, stderr=stderr, **options)
    with stdin.open() as typed, stdout.open("a") as out, stderr.open("a") as err:
        return subprocess.Popen(command, stdin=typed, stdout=out, stderr=err, **options)


def thinklink(environment, *arguments, typed="", program=None):
    command = [*(program or MAIN), *map(str, arguments)]
    with TemporaryDirectory() as folder:
        stdin, *outputs = (Path(folder) / name for name in ("in", "out", "err"))
        stdin.write_text(typed, "utf-8")
        process = _start(command, environment, Path.cwd(), stdin, *outputs, forked=not program)
        try:
            status = process.wait(240)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            command, status, *(each.read_text("utf-8") for each in outputs)
        )


class Process:
    """It is forked unless a `program` is given. Give `MAIN` to measure memory or start-up."""

    def __init__(self, environment, folder, *arguments, program=None, script=MAIN[1]):
        self.command = [*(program or (sys.executable, str(script))), *map(str, arguments)]
        self.environment = environment
        self.is_forked = not program
        self.log = folder / f"{arguments[0]}-{free_port()}.log"
        self.log.touch()
        self.start()

    def start(self):
        streams = Path(os.devnull), self.log, self.log
        self.process = _start(
            self.command, self.environment, self.log.parent, *streams, forked=self.is_forked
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
            return _HTTP.get(f"{self.url}/readyz").status_code == 200
        except httpx2.TransportError:
            return False

    def ready(self):
        wait_until(self.is_ready)
        return self
