"""Derive general word vectors from a transformer encoder, for a run that has no pretrained ones."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from aihe.embeddings.formats import add_subword_vectors
from aihe.embeddings.vectors import WordVectors
from aihe.errors import AiheError
from aihe.progress import log_info

_MAX_WORDS = 50_000


def derive_vectors(encoder_directory: Path, words: Iterable[str]) -> WordVectors:
    """Embed each of `words`, in lower case, as the centred mean of its subword embeddings in `encoder_directory`.

    `words` should be in descending order of frequency, since only the first `_MAX_WORDS` are embedded.
    """
    vocabulary = list(dict.fromkeys(map(str.lower, words)))[:_MAX_WORDS]
    log_info(f"No general word vectors were given, so {len(vocabulary):,} are derived from the encoder's subwords.")
    try:
        with safe_open(encoder_directory / "model.safetensors", "np") as weights:
            (name,) = [name for name in list(weights.keys()) if name.endswith("embeddings.word_embeddings.weight")]
            table = weights.get_tensor(name).astype(np.float32)  # (subwords, dimension)
    except (ValueError, TypeError, SafetensorError) as error:  # NumPy has no bf16.
        raise AiheError(
            f"{encoder_directory} is damaged, or is not a BERT or XLM-R encoder in fp32 or fp16. "
            "Pass such an encoder, or word vectors."
        ) from error
    tokenizer = Tokenizer.from_file(str(encoder_directory / "tokenizer.json"))
    tokenizer.no_padding()
    token_ids = {word: ids for word in vocabulary if (ids := tokenizer.encode(word, add_special_tokens=False).ids)}
    matrix = np.array([table[ids].mean(0) for ids in token_ids.values()]).reshape(-1, table.shape[1]) - table.mean(0)
    return add_subword_vectors(WordVectors(list(token_ids), matrix.astype(np.float32)))
