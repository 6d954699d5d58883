"""Progress of slow work, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(
    description: str, total: float | None = None, *, announce: bool = True
) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar. A log gets one line instead, if `announce`."""
    if not sys.stderr.isatty():
        if announce:
            print(f"{description}...", file=sys.stderr, flush=True)
        yield lambda _amount: None
        return

    from tqdm import tqdm

    layout = None if total else "{desc}..."
    with tqdm(
        desc=description, total=total, unit_scale=True, bar_format=layout, leave=False
    ) as bar:

        def advance(amount: float) -> None:
            bar.update(amount)

        yield advance
