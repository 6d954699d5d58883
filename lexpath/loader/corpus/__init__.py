"""Counting a corpus: files -> batches of documents -> shards on disk -> merged counts."""

import shutil
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock
from xxhash import xxh3_128

from lexpath.arrays import read_arrays, write_arrays
from lexpath.corpus import corpus_file, write_corpus
from lexpath.errors import DamagedData, Unavailable
from lexpath.home import home
from lexpath.lexicon import Lexicon
from lexpath.loader.corpus.readers import Batch, corpus_files, read_batches
from lexpath.loader.corpus.shards import FORMAT, make_shard
from lexpath.manifest import digest
from lexpath.parallel import thread_count
from lexpath.progress import progress
from lexpath.types import Array

IDLE_SECONDS = 30  # after which a worker leaves, as it must if its parent was killed


def count_corpus(
    files: Iterable[str | Path], lexicon: Lexicon, *, executor: Executor | None = None
) -> str:
    """Count the files, store the counts and return their id. A run that was cut short resumes."""
    from lexpath.loader.corpus.merge import merge  # workers import this package, but need no numba

    found = corpus_files(files)
    job = digest(sorted(str(file.resolve()) for file in found))
    folder = home() / "corpora" / "unfinished" / job
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            with nullcontext(executor) if executor else _all_cores() as workers:
                shards = _make_shards(_batches(found), folder, workers)
            corpus = merge(shards, lexicon, folder / "sentences")
            id = corpus.checksum()
            write_corpus(corpus, corpus_file(id))
            shutil.rmtree(folder)
    except (OSError, BrokenExecutor) as error:
        raise Unavailable(
            f"Counting stopped: {error}. Run it again to resume from {folder}."
        ) from error
    return id


@contextmanager
def _all_cores() -> Iterator[Executor]:
    """Unlike the standard pool, loky's is safe beside threads and needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    leave_ctrl_c_to_parent = {
        "initializer": signal.signal,
        "initargs": (signal.SIGINT, signal.SIG_IGN),
    }
    pool = ProcessPoolExecutor(thread_count(), timeout=IDLE_SECONDS, **leave_ctrl_c_to_parent)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _batches(files: Sequence[Path]) -> Iterator[Batch]:
    with progress("Reading the corpus", sum(file.stat().st_size for file in files)) as advance:
        yield from read_batches(files, advance)


def _make_shards(batches: Iterable[Batch], folder: Path, workers: Executor) -> list[Path]:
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
        while running and (running[0][1].done() or len(running) > 2 * thread_count()):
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
