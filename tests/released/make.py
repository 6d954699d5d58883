"""Store what a user of release 0.1.0 (commit db6a9cf) would have, and the answers that it gave.

Run it in a checkout of that commit, so that `lexpath` and `tests` are the released ones:

    PYTHONPATH=. python PATH/TO/tests/released/make.py
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
WORDS = """word,relation,target,weight,definition
kubernetes,is a kind of,software,,a program that runs containers on many a computer
k8s,synonym,kubernetes,,
helm chart,part of,kubernetes,0.3,
"Smith, Jones & Co",instance of,bank#n#2,,
jog,is a,run,,move slowly on foot
car,has part,computer,,
"""
TOPICS = [
    "dog cat mouse animal food",
    "monk priest prophet oracle cloister",
    "car wheel vehicle city money",
    "kubernetes software program computer bank",
]
PAIRS = [("dog", "cat"), ("monk", "oracle"), ("k8s", "program"), ("helm chart", "computer")]
LIKE = ["blend", "tuned", "align"]


def run(*arguments):
    subprocess.run([sys.executable, "-m", "lexpath", *map(str, arguments)], check=True)


def make(folder):
    import lexpath
    from tests.miniature import write_wordnet

    rng, topics = random.Random(0), [topic.split() for topic in TOPICS]
    sentences = [f"The {' and the '.join(rng.sample(rng.choice(topics), 3))}." for _ in range(400)]
    words = [(word, at) for at, topic in enumerate(topics) for word in topic]
    ratings = [
        f"{a},{b},{3 * (i == j) + rng.random():.2f}" for a, i in words for b, j in words if a < b
    ]
    files = {
        "words.csv": WORDS,
        "weights.toml": "[relations]\nantonym = 3\n",
        "corpus.txt": "\n".join(sentences),
        "ratings.csv": "\n".join(["word1,word2,score", *ratings]),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    os.chdir(folder)
    write_wordnet(folder / "wordnet")
    run("build", "--wordnet", "wordnet", "--add", "words.csv", "--weights", "weights.toml")
    run("build", "--corpus", "corpus.txt")
    for like in LIKE:
        run("fit", "ratings.csv", "--like", like, "--name", f"my-{like}")
    run("export", "tables")

    net = lexpath.open()
    measures = ["weighted", "wup", "epmi", *(f"my-{like}" for like in LIKE)]
    scores = {measure: net.score(PAIRS, measure=measure).tolist() for measure in measures}
    answers = {"id": net.provenance.id, "pairs": PAIRS, "scores": scores}
    (HERE / "answers.json").write_text(json.dumps(answers) + "\n")
    for name in ("home/cache", "home/downloads"):
        shutil.rmtree(name, ignore_errors=True)
    for name in ("home", "wordnet", "tables"):
        shutil.move(name, folder / "kept" / name)
    shutil.make_archive(str(HERE / "stored"), "zip", folder / "kept")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ["LEXPATH_HOME"] = str(Path(temporary, "home"))
        Path(temporary, "kept").mkdir()
        make(Path(temporary))
