"""Make tests/neo4j/released.json: a database as commit db6a9cf wrote it, with a user's edits.

Run it in a checkout of that commit, with an empty server, a LEXPATH_HOME of its own and
NEO4J_PASSWORD set: `PYTHONPATH=. python pin_released_neo4j.py bolt://localhost:7687 released.json`.
"""

import json
import sys
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import lexpath
from lexpath.api import neo4j
from tests.miniature import write_wordnet

EDITS = [
    """MATCH (:Word {id: 'software'})-[:SENSE {rank: 1}]->(software:Synset)
    MERGE (word:Concept:Word {id: 'kubernetes'})
    MERGE (synset:Concept:Synset {id: 'user-kubernetes-n'})
    MERGE (word)-[:SENSE]->(synset) MERGE (synset)-[:SENSE]->(word)
    MERGE (synset)-[:HYPERNYM]->(software) MERGE (software)-[:HYPONYM]->(synset)""",
    """MATCH (:Word {id: 'dog'})-[:SENSE]->(dog)
    CREATE (dog)-[:SENSE]->(:Concept {id: 'pooch'})-[:SENSE]->(dog),
           (:Note {text: 'mine'})-[:ABOUT]->(dog)
    SET dog.gloss = 'our best friend'""",
    """MATCH (:Word {id: 'cat'})-[sense:SENSE]->(cat), (:Word {id: 'sofa'})-[:SENSE]->(sofa)
    SET sense.weight = 0.1 CREATE (cat)-[:SLEEPS_ON {weight: 0.5}]->(sofa)""",
    """MATCH (:Word {id: 'bank'})-[sense:SENSE]->(synset) WHERE synset.id ENDS WITH '-n'
    SET sense.rank = 3 - sense.rank""",
    "MATCH (:Word {id: 'monk'})-[:SENSE]->()-[edge:HYPERNYM]->() DELETE edge",
    "MATCH (word:Word {id: 'beast'}) DETACH DELETE word",
]
WORDS = ["kubernetes", "istio", "pooch", "program", "cat", "sofa", "monk", "priest"]

if __name__ == "__main__":
    uri, target = sys.argv[1:]
    with TemporaryDirectory() as folder:
        lexpath.build(wordnet=write_wordnet(Path(folder)), add=[["istio", "is a", "software"]])
    neo4j.load(uri)
    connection = neo4j.connect(uri)
    for edit in EDITS:
        connection.rows(edit)
    net = lexpath.open(uri)
    queries = {
        "schema": """SHOW INDEXES YIELD name, createStatement WHERE name STARTS WITH 'lexpath'
                     RETURN createStatement""",
        "nodes": "MATCH (node) RETURN id(node), labels(node), properties(node)",
        "edges": "MATCH (a)-[edge]->(b) RETURN id(a), type(edge), id(b), properties(edge)",
    }
    dump = {name: list(map(list, connection.rows(query))) for name, query in queries.items()}
    dump["costs"] = [[a, b, net.relate(a, b).cost] for a, b in combinations(WORDS, 2)]
    dump["bank"] = [[sense.synset.id, sense.rank] for sense in net.senses("bank")]
    Path(target).write_text(json.dumps(dump, separators=(",", ":")) + "\n", encoding="utf-8")
