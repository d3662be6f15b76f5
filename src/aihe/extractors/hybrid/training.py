"""Train the hybrid method: in each round the filter labels sentences for the GRU, whose terms then refit the filter."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.extractors.decnn.inference import BEGIN, INSIDE, OUTSIDE
from aihe.extractors.hybrid.inference import (
    NETWORK_FILE,
    DomainFilter,
    embed_candidates,
    normalize_words,
    validate_predictor,
)
from aihe.extractors.parsed import sample_sentences, write_settings
from aihe.extractors.protocol import TrainingData
from aihe.extractors.rules import find_candidates
from aihe.extractors.training import export_onnx
from aihe.hardware import select_device
from aihe.progress import log_info, track_progress
from aihe.text.syntax import Word, parse_sentences, require_parser

MAX_SENTENCES = 20_000
_MAX_SENTENCE_WORDS = 100
_HIDDEN_SIZE, _LAYER_COUNT = 48, 2
_BATCH_SIZE, _PREDICTION_BATCH_SIZE, _LEARNING_RATE = 64, 256, 1e-3
_ROUNDS, _DEFAULT_EPOCHS = 6, 10
_STEPS_PER_EPOCH = 32  # For any corpus: the size of the SemEval set, on which the paper tuned its rounds and epochs.

_MIN_DOMAIN_WORD_FREQUENCY = 75 / 368_551  # Per sentence: the paper's minimum count over the size of its corpus.
_PAPER_MIN_SIMILARITY = 0.40
# Cosines differ between vector spaces, so the threshold is lowered until it rejects at most this fraction. In the
# paper's space it costs a sixth of the candidates' recall.
_MAX_REJECTED_FRACTION = 0.2


def train(
    data: TrainingData,
    output_directory: Path,
    seed: int,
    epochs: int = 0,
    lemmas: bool = False,
    predictor: str = "classifier",
) -> None:
    """Train on the text of `data`, without its labels, and save to `output_directory` with the default `predictor`.

    `epochs` is per round, with 0 for the default. With `lemmas`, the filter and the GRU read lemmas instead of words.
    """
    validate_predictor(predictor)
    language, vectors = data.language, data.general
    require_parser(language)
    sentences = track_progress(sample_sentences(data, MAX_SENTENCES, seed), "Parsing")
    parses = list(parse_sentences((words[:_MAX_SENTENCE_WORDS] for words in sentences), language))
    candidates = [(index, term) for index, words in enumerate(parses) for term in find_candidates(words, language)]
    if not candidates:
        raise AiheError(f"The rules find no term in the {len(parses):,} sentences in {language!r}. Pass more reviews.")
    lemma_forms = find_most_common_forms(parses)
    inputs = [normalize_words(words, lemma_forms, use_lemmas=lemmas) for words in parses]
    lemmatized = [normalize_words(words, lemma_forms, use_lemmas=True) for words in parses]
    candidate_vectors = embed_candidates([inputs[index][term.start : term.stop] for index, term in candidates], vectors)
    word_counts = Counter(lemmatized[index][position] for index, term in candidates for position in term)
    domain_filter = fit_domain_filter(word_counts, len(parses), candidate_vectors, vectors)

    trainer = _GruTrainer(inputs, vectors, seed)
    log_info(f"Hybrid: {len(candidates):,} candidates in {len(parses):,} sentences, on {trainer.device.type.upper()}")
    for _ in track_progress(range(_ROUNDS), "Training"):
        tags = [[OUTSIDE] * len(words) for words in parses]
        for index, term in compress(candidates, domain_filter.accepts(candidate_vectors)):
            tags[index][term.start : term.stop] = [BEGIN] + [INSIDE] * (len(term) - 1)
        trainer.fit(tags, (epochs or _DEFAULT_EPOCHS) * _STEPS_PER_EPOCH)
        word_counts = Counter(lemmatized[index][position] for index, position in trainer.predict_term_words())
        if word_counts:
            domain_filter = fit_domain_filter(word_counts, len(parses), candidate_vectors, vectors)

    write_settings(
        data,
        output_directory,
        predictor=predictor,
        lemmas=lemmas,
        centre=domain_filter.centroid.tolist(),
        minimum=domain_filter.min_similarity,
        forms=lemma_forms if lemmas else {},
    )
    trainer.export_network(output_directory / NETWORK_FILE)


def find_most_common_forms(parses: Sequence[list[Word]]) -> dict[str, str]:
    """Map each lemma in `parses` to its most frequent form, where they differ. The lemma itself may have no vector."""
    form_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for words in parses:
        for word in words:
            form_counts[word.lemma][word.text.lower()] += 1
    return {lemma: form for lemma, counts in form_counts.items() if (form := counts.most_common(1)[0][0]) != lemma}


def fit_domain_filter(
    word_counts: Counter[str], sentence_count: int, candidate_vectors: np.ndarray, vectors: WordVectors
) -> DomainFilter:
    """Fit a filter to the `vectors` of the frequent words in `word_counts`.

    `word_counts` counts the words of the terms in `sentence_count` sentences. The threshold is calibrated on the
    `candidate_vectors` to be filtered, (candidates, dimension).
    """
    min_count = min(max(2, _MIN_DOMAIN_WORD_FREQUENCY * sentence_count), max(word_counts.values()))
    domain_words = {word: count for word, count in word_counts.items() if count >= min_count}
    weights = np.array(list(domain_words.values()))
    centroid = normalize_rows(weights @ normalize_rows(vectors.lookup(list(domain_words))))
    quantile = float(np.quantile(candidate_vectors @ centroid, _MAX_REJECTED_FRACTION))
    return DomainFilter(centroid, min(_PAPER_MIN_SIMILARITY, quantile))


class _GruNetwork(nn.Module):
    """A deep bidirectional GRU. `mean`, (dimension,), and the scalar `scale` standardize its input."""

    def __init__(self, mean: Tensor, scale: Tensor) -> None:
        super().__init__()
        # The attribute names are the tensor names in the ONNX file.
        self.centre, self.scale = nn.Buffer(mean), nn.Buffer(scale)
        self.gru = nn.GRU(len(mean), _HIDDEN_SIZE, _LAYER_COUNT, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(2 * _HIDDEN_SIZE, 3)

    def forward(self, vectors: Tensor) -> Tensor:
        """Map `vectors`, (batch, words, dimension), to the logits of Outside, Begin and Inside, (batch, words, 3)."""
        return self.tags(self.gru((vectors - self.centre) * self.scale)[0])


class _GruTrainer:
    """Trains the GRU on fixed `sentences` and frozen `vectors`. Batches are of one length, to avoid padding."""

    def __init__(self, sentences: Sequence[Sequence[str]], vectors: WordVectors, seed: int) -> None:
        torch.manual_seed(seed)
        self._rng = random.Random(seed)
        self.device, _ = select_device()
        vocabulary = list(dict.fromkeys(word for words in sentences for word in words))
        word_ids = {word: index for index, word in enumerate(vocabulary)}
        self._encoded = [[word_ids[word] for word in words] for words in sentences]
        self._indices_by_length: dict[int, list[int]] = defaultdict(list)
        for index, words in enumerate(sentences):
            self._indices_by_length[len(words)].append(index)
        embeddings = normalize_rows(vectors.lookup(vocabulary))  # (vocabulary, dimension)
        self._embeddings = torch.from_numpy(embeddings).to(self.device)
        # Vectors from a small corpus are nearly parallel, and too similar to learn from unless they are standardized.
        mean = self._embeddings.mean(0)
        self._network = _GruNetwork(mean, 0.5 / ((self._embeddings - mean).std() + 1e-4)).to(self.device)
        self._optimizer = torch.optim.Adam(self._network.parameters(), _LEARNING_RATE, fused=True)

    def fit(self, tags: Sequence[list[int]], steps: int) -> None:
        """Train for `steps` random batches on `tags`, which holds the BIO tags of each sentence."""
        for sentence in self._rng.choices(self._encoded, k=steps):
            bucket = self._indices_by_length[len(sentence)]
            batch = self._rng.sample(bucket, min(_BATCH_SIZE, len(bucket)))
            labels = torch.tensor([tags[index] for index in batch], device=self.device)  # (batch, words)
            nn.functional.cross_entropy(self._compute_logits(batch).flatten(0, 1), labels.flatten()).backward()
            nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
            self._optimizer.step()
            self._optimizer.zero_grad()

    @torch.no_grad()
    def predict_term_words(self) -> Iterator[tuple[int, int]]:
        """Yield the sentence index and position of every word that is predicted to be part of a term."""
        for bucket in self._indices_by_length.values():
            for start in range(0, len(bucket), _PREDICTION_BATCH_SIZE):
                batch = bucket[start : start + _PREDICTION_BATCH_SIZE]
                for row, position in (self._compute_logits(batch).argmax(2) != OUTSIDE).nonzero().tolist():
                    yield batch[row], position

    def export_network(self, path: Path) -> None:
        example_inputs = {"vectors": torch.zeros(1, 5, self._embeddings.shape[1])}
        export_onnx(self._network, example_inputs, {"vectors": {1: "words"}}, path)

    def _compute_logits(self, batch: list[int]) -> Tensor:
        """Return the logits, (batch, words, 3), of the sentences with the indices `batch`."""
        word_ids = torch.tensor([self._encoded[index] for index in batch], device=self.device)
        return self._network(self._embeddings[word_ids])
