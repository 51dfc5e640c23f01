#!/usr/bin/env python3
"""Prints the GFLOP of the linear layers that a file needs at the least.

usage: work.py RECORDS.jsonl MODEL last|mean

That is every token up to a causal model's last mention, without padding, and in the last block only the keys and
values of tokens outside mentions.
"""

import json
import sys

import torch
from reference import states
from transformers import AutoConfig, AutoModel


def main() -> None:
    path, name, pooling = sys.argv[1:]
    config = AutoConfig.from_pretrained(name)
    with torch.device("meta"):
        model = AutoModel.from_config(config)
    block = sum(p.numel() for key, p in model.named_parameters() if ".0." in key and p.dim() == 2)
    heads = config.num_attention_heads
    head_width = getattr(config, "head_dim", None) or config.hidden_size // heads
    keys_and_values = 2 * config.hidden_size * getattr(config, "num_key_value_heads", heads) * head_width

    causal = config.model_type not in states.BIDIRECTIONAL
    with open(path, encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines if line.strip()]
    sequences = states.sequences(records, states.load_tokenizer(name), echo=causal, cut=causal)
    tokens = sum(len(s.ids) for s in sequences)
    pooled = sum(len({t for span in s.spans for t in (span[-1:] if pooling == "last" else span)}) for s in sequences)
    whole = tokens * ((config.num_hidden_layers - 1) * block + keys_and_values)
    print(2 * (whole + pooled * (block - keys_and_values)) / 1e9)


if __name__ == "__main__":
    main()
