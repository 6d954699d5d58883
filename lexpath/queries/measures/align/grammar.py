"""The closed classes of English that `align` needs, as tables."""

import re

from lexpath.text.stopwords import STOP_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _rows(table: str) -> list[list[list[str]]]:
    """Each line as its two sides, and each side as its items."""
    lines = table.strip().splitlines()
    return [[side.strip().split(", ") for side in line.split(" | ")] for line in lines]


BREAK = ","  # stands for any mark that ends a clause
POSSESSIVE = "'s"
BE = _words("am is are was were be been being")
AUXILIARIES = BE | _words(
    "do does did has have had can could may might must shall should will would need"
)
SUBJECTS = _words("i we you he she it they")
DETERMINERS = _words("a an the this that these those my our your his her its their some any")
PRONOUNS = _words("i my we our you your he his she her they their")
REQUESTING = frozenset(("how", "when", "where"))
SPEAKERS = _words("i my we our")
GLUE = BE | _words("a an the this that there of to and do does did has have had 's")
UNCHANGED_PASTS = _words("hit cut put set hurt shut read beat bet cast quit split spread upset")
COORDINATORS = _words("and or nor")
PARTICLES = _words("up down off out over on in")
SUBORDINATORS = _words("if unless because although though when while until since before after")
NEW_CLAUSE = SUBORDINATORS | {BREAK, "and", "but", "nor", "whereas", "so", "which", "who"}
PREPOSITIONS = {
    word: word
    for word in _words("of to from for with without in on off at by about against over under than")
} | {"into": "to", "onto": "to", "toward": "to", "towards": "to", "above": "over", "below": "under"}

NEGATORS = _words("not never none nobody nothing neither nor nowhere without non")
# Words that may say what another text says with a negator: "declined" for "did not go through".
NEGATIVE_WORD = re.compile(
    "un(?!der|i).{4,}|dis.{5,}|.{3,}less|fail|failure|break|wrong|lose|miss|decline|reject|refuse"
    "|deny|block|ban|forbid|prohibit|stop|stick|error|problem|trouble|difficulty|absent|wait"
)
# "Gluten free" lacks gluten, but "shipping free" has shipping. With a hyphen, any word will do.
OFTEN_LACKED = _words(
    """gluten sugar dairy fat lactose nut wheat meat alcohol caffeine smoke drug tax duty toll
    interest fee commission risk pain stress error bug ad"""
)

# The same thing said in other ways, and idioms whose negator denies nothing.
REWRITES = {
    tuple(source.split()): tuple(target.split())
    for sources, (target,) in _rows(
        """
        unable to, incapable of, impossible to, no way to, not possible to | can not
        able to, capable of | can
        fail to, fails to, failed to, failing to, refuse to, refuses to, refused to | not
        forgot to, yet to, no longer, hardly, scarcely, instead of, rather than | not
        no one | nobody
        lack, lacks, lacked, lacking, free of, devoid of, with no, except, excluding | without
        not only, not just, not to mention | also
        or not | or else
        no doubt, without doubt, without a doubt, no wonder | surely
        no matter | regardless
        nothing but, nothing more than | only
        can not wait to | long to
        can not help | must
        why not | please
        at least, no less than, no fewer than, not less than | >=
        at most, no more than, not more than | <=
        != | not =
        not as many, not so many | fewer
        prior to, ahead of, earlier than | before
        later than | after
        per cent | percent
        & | and
        me | i
        us | we
        him | he
        them | they
        """
    )
    for source in sources
}

# Opposites that WordNet lacks or holds only in rare senses. Words on one side mean much the same.
POLES = _rows(
    """
    on | off
    in, into, inside, within | out, outside
    up | down
    to, toward, towards | from
    for, pro | against, anti
    before, earlier, sooner, pre, previous, ago | after, later, post, next, afterwards
    >, above, over, more, greater, higher, exceed | <, below, under, less, fewer, lower, beneath
    >=, minimum, min | <=, maximum, max
    most | least, fewest
    many, much | few
    all, every, everyone, everything | some, someone, something
    always, often, frequently | rarely, seldom
    since | until, till
    if | unless
    here | there
    a.m. | p.m.
    1st | last
    +, plus | -, minus
    *, \u00d7 | /, \u00f7
    \u2191, \u2b06, 📈, 🔼 | \u2193, \u2b07, 📉, 🔽
    yes, 👍, 👌, ✅, \u2714, \u2713, \u2611 | no, 👎, ❌, \u2716, \u2717, \u2718, 🚫, ⛔
    :), 🙂, 😀, 😃, 😄, 😁, 😊, 😍, \u263a, \u2764 | :(, 🙁, \u2639, 😞, 😢, 😭, 😠, 😡, 💔
    """
)
NEGATING_PREFIXES = ("un", "dis", "de", "anti")
OPPOSED_PREFIXES = (
    ("up", "down"), ("over", "under"), ("in", "out"), ("on", "off"), ("pre", "post"),
    ("en", "de"), ("hyper", "hypo"),
)  # fmt: skip

# "A before B" is "B after A", as "A is bigger than B" is "B is smaller than A".
CONVERSES = _words("before after above below over under beneath to from > < >= <=")
# Words between two others that may change places without a change of meaning.
SYMMETRIC = _words("= + * \u00d7 plus equal meet marry resemble match versus vs near say")
TIMES = _words("today tonight tomorrow yesterday")

FUNCTION_WORDS = STOP_WORDS | {BREAK, POSSESSIVE}
