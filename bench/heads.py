#!/usr/bin/env python3
"""Compares referent's tags, and its classifier and masked-LM logits, with those of transformers.

Run ./referent once before, so that it is built. FILE holds sentence records, of which the first are used.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers as hf

ROOT = Path(__file__).parents[1]
TOLERANCE = 1e-3
MODELS = ["distilbert/distilbert-base-uncased-finetuned-sst-2-english", "distilbert/distilbert-base-uncased"]


@torch.inference_mode()
def logits(name: str, inputs: list[list[int]]) -> np.ndarray:
    """A row for each input: a classifier's logits, or a masked LM's at the text's first token."""
    masked = "MaskedLM" in hf.AutoConfig.from_pretrained(name).architectures[0]
    kind = hf.AutoModelForMaskedLM if masked else hf.AutoModelForSequenceClassification
    model = kind.from_pretrained(name, dtype=torch.float32).eval()
    rows = [model(torch.tensor([ids])).logits[0] for ids in inputs]
    return np.stack([(row[1] if masked else row).numpy() for row in rows])


@torch.inference_mode()
def mentions(name: str, tokenizer: hf.PreTrainedTokenizerBase, texts: list[str]) -> list[list[list]]:
    """Each text's [start, end, type], from the tag of each word's first token."""
    model = hf.AutoModelForTokenClassification.from_pretrained(name, dtype=torch.float32).eval()
    found = []
    for text in texts:
        encoding = tokenizer(text, return_tensors="pt")
        tags = model(encoding.input_ids).logits[0].argmax(1).tolist()
        spans, previous = [], ""
        for word in sorted(set(encoding.word_ids()) - {None}):
            place, _, kind = model.config.id2label[tags[encoding.word_to_tokens(word).start]].partition("-")
            start, end = encoding.word_to_chars(word)
            if place == "I" and kind == previous:
                spans[-1][1] = end
            elif kind:
                spans.append([start, end, kind])
            previous = kind
        found.append(spans)
    return found


def java(classpath: str, *arguments: object) -> str:
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", classpath, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--tagger", default="dslim/bert-base-NER")
    parser.add_argument("--models", nargs="*", default=MODELS, help="classifiers and masked LMs")
    parser.add_argument("--classpath", help="default: what ./referent built")
    args = parser.parse_args()
    built = ROOT / "target" / "launcher"
    classpath = args.classpath or f"{built / 'referent.jar'}:{(built / 'classpath').read_text().strip()}"
    with args.file.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in itertools.islice(lines, args.sentences)]

    with tempfile.TemporaryDirectory() as scratch:
        records, out = Path(scratch, "texts.jsonl"), Path(scratch, "logits")
        records.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        written = java(classpath, "dev.referent.cli.Main", "tag", records, "--model", args.tagger).split("\n")[:-1]
        ours = [[[m["start"], m["end"], m["type"]] for m in json.loads(line)["mentions"]] for line in written]
        theirs = mentions(args.tagger, hf.AutoTokenizer.from_pretrained(args.tagger), texts)
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        print(f"{args.tagger}: {same} of {len(texts)} sentences are tagged alike ({sum(map(len, theirs))} mentions)")
        good = same == len(texts)

        for name in args.models:
            java(classpath, ROOT / "bench" / "Logits.java", name, records, out)
            expected = logits(name, hf.AutoTokenizer.from_pretrained(name)(texts).input_ids)
            worst = np.abs(np.fromfile(out, ">f4").reshape(expected.shape) - expected).max()
            print(f"{name}: {expected.size:,} logits differ by at most {worst:.1e}")
            good &= bool(worst <= TOLERANCE)
    sys.exit(0 if good else 1)


if __name__ == "__main__":
    main()
