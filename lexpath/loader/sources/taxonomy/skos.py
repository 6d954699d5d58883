"""SKOS, in Turtle or RDF/XML. Oxigraph's parsers follow no import and no external entity."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any
from xml.parsers import expat

from pyoxigraph import Literal, RdfFormat, parse

from lexpath.errors import InputError
from lexpath.loader.sources.taxonomy.concepts import Draft, TaxonomyFile, relation_called

_SKOS, _SKOS_XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_LABELS = [
    _SKOS + "prefLabel",
    _SKOS_XL + "prefLabel",
    "http://www.w3.org/2000/01/rdf-schema#label",
    *(space + name for name in ("altLabel", "hiddenLabel") for space in (_SKOS, _SKOS_XL)),
]
_DEFINITIONS = [_SKOS + "definition", _SKOS + "scopeNote", "http://purl.org/dc/terms/description"]
_FORMS = [_SKOS_XL + "literalForm", "http://www.w3.org/1999/02/22-rdf-syntax-ns#value"]
_HIERARCHY = {_SKOS + "broader": "hypernym", _SKOS + "narrower": "hyponym"}
# ISO 25964's kinds of broader and narrower, which a thesaurus may give in their place.
_HIERARCHY |= {
    f"http://purl.org/iso25964/skos-thes#{way}{kind}": _HIERARCHY[_SKOS + way]
    for way in ("broader", "narrower")
    for kind in ("Generic", "Partitive", "Instantial")
}
_IMPLIED = {_TYPE, _SKOS + "broaderTransitive", _SKOS + "narrowerTransitive"}
_TRUE = ("true", "1")
_DECLARED_ENCODING = re.compile(rb"""\A(<\?xml[^>]*?)\sencoding=["'][^"']*["']""")
_Statements = dict[str, dict[str, list[Any]]]  # the objects, by predicate and then by subject


def read_skos(path: Path, content: bytes, *, is_xml: bool) -> TaxonomyFile:
    said = _statements(path, content, is_xml)
    ids = [id for id, kinds in said[_TYPE].items() if _SKOS + "Concept" in map(_value, kinds)]
    placed = [(id, ends) for predicate in _HIERARCHY for id, ends in said[predicate].items()]
    ids += [id for id, _ in placed]
    ids += [end for _, ends in placed for end in map(_value, ends) if end in said[_LABELS[0]]]
    if not ids:
        raise InputError(f"{path} holds no SKOS concepts.")
    draft = Draft(str(path), {id: _texts(said, id, _LABELS) for id in ids})
    for id in draft.labels:
        draft.definitions[id] = next(iter(_texts(said, id, _DEFINITIONS)), "")
    for predicate, subjects in said.items():
        name = re.split("[#/:]", predicate)[-1]
        if name == "deprecated":  # OWL's, or a vocabulary's own
            draft.obsolete |= {id for id, to in subjects.items() if to[0].value.lower() in _TRUE}
        elif predicate not in _IMPLIED:
            relation = _HIERARCHY.get(predicate) or relation_called(name)
            draft.links += [
                (id, end, relation)
                for id, ends in subjects.items()
                if id in draft.labels
                for end in map(_value, ends)
                if end in draft.labels or predicate in _HIERARCHY
            ]
    return draft.finished(path.name, lambda child, _: f"{path}, at <{child}>")


def _statements(path: Path, content: bytes, is_xml: bool) -> _Statements:
    said: _Statements = defaultdict(lambda: defaultdict(list))
    form = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
    try:
        if is_xml:  # Expat names the line of a fault, and refuses entities that multiply.
            content = _DECLARED_ENCODING.sub(rb"\1", content)  # it is UTF-8 by now
            expat.ParserCreate().Parse(content, True)
        # Relative ids must not change with the file's name or folder.
        # Lenient parsing takes IRIs with a bar or a stray %, as published files have them.
        for triple in parse(content, form, base_iri="concept:/", lenient=True):
            said[triple.predicate.value][_value(triple.subject)].append(triple.object)
    except (SyntaxError, ValueError, expat.ExpatError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise InputError(f"{path} is not valid {form.name}: {cause}") from None
    return said


def _texts(said: _Statements, id: str, predicates: list[str]) -> list[str]:
    """Those in English or in no language; if there are none, the others."""
    found = []
    for term in (term for predicate in predicates for term in said[predicate].get(id, ())):
        forms = (form for predicate in _FORMS for form in said[predicate].get(_value(term), ()))
        found += [term] if isinstance(term, Literal) else list(forms)
    found = [term for term in found if isinstance(term, Literal)]
    english = [term for term in found if (term.language or "en").partition("-")[0] == "en"]
    return [term.value for term in english or found]


def _value(term: Any) -> str:
    return str(getattr(term, "value", ""))  # a quoted triple has none
