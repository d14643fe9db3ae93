"""Starting `wildtable serve` by forking a process that has already imported it, which saves a second in each test.

Run as a program, this is that process. It reads a command line in JSON from each line of its input.
"""

import json
import os
import signal
import subprocess
import sys
from importlib import import_module

PRELOADED = ["cli.serve", "games.animalia", "games.composure", "games.prowess"]


class Forker:
    """It runs one `wildtable` command at a time, and stands in for that command's Popen."""

    def __init__(self):
        self._helper = subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.stdout = self._helper.stdout

    def start(self, arguments):
        print(json.dumps(arguments), file=self._helper.stdin, flush=True)
        self.pid = int(self.stdout.readline())
        return self

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def communicate(self):
        """Wait until the command has ended."""
        print("wait", file=self._helper.stdin, flush=True)
        for line in self.stdout:
            if line.endswith("\0\n"):
                break

    def close(self):
        self._helper.communicate()


def fork_on_request():
    for name in PRELOADED:
        import_module(f"wildtable.{name}")
    import_module("wildtable.web.app").features()
    main = import_module("wildtable.cli.main").main
    for line in sys.stdin:
        if os.fork() == 0:
            print(os.getpid(), flush=True)
            sys.argv[1:] = json.loads(line)
            try:
                main()
            finally:
                print("It has ended.", flush=True)
                os._exit(1)
        sys.stdin.readline()  # The child is left unreaped until then, so that its id can't pass to another process.
        os.wait()
        print("\0", flush=True)


if __name__ == "__main__":
    fork_on_request()
