"""The one JSON encoder, for HTTP and for --json."""

from typing import Any

import orjson

from lexpath.errors import InputError


def to_json(value: Any, *, indent: bool = False) -> bytes:
    """Results, arrays and plain values. NaN and infinity become null."""
    options = orjson.OPT_SERIALIZE_NUMPY | (orjson.OPT_INDENT_2 if indent else 0)
    try:
        return orjson.dumps(value, default=lambda array: array.tolist(), option=options)
    except orjson.JSONEncodeError as error:
        if "surrogates" not in str(error):
            raise
        raise InputError("The input holds characters that are not valid Unicode.") from error
