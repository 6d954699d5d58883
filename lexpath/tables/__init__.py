"""The one reader and writer of users' tables."""

from lexpath.tables.cells import Row, number, text
from lexpath.tables.columns import item_reader, list_column, pair_columns
from lexpath.tables.lists import Listing, read_list, read_lists
from lexpath.tables.ratings import Question, RatedPair, questions, rated_pairs
from lexpath.tables.reader import Source, open_table
from lexpath.tables.table import Layout, Table
from lexpath.tables.writer import check_output, check_table, write_table

__all__ = [
    "Layout",
    "Listing",
    "Question",
    "RatedPair",
    "Row",
    "Source",
    "Table",
    "check_output",
    "check_table",
    "item_reader",
    "list_column",
    "number",
    "open_table",
    "pair_columns",
    "questions",
    "rated_pairs",
    "read_list",
    "read_lists",
    "text",
    "write_table",
]
