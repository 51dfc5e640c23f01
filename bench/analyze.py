#!/usr/bin/env python3
"""Times `referent analyze` against the two reference scripts, start to exit, and checks that they agree.

usage: analyze.py RECORDS.jsonl [--model NAME] [--pooling last|mean] [--keep DIR]

Run it on an idle machine, with the packages of reference/requirements.txt. Both sides use fp32 and every core, and
both write their vectors. The build and the model's download happen before the clock starts.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from agreement import compare

BENCH = Path(__file__).resolve().parent
LAUNCHER = BENCH.parent / "referent"


@dataclass
class Measured:
    seconds: float
    resident_gb: float
    output: str


def measure(*command: object) -> Measured:
    start = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command[0]} {command[1]} failed")
    return Measured(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9, output)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    fields = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    vectors = [flag for flag in ("avx2", "avx512f") if flag in fields.get("flags", "").split()]
    return f"{fields.get('model name', platform.machine())} ({', '.join(vectors) or 'no AVX2'}), {os.cpu_count()} cores"


def race(records: Path, flags: list[str], folder: Path) -> bool:
    states_py, scores_py = BENCH / "reference/states.py", BENCH / "reference/scores.py"
    warm_up = folder / "warm-up.jsonl"
    with open(records, encoding="utf-8") as lines:
        warm_up.write_text(next(lines), encoding="utf-8")
    measure(LAUNCHER, "analyze", warm_up, *flags, "--out", folder / "warm-up")
    measure(sys.executable, states_py, warm_up, *flags, "--out", folder / "warm-up.npy")

    states = measure(sys.executable, states_py, records, *flags, "--out", folder / "vectors.npy")
    scores = measure(sys.executable, scores_py, records, folder / "vectors.npy")
    (folder / "scores.json").write_text(scores.output)
    ours = measure(LAUNCHER, "analyze", records, *flags, "--save-vectors", "--out", folder / "referent")

    their_encoding = json.loads(states.output)["seconds"]
    our_encoding = json.loads((folder / "referent/report.json").read_text())["timing"]["encodeSeconds"]
    print(f"processor         {processor()}")
    for name, run in [("states.py", states), ("scores.py", scores), ("referent analyze", ours)]:
        print(f"{name:17} {run.seconds:7.1f} s  {run.resident_gb:5.2f} GB resident")
    print(f"start to exit     {(states.seconds + scores.seconds) / ours.seconds:.2f} times as fast")
    print(f"encoding alone    {their_encoding / our_encoding:.2f} times as fast", end=" ")
    print(f"({their_encoding:.1f} s against {our_encoding:.1f} s)")
    return compare(folder / "referent", folder / "vectors.npy", folder / "scores.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--pooling", choices=["last", "mean"], default="last")
    parser.add_argument("--keep", type=Path, help="keep both sides' output in this folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agreed = race(args.records, ["--model", args.model, "--pooling", args.pooling], folder)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
