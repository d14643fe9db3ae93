"""Runs the `wildtable` command many times without starting Python each time, on systems that can fork.

A small process imports the program once, and forks a child for each run. The test process isn't forked itself, since it
has threads, and is too large for a cap on memory to mean anything.
"""

import json
import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

STREAMS = ("stdin", "stdout", "stderr")


class Launcher:
    """It runs one command at a time. The command's input and output are files in the folder where it runs."""

    def __init__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def close(self):
        self._process.communicate()

    def start(self, arguments, folder, typed="", limits=None):
        """`limits` has the caps to set on the process, by their names in `resource`."""
        self._folder = Path(folder)
        for name, text in zip(STREAMS, (typed, "", ""), strict=True):
            (self._folder / name).write_text(text, encoding="utf-8")
        self._send([list(map(str, arguments)), str(folder), limits or {}])

    def wait_for_lines(self, count):
        """Wait until the command has printed so many lines, or any error."""
        out, error = self._folder / "stdout", self._folder / "stderr"
        deadline = time.monotonic() + 60
        while out.read_bytes().count(b"\n") < count and not error.stat().st_size:
            assert time.monotonic() < deadline, "the command has stopped answering"
            time.sleep(0.002)

    def finish(self, kill=False):
        """Wait for the command, or kill it, and return its `CompletedProcess`."""
        self._send(kill)
        code = int(self._process.stdout.readline())
        out, error = [(self._folder / name).read_text("utf-8", "replace") for name in ("stdout", "stderr")]
        return subprocess.CompletedProcess([], code, out, error)

    def _send(self, request):
        print(json.dumps(request), file=self._process.stdin, flush=True)


def _run(arguments, folder, limits):
    import resource

    from wildtable.cli.main import main

    os.chdir(folder)
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(name, os.O_WRONLY if number else os.O_RDONLY), number)
    sys.stdin = open(0, encoding="utf-8")  # noqa: SIM115 - the old one may have buffered our own requests
    for name, limit in limits.items():
        resource.setrlimit(getattr(resource, name), (limit, limit))
    return main(arguments)


def _serve():
    for name in ("cli.main", "cli.play", "cli.check", "games.animalia"):
        import_module(f"wildtable.{name}")
    while request := sys.stdin.readline():
        child = os.fork()
        if child == 0:
            sys.exit(_run(*json.loads(request)))
        if json.loads(sys.stdin.readline() or "true"):
            os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
