#!/usr/bin/env python3
"""Checks referent's first words and patched logits against transformers, on a real causal model.

usage: decoding.py RECORDS.jsonl [--model NAME] [--prompts N]

The prompts put a seeded sample of the file's forms into the paper's two templates.
"""

import argparse
import json
import random
import sys
from pathlib import Path

import numpy as np
import torch
from product import java
from reference.states import load_tokenizer
from transformers import AutoModelForCausalLM
from words import first_words, patched_logits

TEMPLATES = ["{} was founded in", "The headquarter of {} is in"]
NEAR_TIE = 1e-3
TOLERANCE = 1e-3


def sample_prompts(path: Path, count: int) -> list[str]:
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    forms = sorted({r["text"][m["start"] : m["end"]] for r in records for m in r["mentions"]})
    chosen = random.Random(0).sample(forms, min(count, len(forms)))
    return [TEMPLATES[i % 2].format(form) for i, form in enumerate(chosen)]


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--prompts", type=int, default=200)
    args = parser.parse_args()
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32).eval()
    tokenizer = load_tokenizer(args.model)
    prompts = sample_prompts(args.records, args.prompts)
    prefix, rest = json.loads(java("Decode.java"))

    def last_states(text: str) -> list[torch.Tensor]:
        out = model.base_model(torch.tensor([tokenizer.encode(text).ids]), output_hidden_states=True)
        return [layer[0, -1] for layer in out.hidden_states]

    source, own = last_states("They flew to San Francisco"), last_states(prefix)
    depth = len(source) - 1
    layers = [0, 1, depth // 2, depth - 1, depth]
    patches = [{"layer": layer, "state": states[layer].tolist()} for states in (source, own) for layer in layers]
    request = {"prompts": prompts, "questions": [{"rest": rest, "patch": patch} for patch in [None, *patches]]}
    ours = json.loads(java("Decode.java", args.model, stdin=json.dumps(request)))

    theirs = first_words(model, tokenizer, prompts)
    differing = [(p, a, b, lead) for p, a, (b, lead) in zip(prompts, ours["words"], theirs, strict=True) if a != b]
    print(f"first words       {len(prompts) - len(differing)} of {len(prompts)} equal", end="; ")
    print(f"the closest call was a lead of {min(lead for _, lead in theirs):.1e}")
    for prompt, our_word, their_word, lead in differing:
        print(f"  {prompt!r}: {our_word!r} against {their_word!r}, which led by {lead:.1e}")

    plain, patched, unchanged = np.split(np.array(ours["logits"]), [1, 1 + len(layers)])
    expected = [patched_logits(model, tokenizer, prefix, rest, layer, source[layer]) for layer in layers]
    errors = np.abs(patched - expected).max(1)
    for layer, error, moved in zip(layers, errors, np.abs(patched - plain).max(1), strict=True):
        print(f"patch at layer {layer:2} differs by {error:.1e}; it moved a logit by {moved:.2f}")
    drift = np.abs(unchanged - plain).max()
    print(f"its own state     moves a logit by at most {drift:.1e}")
    sys.exit(0 if max(errors.max(), drift) <= TOLERANCE and all(d[3] < NEAR_TIE for d in differing) else 1)


if __name__ == "__main__":
    main()
