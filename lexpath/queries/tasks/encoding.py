"""Encoding many texts on any executor. Finished parts wait on disk, so a stopped job resumes."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from lexpath.graph.manifest import digest
from lexpath.queries.measures.align.wording import in_words
from lexpath.queries.measures.encoder import DIMENSIONS, open_encoder
from lexpath.queries.tasks.shortlist import text_vectors
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.storage.atomic import replacing
from lexpath.storage.home import cache_folder

_PART = 2_000
_PROBE = "The same encoder on another kind of processor may give other vectors."


def encoding_key(texts: Sequence[str]) -> str:
    """It changes if the `text_vectors` of these texts would."""
    probe = text_vectors([_PROBE]).round(4).tolist()
    return digest([open_encoder().name, probe, list(map(in_words, texts))])


def encode_in_parts(texts: Sequence[str], executor: Executor | None = None) -> Floats:
    if len(texts) <= _PART and not executor:
        return text_vectors(texts)
    folder = cache_folder("encoding")
    folder.mkdir(parents=True, exist_ok=True)
    parts = {start: texts[start : start + _PART] for start in range(0, len(texts), _PART)}
    files = {start: folder / f"{encoding_key(part)}.npy" for start, part in parts.items()}
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    with ExitStack() as stack:
        advance = stack.enter_context(progress("Encoding", len(texts), announce=False))
        jobs = {}
        for start, part in parts.items():
            if executor and not files[start].exists():
                jobs[start] = executor.submit(text_vectors, part)
        stack.callback(lambda: [job.cancel() for job in jobs.values()])
        for start, part in parts.items():
            if (rows := _finished(files[start])) is None:
                rows = jobs.pop(start).result() if start in jobs else text_vectors(part)
                with replacing(files[start]) as draft, draft.open("wb") as file:
                    np.save(file, rows)
            vectors[start : start + len(part)] = rows
            advance(len(part))
    for finished in files.values():
        finished.unlink(missing_ok=True)
    return vectors


def _finished(file: Path) -> Floats | None:
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(file, allow_pickle=False))
    return None
