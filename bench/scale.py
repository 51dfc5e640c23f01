#!/usr/bin/env python3
"""Times one layer's exact refresh against scikit-learn's LDA and nearest centroid, at the paper's scale.

usage: scale.py [peer] [growth] [separation] [held-out] [wide] [layers]     (default: peer growth wide)

  peer        164,516 mentions of 7,877 entities at width 768, both sides in turns; fails if their F1 differ by 0.01
  growth      that corpus and one of ten times the mentions, in turns (5.6 GB of temporary files)
  separation  corpora that separate better and worse
  held-out    the refresh with its five held-out folds
  wide        width 4,096 (2.7 GB of temporary files)
  layers      13 layers at once: the heap, and the rate of arrivals (6.6 GB of temporary files)

Run it on an idle machine, with the packages of reference/requirements.txt. Referent has a 2 GB heap and one core, as
the service gives a refresh, and reads its vectors from the store's files. scikit-learn has its vectors in memory, in
float32, and runs both on one core and on all. Referent keeps running sums as mentions arrive, which a
refresh starts from: the time of that is printed apart.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from product import BENCH, classpath, processor
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics.cluster import contingency_matrix
from sklearn.neighbors import NearestCentroid
from threadpoolctl import threadpool_limits

# The decay and the tail are about those of GPT-2's layers on real text. The separation gives an F1 of 0.84.
PAPER = {
    "mentions": 164_516,
    "entities": 7_877,
    "width": 768,
    "layers": 1,
    "separation": 2.4,
    "decay": 0.2,
    "tail": 0.3,
    "heldOut": False,
}
# The launcher's options, but for the heap.
JAVA = [
    "java",
    "-Xmx2g",
    "-Xms128m",
    "-XX:+UseSerialGC",
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=2000",
    "-XX:Tier4CompileThreshold=400000",
    "-XX:Tier4BackEdgeThreshold=400000",
]


@dataclass
class Referent:
    """A running Scale.java."""

    process: subprocess.Popen
    folder: Path

    def ask(self, command: str) -> dict[str, float]:
        print(command, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            sys.exit(f"Scale.java failed at {command}")
        return json.loads(answer)


@contextmanager
def loaded(args: argparse.Namespace, **changes: object) -> Iterator[Referent]:
    """Referent with the paper's corpus but for these changes, after its first refresh."""
    shape = PAPER | changes
    with tempfile.TemporaryDirectory() as folder:
        command = [*JAVA, "-cp", args.classpath, BENCH / "Scale.java", folder, json.dumps(shape)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            referent = Referent(process, Path(folder))
            load = shape["mentions"] / referent.ask("load")["perSecond"]
            first = referent.ask("refresh")
            print(f"{changes or 'the paper'}: storing and summing {load:.1f} s,", end=" ")
            print(f"first refresh {first['seconds']:.2f} s, F1 {first['f1']:.4f}")
            yield referent


def scikit_learn(vectors: np.ndarray, gold: np.ndarray) -> dict[str, float]:
    start, busy = time.perf_counter(), time.process_time()
    # The eigen solver makes a covariance matrix for each entity, and lsqr cannot project.
    points = LinearDiscriminantAnalysis(solver="svd", n_components=20).fit_transform(vectors, gold)
    cluster = NearestCentroid().fit(points, gold).predict(points)
    seconds, busy = time.perf_counter() - start, time.process_time() - busy
    purity = contingency_matrix(gold, cluster, sparse=True).max(axis=0).sum() / len(gold)
    inverse_purity = np.mean(gold == cluster)
    return {"seconds": seconds, "busy": busy, "f1": 2 * purity * inverse_purity / (purity + inverse_purity)}


def summary(name: str, runs: list[dict[str, float]]) -> float:
    seconds = [run["seconds"] for run in runs]
    print(f"  {name:24} {median(seconds):6.2f} s ({min(seconds):.2f} to {max(seconds):.2f}),", end=" ")
    print(f"{median(run['busy'] for run in runs):.2f} s of processor time, F1 {runs[0]['f1']:.4f}")
    return median(seconds)


def peer(args: argparse.Namespace) -> None:
    with loaded(args) as referent:
        gold = np.array(json.loads((referent.folder / "gold.json").read_text()))
        vectors = np.fromfile(referent.folder / "layer-0.f32", "<f4", len(gold) * PAPER["width"]).reshape(len(gold), -1)
        ours, theirs = [], {"one core": [], "all cores": []}
        for _ in range(args.turns):
            for cores, runs in theirs.items():
                ours.append(referent.ask("refresh"))
                with threadpool_limits(1 if cores == "one core" else None):
                    runs.append(scikit_learn(vectors, gold))
        seconds = summary("referent, one core", ours)
        for cores, runs in theirs.items():
            print(f"  referent is {summary(f'scikit-learn, {cores}', runs) / seconds:.1f} times as fast as that")
        print(f"  holding {referent.ask('heap')['mb']:.0f} MB")
        if any(abs(runs[0]["f1"] - ours[0]["f1"]) >= 0.01 for runs in theirs.values()):
            sys.exit("The F1 scores disagree.")


def growth(args: argparse.Namespace) -> None:
    with loaded(args) as small, loaded(args, mentions=10 * PAPER["mentions"]) as large:
        turns = [(small.ask("refresh"), large.ask("refresh")) for _ in range(args.turns)]
        once = summary("the paper's mentions", [turn[0] for turn in turns])
        ten_times = summary("ten times as many", [turn[1] for turn in turns])
        print(f"  {ten_times / once:.1f} times as long, holding {large.ask('heap')['mb']:.0f} MB")


def alone(args: argparse.Namespace, **changes: object) -> None:
    with loaded(args, **changes) as referent:
        summary("referent", [referent.ask("refresh") for _ in range(args.turns)])
        print(f"  holding {referent.ask('heap')['mb']:.0f} MB,", end=" ")
        print(f"and taking {referent.ask('arrive')['perSecond']:.0f} mentions a second with the live score")


def separation(args: argparse.Namespace) -> None:
    alone(args, separation=1.9)
    alone(args, separation=4.5)
    alone(args, separation=2.0, tail=0.0)


PARTS = {
    "peer": peer,
    "growth": growth,
    "separation": separation,
    "held-out": lambda args: alone(args, heldOut=True),
    "wide": lambda args: alone(args, width=4096),
    "layers": lambda args: alone(args, layers=13),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["peer", "growth", "wide"])
    parser.add_argument("--turns", type=int, default=3, help="how often each side runs; the median counts")
    parser.add_argument("--classpath", help="referent's classes, in place of the launcher's build")
    args = parser.parse_args()
    if args.turns < 1 or not set(args.parts) <= PARTS.keys():
        parser.error(f"pass at least one turn, and parts among {', '.join(PARTS)}")
    args.classpath = args.classpath or classpath()
    sys.stdout.reconfigure(line_buffering=True)
    print(processor())
    for part in args.parts:
        PARTS[part](args)


if __name__ == "__main__":
    main()
