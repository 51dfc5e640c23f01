#!/usr/bin/env python3
"""Times this aggregator and another build's on the same stored blocks of embeddings.

usage: aggregator.py REPORT_FOLDER OTHER_LAUNCHER [--copies N]

REPORT_FOLDER is that of `analyze --save-vectors`. Its records are put on referent.embeddings N times under new ids, and
each side then starts on its own copy of that data folder. Both hold out sentences, and the clock starts when the
service says that it runs.
"""

import argparse
import os
import shutil
import tempfile
import time
import urllib.error
from pathlib import Path

from product import LAUNCHER, java, processor
from timing import serving


def seconds(launcher: Path, data: Path, sentences: int) -> tuple[int, float, float]:
    """The mentions, and how long until all were taken in, and until every layer's exact scores covered them."""
    flags = ["--roles", "aggregator,web", "--no-consistency", "--folds", "sentence"]
    with serving(launcher, data, *flags) as service:
        start, taken = time.perf_counter(), 0.0
        while True:
            time.sleep(0.2)
            try:
                report = service.call("report")
            except urllib.error.HTTPError:
                continue  # there is no report yet
            if report["sentences"] == sentences:
                taken = taken or time.perf_counter() - start
                current = [layer for layer in report["layers"] if layer["mentions"] == report["mentions"]]
                if len(current) == len(report["run"]["layers"]):
                    return report["mentions"], taken, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("report_folder", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    args = parser.parse_args()
    print(processor())
    with tempfile.TemporaryDirectory() as scratch:
        stored, copy = Path(scratch, "stored"), Path(scratch, "copy")
        with serving(args.other, stored, "--roles", "web") as service:
            sentences = int(java("StoreBlocks.java", service.kafka, str(args.report_folder), str(args.copies)))
        found = []
        for launcher in (args.other, LAUNCHER):
            shutil.copytree(stored, copy)
            os.sync()
            mentions, taken, scored = seconds(launcher, copy, sentences)
            shutil.rmtree(copy)
            found.append((taken, scored))
            print(f"{launcher}: {mentions} mentions taken in after {taken:.1f} s", end=" ")
            print(f"({mentions / taken:.0f} a second), and scored after {scored:.1f} s", flush=True)
    print(f"intake {found[0][0] / found[1][0]:.2f} times as fast, with the scores {found[0][1] / found[1][1]:.2f}")


if __name__ == "__main__":
    main()
