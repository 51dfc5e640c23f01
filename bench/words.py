"""What transformers says next: the expected values for first words and for patched logits."""

import re

import torch
from tokenizers import Tokenizer

MAX_TOKENS = 8


@torch.inference_mode()
def first_word(model: torch.nn.Module, tokenizer: Tokenizer, prompt: str) -> tuple[str, float]:
    """The first word of greedy `generate`, and the least lead of a chosen token's logit until that word has ended."""
    ids = torch.tensor([tokenizer.encode(prompt).ids])
    out = model.generate(
        ids,
        attention_mask=torch.ones_like(ids),
        do_sample=False,
        max_new_tokens=MAX_TOKENS,
        pad_token_id=0,
        output_logits=True,
        return_dict_in_generate=True,
    )
    written = out.sequences[0, ids.shape[1] :].tolist()
    found = re.search(r"[^\W_]+", tokenizer.decode(written))
    word = found.group() if found else ""
    lead = float("inf")
    for step, logits in enumerate(out.logits):
        best, second = logits[0].topk(2).values.tolist()
        lead = min(lead, best - second)
        if word and re.search(re.escape(word) + ".", tokenizer.decode(written[: step + 1]), re.DOTALL):
            break
    return word, lead


@torch.inference_mode()
def patched_logits(
    model: torch.nn.Module, tokenizer: Tokenizer, prefix: str, rest: str, layer: int | None, state: torch.Tensor
) -> list[float]:
    """The logits of " A" and " B", with the prefix's last token given that state at that layer by a forward hook."""
    marked = len(tokenizer.encode(prefix).ids) - 1
    base = model.base_model
    blocks, norm = (base.h, base.ln_f) if hasattr(base, "h") else (base.layers, base.norm)

    def replace(states: torch.Tensor) -> None:
        states[0, marked] = state

    if layer is None:
        hooks = []
    elif layer < len(blocks):
        hooks = [blocks[layer].register_forward_pre_hook(lambda _, inputs: replace(inputs[0]))]
    else:
        hooks = [norm.register_forward_hook(lambda _, __, output: replace(output))]
    logits = model(torch.tensor([tokenizer.encode(prefix + rest + " A").ids[:-1]]), logits_to_keep=1).logits[0, -1]
    for hook in hooks:
        hook.remove()
    return [logits[tokenizer.encode(rest + answer).ids[-1]].item() for answer in (" A", " B")]
