"""The word class lexicons that the perceptron's benchmarks share.

They are trained on first use and cached. To train them in advance: python -m benchmarks.lexicons en es
"""

import shutil
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from aihe.embeddings.classes.training import train_default_lexicons
from aihe.embeddings.formats import read_vectors
from aihe.embeddings.vectors import WordVectors
from aihe.extractors.protocol import TrainingData
from aihe.extractors.transformer.config import SMALL_ENCODER
from aihe.extractors.transformer.pretrained import fetch_encoder
from aihe.extractors.transformer.tokenization import SubwordTokenizer
from aihe.labels.splits import Splits
from aihe.storage.transfers import open_scratch_space
from aihe.text.corpus import list_vocabulary, write_corpus
from benchmarks.common import RUNS_DIRECTORY
from benchmarks.paper_data import SPACY_PACKAGES, load_splits, prepare_corpus, read_muse_dictionary

_MAX_ENCODED_WORDS = 50_000
_BATCH_SIZE = 256


def prepare_lexicons(language: str) -> list[Path]:
    """Return the lexicon files of `language`. If they do not exist, train them on reviews and training sentences.

    English uses only reviews, because one year's training sentences are another year's test sentences.
    """
    directory = RUNS_DIRECTORY / "lexicons" / language
    if not directory.exists():
        with open_scratch_space() as scratch:
            splits = load_splits(language)
            sentences = [] if language == "en" else splits.train + splits.validation
            corpus = scratch.create_directory() / "corpus.txt"
            write_corpus([sentence.text for sentence in sentences], corpus)
            corpus.write_bytes(prepare_corpus(language).read_bytes() + corpus.read_bytes())
            words = list_vocabulary(corpus)
            if language in SPACY_PACKAGES:
                pretrained = {"spacy": read_vectors(SPACY_PACKAGES[language], words)}
            else:
                words += [word for word, _ in read_muse_dictionary(language)]
                pretrained = {"encoder": _encode_words(fetch_encoder(SMALL_ENCODER, scratch), words)}
            temporary_directory = scratch.create_directory()
            train_default_lexicons(corpus, temporary_directory, seed=0, pretrained=pretrained)
            shutil.copytree(temporary_directory, directory)
    return sorted(directory.iterdir())


def create_perceptron_data(language: str, splits: Splits, lexicon_files: Sequence[Path]) -> TrainingData:
    """Combine the `splits` and `lexicon_files` of `language` with empty word vectors, which a perceptron ignores."""
    empty_vectors = WordVectors([], np.zeros((0, 0), np.float32))
    corpus = prepare_corpus(language)
    return TrainingData(language, splits.train, splits.validation, corpus, empty_vectors, empty_vectors, lexicon_files)


def _encode_words(encoder_directory: Path, words: list[str]) -> WordVectors:
    """Embed each of `words`, without context, as the mean of the encoder's final hidden states."""
    import torch

    from aihe.extractors.transformer.encoder import EMBEDDING_TABLE_KEY, Encoder, read_pretrained
    from aihe.hardware import select_device

    words = list(dict.fromkeys(map(str.lower, words)))[:_MAX_ENCODED_WORDS]
    config, weights = read_pretrained(encoder_directory)
    encoder, embeddings = Encoder(config, weights).eval(), weights[EMBEDDING_TABLE_KEY]
    tokenizer = SubwordTokenizer(encoder_directory / "tokenizer.json")
    subword_ids = [tokenizer.encode_phrase(word) for word in words]
    matrix = np.zeros((len(words), embeddings.shape[1]), np.float32)

    def count_subwords(word_index: int) -> int:
        return len(subword_ids[word_index])

    _, use_bf16 = select_device()
    with torch.no_grad(), torch.autocast("cpu", enabled=use_bf16):
        # Words of equal length need no padding.
        for _, same_length_indices in groupby(sorted(range(len(words)), key=count_subwords), count_subwords):
            for word_indices in torch.tensor(list(same_length_indices)).split(_BATCH_SIZE):
                batch = torch.tensor([subword_ids[index] for index in word_indices])  # (words, subwords)
                matrix[word_indices.numpy()] = encoder(embeddings[batch], batch >= 0).float().mean(1).numpy()
    return WordVectors(words, matrix)


def main() -> None:
    for language in sys.argv[1:]:
        prepare_lexicons(language)


if __name__ == "__main__":
    main()
