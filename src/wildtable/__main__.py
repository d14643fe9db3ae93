"""`python -m wildtable` is the `wildtable` command."""

import sys

from wildtable.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
