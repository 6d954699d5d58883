"""Takes a user's own words out of a recipe."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from lexpath.errors import InputError
from lexpath.graph.tables import BETWEEN_LEMMAS, YIELDING, Tables, among, merged, without
from lexpath.loader.recipe import Recipe
from lexpath.text.words import fold, word_id, word_label


def without_words(recipe: Recipe, texts: Sequence[str]) -> Recipe:
    """A sense that has another word stays, under that word's name.

    The name of a taxonomy's file takes out that taxonomy.
    """
    kept = {taxonomy.name: taxonomy for taxonomy in recipe.taxonomies}
    texts = [text for text in texts if not kept.pop(Path(text).name, None)]
    recipe = replace(recipe, taxonomies=tuple(kept.values()))
    if not texts:
        return recipe
    rows = [_rows_about(text, recipe) for text in texts]
    gone = merged(*rows)
    nodes, edges = without(recipe.own, gone)
    senses = edges[edges["rank"] > 0]
    bereft = among(nodes["id"], gone.edges["target"][gone.edges["rank"] > 0])
    bereft &= ~among(nodes["id"], recipe.anchors["id"])
    heirs = senses.drop_duplicates("target").set_index("target")["source"].map(word_label)
    names = nodes["id"][bereft].map(heirs).dropna()
    nodes.loc[names.index, "label"] = nodes.loc[names.index, "lemmas"] = names.astype("str")
    gone = Tables(pd.concat([gone.nodes, nodes[bereft].drop(names.index)]), gone.edges)
    own = without(Tables(nodes, edges), gone)
    return replace(recipe, own=own, removed=merged(recipe.removed, gone), pulled=None)


def _rows_about(text: str, recipe: Recipe) -> Tables:
    """The word if it is new, the senses that it was given, and links between shipped senses."""
    (nodes, edges), anchors = recipe.own, recipe.anchors
    words = {*edges["source"][edges["rank"] > 0], *nodes["id"][nodes["kind"] == "word"]}
    alike = sorted(word for word in words if fold(word) == fold(text))
    word = alike[0] if alike and word_id(text) not in words else word_id(text)

    lemmas = anchors["lemmas"].map(lambda cell: word in map(word_id, cell.split(BETWEEN_LEMMAS)))
    its_senses = anchors["id"][lemmas.astype(bool)]
    source, target = edges["source"], edges["target"]
    is_sense = (edges["relation"] == "sense") & ((source == word) | (target == word))
    is_link = among(source, anchors["id"]) & among(target, anchors["id"])
    is_link &= among(source, its_senses) | among(target, its_senses)
    is_new = ~among(nodes["id"], anchors["id"][~among(anchors["origin"], YIELDING)])
    rows = Tables(
        nodes[is_new & (nodes["id"] == word)],
        edges[is_sense | (is_link & (edges["relation"] != "sense"))],
    )
    if not any(map(len, rows)):
        raise InputError(
            f"{text!r} is not a word that you added to this network. Nothing was changed."
        )
    return rows
