#!/usr/bin/env python3
"""Writes what transformers and PyTorch's AdamW make of one batch, on each tiny checkpoint of the BERT family."""

import json
from typing import Any

import torch
import transformers as hf
from make_encoder_fixtures import EXPECTED, RESOURCES
from safetensors.torch import save_file
from tokenizers import Tokenizer

# Two of one length, one of a single token, and one that spells out the padding token.
TEXTS = [
    "Porto lies on the river, and the train from Lisbon stops there on Monday.",
    "the harbour of Porto",
    "the harbour of Porto",
    "A",
    "Tokyo <pad> and [PAD] Paris are old",
    "Washington is in the country",
]
TOPICS = [0, 2, 1, 1, 0, 2]
RATES = [2e-3, 4e-3, 3e-3, 2e-3, 1e-3]
DROPOUT_DRAWS = 400


def examples(tokenizer: Tokenizer, task: str) -> list[dict[str, list[int]]]:
    made = []
    for number, text in enumerate(TEXTS):
        ids = tokenizer.encode(text).ids
        places = [0] if task == "topic" else list(range(1, len(ids) - 1, 3 + number % 2))
        targets = [TOPICS[number]] if task == "topic" else [ids[place] for place in places]
        shown = [4 if task == "mlm" and place in places[::2] else token for place, token in enumerate(ids)]
        made.append({"ids": shown, "places": places, "targets": targets})
    return made


def padded(batch: list[dict[str, list[int]]], task: str, pad: int) -> dict[str, torch.Tensor]:
    ids = torch.full((len(batch), max(len(example["ids"]) for example in batch)), pad)
    seen, labels = torch.zeros_like(ids), torch.full_like(ids, -100)
    for row, example in enumerate(batch):
        ids[row, : len(example["ids"])] = torch.tensor(example["ids"])
        seen[row, : len(example["ids"])] = 1
        labels[row, example["places"]] = torch.tensor(example["targets"])
    return {"input_ids": ids, "attention_mask": seen, "labels": labels[:, 0] if task == "topic" else labels}


@torch.no_grad()
def losses_with_dropout(model: torch.nn.Module, inputs: dict[str, torch.Tensor]) -> torch.Tensor:
    copies = {name: torch.cat([tensor] * DROPOUT_DRAWS) for name, tensor in inputs.items()}
    losses = torch.nn.functional.cross_entropy(model.train()(**copies).logits, copies["labels"], reduction="none")
    return losses.view(DROPOUT_DRAWS, -1).mean(1)


def expected(family: str, task: str, tensors: dict[str, torch.Tensor]) -> dict[str, Any]:
    folder = RESOURCES / "models" / f"tiny-{family}"
    kind = hf.AutoModelForSequenceClassification if task == "topic" else hf.AutoModelForMaskedLM
    torch.manual_seed(0)
    model, loading = kind.from_pretrained(folder, dtype=torch.float32, num_labels=3, output_loading_info=True)
    # XLM-RoBERTa lists the tied table under the head's name, and the others under that of the embeddings.
    table = "roberta.embeddings.word_embeddings.weight"
    named = {table if name == "lm_head.decoder.weight" else name: each for name, each in model.named_parameters()}
    drawn = sorted(name for name in loading["missing_keys"] if name in named)
    for name in drawn:
        tensors[f"{family}/{task}/start/{name}"] = named[name].data.normal_(std=0.2).clone()
    batch = examples(Tokenizer.from_file(str(folder / "tokenizer.json")), task)
    inputs = padded(batch, task, model.config.pad_token_id)

    noisy = losses_with_dropout(model, inputs) if task == "topic" else torch.zeros(2)
    model.eval()
    groups = [
        {"params": [each for each in named.values() if each.dim() > 1], "weight_decay": 0.01},
        {"params": [each for each in named.values() if each.dim() == 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups)
    losses, sizes = [], {}
    for step, rate in enumerate(RATES):
        loss = model(**inputs).loss
        loss.backward()
        losses.append(loss.item())
        for name, parameter in named.items() if step == 0 else []:
            # Without the zeros at its end, which are most of the position table.
            sizes[name] = int(parameter.grad.flatten().nonzero().max()) + 1
            tensors[f"{family}/{task}/gradient/{name}"] = parameter.grad.flatten()[: sizes[name]].clone()
        torch.nn.utils.clip_grad_norm_(named.values(), 1.0)
        for group in optimizer.param_groups:
            group["lr"] = rate
        optimizer.step()
        optimizer.zero_grad()
    positions = next(parameter for name, parameter in named.items() if "position_embeddings" in name)
    return {
        "batch": batch,
        "drawn": drawn,
        "sizes": sizes,
        "rates": RATES,
        "losses": losses,
        "lastPosition": positions[-1].tolist(),
        "dropoutMean": noisy.mean().item(),
        "dropoutDeviation": noisy.std().item(),
    }


def main() -> None:
    tensors: dict[str, torch.Tensor] = {}
    families = ["bert", "distilbert", "roberta", "xlm-roberta"]
    cases = {f"{family}/{task}": expected(family, task, tensors) for family in families for task in ("topic", "mlm")}
    save_file(tensors, EXPECTED / "training.safetensors")
    (EXPECTED / "training.json").write_text(json.dumps(cases) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
