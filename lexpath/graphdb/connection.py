"""A Bolt connection whose failures each name their cause, and never a password."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

from neo4j import READ_ACCESS, Bookmarks, Driver, GraphDatabase, Record, Session
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from lexpath.errors import InputError, Unavailable

DEFAULT_USER = "neo4j"
# The driver gives one error for every failure to connect. Its causes tell them apart.
_HINTS = {
    "SSLCertVerificationError": "Its TLS certificate is not trusted, or is for another host. "
    "If the server signed it itself, begin the address with bolt+ssc://.",
    "BoltSecurityError": "It does not answer in TLS. If it has none, begin the address with bolt://.",
    "looks like HTTP": "That is its HTTP port. Use the Bolt port, which is usually 7687.",
    "handshake": "It hung up. If it requires TLS, begin the address with bolt+s://.",
}


class Unreachable(Unavailable):
    """No server answers."""


class NoGds(Unavailable):
    """The server lacks the Graph Data Science plugin."""


class Refused(Unavailable):
    """The server answered a query with an error."""


@cache
def cypher(package: str, name: str) -> str:
    """The text of a query in a package's `cypher` folder."""
    return (files(package) / "cypher" / f"{name}.cypher").read_text(encoding="utf-8")


class Connection:
    """Safe to share between threads, and to use after a fork."""

    def __init__(self, uri: str, user: str, password: str | None) -> None:
        if "@" in uri or "?" in uri:
            raise InputError(
                "A Neo4j address may hold only a scheme, host and port. "
                "Set NEO4J_USERNAME and NEO4J_PASSWORD to log in."
            )
        self.uri = uri
        self._auth = (user, password) if password else None
        self._database = os.environ.get("NEO4J_DATABASE") or None
        # A forked child must neither use its parent's sockets nor close them.
        self._drivers: dict[int, Driver] = {}
        self._written: Bookmarks | None = None  # so that a cluster's readers see our own writes

    def rows(self, query: str, /, **parameters: Any) -> list[Record]:
        """The rows of a query that only reads."""
        with self.session() as session:
            return list(session.run(query, parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Record]:
        """The rows of a query that writes. The driver runs it again after a deadlock."""
        with self.session() as session:
            rows = session.execute_write(lambda work: list(work.run(query, parameters)))
            self._written = session.last_bookmarks()
        return rows

    def row(self, query: str, /, **parameters: Any) -> Record:
        return self.rows(query, **parameters)[0]

    @contextmanager
    def session(self, fetch_size: int = -1) -> Iterator[Session]:
        """For reading. With a `fetch_size`, the server works out rows only as they are read."""
        try:
            with self._driver().session(
                database=self._database,
                default_access_mode=READ_ACCESS,
                bookmarks=self._written,
                fetch_size=fetch_size,
            ) as session:
                yield session
        except (DriverError, Neo4jError, OSError) as error:
            raise self._explained(error) from None

    def close(self) -> None:
        if driver := self._drivers.pop(os.getpid(), None):
            driver.close()

    def _driver(self) -> Driver:
        return self._drivers.get(os.getpid()) or self._drivers.setdefault(
            os.getpid(), self._new_driver()
        )

    def _new_driver(self) -> Driver:
        try:
            return GraphDatabase.driver(
                self.uri,
                auth=self._auth,
                connection_timeout=10,
                liveness_check_timeout=1,  # so that a restart costs no query its answer
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError):
            raise InputError(
                f"{self.uri!r} is no Neo4j address. Use one like bolt://localhost:7687, or "
                "'local'. A network on this machine is chosen by the option `network`."
            ) from None

    def _explained(self, error: Exception) -> Unavailable:
        server = f"Neo4j at {self.uri}"
        if not isinstance(error, Neo4jError):
            causes = _causes(error)
            hint = next((hint for sign, hint in _HINTS.items() if sign in causes), "Is it running?")
            return Unreachable(f"Cannot reach {server}. {hint}")
        code, message = str(error.code), str(error.message)
        if isinstance(error, AuthError) or code.endswith("AuthenticationRateLimit"):
            cause = "refused the user name or password" if self._auth else "needs a password"
            return Unavailable(f"{server} {cause}. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
        if code.endswith("DatabaseUnavailable"):
            return Unreachable(f"{server} is starting or stopping. Try again shortly.")
        if code.endswith("ProcedureNotFound") or "Unknown function 'gds." in message:
            return NoGds(
                f"{server} lacks the Graph Data Science (GDS) plugin, which finds the paths. "
                "Install it there, or use `lexpath neo4j up`."
            )
        return Refused(f"{server} answered: {message}")


def _causes(error: BaseException) -> str:
    inner = filter(None, [error.__cause__, *getattr(error, "exceptions", ())])
    return " ".join([type(error).__name__, str(error), *map(_causes, inner)])
