"""What word order and function words say of each word: whether it is denied, and its role.

These are rules of thumb, and no parser. They look only at neighbours and likely parts of speech.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from lexpath.queries.kernels import alignment as kernel
from lexpath.queries.kernels.word_matches import FUNCTION
from lexpath.queries.measures.align import grammar
from lexpath.queries.measures.align.grammar import BREAK, DETERMINERS, NEGATORS, PREPOSITIONS
from lexpath.queries.measures.align.vocabulary import Form

# A role is above 0 after a preposition, and below 0 elsewhere in a subordinate clause.
_ROLES = {
    word: 1 + list(dict.fromkeys(("of", "to", *sorted(PREPOSITIONS.values())))).index(role)
    for word, role in PREPOSITIONS.items()
} | {word: -number for number, word in enumerate(sorted(grammar.SUBORDINATORS), 1)}
_CLAUSE_ENDS = grammar.NEW_CLAUSE - {"and", "before", "after"}
_NOMINAL = "na"  # with numbers, symbols and pronouns, which count as nouns
_REACH = 6  # words from a participle to its "by", or from a converse to its complement


def active(forms: list[Form]) -> list[Form]:
    """The same words, with the subject and agent of each passive in the active's order."""
    texts = [form.text for form in forms]
    for by in [at for at, text in enumerate(texts) if text == "by"]:
        start = by
        while start and texts[start - 1] not in grammar.NEW_CLAUSE | {"that"}:
            start -= 1
        end = by + 1
        while end < len(forms) and _continues_phrase(forms, end, by + 1):
            end += 1
        verb = next(
            (at for at in range(by - 1, max(start, by - _REACH), -1) if forms[at].is_past), 0
        )
        if not verb or end == by + 1 or texts[by + 1][0].isdigit():
            continue
        subject = verb
        while subject > start and (forms[subject - 1].pos in "-r" or texts[subject - 1] == "got"):
            subject -= 1
        is_headline = verb == by - 1 and texts[start] not in grammar.SUBJECTS
        if is_headline or not (grammar.BE | {"got"}).isdisjoint(texts[subject:verb]):
            forms[verb] = forms[verb]._replace(is_past=False)  # no longer a passive
            order = [*range(by + 1, end), *range(subject, verb + 1), *range(start, subject)]
            forms[start:end] = [forms[at] for at in (*order, *range(verb + 1, by))] + [
                Form(BREAK, FUNCTION)
            ]
            texts[start:end] = [form.text for form in forms[start:end]]
    return forms


def _continues_phrase(forms: Sequence[Form], at: int, start: int) -> bool:
    form = forms[at]
    if form.pos == "v":
        return forms[at - 1].text in DETERMINERS or (at == start and form.text[-3:] != "ing")
    if form.text in DETERMINERS:
        return at == start or forms[at - 1].text == "of"
    return form.pos in _NOMINAL or form.text in ("of", grammar.POSSESSIVE)


def syntax_of(forms: Sequence[Form]) -> Iterator[tuple[int, ...]]:
    """For each form, the fields of a `kernel.PLACE` from `denials` on."""
    texts = [form.text for form in forms]
    pos = _parts_of_speech(forms, texts)
    flags = [
        (kernel.MOVABLE if own in "nav" else 0)
        | (kernel.NEGATIVE if form.is_negative else 0)
        | (kernel.MODIFIER if own in _NOMINAL and following in _NOMINAL else 0)
        | (kernel.PIVOT if form.is_pivot else 0)
        for form, own, following in zip(forms, pos, [*pos[1:], "-"], strict=False)
    ]
    denials = _denials(texts, pos, flags)
    for at in [at for at, text in enumerate(texts) if text in grammar.BE]:
        verb = next((k for k in range(at, min(at + _REACH, len(pos))) if pos[k] in "nav"), at)
        flags[verb] |= kernel.PASSIVE * (forms[verb].is_past)
    clauses = [number % 256 for number in accumulate(map(_CLAUSE_ENDS.__contains__, texts))]
    columns = _roles(texts, pos), _lists(texts, pos), _complements(texts, pos), clauses
    return zip(denials, flags, *columns, strict=True)


