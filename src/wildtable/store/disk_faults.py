"""Our own words for the errors of a disk, which each system words differently."""

import errno

_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the file would be larger than the disk allows",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "Wildtable has no permission to use the file or its folder",
    errno.EPERM: "Wildtable has no permission to use the file or its folder",
    errno.ENOENT: "there is no such file or folder",
    errno.ENOTDIR: "a file stands where a folder should be",
    errno.EISDIR: "a folder stands where the file should be",
    errno.EEXIST: "a file of that name is there already",
    errno.ENAMETOOLONG: "the name is too long",
    errno.EMFILE: "too many files are open",
    errno.EIO: "the disk is failing",
}


def disk_fault(error: OSError) -> str:
    """Return the cause of an error, as the end of a sentence."""
    return _CAUSES.get(error.errno, f"the system gave error {error.errno}")
