"""The peer of `routing`, as a script for an environment that has sentence-transformers.

It reads a job from the folder that it is given, and prints its times and peak memory as JSON.
"""

import json
import resource
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer, util

folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text())
clock = getattr(time, job["clock"])
torch.set_num_threads(job["threads"])
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")


def encode(texts):
    return model.encode(texts, convert_to_tensor=True, normalize_embeddings=True)


def search(queries, corpus):
    return util.semantic_search(encode(queries), corpus, top_k=1, score_function=util.dot_score)


search(["warm up"] * 40, encode(["first"]))
start = clock()
search(job["queries"], encode(job["candidates"]))
found = {"batch": clock() - start}
for size in job["sizes"]:
    vectors, times = torch.from_numpy(np.load(folder / f"{size}.npy")), []
    for query in job["singles"][size]:
        start = clock()
        search([query], vectors)
        times.append(clock() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    found[size] = float(np.median(times)), peak / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps(found))
