"""The sentence encoder: all-MiniLM-L6-v2, quantised, on ONNX Runtime."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexpath.errors import Unavailable
from lexpath.runtime.memo import Memo
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats, Ints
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
_WORD_OR_MARK = re.compile(r"[^\W_]+(?:[\u0300-\u036f\u00ad]+[^\W_]*)*|\S")
_MIDDLE_LAYER = b"/encoder/layer.2/output/LayerNorm/Add_1_output_0"


class EncodedTokens(NamedTuple):
    """What the encoder makes of each word and mark of a text, in its place."""

    spans: Ints  # its start and end
    layers: Floats  # the middle layer and then the last, each the mean over its word pieces
    whole: Floats  # of length 1, for the text


class Encoder:
    """Safe across threads and fork, since neither library is left to start threads."""

    name = NAME  # which a fitted model records, since its weights suit no other encoder

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            (folder / MODEL).read_bytes() + _graph_output(_MIDDLE_LAYER),
            options,
            providers=["CPUExecutionProvider"],
        )
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._remembered = Memo(self._vectors, _REMEMBERED)
        self._marks = self._tokenizer.encode("").ids
        self._word_pieces = lru_cache(_REMEMBERED)(self._pieces)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text, whatever the other texts are."""
        found = self._remembered(texts)
        return np.array([found[text] for text in texts], float).reshape(-1, DIMENSIONS)

    def read(self, text: str) -> EncodedTokens:
        """The text must hold more than spaces."""
        words = list(_WORD_OR_MARK.finditer(text))
        pieces = [self._word_pieces(word[0]) for word in words]
        states, whole = self._run(list(chain.from_iterable(pieces)))
        lengths = np.array(list(map(len, pieces)))
        layers = np.zeros((len(words), 2 * DIMENSIONS), np.float32)
        seen = np.flatnonzero(lengths)  # an invisible mark has no piece
        layers[seen] = np.add.reduceat(states, (lengths.cumsum() - lengths)[seen])
        layers /= lengths.clip(1)[:, None].astype(np.float32)
        return EncodedTokens(np.array([word.span() for word in words]), layers, whole)

    def remember(self, vectors: Mapping[str, Floats]) -> None:
        """Take what `encode` gave earlier, so that those texts are not encoded again."""
        self._remembered.learn(vectors, lambda new: {text: vectors[text].copy() for text in new})

    def _vectors(self, texts: list[str]) -> dict[str, Floats]:
        found: dict[str, Floats] = {}

        def fill(part: slice) -> None:
            found.update({text: self._run(self._pieces(text))[1] for text in texts[part]})

        in_slices(fill, len(texts), _AT_ONCE)
        return found

    def _pieces(self, text: str) -> list[int]:
        valid = text.encode(errors="replace").decode()
        return list(self._tokenizer.encode(valid, encode_special_tokens=True).ids[1:-1])

    def _run(self, pieces: list[int]) -> tuple[Floats, Floats]:
        """Each piece's two layers, and the mean of the last. A long text goes a window at a time.

        Each text runs alone: the model scales its input by the largest value in the batch, so
        company would change a text's vector.
        """
        (first, last), states, total = self._marks, [], np.zeros(DIMENSIONS, np.float32)
        for start in range(0, max(len(pieces), 1), _WINDOW):
            ids = np.array([[first, *pieces[start : start + _WINDOW], last]], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            (final,), (middle,) = self._session.run(None, inputs)
            states.append(np.hstack([middle, final])[1:-1])
            total += final.sum(axis=0)
        return np.concatenate(states), total / np.linalg.norm(total)


def _graph_output(name: bytes) -> bytes:
    """Protocol buffers merge when joined, so after a model this adds to its graph.output.name."""
    for field in (1, 12, 7):
        name = bytes([field << 3 | 2, len(name)]) + name
    return name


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
    return Encoder(folder)
