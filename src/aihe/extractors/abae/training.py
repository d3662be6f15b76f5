"""Train ABAE, and tune the attention threshold above which a noun is a term."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError, require_modules
from aihe.extractors.abae.inference import Abae, score_noun_runs, select_content_words
from aihe.extractors.parsed import sample_sentences, write_settings
from aihe.extractors.protocol import TrainingData
from aihe.progress import log_info, track_progress
from aihe.text.corpus import tokenize
from aihe.text.syntax import parse_sentences, require_parser

DEFAULT_TOPIC_COUNT = 14
DEFAULT_THRESHOLD = 0.1  # Used when there are no labels.
MAX_SENTENCES = 200_000
_MAX_SENTENCE_WORDS = 50
_MAX_KMEANS_WORDS = 9_000  # The topics are initialized with the k-means centroids of the most frequent words.
_DEFAULT_EPOCHS, _MAX_STEPS_PER_EPOCH = 15, 1_000
_BATCH_SIZE, _NEGATIVE_SAMPLES = 50, 20
_CANDIDATE_THRESHOLDS = np.arange(21) / 40
_MAX_TUNING_SENTENCES = 5_000


def train(
    data: TrainingData, output_directory: Path, seed: int, epochs: int = 0, topic_count: int = DEFAULT_TOPIC_COUNT
) -> None:
    """Train on the text and domain vectors of `data`, into `output_directory`. Labels only tune the threshold."""
    require_parser(data.language)
    sentences = [
        list(select_content_words(words, data.language).values())
        for words in sample_sentences(data, MAX_SENTENCES, seed)
    ]
    model = fit_abae(sentences, data.domain, topic_count, seed, epochs)
    write_settings(data, output_directory, threshold=_tune_threshold(model, data))
    model.save(output_directory)


def fit_abae(
    sentences: Sequence[Sequence[str]],
    vectors: WordVectors,
    topic_count: int = DEFAULT_TOPIC_COUNT,
    seed: int = 0,
    epochs: int = 0,
) -> Abae:
    """Learn `topic_count` topics in the space of `vectors`. With 0 `epochs` the default applies.

    `sentences` are not preprocessed here: prepare them with `select_content_words`.
    """
    require_modules("tensorflow")
    vocabulary = [word for word, _ in Counter(word for words in sentences for word in words).most_common()]
    embeddings = normalize_rows(vectors.lookup(vocabulary))  # (vocabulary, dimension)
    known_indices = np.flatnonzero(embeddings.any(1))
    word_ids = {vocabulary[index]: index + 1 for index in known_indices.tolist()}  # 0 is for padding.
    if not 1 <= topic_count <= len(word_ids):
        raise AiheError(
            f"ABAE cannot find {topic_count} topics in {len(word_ids):,} words. Request fewer, or pass more reviews."
        )
    with threadpool_limits(1):  # Several threads are not deterministic.
        kmeans = KMeans(topic_count, n_init=3, random_state=seed).fit(embeddings[known_indices[:_MAX_KMEANS_WORDS]])
    embeddings = np.pad(embeddings, ((1, 0), (0, 0)))
    encoded = [[word_ids[word] for word in words if word in word_ids][:_MAX_SENTENCE_WORDS] for words in sentences]
    encoded = [ids for ids in encoded if ids]
    steps = (epochs or _DEFAULT_EPOCHS) * min(_MAX_STEPS_PER_EPOCH, math.ceil(len(encoded) / _BATCH_SIZE))
    log_info(
        f"ABAE: {topic_count} topics from {len(encoded):,} sentences and {len(word_ids):,} words, in {steps:,} steps"
    )

    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")  # oneDNN prints a warning at any log level.
    from aihe.extractors.abae.network import AbaeNetwork

    rng = np.random.default_rng(seed)
    network = AbaeNetwork(embeddings, normalize_rows(kmeans.cluster_centers_), rng)
    network.fit(_generate_batches(encoded, embeddings, steps, rng))
    return Abae(vectors, network.attention.numpy(), network.bias.numpy(), normalize_rows(network.topics.numpy()))


def _generate_batches(
    sentences: list[list[int]], embeddings: np.ndarray, steps: int, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield `steps` random batches: padded word ids, (batch, words), and negatives, (batch, negatives, dimension)."""
    means = np.empty((len(sentences), embeddings.shape[1]), np.float32)
    for index, word_ids in enumerate(sentences):
        means[index] = normalize_rows(embeddings[word_ids].sum(0))
    for _ in track_progress(range(steps), "Training"):
        batch = [sentences[index] for index in rng.integers(len(sentences), size=_BATCH_SIZE)]
        max_length = max(map(len, batch))
        padded = np.array([word_ids + [0] * (max_length - len(word_ids)) for word_ids in batch], np.int32)
        yield padded, means[rng.integers(len(sentences), size=(_BATCH_SIZE, _NEGATIVE_SAMPLES))]


def _tune_threshold(model: Abae, data: TrainingData) -> float:
    """Return the threshold with the best F1 on the labels. The optimum depends on the vectors and sentence lengths."""
    sentences = [*data.validation, *data.training][:_MAX_TUNING_SENTENCES]
    gold_count = sum(len(sentence.spans) for sentence in sentences)
    if not gold_count:
        return DEFAULT_THRESHOLD
    tokenized = [tokenize(sentence.text) for sentence in sentences]
    parses = parse_sentences((words for _, words in track_progress(tokenized, "Parsing")), data.language)
    predicted_counts, correct_counts = np.zeros((2, len(_CANDIDATE_THRESHOLDS)))
    for sentence, (spans, _), words in zip(sentences, tokenized, parses, strict=True):
        for term, attention in score_noun_runs(model, words, data.language):
            is_predicted = attention > _CANDIDATE_THRESHOLDS
            predicted_counts += is_predicted
            if (spans[term[0]][0], spans[term[-1]][1]) in sentence.spans:
                correct_counts += is_predicted
    return float(_CANDIDATE_THRESHOLDS[(correct_counts / (gold_count + predicted_counts)).argmax()])
