"""`wildtable backups`: list a campaign's backups, or restore one."""

from argparse import Namespace

from wildtable.refusal import Refusal
from wildtable.store.backups import folder_of, list_backups
from wildtable.store.transfer import restore_backup


def run(args: Namespace) -> None:
    saved = list_backups(args.file)
    if not saved:
        raise Refusal(f"{args.file} has no backups. They would be in {folder_of(args.file)}.")
    if args.restore is None:
        for number, backup in enumerate(saved, 1):
            print(f"{number:3}  {backup.when}  {backup.kept_as.replace('-', ' ')}".rstrip())
        return
    if args.restore > len(saved):
        raise Refusal(f"{args.file} has no backup {args.restore}: they go from 1 to {len(saved)}.")
    backup = saved[args.restore - 1]
    kept = restore_backup(args.file, backup)
    print(f"{args.file} is as it was at {backup.when}.")
    if kept:
        print(f"What it held until now is kept in {kept}.")
