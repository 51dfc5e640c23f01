#!/usr/bin/env python3
"""Times `referent analyze` against the two reference scripts, start to exit, and checks that they agree.

usage: analyze.py RECORDS.jsonl [--model NAME] [--pooling last|mean] [--also int8|bf16] [--keep DIR]

Run it on an idle machine, with the packages of reference/requirements.txt. Both sides use fp32 and every core, and
both write their vectors. The build and the model's download happen before the clock starts. --also adds a
turn for referent in a lower precision, against the reference's fp32.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from agreement import compare, difference, within
from product import BENCH, LAUNCHER, java, processor
from timing import measure


def race(records: Path, flags: list[str], lower: list[str], folder: Path) -> bool:
    states_py, scores_py = BENCH / "reference/states.py", BENCH / "reference/scores.py"
    warm_up = folder / "warm-up.jsonl"
    with open(records, encoding="utf-8") as lines:
        warm_up.write_text(next(lines), encoding="utf-8")
    measure(LAUNCHER, "analyze", warm_up, *flags, "--out", folder / "warm-up")
    measure(sys.executable, states_py, warm_up, *flags, "--out", folder / "warm-up.npy")
    work = float(measure(sys.executable, BENCH / "work.py", records, flags[1], flags[3]).output)

    states = measure(sys.executable, states_py, records, *flags, "--out", folder / "vectors.npy")
    scores = measure(sys.executable, scores_py, records, folder / "vectors.npy")
    (folder / "scores.json").write_text(scores.output)
    print(f"{processor()}\nstates.py {states}\nscores.py {scores}", flush=True)
    theirs, agreed = states.seconds + scores.seconds, True
    for precision in ["fp32", *lower]:
        out = folder / precision
        ours = measure(LAUNCHER, "analyze", records, *flags, "--precision", precision, "--save-vectors", "--out", out)
        report = json.loads((out / "report.json").read_text(encoding="utf-8"))
        if report["run"]["precision"] != precision:
            sys.exit(f"This processor has no {precision}.")
        encoding, rate = report["timing"]["encodeSeconds"], float(java("ProductRate.java", precision))
        print(f"{precision:9} {ours}  {theirs / ours.seconds:.2f} times as fast")
        print(f"It encodes for {encoding:.1f} s at {work / encoding:.0f} GFLOP/s. A bare product runs at {rate:.0f},")
        print(f"so the linear layers alone would take {work / rate:.1f} s: {theirs * rate / work:.2f} times as fast.")
        if precision == "fp32":
            agreed &= compare(out, folder / "vectors.npy", folder / "scores.json")
        else:
            layers = zip(report["layers"], json.loads(scores.output)["layers"], strict=True)
            agreed &= within("heldOutF1", max(difference(a["heldOutF1"], b["heldOutF1"]) for a, b in layers), 0.005)
        sys.stdout.flush()
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--pooling", choices=["last", "mean"], default="last")
    parser.add_argument("--also", choices=["int8", "bf16"], action="append", default=[])
    parser.add_argument("--keep", type=Path, help="keep both sides' output in this folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agreed = race(args.records, ["--model", args.model, "--pooling", args.pooling], args.also, folder)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
