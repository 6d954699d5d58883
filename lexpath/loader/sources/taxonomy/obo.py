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

# Published files often break the grammar in dates and cross-references, which are not needed.
_UNREAD = re.compile(rb"(?m)^(?!(id|name|def|\w*synonym|is_a|is_obsolete|relationship):)[\w-]+:.*")
_NO_SCOPE = re.compile(rb'(?m)^(synonym:\s*"(?:[^"\\\n]|\\.)*")(?=[ \t]*\[)')  # as OBO 1.2 allows


def read_obo(path: Path, content: bytes) -> TaxonomyFile:
    draft, relations, loose = Draft(str(path)), {}, []
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") + b"\n"
    content = _NO_SCOPE.sub(rb"\1 RELATED", _UNREAD.sub(b"", content))
    try:
        for frame in fastobo.iter(BytesIO(content), threads=1):
            if isinstance(frame, fastobo.instance.InstanceFrame):
                continue
            id, said = str(frame.id), defaultdict(list)
            for clause in frame:
                said[clause.raw_tag()].append(clause)
            if isinstance(frame, fastobo.typedef.TypedefFrame):
                relations[id] = next((clause.name for clause in said["name"]), id)
            else:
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
    if said["name"] and word_id(labels[0]) != word_id(name := said["name"][0].name):
        raise ValueError(f"{labels[0].strip()!r} and {name.strip()!r} both have the id {id}.")
    labels += [synonym.desc for synonym in synonyms if synonym.scope == "EXACT"]
    if said["def"]:
        draft.definitions[id] = said["def"][0].definition
    draft.obsolete |= {id for clause in said["is_obsolete"] if clause.obsolete}
    draft.links += [(id, str(clause.term), "is_a") for clause in said["is_a"]]
    draft.links += [(id, str(c.term), str(c.typedef)) for c in said["relationship"]]
    return [(id, synonym.desc) for synonym in synonyms if synonym.scope != "EXACT"]
