"""The OBO format of biomedical ontologies. An `import` in its header is not followed."""

import re
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from typing import Any

import fastobo

from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import Draft, TaxonomyFile, relation_called
from lexpath.text.words import word_id


def read_obo(path: Path, content: bytes) -> TaxonomyFile:
    draft, relations, loose = Draft(str(path)), {}, []
    try:
        for frame in fastobo.iter(BytesIO(content + b"\n"), threads=1):
            id, said = str(frame.id), defaultdict(list)
            for clause in frame:
                said[clause.raw_tag()].append(clause)
            if isinstance(frame, fastobo.typedef.TypedefFrame):
                relations[id] = next((clause.name for clause in said["name"]), id)
            elif isinstance(frame, fastobo.term.TermFrame):
                loose += _add_term(draft, id, said)
    except SyntaxError as error:
        shown = (error.text or "").strip()[:80]
        raise InputError(f"{path}, line {error.lineno}: {shown!r} is not valid OBO.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path} is not valid OBO: {error}") from None

    # A term that is only broader, narrower or related must not take another's name.
    names = {word_id(labels[0]) for labels in draft.labels.values() if labels}
    for id, synonym in loose:
        draft.labels[id] += [synonym] * (word_id(synonym) not in names)
    called = {id: relation_called(relations.get(id, id)) for id in {r for _, _, r in draft.links}}
    draft.links = [(source, target, called[id]) for source, target, id in draft.links]

    def place(child: str, parent: str) -> str:
        ends = (re.escape(id.encode()) for id in (child, parent))
        found = re.search(rb"(?ms)^id:\s*%b\s(?:(?!^\[).)*?^is_a:\s*%b\b" % tuple(ends), content)
        return f"{path}, line {len(content[: found.end()].splitlines())}" if found else str(path)

    return draft.finished(path.name, place)


def _add_term(draft: Draft, id: str, said: dict[str, list[Any]]) -> list[tuple[str, str]]:
    """Returns its synonyms that are not exact."""
    synonyms = [c.synonym for c in said["synonym"] if "obsolete" not in str(c.synonym.type)]
    labels = draft.labels.setdefault(id, [])
    labels += [clause.name for clause in said["name"]]
    labels += [synonym.desc for synonym in synonyms if synonym.scope == "EXACT"]
    draft.definitions[id] = next((clause.definition for clause in said["def"]), "")
    draft.obsolete |= {id for clause in said["is_obsolete"] if clause.obsolete}
    draft.links += [(id, str(clause.term), "is_a") for clause in said["is_a"]]
    draft.links += [(id, str(c.term), str(c.typedef)) for c in said["relationship"]]
    return [(id, synonym.desc) for synonym in synonyms if synonym.scope != "EXACT"]
