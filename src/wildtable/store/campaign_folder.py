"""A folder of campaigns. A campaign's name is that of its file, and its backups go wherever the file goes."""

import errno
import os
import re
from pathlib import Path

from wildtable.refusal import Refusal
from wildtable.store.backups import SUFFIX, folder_of, list_backups
from wildtable.store.disk_faults import disk_fault

LONGEST_NAME = 60


def checked_name(typed: str) -> str:
    """Return a name that was typed for a campaign with its spaces tidied, or refuse it if it is too long."""
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A campaign's name is at most {LONGEST_NAME} characters long, and that one has {len(name)}.")
    return name


def _file_stem(name: str) -> str:
    """Return as much of a name as every file system allows."""
    return " ".join(re.sub(r"[^\w ',&!()-]", " ", name).split())[:LONGEST_NAME].strip()


class CampaignFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> list[Path]:
        """Return the campaigns' paths, with those whose file is gone but whose backups are left."""
        files = {path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()}
        backed_up = (folder.with_suffix("") for folder in self.folder.glob(f"*{SUFFIX}.backups"))
        return [*files, *(path for path in backed_up if path not in files and list_backups(path))]

    def path(self, name: str) -> Path:
        for path in self.paths():
            if path.stem == name:
                return path
        raise Refusal(f"There is no campaign called “{name}” in {self.folder}.")

    def new_path(self, name: str) -> Path:
        """Return an unused path for a campaign, as close to that name as it can be."""
        stem, taken = _file_stem(name) or "Campaign", self._taken()
        free, number = stem, 1
        while free.casefold() in taken:
            number += 1
            free = f"{stem[: LONGEST_NAME - len(f' {number}')].rstrip()} {number}"
        return self.folder / f"{free}{SUFFIX}"

    def renamed_path(self, path: Path, typed: str) -> Path:
        """Return the path that a campaign has under a new name, or refuse the name."""
        stem = _file_stem(checked_name(typed))
        if not stem:
            raise Refusal("Give the campaign a name with a letter or a digit in it.")
        if stem.casefold() in self._taken() - {path.stem.casefold()}:
            raise Refusal(f"There is a campaign called {stem} already. Choose another name.")
        return self.folder / f"{stem}{SUFFIX}"

    def _taken(self) -> set[str]:
        names = (path.name.casefold().removesuffix(".backups") for path in self.folder.glob("*"))
        return {name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX)}

    def take(self, path: Path) -> Path:
        """Move a closed campaign here from another folder, under a free name, and return its new path."""
        target = self.new_path(path.stem)
        move_campaign(path, target)
        return target


def move_campaign(path: Path, target: Path) -> None:
    """Move a closed campaign with its backups, and with the journal that a crash may have left. All move, or none."""
    moves = [(folder_of(path), folder_of(target)), (Path(f"{path}-journal"), Path(f"{target}-journal")), (path, target)]
    done: list[tuple[Path, Path]] = []
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        for old, new in moves:
            if old.exists():
                if new.exists() and not new.samefile(old):
                    raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
                done.append((old.rename(new), old))
    except OSError as error:
        for new, old in done:
            new.rename(old)
        raise Refusal(f"{path.stem} could not be moved: {disk_fault(error)}.") from error
