"""The ways in: the Python object, the command line, HTTP and the page."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """So that `import lexpath` is enough for `lexpath.api.neo4j`."""
    if name != "neo4j":
        raise AttributeError(f"module 'lexpath.api' has no attribute {name!r}")
    return import_module("lexpath.api.neo4j")
