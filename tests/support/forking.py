"""Starts the command line in a new process that has already loaded its libraries and models.

Loading them takes three seconds, and the tests start some two hundred processes.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

# macOS cannot safely fork a process that has loaded its system libraries.
_CONTEXT = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """The part of `subprocess.Popen` that the tests use. The three streams are paths."""

    def __init__(self, command, *, env, cwd, stdin, stdout, stderr):
        self.command = command
        streams = stdin, stdout, stderr
        self._process = _CONTEXT.Process(target=_run, args=(command[1:], env, cwd, streams))
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.command, timeout)
        return self.poll()


def _run(arguments, environment, folder, streams):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for number, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with path.open(mode + "b") as file:
            os.dup2(file.fileno(), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
