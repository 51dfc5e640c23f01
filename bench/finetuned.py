#!/usr/bin/env python3
"""Loads each seed of `referent finetune` in transformers, and checks it against what finetune.json says.

usage: finetuned.py DIR

No weight may be missing or left over. For topics, the accuracy and loss on test.jsonl must be the reported ones.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
import transformers as hf

TOLERANCE = 1e-3


@torch.inference_mode()
def agrees(folder: Path, settings: dict[str, Any], reported: dict[str, float], texts: list[dict[str, Any]]) -> bool:
    topics = settings["task"] == "topic"
    kind = hf.AutoModelForSequenceClassification if topics else hf.AutoModelForMaskedLM
    model, loading = kind.from_pretrained(folder, output_loading_info=True)
    tokenizer = hf.AutoTokenizer.from_pretrained(folder)
    problems = {name: keys for name, keys in loading.items() if keys}
    print(f"{folder}: {type(model).__name__}, {problems or 'every weight loaded'}")
    if not topics:
        return not problems and tokenizer.mask_token_id is not None
    loss = right = 0.0
    for text in texts:
        label = model.config.label2id[text["topic"]]
        tokens = tokenizer(text["text"], truncation=True, max_length=settings["maxTokens"], return_tensors="pt")
        out = model(tokens["input_ids"], labels=torch.tensor([label]))
        loss += out.loss.item() / len(texts)
        right += (out.logits.argmax().item() == label) / len(texts)
    print(f"  accuracy {right:.4f} against {reported['accuracy']:.4f}, loss {loss:.6f} against {reported['loss']:.6f}")
    return not problems and max(abs(right - reported["accuracy"]), abs(loss - reported["loss"])) < TOLERANCE


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    out = Path(sys.argv[1])
    result = json.loads((out / "finetune.json").read_text(encoding="utf-8"))
    with open(out / "test.jsonl", encoding="utf-8") as lines:
        texts = [json.loads(line) for line in lines]
    checks = [agrees(out / seed["folder"], result["settings"], seed["test"], texts) for seed in result["seeds"]]
    sys.exit(0 if all(checks) else 1)


if __name__ == "__main__":
    main()
