"""`wildtable check`: report every fault of every file at once."""

from argparse import Namespace

from wildtable.refusal import Refusal
from wildtable.store.file_validation import check_file


def run(args: Namespace) -> None:
    faults = []
    for path in args.files:
        try:
            print(f"{path}: this {check_file(path)} has no faults.")
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal("\n".join(faults))
