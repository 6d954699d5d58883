"""Pinned jars from a Maven repository."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lexpath.storage import downloads
from lexpath.storage.home import home

MIRROR_VARIABLE = "LEXPATH_MAVEN_MIRROR"
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Artifact:
    """A jar named `group:artifact:version`, or `group:artifact:version:classifier`."""

    coordinate: str
    sha256: str

    @property
    def path(self) -> Path:
        return home() / "downloads" / f"{self.coordinate.replace(':', '-')}.jar"


def fetch(artifacts: Sequence[Artifact], description: str) -> list[Path]:
    """The artifacts' files. Those that are missing or damaged are downloaded first."""
    coordinates = {artifact.path: artifact.coordinate for artifact in artifacts}
    downloads.fetch(
        {artifact.path: artifact.sha256 for artifact in artifacts},
        lambda path, scratch: _download(coordinates[path], scratch),
        description,
        f"It comes from Maven Central, or from the repository that {MIRROR_VARIABLE} names.",
    )
    return [artifact.path for artifact in artifacts]


def _download(coordinate: str, scratch: Path) -> Path:
    from jgo.maven import MavenContext

    mirror = os.environ.get(MIRROR_VARIABLE)
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=scratch, remote_repos=repositories, timeout=TIMEOUT_SECONDS)
    group, name, version, *classifier = coordinate.split(":")
    return Path(maven.project(group, name).at_version(version).artifact(*classifier).resolve())
