"""Train domain word vectors with fastText's skip-gram on the reviews of one language."""

import random
import tempfile
from collections import Counter
from pathlib import Path

from aihe.embeddings.formats import VocabularyFilter, read_fasttext_binary
from aihe.embeddings.vectors import WordVectors
from aihe.errors import AiheError, require_modules
from aihe.progress import log_info
from aihe.text.corpus import read_corpus

_TARGET_TRAINING_TOKENS = 4_000_000  # Summed over all epochs.


def train_fasttext(
    corpus: Path,
    seed: int = 0,
    dimension: int = 100,
    subwords: bool = True,
    window: int = 5,
    min_count: int = 0,
    epochs: int = 0,
) -> WordVectors:
    """Train vectors of the lower-case words of the file `corpus`. Without `subwords` the model is word2vec.

    A `min_count` or `epochs` of 0 is derived from the corpus size; from a million tokens up, these are fastText's
    defaults. Training uses one thread, since several are not deterministic.
    """
    require_modules("fasttext")
    import fasttext

    lines = [" ".join(words).lower() + "\n" for words in read_corpus(corpus)]
    word_counts = Counter(word for line in lines for word in line.split())
    token_count = word_counts.total()
    min_count = min_count or (5 if token_count >= 1_000_000 else 2 if token_count >= 20_000 else 1)
    vocabulary_size = sum(count >= min_count for count in word_counts.values())
    if vocabulary_size < 2:
        raise AiheError(f"{corpus} has fewer than two words that occur {min_count} or more times. Pass more reviews.")
    epochs = epochs or min(50, max(5, _TARGET_TRAINING_TOKENS // token_count))
    log_info(f"fastText: {token_count:,} tokens, {vocabulary_size:,} words, {epochs} epochs")
    random.Random(seed).shuffle(lines)  # fastText's Python interface takes no seed for unsupervised models.
    with tempfile.TemporaryDirectory() as directory:
        text_path, model_path = Path(directory, "corpus.txt"), Path(directory, "model.bin")
        with text_path.open("w", encoding="utf-8") as file:
            file.writelines(lines)
        fasttext.train_unsupervised(
            str(text_path),
            dim=dimension,
            ws=window,
            epoch=epochs,
            minCount=min_count,
            minn=3 if subwords else 0,
            maxn=6 if subwords else 0,
            bucket=min(2_000_000, 30 * vocabulary_size) if subwords else 0,
            t=max(1e-4, 10 / token_count),  # The default threshold would subsample most of a small corpus away.
            thread=1,
            verbose=0,
        ).save_model(str(model_path))
        with model_path.open("rb") as model_file:
            # fastText adds an end-of-sentence token to the vocabulary.
            return read_fasttext_binary(model_file, model_path, VocabularyFilter((), vocabulary_size + 1))
