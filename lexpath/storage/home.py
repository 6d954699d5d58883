"""Where lexpath keeps things on disk."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from lexpath.errors import InputError

DEFAULT_NETWORK = "default"
SHIPPED = Path(__file__).parents[1] / "data"


def home() -> Path:
    """The folder that holds everything: `LEXPATH_HOME`, or the user's data folder."""
    chosen = os.environ.get("LEXPATH_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("lexpath")


def checked_name(name: str, of: str) -> str:
    """A user's name for a network or measure, which must be safe as a file name."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}", name):
        raise InputError(
            f"{name!r} cannot name a {of}: use up to 64 letters, digits, dots, dashes or "
            "underscores, starting with a letter or digit."
        )
    return name


def network_folder(name: str) -> Path:
    return home() / "networks" / checked_name(name, "network")


def cache_folder(owner: str) -> Path:
    """What has been derived from one network or corpus. It can always be made again."""
    return home() / "cache" / owner


def measures_folder() -> Path:
    """The measures that users have fitted, each a JSON file of its name."""
    return home() / "measures"
