"""Pinned jars from a Maven repository, downloaded once and checked at every use."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from lexpath.errors import DamagedData, Unavailable
from lexpath.runtime.progress import progress
from lexpath.storage.home import home

MIRROR_VARIABLE = "LEXPATH_MAVEN_MIRROR"
PARALLEL_DOWNLOADS = 8
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Artifact:
    """A jar named `group:artifact:version`, or `group:artifact:version:classifier`."""

    coordinate: str
    sha256: str

    @property
    def path(self) -> Path:
        return home() / "downloads" / f"{self.coordinate.replace(':', '-')}.jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and sha256_of(path) == self.sha256


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(artifacts: Sequence[Artifact], description: str) -> list[Path]:
    """The artifacts' files. Those that are missing or damaged are downloaded first."""
    if _lacking(artifacts):
        folder = home() / "downloads"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            # Whoever held the lock may have fetched them meanwhile.
            if lacking := _lacking(artifacts):
                _download_all(lacking, folder / "partial", description)
    return [artifact.path for artifact in artifacts]


def _lacking(artifacts: Sequence[Artifact]) -> list[Artifact]:
    return [artifact for artifact in artifacts if not artifact.is_at(artifact.path)]


def _download_all(artifacts: Sequence[Artifact], scratch: Path, description: str) -> None:
    # jgo trusts any file in its cache, even the stump that a killed run left.
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with (
            progress(description, len(artifacts)) as advance,
            ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
        ):
            for _ in pool.map(lambda artifact: _download(artifact, scratch), artifacts):
                advance(1)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _download(artifact: Artifact, scratch: Path) -> None:
    from jgo.maven import MavenContext

    mirror = os.environ.get(MIRROR_VARIABLE)
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=scratch, remote_repos=repositories, timeout=TIMEOUT_SECONDS)
    group, name, version, *classifier = artifact.coordinate.split(":")
    try:
        draft = maven.project(group, name).at_version(version).artifact(*classifier).resolve()
    except (OSError, RuntimeError) as error:
        # The error's own text may quote the mirror's address, password and all.
        cause = getattr(error, "strerror", None) or (
            type(error).__name__ if isinstance(error, OSError) else "the repository refused it"
        )
        raise Unavailable(
            f"Could not download {artifact.coordinate} ({cause}). It comes from Maven Central, "
            f"or from the repository that {MIRROR_VARIABLE} names."
        ) from None
    if not artifact.is_at(draft):
        raise DamagedData(f"The download of {artifact.coordinate} has the wrong checksum.")
    draft.replace(artifact.path)
