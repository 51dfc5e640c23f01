#!/usr/bin/env python3
"""Writes the tiny GPT-2 checkpoint and the vectors that transformers gives for the encoder's tests.

Needs torch, transformers, tokenizers and safetensors, and downloads distilbert/distilgpt2. The tests read only
the committed results.
"""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoModel, GPT2Config, GPT2LMHeadModel

RESOURCES = Path(__file__).parent.parent / "resources"
TINY = RESOURCES / "models" / "tiny-gpt2"
EXPECTED = RESOURCES / "expected"

TRAINING_TEXT = """
The river runs through the old city and meets the sea at the harbour. In the morning the train leaves Lisbon for
Porto, and in the evening it comes back. She was born in Paris and moved to London, where she founded a company.
The president of the university opened a new station with the mayor. They flew from Tokyo to Washington on Monday.
His first book is about the history of the country and the people who lived there. Which of these teams won the
national championship that year? The government announced that the election would be held in the spring.
"""

# Settings that change the arithmetic but not the weights. EncoderTest reads the same file.
VARIANTS: dict[str, dict[str, Any]] = {
    "exact-gelu": {"activation_function": "gelu"},
    "relu": {"activation_function": "relu"},
    "silu": {"activation_function": "silu"},
    "unscaled": {"scale_attn_weights": False},
    "scaled-by-layer": {"scale_attn_by_inverse_layer_idx": True},
    "large-epsilon": {"layer_norm_epsilon": 0.1},
}


def make_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=512, special_tokens=["<|endoftext|>"], initial_alphabet=pre_tokenizers.ByteLevel.alphabet()
    )
    tokenizer.train_from_iterator([TRAINING_TEXT.replace("\n", " ")], trainer)
    return tokenizer


@torch.no_grad()
def make_tiny(tokenizer: Tokenizer) -> None:
    torch.manual_seed(0)
    config = GPT2Config(
        vocab_size=tokenizer.get_vocab_size(),
        n_embd=32,
        n_layer=3,
        n_head=4,
        n_inner=96,
        bos_token_id=0,
        eos_token_id=0,
    )
    model = GPT2LMHeadModel(config)
    # The usual start has zero biases and unit norms, which would hide a mix-up between them.
    for name, parameter in model.named_parameters():
        gain = "ln_" in name and name.endswith("weight")
        parameter.normal_(mean=1.0 if gain else 0.0, std=0.2)
    model.save_pretrained(TINY)
    (TINY / "generation_config.json").unlink(missing_ok=True)
    tokenizer.save(str(TINY / "tokenizer.json"), pretty=False)


@torch.inference_mode()
def vectors(model: torch.nn.Module, tokenizer: Tokenizer, records: list[dict[str, Any]], pooling: str) -> torch.Tensor:
    """[layers + 1, mentions, width], from whole sentences, one at a time."""
    pooled = []
    for record in records:
        text = record["text"]
        encoding = tokenizer.encode(f"{text} {text}")
        states = torch.cat(model(torch.tensor([encoding.ids]), output_hidden_states=True).hidden_states)
        for mention in record["mentions"]:
            start, end = mention["start"] + len(text) + 1, mention["end"] + len(text) + 1
            tokens = [i for i, (a, b) in enumerate(encoding.offsets) if a < end and b > start]
            pooled.append(states[:, tokens[-1:] if pooling == "last" else tokens].mean(1))
    return torch.stack(pooled, dim=1)


def load(name: str, **settings: object) -> torch.nn.Module:
    return AutoModel.from_pretrained(name, dtype=torch.float32, **settings).eval()


def main() -> None:
    lines = (RESOURCES / "inputs" / "awkward.jsonl").read_text(encoding="utf-8").splitlines()
    records = [json.loads(line) for line in lines]
    EXPECTED.mkdir(exist_ok=True)

    tokenizer = make_tokenizer()
    make_tiny(tokenizer)
    tiny = {pooling: vectors(load(str(TINY)), tokenizer, records, pooling) for pooling in ("last", "mean")}
    for name, settings in VARIANTS.items():
        tiny[name] = vectors(load(str(TINY), **settings), tokenizer, records[:2], "last")
    control = {"text": "a\0b \U0001f389 Porto", "mentions": [{"start": 1, "end": 2}, {"start": 6, "end": 11}]}
    tiny["nul"] = vectors(load(str(TINY)), tokenizer, [control], "last")
    save_file(tiny, EXPECTED / "tiny-gpt2.safetensors")
    (EXPECTED / "tiny-gpt2-variants.json").write_text(json.dumps(VARIANTS, indent=2) + "\n", encoding="utf-8")

    real = "distilbert/distilgpt2"
    tokenizer = Tokenizer.from_file(hf_hub_download(real, "tokenizer.json"))
    save_file({"last": vectors(load(real), tokenizer, records[:3], "last")}, EXPECTED / "distilgpt2.safetensors")


if __name__ == "__main__":
    main()
