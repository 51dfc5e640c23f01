#!/usr/bin/env python3
"""Times training steps of referent and of transformers, in turn and on the same batches.

usage: train_step.py AG-NEWS.csv [--task topic|mlm] [--model NAME] [--batch N] [--steps N] [--same-length]

A step is the forward pass with dropout, the backward pass, clipping and AdamW, in fp32 on every core. transformers
runs as its Trainer would: fused AdamW, its default attention, and each batch padded only to its own longest text.
The batches are random rows of a CSV file with no header, whose first column is the topic. The first step is not timed.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import torch
import transformers as hf
from product import BENCH, classpath, processor

RATE = 5e-5
MAX_TOKENS = 128
IGNORED = -100


def start_referent(args: argparse.Namespace, topics: int) -> subprocess.Popen:
    command = ["java", "-XX:+UseSerialGC", "-cp", args.classpath or classpath(), BENCH / "TrainStep.java"]
    command += [args.model, args.task.upper(), str(topics), str(RATE)]
    as_launched = {"OMP_WAIT_POLICY": "PASSIVE"} | os.environ
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=as_launched)


def our_step(referent: subprocess.Popen, batch: dict[str, torch.Tensor]) -> tuple[float, float]:
    examples = []
    for ids, seen, labels in zip(batch["input_ids"], batch["attention_mask"], batch["labels"], strict=True):
        labels = labels.view(-1)  # a topic is the label of the first token
        places = (labels != IGNORED).nonzero().view(-1)
        examples.append({"ids": ids[seen == 1].tolist(), "places": places.tolist(), "targets": labels[places].tolist()})
    print(json.dumps(examples), file=referent.stdin, flush=True)
    seconds, loss = (referent.stdout.readline() or sys.exit("referent failed")).split()
    return float(seconds), float(loss)


def their_step(model: torch.nn.Module, adamw: torch.optim.AdamW, batch: dict[str, torch.Tensor]) -> tuple[float, float]:
    start = time.perf_counter()
    loss = model(**batch).loss
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    adamw.step()
    adamw.zero_grad()
    return time.perf_counter() - start, loss.item()


def batches(args: argparse.Namespace, rows: list[list[str]], topics: list[str]) -> list[dict[str, torch.Tensor]]:
    tokenizer = hf.AutoTokenizer.from_pretrained(args.model)
    collate = hf.DataCollatorWithPadding if args.task == "topic" else hf.DataCollatorForLanguageModeling
    random.Random(0).shuffle(rows)
    torch.manual_seed(0)
    texts = [
        dict(tokenizer(" ".join(row[1:]), truncation=True, max_length=MAX_TOKENS, return_token_type_ids=False))
        | ({"label": topics.index(row[0])} if args.task == "topic" else {})
        for row in rows
    ]
    if args.same_length:
        median = sorted(len(text["input_ids"]) for text in texts)[len(texts) // 2]
        texts = [text for text in texts if len(text["input_ids"]) == median]
    if len(texts) < (args.steps + 1) * args.batch:
        sys.exit(f"{len(texts)} texts are too few for that many steps")
    return [collate(tokenizer)(texts[i * args.batch : (i + 1) * args.batch]) for i in range(args.steps + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--task", choices=["topic", "mlm"], default="topic")
    parser.add_argument("--model", default="distilbert/distilbert-base-uncased")
    parser.add_argument("--batch", type=int, default=16)
    parser.add_argument("--steps", type=int, default=8)
    parser.add_argument("--same-length", action="store_true", help="only texts of the median length: no padding")
    parser.add_argument("--classpath", help="referent's classes and libraries, in place of the launcher's build")
    args = parser.parse_args()
    with open(args.file, encoding="utf-8", newline="") as lines:
        rows = list(csv.reader(lines))
    topics = sorted({row[0] for row in rows})
    todo = batches(args, rows, topics)
    kind = hf.AutoModelForSequenceClassification if args.task == "topic" else hf.AutoModelForMaskedLM
    model = kind.from_pretrained(args.model, dtype=torch.float32, num_labels=len(topics)).train()
    adamw = torch.optim.AdamW(model.parameters(), lr=RATE, fused=True)

    ours = theirs = 0.0
    with start_referent(args, len(topics)) as referent:
        for step, batch in enumerate(todo):
            (our_time, our_loss), (their_time, their_loss) = our_step(referent, batch), their_step(model, adamw, batch)
            print(
                f"step {step}  {batch['attention_mask'].sum()} tokens, {batch['input_ids'].numel()} with padding  "
                f"referent {our_time:.2f} s (loss {our_loss:.3f})  "
                f"transformers {their_time:.2f} s (loss {their_loss:.3f})"
            )
            if step > 0:
                ours, theirs = ours + our_time, theirs + their_time
    print(f"{processor()}; transformers {hf.__version__}, torch {torch.__version__}")
    print(f"a step: {ours / args.steps:.2f} s against {theirs / args.steps:.2f} s, {theirs / ours:.2f} times as fast")


if __name__ == "__main__":
    main()
