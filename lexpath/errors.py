"""Every failure that lexpath reports on purpose. Each message names the cause."""

from collections.abc import Sequence


class LexpathError(Exception):
    """The base of all lexpath errors."""


class InputError(LexpathError, ValueError):
    """An argument or a file that cannot be used as it is."""


class LimitExceeded(InputError):
    """Input that is larger than a stated limit."""


class UnknownWord(LexpathError, LookupError):
    """A word that the network lacks. Unknown is not unrelated, so it has no score."""

    def __init__(self, word: str, suggestions: Sequence[str] = (), advice: str = "") -> None:
        super().__init__(word, list(suggestions), advice)
        self.advice = advice
        self.word = word
        self.suggestions = list(suggestions)

    def __str__(self) -> str:
        hint = f" Did you mean: {', '.join(self.suggestions)}?" if self.suggestions else ""
        return f"Unknown word {self.word!r}.{hint} {self.advice}".rstrip()


class DamagedData(LexpathError):
    """Stored data that is cut off or altered."""


class UnknownFormat(LexpathError):
    """Stored data from a later release. It is never replaced."""


class Unavailable(LexpathError):
    """Something that lexpath needs, such as a server or a download, cannot be had right now."""