def _parts_of_speech(forms: Sequence[Form], texts: list[str]) -> list[str]:
    """The likeliest of each form, but that no verb follows "the", or a preposition but "to"."""
    return [
        "n"
        if form.pos == "v"
        and (before in DETERMINERS or before in PREPOSITIONS)
        and (before not in ("to", "that") or form.text not in form.spellings[-1:])
        else form.pos
        for form, before in zip(forms, ["", *texts], strict=False)
    ]


def _denials(texts: list[str], pos: list[str], flags: list[int]) -> list[int]:
    """How many negators reach each word. Each one's first content word is flagged as its focus."""
    denials = [0] * len(texts)
    if NEGATORS.isdisjoint(texts):
        return denials
    start = 0
    for end in range(1, len(texts) + 1):
        if end < len(texts) and texts[end] not in grammar.NEW_CLAUSE:
            continue
        for at in [at for at in range(start, end) if texts[at] in NEGATORS][:_REACH]:
            content = [k for k in range(at + 1, end) if pos[k] in "nav"]
            content = [k for k in content if texts[k] not in grammar.SUBJECTS] or content
            reach = end
            if texts[at] in ("without", "non") and content:
                reach = content[0] + 1
            else:
                for k in range(start, end):
                    flags[k] |= kernel.IN_DENIAL
            for k in range(at + 1, reach):
                denials[k] += 1
            # With nothing after it, as in "it does not", a negator denies what came before.
            if not content and (earlier := [k for k in range(start, at) if pos[k] != "-"]):
                content = earlier[-1:]
                denials[content[0]] += 1
            flags[content[0] if content else at] |= kernel.FOCUS
        start = end
    return denials


def _roles(texts: list[str], pos: list[str]) -> list[int]:
    """The preposition that governs each noun, or else the conjunction that opens its clause."""
    roles: list[int] = []
    role = clause = 0
    for at, text in enumerate(texts):
        if text in _ROLES:
            role = _ROLES[text]
            clause = role if role < 0 else clause
        elif text == grammar.POSSESSIVE and roles:
            roles[-1] = _ROLES["of"]
        elif text == BREAK:
            role = clause = 0
        elif text in DETERMINERS or text in grammar.SUBJECTS:
            role = clause if at and pos[at - 1] == "n" else role
        elif pos[at] not in _NOMINAL and text not in grammar.COORDINATORS:
            role = clause
        roles.append(role % 256)
    return roles


def _lists(texts: list[str], pos: list[str]) -> list[int]:
    """A number that the items of one list share, since their order says nothing. Others have 0."""
    lists = [0] * len(texts)
    inside = DETERMINERS | grammar.COORDINATORS | {BREAK}
    for at in [at for at, text in enumerate(texts) if text in grammar.COORDINATORS]:
        for step in (-1, 1) if not lists[at] else ():
            k = at + step
            while 0 <= k < len(texts) and (k == at + step or pos[k] in "nar" or texts[k] in inside):
                lists[k] = 1 + at % 255
                k += step
    return lists


def _complements(texts: list[str], pos: list[str]) -> list[int]:
    """For words like "before" and "bigger than", how far on their second argument stands."""
    complements = [0] * len(texts)
    for at, text in enumerate(texts):
        if text in grammar.CONVERSES or text == "than":
            ahead = range(at + 1, min(at + _REACH, len(texts)))
            found = [k for k in ahead if pos[k] in "nav"]
            found = [k for k in found[:2] if texts[k] not in grammar.SUBJECTS] or found
            for k in range(max(at - 2, 0), at) if text == "than" else [at]:
                complements[k] = found[0] - k if found else 0
    return complements
