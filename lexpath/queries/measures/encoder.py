"""The sentence encoder: all-MiniLM-L6-v2, quantised, on ONNX Runtime."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np

from lexpath.errors import Unavailable
from lexpath.runtime.memo import Memo
from lexpath.runtime.parallel import in_slices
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
NAME = f"{REPOSITORY}@{REVISION[:8]}"
DIMENSIONS = 384

_WINDOW = 254  # the model reads 256 word pieces, with its marks for the start and the end
_AT_ONCE = 32
_REMEMBERED = 150_000  # short texts, at 1.5 kB each


class Encoder(Protocol):
    name: str  # which a fitted model records, since its weights suit no other encoder

    def encode(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text, whatever the other texts are."""


class MiniLM:
    """Safe across threads and fork, since neither library is left to start threads."""

    name = NAME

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
        self._remembered = Memo(self._vectors, _REMEMBERED)

    def encode(self, texts: Sequence[str]) -> Floats:
        found = self._remembered(texts)
        return np.array([found[text] for text in texts], float).reshape(-1, DIMENSIONS)

    def _vectors(self, texts: list[str]) -> dict[str, Floats]:
        found: dict[str, Floats] = {}

        def fill(part: slice) -> None:
            found.update({text: self._vector(text) for text in texts[part]})

        in_slices(fill, len(texts), _AT_ONCE)
        return found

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
    chosen = os.environ.get(FOLDER_VARIABLE)
    folder = Path(chosen).expanduser() if chosen else home() / "downloads" / "all-MiniLM-L6-v2"
    return _opened(folder.absolute(), is_chosen=bool(chosen))


@cache
def _opened(folder: Path, is_chosen: bool) -> Encoder:
    from lexpath.storage.downloads import fetch, lacking

    def download(file: Path, scratch: Path) -> Path:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read on import
        from huggingface_hub import hf_hub_download

        name = file.relative_to(folder).as_posix()
        return Path(
            hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=scratch, token=False)
        )

    files = {folder / name: checksum for name, checksum in CHECKSUMS.items()}
    if not is_chosen:
        advice = (
            f"It is part of the sentence encoder {REPOSITORY}, on the Hugging Face Hub. Try again, "
            f"or set {FOLDER_VARIABLE} to a folder that holds its {TOKENIZER} and {MODEL}."
        )
        fetch(files, download, "Downloading the sentence encoder (once)", advice)
    elif missing := lacking(files):
        raise Unavailable(
            f"{FOLDER_VARIABLE} names {folder}, where {missing[0].relative_to(folder)} is missing "
            f"or is not the file of {REPOSITORY} at revision {REVISION}."
        )
    return MiniLM(folder)
