#!/usr/bin/env python3
"""Writes src/test/resources/scores: small inputs, and what numpy, scikit-learn and the reference make of them.

usage: make_score_fixtures.py   (needs bench/reference/requirements.txt)
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

ROOT = Path(__file__).resolve().parents[3]
OUT = ROOT / "src/test/resources/scores"
FORMS = ["Georgia", "Geòrgia", "Mercury", "𝔐ercury", "NZ Maori", "Māori All Blacks", "Rome", "Roma", "東京"]


def reference(script: str, *args: object) -> str:
    command = [sys.executable, str(ROOT / "bench/reference" / script), *map(str, args)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def corpus(name: str, entities: int, width: int, seed: int, documents: int = 0) -> None:
    """Layer 0 depends on the form alone, so it is singular and full of ties. Layer 1 is correlated noise.

    With documents, a quarter of the entities lie in a single one, and every tenth other record names none.
    """
    rng = np.random.default_rng(seed)
    gold = rng.permutation(np.repeat(np.arange(entities), rng.integers(3, 22, entities)))
    forms = [(e + rng.choice(3, p=[0.7, 0.2, 0.1]) * (e % 3)) % len(FORMS) for e in gold]
    by_form = rng.normal(size=(len(FORMS), width))[forms]
    noisy = 0.5 * rng.normal(size=(entities, width))[gold] + rng.normal(size=(len(gold), width))
    noisy = noisy @ (np.eye(width) + 0.3 * rng.normal(size=(width, width))) + 100
    noisy[:, 1] = 7  # a constant column
    np.save(OUT / f"{name}.npy", np.stack([by_form, noisy]).astype(np.float32))
    with open(OUT / f"{name}.jsonl", "w", encoding="utf-8") as out:
        for i, (entity, form) in enumerate(zip(gold, forms, strict=True)):
            mention = {"start": 0, "end": len(FORMS[form]), "entity": f"e{entity}"}
            record = {"text": f"{FORMS[form]} {i}", "mentions": [mention]}
            if documents and (entity % 4 == 0 or i % 10):
                record["document"] = f"d{entity if entity % 4 == 0 else rng.integers(documents)}"
            print(json.dumps(record, ensure_ascii=False), file=out)
    (OUT / f"{name}.json").write_text(reference("scores.py", OUT / f"{name}.jsonl", OUT / f"{name}.npy"))


def sample() -> None:
    """The bundled sample under the tiny checkpoint, through both reference scripts."""
    records = ROOT / "src/main/resources/dev/referent/cli/sample.jsonl"
    with tempfile.TemporaryDirectory() as folder:
        vectors = Path(folder, "vectors.npy")
        reference("states.py", records, "--model", ROOT / "src/test/resources/models/tiny-gpt2", "--out", vectors)
        (OUT / "sample-tiny-gpt2.json").write_text(reference("scores.py", records, vectors))


def rand_indices() -> None:
    rng = np.random.default_rng(5)
    pairs = [([0], [0]), ([0, 1, 2], [2, 0, 1]), ([0, 0, 0], [0, 1, 2]), ([0, 0, 1, 1], [0, 1, 0, 1]), ([1, 1], [0, 0])]
    for size in range(5, 100, 8):
        gold = rng.integers(0, 6, size)
        pairs.append((gold.tolist(), np.where(rng.random(size) < 0.5, gold, rng.integers(0, 8, size)).tolist()))
    cases = [json.dumps({"gold": g, "cluster": c, "ari": adjusted_rand_score(g, c)}) for g, c in pairs]
    (OUT / "ari.json").write_text("[\n" + ",\n".join(cases) + "\n]\n")


def arrays() -> None:
    """Value i of each array is (i - 5) / 4."""
    values = ((np.arange(24) - 5) / 4).reshape(2, 3, 4)
    for name, kind in [("float16", "<f2"), ("float32", "<f4"), ("float64", "<f8"), ("big-endian", ">f4")]:
        np.save(OUT / f"array-{name}.npy", values.astype(kind))
    np.save(OUT / "array-one-layer.npy", values[0].astype("<f4"))
    np.save(OUT / "array-fortran.npy", np.asfortranarray(values))
    np.save(OUT / "array-integers.npy", values.astype("<i4"))


if __name__ == "__main__":
    corpus("more-entities-than-columns", entities=30, width=12, seed=1)
    corpus("fewer-mentions-than-columns", entities=7, width=96, seed=2)
    corpus("in-documents", entities=24, width=16, seed=3, documents=25)
    sample()
    rand_indices()
    arrays()
