"""The one check of a stored format's version."""

from lexpath.errors import UnknownFormat


def check_version(found: object, newest: int, holder: object) -> None:
    """Every earlier version is read. A later one is refused, and so is never replaced."""
    if found not in range(1, newest + 1):
        raise UnknownFormat(
            f"{holder} has format version {found}, and this release of lexpath reads up to "
            f"version {newest}. Upgrade lexpath."
        )
