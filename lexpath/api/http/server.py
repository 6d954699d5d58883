"""Running the application under uvicorn, in one process or several."""

import errno
import gc
import logging
import os
import socket
import sys
from contextlib import suppress
from functools import partial

from fastapi import FastAPI
from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

from lexpath.api.http.app import create_app
from lexpath.api.http.guards import KEY_VARIABLE, TimedConnection, is_loopback
from lexpath.api.network import Network
from lexpath.errors import InputError, Unavailable, UnknownWord
from lexpath.limits import HEAD_BYTES

_GRACE_SECONDS = 3
_START_SECONDS = 120  # uvicorn replaces a silent worker, and on a busy machine one starts slowly
_SWITCH_SECONDS = 0.0005


def api_key(host: str) -> str | None:
    """The key comes from the environment, since arguments show in the list of processes."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key or is_loopback(host)):
        raise InputError(
            f"Other machines could reach {host!r}, so the server needs a key. "
            f"Set {KEY_VARIABLE} to a long random text, and give it to your callers."
        )
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY_VARIABLE} is sent in a header, so it must be printable ASCII.")
    return key or None


def listen(host: str, port: int) -> socket.socket:
    """Callers who come before the server is ready wait in this socket's queue."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is taken. Choose another with --port, or any free one with 0."
            raise Unavailable(message) from None
        cause = getattr(error, "strerror", None) or str(error)
        raise Unavailable(f"Cannot listen on {host!r}: {cause.partition(' (')[0]}.") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(network: Network, listener: socket.socket, key: str | None, workers: int = 1) -> None:
    """Answer until told to stop. A network pickles as a reference, so workers map one snapshot."""
    config = Config(
        partial(_prepared, network, key),
        factory=True,
        workers=workers,
        http=TimedConnection,  # on h11: the other parsers keep headers of any length
        h11_max_incomplete_event_size=16 * HEAD_BYTES.most,  # below this, `Guard` names the limit
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_worker_healthcheck=_START_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        Server(config).run([listener])


def _prepared(network: Network, key: str | None) -> FastAPI:
    """Run by each worker before it answers."""
    # While a batch runs Python, a small request waits this long each time it needs the interpreter.
    sys.setswitchinterval(_SWITCH_SECONDS)
    logging.getLogger("uvicorn.error").addFilter(_is_not_cancellation)
    with suppress(UnknownWord, Unavailable):
        network.relate("monk", "oracle")  # loads the search
    app = create_app(network, key)
    gc.freeze()
    return app


def _is_not_cancellation(record: logging.LogRecord) -> bool:
    """A batch that is cut short by Ctrl-C deserves no traceback."""
    return not record.exc_info or isinstance(record.exc_info[1], Exception)
