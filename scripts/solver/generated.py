"""Estimates how common words are from the text that a language model writes."""

import re
from collections import Counter
from collections.abc import Sequence

TEXTS = 96
TOKENS_A_TEXT = 48
# The first tokens say more about the opening than about the language.
TOKENS_SKIPPED = 6
WORD_START = re.compile(r"[ ']\w+")


def frequencies(model: str, openings: Sequence[str]) -> Counter[str]:
    """Each one-token word's share of the text, with an equal say for each opening."""
    found = Counter[str]()
    for opening in openings:
        for token, share in token_shares(model, opening).items():
            if WORD_START.fullmatch(token):
                found[token[1:].lower()] += share / len(openings)
    return found


def token_shares(name: str, opening: str) -> dict[str, float]:
    """Averages the model's forecasts, which needs far less text than counting its choices."""
    # Imported late, as only the rebuild of a language that names a model needs them.
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name).eval()
    random = torch.Generator().manual_seed(0)
    tokens = torch.tensor([[tokenizer.bos_token_id, *tokenizer.encode(opening)]] * TEXTS)
    past, totals = None, torch.zeros(len(tokenizer), dtype=torch.float64)
    with torch.inference_mode():
        for step in range(TOKENS_A_TEXT):
            output = model(tokens, past_key_values=past, use_cache=True)
            past, chances = output.past_key_values, output.logits[:, -1].softmax(-1)
            if step >= TOKENS_SKIPPED:
                totals += chances.sum(0)
            draws = torch.rand(TEXTS, 1, generator=random)
            tokens = torch.searchsorted(chances.cumsum(-1), draws).clamp(max=len(tokenizer) - 1)
    shares = (totals / totals.sum()).tolist()
    return {tokenizer.decode([token]): share for token, share in enumerate(shares)}
