#!/usr/bin/env python3
"""Checks that `analyze`, the settled service and the reference agree, under the default folds and sentence folds.

usage: settled.py RECORDS.jsonl [--model NAME]

Each side encodes the records itself, once. The second folds reuse its vectors.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from agreement import compare_scores
from product import BENCH, LAUNCHER
from timing import measure, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model", default="openai-community/gpt2")
    args = parser.parse_args()
    model, agreed = ["--model", args.model], True
    with tempfile.TemporaryDirectory() as scratch:
        theirs, out, data = (Path(scratch, name) for name in ("theirs.npy", "report", "data"))
        measure(sys.executable, BENCH / "reference/states.py", args.records, *model, "--cut", "--out", theirs)
        for folds in ([], ["--folds", "sentence"]):
            expected = json.loads(
                measure(sys.executable, BENCH / "reference/scores.py", args.records, theirs, *folds).output
            )
            source = ["--vectors", out / "vectors.npy"] if folds else [*model, "--save-vectors"]
            measure(LAUNCHER, "analyze", args.records, *source, *folds, "--out", out)
            reports = {"analyze": json.loads((out / "report.json").read_text(encoding="utf-8"))}
            with serving(LAUNCHER, data, *model, *folds, "--no-consistency") as service:
                if not folds:
                    service.call("sentences", args.records.read_text(encoding="utf-8"))
                while (report := service.settled())["settings"] != reports["analyze"]["settings"]:
                    pass  # the report from before the restart
                reports["the service"] = report
            for name, report in reports.items():
                print(f"{name}, {report['layers'][0]['folds']} folds:")
                agreed &= compare_scores(report, expected)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
