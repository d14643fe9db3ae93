"""Run Wildtable from a clone, on a machine that has only Python 3.11 or later.

    python3 run.py [ARGUMENTS]         the table; the arguments go to `wildtable`
    python3 run.py test [ARGUMENTS]    the tests, on every core; the arguments go to pytest, and -n 0 uses one process

Both keep an environment in .venv beside this file. The tests use the browser that WILDTABLE_BROWSER names, or
Chromium, Chrome or Edge from PATH, or else have Playwright download one.
"""

import compileall
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"]
# A worker that runs out of tests takes some of another's, so that none is left alone with the slow ones at the end.
# A later -n overrides this one.
ON_EVERY_CORE = ["-n", "logical", "--dist", "worksteal"]


def prepare(purpose: str, requirement: str) -> None:
    """Install the project, unless that was done since the clone last moved or its requirements changed."""
    stamp = ENVIRONMENT / f"wildtable-{purpose}.stamp"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing what Wildtable needs in {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=os.name != "nt", clear=True)
    if subprocess.call([*installer(), "--quiet", "--editable", requirement], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Mend that and run this again.")
    # As installers do for other packages, so that it starts quickly even where Python is told not to cache bytecode.
    compileall.compile_dir(ROOT / "src", quiet=2)
    stamp.write_bytes(wanted)


def installer() -> "list[str]":
    """Return the command that installs into the environment: uv if it is here, since it is quicker, or else pip."""
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--compile-bytecode", "--python", str(PYTHON)]
    if subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python comes without pip. On Debian or Ubuntu, add it with: sudo apt install python3-venv")
    return [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]


def provide_browser() -> None:
    """Tell the tests which browser to use, or have Playwright download one if there is none."""
    if os.environ.get("WILDTABLE_BROWSER"):
        return
    if found := next(filter(None, map(shutil.which, BROWSERS)), None):
        os.environ["WILDTABLE_BROWSER"] = found
    elif subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
        sys.exit("The tests need a browser. Install Chromium, or set WILDTABLE_BROWSER to the path of Chrome or Edge.")


def hand_over(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    program = subprocess.Popen([PYTHON, *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console sends Ctrl-C to both
    sys.exit(program.wait())


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what tells an older Python's user
        sys.exit(f"Wildtable needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        prepare("test", ".[test]")
        provide_browser()
        os.chdir(ROOT)
        hand_over("-m", "pytest", *ON_EVERY_CORE, *arguments[1:])
    else:
        prepare("table", ".")
        hand_over("-P", "-m", "wildtable", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
