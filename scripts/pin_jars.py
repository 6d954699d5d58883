"""Rewrite the list of jars that make up the local Neo4j: `python scripts/pin_jars.py`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jgo

from lexpath.storage.downloads import PARALLEL_DOWNLOADS, sha256_of

ROOTS = [
    "org.neo4j:neo4j:5.26.30",
    "org.neo4j.gds:proc:2.13.9",
    "org.neo4j.gds:opengds-extension:2.13.9",
    "org.neo4j.gds:open-write-services:2.13.9",
    "org.neo4j.client:neo4j-browser:5.15.0",
]
LIST = Path(__file__).parents[1] / "lexpath" / "loader" / "neo4j" / "jars.txt"


def line(jar: jgo.maven.Artifact) -> str:
    parts = filter(None, [jar.groupId, jar.artifactId, jar.version, jar.classifier])
    return f"{':'.join(parts)} {sha256_of(jar.resolve())}\n"


if __name__ == "__main__":
    jars = {found for found in jgo.resolve("+".join(ROOTS)) if found.packaging == "jar"}
    with ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        LIST.write_text("".join(sorted(pool.map(line, jars))), encoding="utf-8")
