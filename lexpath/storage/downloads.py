"""Files that are downloaded once, and checked against their SHA-256 at every use."""

import hashlib
import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from lexpath.errors import DamagedData, Unavailable
from lexpath.runtime.progress import progress
from lexpath.storage.home import home

PARALLEL_DOWNLOADS = 8


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def lacking(files: Mapping[Path, str]) -> list[Path]:
    """The files that are missing, or do not have the checksum given."""
    return [path for path in files if not (path.is_file() and sha256_of(path) == files[path])]


def fetch(
    files: Mapping[Path, str],
    download: Callable[[Path, Path], Path],
    description: str,
    advice: str = "",
) -> None:
    """Make sure of `files`, each with its checksum, in the home's folder of downloads.

    `download(path, scratch)` fetches one to somewhere in the folder `scratch`, and says where.
    `advice` ends the message if that fails.
    """
    if not lacking(files):
        return
    folder = home() / "downloads"
    scratch = folder / "partial"

    def put_in_place(path: Path) -> None:
        try:
            draft = download(path, scratch)
        except Exception as error:  # HTTP clients raise errors with no common base
            # The error's own text may quote a mirror's address, password and all.
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise Unavailable(f"Could not download {path.name} ({cause}). {advice}") from None
        if sha256_of(draft) != files[path]:
            raise DamagedData(f"The download of {path.name} has the wrong checksum.")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if wanted := lacking(files):  # whoever held the lock may have fetched them
                # A client would trust the stump that a killed run left.
                shutil.rmtree(scratch, ignore_errors=True)
                with (
                    progress(description, len(wanted)) as advance,
                    ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
                ):
                    for _ in pool.map(put_in_place, wanted):
                        advance(1)
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise Unavailable(f"Could not keep a download in {folder} ({error.strerror}).") from error
