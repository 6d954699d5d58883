"""What a column's name says that it holds."""

import re
from enum import Enum
from typing import Any

from lexpath.tables.cells import text


class Role(Enum):
    """Each value matches a whole name, or its last word but for a number: ticket_id, Word 2."""

    IDENTIFIER = (
        r"(pair|row|item|user|doc|ticket|question|query|sent|sentence|worker|hit|uu|gu|[dpqsu])?ids?"
        r"|(row|item|pair)?(no|nr|num|number)|index|idx|indexlevel|unnamed|code|sku|ref|lexpath\w+"
    )
    ITEM = (
        "(word|term|text|sent|sentence|phrase|lemma|concept|item|question|query|candidate|keyword"
        "|message|utterance|string|tweet)s?|queries"
    )
    DESCRIPTION = (
        "(name|title|description|subject|body|content|summary|review|product|issue|problem"
        "|complaint|request|prompt|faq)s?"
    )
    RATING = r"(score|rating|judge?ment)s?|gold|sim|similarity|relatedness|(mean)?human\w*|simlex"
    MEAN = "mean|avg|average"
    RESPONSE = "(label|response|value|grade|duplicate|paraphrase|quality)s?"
    GROUP = (
        "(intent|topic|tag|type|kind|group|genre|domain|relation|department|team)s?"
        "|categor(y|ies)|class|pos|priority"
    )
    CIRCUMSTANCE = (
        "(participant|respondent|subj|rater|annotator|worker|user|author|customer|file)(s|name)?"
        "|(trial|session|block|list|fold|split"
        "|year|date|time|timestamp|age|rt|sd|std|stdev|se|variance|count|n|rank|frequency|freq"
        "|note|comment|remark|url|dataset|language|lang|status)s?"
    )
    OTHER = (
        "source|target|first|second|left|right|cue|prime|stem|answer|reply|option|choice|column"
        "|definition|premise|hypothesis|reference|prediction|document|passage"
    )


# Two names that differ only so, as word1 and word2 do, are a pair. So are the whole names below.
_COUNTERPARTS = [("1", "2"), ("a$", "b"), ("x$", "y"), ("first", "second"), ("left", "right")]
NAMED_PAIRS = [
    ("source", "target"),
    ("premise", "hypothesis"),
    ("prime", "target"),
    ("cue", "target"),
    ("reference", "candidate"),
    ("reference", "prediction"),
    ("reference", "hypothesis"),
]


def name_key(name: Any) -> str:
    """A column's name without case, spaces or punctuation: "Word 1" and "word_1" are one."""
    return re.sub(r"[\W_]+", "", text(name).casefold())


def role_of(name: Any) -> Role | None:
    words = [word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text(name)[:80])]
    words = [word for word in words if word not in ("a", "b", "x", "y")]
    if {"sd", "std", "stdev", "n", "num"} & set(words[:-1]):  # SD(SimLex), n_ratings
        return Role.CIRCUMSTANCE
    spellings = ["".join(words), *words[-1:]]
    return next(
        (role for name in spellings for role in Role if re.fullmatch(role.value, name)), None
    )


def are_counterparts(one: str, other: str) -> bool:
    one, other = name_key(one), name_key(other)
    return one != other and any(re.sub(a, b, one, count=1) == other for a, b in _COUNTERPARTS)
