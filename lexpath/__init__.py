"""How related two English words or short texts are, and the path through WordNet that shows why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexpath.errors import (
    DamagedData,
    InputError,
    LexpathError,
    LimitExceeded,
    Unavailable,
    UnknownFormat,
    UnknownWord,
)

if TYPE_CHECKING:
    from lexpath.api.index import Index
    from lexpath.api.network import Network
    from lexpath.api.opening import build, open
    from lexpath.api.py2neo import to_py2neo
    from lexpath.results import Choice, Fact, Neighbour, Node, Relatedness, Step, Tag
    from lexpath.tables import Layout

__version__ = "0.3.0"
__all__ = [
    "Choice",
    "DamagedData",
    "Fact",
    "Index",
    "InputError",
    "Layout",
    "LexpathError",
    "LimitExceeded",
    "Neighbour",
    "Network",
    "Node",
    "Relatedness",
    "Step",
    "Tag",
    "Unavailable",
    "UnknownFormat",
    "UnknownWord",
    "build",
    "open",
    "to_py2neo",
]
_MODULES = {
    "Index": "api.index",
    "Network": "api.network",
    "open": "api.opening",
    "build": "api.opening",
    "to_py2neo": "api.py2neo",
    "Layout": "tables",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `lexpath --help` needs no NumPy."""
    if name == "api":
        return import_module("lexpath.api")
    if name not in __all__:
        raise AttributeError(f"module 'lexpath' has no attribute {name!r}")
    return getattr(import_module(f"lexpath.{_MODULES.get(name, 'results')}"), name)
