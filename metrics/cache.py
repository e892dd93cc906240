"""Where compiled kernels and downloads are kept."""

import getpass
import os
import stat
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

_NAME = "mt-campaign"


def cache_folder(part: str) -> Path:
    """A writable folder in the user's cache or, failing that, among the temporary files.

    Containers and compute nodes often give a user no home to write in.
    """
    try:
        folder = user_cache_path(_NAME).expanduser() / part
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # The second says that the user has no home at all.
        folder = _private_temporary_folder() / part
        folder.mkdir(exist_ok=True)
    return folder


def _private_temporary_folder() -> Path:
    """It will hold code that is run, so nobody else may have made it or be able to write in it."""
    if sys.platform == "win32":
        user = getpass.getuser()
    else:
        user = os.getuid()
    folder = Path(tempfile.gettempdir(), f"{_NAME}-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    private = sys.platform == "win32" or (found.st_uid == user and not found.st_mode & 0o077)
    if not (stat.S_ISDIR(found.st_mode) and private):
        raise PermissionError(
            f"your cache folder cannot be written, and {folder} is not yours alone; "
            "set XDG_CACHE_HOME or TMPDIR to a folder of your own"
        )
    return folder
