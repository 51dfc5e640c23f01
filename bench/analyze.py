#!/usr/bin/env python3
"""Times `referent analyze` against the two reference scripts, start to exit, and checks that they agree.

usage: analyze.py RECORDS.jsonl [--model NAME] [--pooling last|mean] [--bf16] [--keep DIR]

Run it on an idle machine, with the packages of reference/requirements.txt. Both sides use fp32 and every core, and
both write their vectors. The build and the model's download happen before the clock starts. --bf16 adds a
turn for each side in that precision, which needs a processor that has it.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from agreement import compare
from product import BENCH, LAUNCHER, java, processor
from timing import measure


def encode_seconds(report_folder: Path) -> float:
    return json.loads((report_folder / "report.json").read_text())["timing"]["encodeSeconds"]


def race(records: Path, model: str, pooling: str, folder: Path) -> bool:
    flags = ["--model", model, "--pooling", pooling]
    states_py, scores_py = BENCH / "reference/states.py", BENCH / "reference/scores.py"
    warm_up = folder / "warm-up.jsonl"
    with open(records, encoding="utf-8") as lines:
        warm_up.write_text(next(lines), encoding="utf-8")
    measure(LAUNCHER, "analyze", warm_up, *flags, "--out", folder / "warm-up")
    measure(sys.executable, states_py, warm_up, *flags, "--out", folder / "warm-up.npy")

    states = measure(sys.executable, states_py, records, *flags, "--out", folder / "vectors.npy")
    scores = measure(sys.executable, scores_py, records, folder / "vectors.npy")
    (folder / "scores.json").write_text(scores.output)
    (folder / "states.json").write_text(states.output)
    rates = [float(java("ProductRate.java"))]
    ours = measure(LAUNCHER, "analyze", records, *flags, "--save-vectors", "--out", folder / "referent")
    rates.append(float(java("ProductRate.java")))
    work = float(measure(sys.executable, BENCH / "work.py", records, model, pooling).output)

    their_encoding = json.loads(states.output)["seconds"]
    our_encoding = encode_seconds(folder / "referent")
    print(f"processor         {processor()}")
    for name, run in [("states.py", states), ("scores.py", scores), ("referent analyze", ours)]:
        print(f"{name:17} {run.seconds:7.1f} s  {run.busy / run.seconds:4.2f} cores busy", end="  ")
        print(f"{run.resident_gb:5.2f} GB resident")
    print(f"start to exit     {(states.seconds + scores.seconds) / ours.seconds:.2f} times as fast")
    print(f"encoding alone    {their_encoding / our_encoding:.2f} times as fast", end=" ")
    print(f"({their_encoding:.1f} s against {our_encoding:.1f} s)")
    rate, own = max(rates), work / our_encoding
    print(f"product rate      {rates[0]:.0f} GFLOP/s before the run, {rates[1]:.0f} after")
    print(f"encoder's rate    {own:.0f} GFLOP/s, {own / rate:.0%} of the higher", end="; ")
    print(f"at 100% it would be {their_encoding * rate / work:.2f} times as fast")
    return compare(folder / "referent", folder / "vectors.npy", folder / "scores.json")


def race_bf16(records: Path, model: str, pooling: str, folder: Path) -> bool:
    """Follows the fp32 race, in its folder."""
    flags = ["--model", model, "--pooling", pooling, "--precision", "bf16"]
    measure(LAUNCHER, "analyze", records, *flags, "--out", folder / "bf16")
    full, half = (json.loads((folder / name / "report.json").read_text()) for name in ("referent", "bf16"))
    if half["run"]["precision"] != "bf16":
        sys.exit("This processor has no bf16.")
    cut = measure(sys.executable, BENCH / "reference/states.py", records, *flags, "--cut", "--out", folder / "bf16.npy")
    ours = encode_seconds(folder / "bf16")
    plain = json.loads((folder / "states.json").read_text())["seconds"]
    print(f"bf16 encoding     {plain / ours:.2f} times as fast as states.py", end=", ")
    print(f"{json.loads(cut.output)['seconds'] / ours:.2f} times as fast as with --cut --precision bf16")
    moved = max((abs(a["f1"] - b["f1"]) for a, b in zip(full["layers"], half["layers"], strict=True)), default=0)
    print(f"bf16 F1           differs from fp32 by at most {moved:.4f}")
    return moved <= 0.005


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--pooling", choices=["last", "mean"], default="last")
    parser.add_argument("--bf16", action="store_true")
    parser.add_argument("--keep", type=Path, help="keep both sides' output in this folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agreed = race(args.records, args.model, args.pooling, folder)
        if args.bf16:
            agreed &= race_bf16(args.records, args.model, args.pooling, folder)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
