#!/usr/bin/env python3
"""Compares the output of `referent analyze --save-vectors` with that of the reference scripts.

usage: agreement.py REPORT_FOLDER VECTORS.npy [SCORES.json]
"""

import argparse
import json
import math
import sys
from pathlib import Path

import numpy as np

VECTOR_TOLERANCE = 1e-3
SCORE_TOLERANCES = {
    "purity": 0.002,
    "inversePurity": 0.002,
    "f1": 0.002,
    "heldOutF1": 0.002,
    "ari": 0.002,
    "ambiguityAuc": 0.005,
    "variabilityAuc": 0.005,
}


def vector_error(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The largest relative L2 distance of any mention in any layer."""
    if ours.shape != theirs.shape:
        return math.inf
    errors = [np.linalg.norm(a - b, axis=1) / np.linalg.norm(b, axis=1) for a, b in zip(ours, theirs, strict=True)]
    return float(np.max(errors))


def difference(ours: float | None, theirs: float | None) -> float:
    if ours is None or theirs is None:
        return 0 if ours is theirs else math.inf
    return abs(ours - theirs)


def compare(report_folder: Path, vectors: Path, scores: Path | None) -> bool:
    """Prints the largest differences, and returns whether each is within its tolerance."""
    error = vector_error(np.load(report_folder / "vectors.npy", mmap_mode="r"), np.load(vectors, mmap_mode="r"))
    found = [("vectors", error, VECTOR_TOLERANCE)]
    if scores:
        ours = json.loads((report_folder / "report.json").read_text(encoding="utf-8"))["layers"]
        layers = list(zip(ours, json.loads(scores.read_text())["layers"], strict=True))
        for name, tolerance in SCORE_TOLERANCES.items():
            found.append((name, max((difference(a[name], b[name]) for a, b in layers), default=0), tolerance))
    for name, worst, tolerance in found:
        print(f"{name:17} differs by at most {worst:.1e}" + ("" if worst <= tolerance else f", OVER {tolerance}"))
    return all(worst <= tolerance for _, worst, tolerance in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("report_folder", type=Path)
    parser.add_argument("vectors", type=Path)
    parser.add_argument("scores", type=Path, nargs="?")
    args = parser.parse_args()
    sys.exit(0 if compare(args.report_folder, args.vectors, args.scores) else 1)


if __name__ == "__main__":
    main()
