#!/usr/bin/env python3
"""Writes tiny classifiers and a tagger, what transformers makes of some texts with them, and SciPy's statistics."""

import json
import sys
from pathlib import Path

import numpy as np
import torch
import transformers as hf
from make_encoder_fixtures import EXPECTED, RESOURCES
from make_family_fixtures import save
from scipy import special, stats
from tokenizers import Tokenizer

sys.path.append(str(Path(__file__).parents[3] / "bench"))
import heads

MODELS = RESOURCES / "models"
TEXTS = [
    "She was born in Paris and moved to London, where she founded a company.",
    "The mayor of Porto 🇵🇹 met Zoë O'Neill-Smith  on Monday.",
    "Tokyo",
]
SIZES = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


def tiny(name: str, family: str, kind: type, labels: list[str], **settings: int) -> Path:
    tokenizer = Tokenizer.from_file(str(MODELS / f"tiny-{family}" / "tokenizer.json"))
    id2label = dict(enumerate(labels))
    return save(name, kind, tokenizer, torch.float16, id2label=id2label, max_position_embeddings=80, **settings)


def rounded(values: np.ndarray) -> list:
    return np.round(values.astype(np.float64), 5).tolist()


def statistics() -> dict:
    random = np.random.default_rng(0)
    samples = []
    for size in (2, 3, 4, 7, 30, 501):
        x = np.round(random.normal(size=size), 3)
        y = np.round(0.6 * x + random.normal(0.1, size=size), 3)
        low, high = stats.ttest_1samp(x, 0).confidence_interval()
        sample = {"x": x.tolist(), "y": y.tolist(), "low": low, "high": high, "p": stats.ttest_rel(x, y).pvalue}
        samples.append(sample | {"r": stats.pearsonr(x, y).statistic})
    logits = np.round(random.normal(scale=3, size=(3, 5)), 2)
    probabilities = special.softmax(logits, axis=1)
    average = probabilities.mean(axis=0)
    ensemble = {
        "logits": logits.tolist(),
        "lossesOfClass2": (-np.log(probabilities[:, 2])).tolist(),
        "uncertainty": np.mean([stats.entropy(own, average) for own in probabilities]),
        "best": int(average.argmax()),
        "confidence": average.max(),
    }
    return {"samples": samples, "ensemble": ensemble}


def main() -> None:
    labels = ["sea", "city", "book"]
    distil = {"dim": 16, "hidden_dim": 16, "n_layers": 1, "n_heads": 2}
    classifiers = [
        tiny("bert-classifier", "bert", hf.BertForSequenceClassification, labels, **SIZES),
        tiny("distilbert-classifier", "distilbert", hf.DistilBertForSequenceClassification, labels, **distil),
        tiny("roberta-classifier", "roberta", hf.RobertaForSequenceClassification, labels, **SIZES),
    ]
    masked = [MODELS / f"tiny-{family}" for family in ("bert", "distilbert", "roberta")]
    logits = {}
    for folder in classifiers + masked:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        logits[folder.name] = rounded(heads.logits(str(folder), [tokenizer.encode(text).ids for text in TEXTS]))

    tagger = tiny("bert-tagger", "bert", hf.BertForTokenClassification, TAGS, **SIZES)
    tokenizer = hf.PreTrainedTokenizerFast(tokenizer_file=str(tagger / "tokenizer.json"))
    tags = heads.mentions(str(tagger), tokenizer, TEXTS)
    (EXPECTED / "tasks.json").write_text(json.dumps({"texts": TEXTS, "logits": logits, "tags": tags}) + "\n")
    (RESOURCES / "scores" / "statistics.json").write_text(json.dumps(statistics()) + "\n")


if __name__ == "__main__":
    main()
