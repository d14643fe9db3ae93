"""The optional compiled build: a wheel's rules are compiled with mypyc wherever there is a C compiler.

An editable install is never compiled, so it can't run a stale binary. WILDTABLE_PLAIN=1 builds a plain wheel.
"""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

COMPILED = ["dice", "grid", "core", "games", "modules", "lab"]

# Compiling erases the annotations that msgspec validates with. Any other module can opt out with a comment.
PLAIN_NAMES = {"__init__.py", "schema.py"}
PLAIN_TEXT = re.compile(r"^class \w+\((msgspec\.)?Struct\b|^# Not compiled", re.MULTILINE)


class AllOrNothing(build_ext):
    """Keeps no extension unless all were built, since each module's stub needs the library that they share."""

    def run(self) -> None:
        super().run()
        outputs = [Path(output) for output in self.get_outputs()]
        if not all(output.exists() for output in outputs):
            self.warn("Wildtable could not be compiled here, so it will run as plain Python.")
            for output in outputs:
                output.unlink(missing_ok=True)


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or os.environ.get("WILDTABLE_PLAIN"):
        return []
    from mypyc.build import mypycify

    sources = [
        str(path)
        for package in COMPILED
        for path in sorted(Path("src", "wildtable", package).rglob("*.py"))
        if path.name not in PLAIN_NAMES and not PLAIN_TEXT.search(path.read_text(encoding="utf-8"))
    ]
    # The build environment lacks the libraries that the uncompiled modules use.
    lenient = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    compiled = mypycify([*lenient, *sources], group_name="wildtable.rules", debug_level="0")
    for extension in compiled:
        extension.optional = True
    return compiled


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
