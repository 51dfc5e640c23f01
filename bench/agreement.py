#!/usr/bin/env python3
"""Compares the output of `referent analyze --save-vectors` with that of the reference scripts.

usage: agreement.py REPORT_FOLDER VECTORS.npy [SCORES.json]
"""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np

VECTOR_TOLERANCE = 1e-3
SCORE_TOLERANCE = 0.002
SCORES = ["purity", "inversePurity", "f1", "heldOutF1", "ari", "ambiguityAuc", "variabilityAuc"]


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


def within(name: str, worst: float, tolerance: float) -> bool:
    print(f"{name:17} differs by at most {worst:.1e}" + ("" if worst <= tolerance else f", OVER {tolerance}"))
    return worst <= tolerance


def compare_scores(report: dict[str, Any], expected: dict[str, Any]) -> bool:
    """Prints the largest differences, and returns whether each is within the tolerance."""
    layers = list(zip(report["layers"], expected["layers"], strict=True))
    worst = {name: max((difference(a[name], b[name]) for a, b in layers), default=0) for name in SCORES}
    return all([within(name, apart, SCORE_TOLERANCE) for name, apart in worst.items()])


def compare(report_folder: Path, vectors: Path, scores: Path | None) -> bool:
    error = vector_error(np.load(report_folder / "vectors.npy", mmap_mode="r"), np.load(vectors, mmap_mode="r"))
    agreed = within("vectors", error, VECTOR_TOLERANCE)
    if scores:
        report = json.loads((report_folder / "report.json").read_text(encoding="utf-8"))
        agreed &= compare_scores(report, json.loads(scores.read_text()))
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("report_folder", type=Path)
    parser.add_argument("vectors", type=Path)
    parser.add_argument("scores", type=Path, nargs="?")
    args = parser.parse_args()
    sys.exit(0 if compare(args.report_folder, args.vectors, args.scores) else 1)


if __name__ == "__main__":
    main()
