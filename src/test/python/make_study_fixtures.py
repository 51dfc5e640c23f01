#!/usr/bin/env python3
"""Writes what scikit-learn and scipy give for the tests of the linear probe and of RSA.

Needs numpy, scikit-learn and scipy. The tests read only the committed results.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import scipy
import sklearn
from numpy.typing import NDArray
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.metrics import f1_score
from sklearn.neural_network import MLPClassifier

EXPECTED = Path(__file__).parent.parent / "resources" / "expected"
TRAINING = 1100  # more than one batch
TEST = 200


class LinearProbe(MLPClassifier):
    """scikit-learn's Adam and stopping rule, started from zero weights."""

    def _init_coef(self, fan_in: int, fan_out: int, dtype: type) -> tuple[NDArray[Any], NDArray[Any]]:
        return np.zeros((fan_in, fan_out), dtype), np.zeros(fan_out, dtype)


def probe(rng: np.random.Generator) -> dict[str, Any]:
    """Six overlapping entities of uneven size, far from the origin."""
    gold = rng.choice(6, TRAINING + TEST, p=[0.4, 0.25, 0.15, 0.1, 0.07, 0.03])
    points = np.rint(50 + rng.normal(0, 8, (6, 3))[gold] + rng.normal(0, 6, (len(gold), 3))).astype(int)
    centred = points - points[:TRAINING].mean(axis=0)
    model = LinearProbe(hidden_layer_sizes=(), alpha=0, batch_size=1024, max_iter=1000, shuffle=False)
    predicted = model.fit(centred[:TRAINING], gold[:TRAINING]).predict(centred[TRAINING:])
    return {
        "madeBy": f"scikit-learn {sklearn.__version__}",
        "training": points[:TRAINING].tolist(),
        "trainingGold": gold[:TRAINING].tolist(),
        "test": points[TRAINING:].tolist(),
        "testGold": gold[TRAINING:].tolist(),
        "predicted": predicted.tolist(),
        "epochs": model.n_iter_,
        "macroF1": f1_score(gold[TRAINING:], predicted, average="macro"),
        "microF1": f1_score(gold[TRAINING:], predicted, average="micro"),
    }


def rsa(rng: np.random.Generator) -> dict[str, Any]:
    """Points on a small grid, where most distances tie, and a noisy copy of them, where few do."""
    grid = rng.integers(0, 4, (40, 3))
    noisy = np.round(grid[:, :2] + rng.normal(0, 0.7, (40, 2)), 3)
    return {
        "madeBy": f"scipy {scipy.__version__}",
        "grid": grid.tolist(),
        "noisy": noisy.tolist(),
        "spearman": spearmanr(pdist(grid), pdist(noisy)).statistic,
    }


def write(name: str, fixture: dict[str, Any]) -> None:
    fields = (f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in fixture.items())
    (EXPECTED / name).write_text("{\n" + ",\n".join(fields) + "\n}\n")


if __name__ == "__main__":
    write("probe.json", probe(np.random.default_rng(1)))
    write("rsa.json", rsa(np.random.default_rng(2)))
