"""What the commands that write a table check before they start, and say at the end."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexpath.errors import InputError
from lexpath.queries.tasks.batches import AS_TEXTS, EMPTY, OK, SPLIT, UNKNOWN
from lexpath.queries.tasks.matching import NO_MATCH
from lexpath.tables import Listing, check_output, check_table, write_table
from lexpath.tables.writer import Rows, extended

log = logging.getLogger(__name__)

_REMARKS = {
    UNKNOWN: "Unknown words, so no score",
    EMPTY: "An empty cell, so no score",
    NO_MATCH: "No candidate scores enough",
    "none": "No label fits",
    SPLIT: "Phrases read as their content words (for sentences, leave out --measure)",
    AS_TEXTS: "Not words or entries, so scored as texts",
}
_UNKNOWN_SHOWN = 10


def check_outputs(inputs: Sequence[Path | None], output: Path | None, *, json: bool) -> None:
    if json and output:
        raise InputError("--json prints to standard output, so it cannot go with --output.")
    if inputs.count(Path("-")) > 1:
        raise InputError("Only one of the files can be standard input.")
    check_output(output, inputs)
    check_table(output)


def write_beside(
    listed: Listing,
    added: Sequence[tuple[str, Any]],
    rows: Rows,
    output: Path | None,
    exact_cells: bool,
    rows_each: int = 1,
) -> None:
    """Write `rows`, which have a list's own columns and then those `added`, by name and type."""
    names = extended(listed.names, [name for name, _ in added])
    check_table(output, len(listed.items) * rows_each, len(names))
    types = {at: kind for at, (_, kind) in enumerate(added, len(listed.names)) if kind is not None}
    write_table(output, names, rows, listed.types | types, exact_cells=exact_cells)


def report(tally: Counter[str], what: str) -> None:
    """Count the rows of each kind of status but "ok"."""
    for kind, count in tally.most_common():
        if kind != OK:
            remark = _REMARKS.get(kind, kind.capitalize())
            log.warning("%s: %s of %s %s.", remark, f"{count:,}", f"{tally.total():,}", what)


def unknown_among(statuses: Mapping[str, str]) -> list[str]:
    return [item for item, status in statuses.items() if status.startswith(UNKNOWN)]


def report_unknown(where: str, unknown: Sequence[str]) -> None:
    if unknown:
        shown = ", ".join(f"{text:.40}" for text in unknown[:_UNKNOWN_SHOWN])
        more = " and more" if len(unknown) > _UNKNOWN_SHOWN else ""
        log.warning("Unknown in %s: %s%s.", where, shown, more)
