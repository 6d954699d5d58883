"""Counting a corpus: files -> batches of documents -> shards on disk -> merged counts."""

import shutil
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import chain, islice
from pathlib import Path

from filelock import FileLock
from xxhash import xxh3_128

from lexpath.errors import DamagedData, Unavailable
from lexpath.loader.counting.readers import Batch, corpus_files, read_batches
from lexpath.loader.counting.shards import FORMAT, make_shard
from lexpath.runtime.parallel import thread_count
from lexpath.runtime.types import Array
from lexpath.storage.arrays import read_arrays, write_arrays
from lexpath.storage.counts import corpus_file, write_corpus
from lexpath.storage.home import home
from lexpath.text.lexicon import Lexicon

IDLE_SECONDS = 30  # after which a worker leaves, as it must if its parent was killed
CLUSTER_BATCHES = 32  # under way on a caller's executor, whose size is unknown


def count_corpus(
    files: Iterable[str | Path], lexicon: Lexicon, *, executor: Executor | None = None
) -> str:
    """Count the files, store the counts and return their id. A run that was cut short resumes."""
    from lexpath.loader.counting.merge import (
        merge,  # workers import this package, but need no numba
    )

    found = corpus_files(files)
    folder = home() / "corpora" / "unfinished"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")), _scratch(folder / "meetings") as scratch:
            shards = _shards_of(found, folder, executor)
            corpus = merge(shards, lexicon, scratch)
            id = corpus.checksum()
            write_corpus(corpus, corpus_file(id))
            for shard in set(shards):
                shutil.rmtree(shard)
    except (OSError, BrokenExecutor) as error:
        lost = "a worker died, perhaps for lack of memory"
        cause = error.strerror or error if isinstance(error, OSError) else lost
        raise Unavailable(
            f"Counting stopped: {cause}. Run it again to resume from {folder}."
        ) from error
    return id


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # a killed run leaves it behind
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _shards_of(files: Sequence[Path], folder: Path, executor: Executor | None) -> list[Path]:
    with closing(read_batches(files)) as batches:
        first = list(islice(batches, 2))
        most = max(2 * thread_count(), CLUSTER_BATCHES if executor else 0)
        with nullcontext(executor) if executor else _own_workers(len(first) > 1) as workers:
            return _make_shards(chain(first, batches), folder, workers, most)


@contextmanager
def _own_workers(many: bool) -> Iterator[Executor]:
    """Unlike the standard pool, loky's is safe beside threads and needs no `__main__` guard."""
    if not many:
        with ThreadPoolExecutor(1) as thread:
            yield thread
        return

    from loky import ProcessPoolExecutor

    ignore_ctrl_c = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    pool = ProcessPoolExecutor(thread_count(), timeout=IDLE_SECONDS, **ignore_ctrl_c)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _make_shards(
    batches: Iterable[Batch], folder: Path, workers: Executor, most: int
) -> list[Path]:
    """Each shard is named by its batch's content, so one from an earlier run is never stale."""
    shards: list[Path] = []
    running: deque[tuple[Path, Future[dict[str, Array]]]] = deque()

    def save_oldest() -> None:
        shard, future = running.popleft()
        shutil.rmtree(shard, ignore_errors=True)
        write_arrays(shard, FORMAT, future.result())

    for batch in batches:
        shards.append(folder / xxh3_128(batch.text, seed=batch.is_wikitext).hexdigest())
        if not _is_whole(shards[-1]):
            running.append((shards[-1], workers.submit(make_shard, batch)))
        while running and (running[0][1].done() or len(running) > most):
            save_oldest()
    while running:
        save_oldest()
    return shards


def _is_whole(shard: Path) -> bool:
    try:
        read_arrays(shard, FORMAT)
    except DamagedData:
        return False
    return True
