"""The stated limits of size. Each is checked before any work is done."""

from dataclasses import dataclass

from lexpath.errors import InputError, LimitExceeded


@dataclass(frozen=True)
class Limit:
    most: int
    what: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitExceeded(f"The limit is {self.most:,} {self.what}; this has {amount:,}.")

    def check_count(self, count: int, least: int = 1) -> None:
        """For a number that the caller chose."""
        if not hasattr(count, "__index__") or count < least:
            raise InputError(f"Ask for a whole number of {self.what} from {least}, not {count!r}.")
        self.check(count)

    def passed_by(self, subject: str) -> LimitExceeded:
        """The error for input that is not read far enough to know its size."""
        return LimitExceeded(f"{subject} is past the limit of {self.most:,} {self.what}.")


# Queries
WORD_LENGTH = Limit(500, "characters in a word or phrase")
TEXT_LENGTH = Limit(100_000, "characters in a text")
PATHS = Limit(20, "paths")
NEIGHBOURS = Limit(10_000, "neighbours")
NEAR_WORDS = Limit(100, "words whose common neighbours are wanted")
OPTIONS = Limit(10_000, "options")
MATRIX_CELLS = Limit(100_000_000, "cells in a matrix")
HEATMAP_SIDE = Limit(2_000, "rows or columns in a heat map")
QUERIES = Limit(1_000_000, "queries")
CANDIDATES = Limit(1_000_000, "candidates")
MATCHES_PER_QUERY = Limit(1_000, "matches for a query")
MATCHES_IN_JSON = Limit(200_000, "matches in one JSON answer")
TAGGED_TEXTS = Limit(1_000_000, "texts to tag")
LINKED_NODES = Limit(1_000_000, "nodes in a link")
TARGETS = Limit(100_000, "targets in a text")
EXAMPLES = Limit(100_000, "examples")
LABELS = Limit(5_000, "labels")
CLUSTERED = Limit(200_000, "texts to cluster")
CLUSTERS = Limit(1_000, "groups")
FITTED_PAIRS = Limit(100_000, "rated pairs")

# Building a network
ADDITIONS = Limit(1_000_000, "added rows")
CONCEPTS = Limit(5_000_000, "concepts in a taxonomy")
RELATIONS = Limit(255, "relations in a network")
WORDNET_BYTES = Limit(500_000_000, "bytes in a file of a wordnet")
HYPERNYM_LEVELS = Limit(100, "levels of hypernyms")
DOCUMENT_LENGTH = Limit(16_000_000, "characters in a JSON line or a dump's page")

# Users' tables
LINE_LENGTH = Limit(1_000_000, "characters in a line")
COLUMNS = Limit(20_000, "columns")
LIST_ITEMS = Limit(1_000_000, "items in a list")
RATED_ROWS = Limit(1_000_000, "rated pairs or questions")
TABLE_CELLS = Limit(30_000_000, "cells in a sheet or a list")
UNPACKED_BYTES = Limit(4_000_000_000, "bytes in an unpacked file")
WORKBOOK_PACKING = Limit(100, "times its own size for a large workbook, unpacked")
JSON_LENGTH = Limit(100_000_000, "characters in a JSON document (JSON Lines has no limit)")
JSON_DEPTH = Limit(50, "levels of nesting in JSON")
EXCEL_ROWS = Limit(1_048_576, "rows in an Excel sheet")
EXCEL_COLUMNS = Limit(16_384, "columns in an Excel sheet")
EXCEL_CELL = Limit(32_767, "characters in an Excel cell")

# One HTTP request
HEAD_BYTES = Limit(65_000, "bytes in a request's address and headers")
BODY_BYTES = Limit(32_000_000, "bytes in a request's body")
REQUEST_PAIRS = Limit(100_000, "pairs in a request")
REQUEST_TEXTS = Limit(2 * REQUEST_PAIRS.most, "words or texts in a request")
REQUEST_CELLS = Limit(4_000_000, "cells of a matrix in a request")
REQUEST_COMPARISONS = Limit(100_000_000, "queries times candidates in a request")
REQUEST_TAGGED = Limit(2_000_000, "characters to tag in a request")
REQUEST_ROUTED = Limit(20_000, "texts and examples to classify, cluster or look up in a request")
REQUEST_VECTORS = Limit(10_000, "texts to embed in a request")
WAITING_BATCHES = Limit(16, "batches waiting for their turn")
WAITING_REQUESTS = Limit(1_000, "small requests waiting for one route and measure")
HELD_BYTES = Limit(2 * BODY_BYTES.most, "bytes in the bodies of all unanswered requests")
UPLOAD_SECONDS = Limit(10, "seconds that a request's headers or upload may stall")
