"""The sentence encoder of the extra `neural`: all-MiniLM-L6-v2, quantised, on ONNX Runtime."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache

from lexpath.errors import DamagedData, Unavailable
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.storage.home import home

FOLDER_VARIABLE = "LEXPATH_ENCODER"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, MODEL = "tokenizer.json", "onnx/model_quantized.onnx"
CHECKSUMS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
DIMENSIONS = 384

_WINDOW = 254  # the model reads 256 word pieces, with its marks for the start and the end
_AT_ONCE = 32
_REMEMBERED = 100_000  # texts, at 1.5 kB each


class Encoder:
    """Safe across threads and fork, since neither library is left to start threads."""

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / MODEL, options, providers=["CPUExecutionProvider"]
        )
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._known: LRUCache[str, Floats] = LRUCache(_REMEMBERED)
        self._lock = Lock()

    def encode(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text."""
        with self._lock:
            found = {text: self._known[text] for text in texts if text in self._known}
        new = [text for text in dict.fromkeys(texts) if text not in found]

        def fill(part: slice) -> None:
            found.update({text: self._vector(text) for text in new[part]})

        in_slices(fill, len(new), _AT_ONCE)
        with self._lock:
            self._known.update(found)
        return np.array([found[text] for text in texts], float).reshape(-1, DIMENSIONS)

    def _vector(self, text: str) -> Floats:
        """The mean over all word pieces. A long text is read a window at a time.

        Each text runs alone: the model scales its input by the largest value in the batch, so
        company would change a text's vector.
        """
        valid = text.encode(errors="replace").decode()
        first, *pieces, last = self._tokenizer.encode(valid, encode_special_tokens=True).ids
        total = np.zeros(DIMENSIONS, np.float32)
        for start in range(0, max(len(pieces), 1), _WINDOW):
            ids = np.array([[first, *pieces[start : start + _WINDOW], last]], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            total += self._session.run(None, inputs)[0][0].sum(axis=0)
        return np.asarray(total / np.linalg.norm(total))


def open_encoder() -> Encoder:
    """The encoder in the folder that `LEXPATH_ENCODER` names, or else in the home folder."""
    if not all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers"))):
        raise Unavailable(
            'The neural measures need the extra `neural`. In a clone: pip install ".[neural]"'
        )
    chosen = os.environ.get(FOLDER_VARIABLE)
    if chosen:
        return _chosen(Path(chosen).expanduser().absolute())
    return _downloaded(home() / "downloads" / "all-MiniLM-L6-v2")


@cache
def _chosen(folder: Path) -> Encoder:
    if lacking := _lacking(folder):
        raise Unavailable(
            f"{FOLDER_VARIABLE} names {folder}, where {lacking[0]} is missing or is not the file "
            f"of {REPOSITORY} at revision {REVISION}."
        )
    return Encoder(folder)


@cache
def _downloaded(folder: Path) -> Encoder:
    if _lacking(folder):
        from filelock import FileLock

        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                # Whoever held the lock may have fetched them meanwhile.
                for name in _lacking(folder):
                    _download(name, folder)
        except OSError as error:
            raise Unavailable(
                f"Could not keep the sentence encoder in {folder} ({error.strerror})."
            ) from error
    return Encoder(folder)


def _lacking(folder: Path) -> list[str]:
    return [name for name in CHECKSUMS if not _is_whole(folder, name)]


def _is_whole(folder: Path, name: str) -> bool:
    try:
        return hashlib.sha256((folder / name).read_bytes()).hexdigest() == CHECKSUMS[name]
    except OSError:
        return False


def _download(name: str, folder: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read on import
    from huggingface_hub import hf_hub_download

    draft = folder / "partial"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        with progress(f"Downloading {name} of the sentence encoder (once)"):
            hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=draft, token=False)
    except Exception as error:  # its HTTP clients raise errors with no common base
        # The error's own text may quote a mirror's address, password and all.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Unavailable(
            f"Could not download the sentence encoder {REPOSITORY} from the Hugging Face Hub "
            f"({cause}). Try again, or set {FOLDER_VARIABLE} to a folder that holds its "
            f"{TOKENIZER} and {MODEL}."
        ) from None
    else:
        if not _is_whole(draft, name):
            raise DamagedData(f"The download of {REPOSITORY}/{name} has the wrong checksum.")
        (folder / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
