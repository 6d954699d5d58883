"""Results and errors as responses."""

from dataclasses import dataclass
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from lexpath.api.json import to_json
from lexpath.errors import InputError, LimitExceeded, UnknownWord
from lexpath.limits import Limit

_CODES = {
    400: "bad_request",
    401: "unauthorized",
    404: "not_found",
    405: "method_not_allowed",
    408: "timeout",
    413: "limit_exceeded",
    422: "bad_input",
    503: "unavailable",
}
_PROBLEMS_TOLD = 3
_RETRY_SECONDS = 2


class Reply(Response):
    """JSON from the encoder that `--json` uses."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content)


@dataclass(frozen=True, slots=True)
class Problem:
    """`error` is a fixed code for programs, and `detail` names the cause for people."""

    error: str
    detail: str


@dataclass(frozen=True, slots=True)
class UnknownWordProblem(Problem):
    word: str
    suggestions: list[str]


PROBLEMS: dict[int | str, dict[str, Any]] = {
    401: {"model": Problem, "description": "The server has an API key, and this is not it."},
    404: {"model": UnknownWordProblem, "description": "A word is unknown."},
    413: {"model": Problem, "description": "The input is past a stated limit."},
    422: {"model": Problem, "description": "The input cannot be used."},
    503: {"model": Problem, "description": "The server is busy, or Neo4j is down."},
}


def problem(status: int, detail: str, headers: Any = None) -> Reply:
    return Reply(Problem(_CODES[status], detail), status, headers)


def busy(limit: Limit) -> HTTPException:
    detail = f"The server is busy: the limit is {limit.most:,} {limit.what}. Try again shortly."
    return HTTPException(503, detail, {"Retry-After": str(_RETRY_SECONDS)})


async def handle_failure(_: Request, error: Exception) -> Reply:
    """The response to an error of the library, of the machine, or in a request's form."""
    match error:
        case UnknownWord():
            found = UnknownWordProblem("unknown_word", str(error), error.word, error.suggestions)
            return Reply(found, 404)
        case InputError():
            return problem(413 if isinstance(error, LimitExceeded) else 422, str(error))
        case RequestValidationError():
            return problem(422, " ".join(map(_told, error.errors()[:_PROBLEMS_TOLD])))
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case OSError():
            return problem(503, f"The server cannot use its files: {error.strerror}.")
        case MemoryError():
            return problem(503, "The server has not enough memory.")
    return problem(503, str(error))


def _told(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not JSON: {error['ctx']['error']}, at character {error['loc'][-1]}."
    if error["loc"] == ("body",):
        return "The body must be a JSON object, sent with Content-Type: application/json."
    return f"{'.'.join(map(str, error['loc'][1:])):.80}: {error['msg']}."
