"""Train the perceptron tagger, and select its lexicons by cross-validation.

The learner is Collins's (2002) averaged structured perceptron, with a margin and feature dropout, compiled by numba.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, starmap
from pathlib import Path

import numpy as np
from numba import njit

from aihe.embeddings.classes.lexicon import Lexicon, read_lexicons
from aihe.errors import AiheError
from aihe.extractors.perceptron.features import HASH_BITS, FeatureHasher, create_lexicon_group, create_local_group
from aihe.extractors.perceptron.inference import OUTSIDE, TAGS, TRANSITION_MASK, Perceptron, decode_spans, encode_tags
from aihe.extractors.protocol import TrainingData
from aihe.progress import log_info, track_progress
from aihe.records import Sentence, hash_text
from aihe.storage.artifacts import read_json, write_json
from aihe.text.corpus import tokenize

DEFAULT_EPOCHS = 20
_TAG_COUNT = len(TAGS)
# The gold tag must lead by this many updates, inside a term and outside. The difference trades precision for recall.
_TERM_MARGIN, _OUTSIDE_MARGIN = 3, 1
# Dropout cycles through a fixed number of random feature subsets.
_FEATURE_KEEP_RATE, _FEATURE_SUBSET_COUNT = 0.7, 1009

_SELECTION_FILE = "selection.json"
_FOLD_COUNT, _SELECTION_EPOCHS = 5, 10
_MAX_SELECTION_SENTENCES, _MAX_COMBINED_LEXICONS = 4000, 12


def train(data: TrainingData, output_directory: Path, seed: int, epochs: int = 0) -> None:
    """Select lexicons of `data`, train on its labels, and save to `output_directory`. 0 `epochs` is the default.

    Cross-validation makes every choice, so the validation sentences are trained on too.
    """
    sentences = [*data.training, *data.validation]
    if not any(sentence.spans for sentence in sentences):
        raise AiheError(f"No labelled sentence in {data.language!r} has a term. Add some with --labels.")
    lexicons = read_lexicons(data.lexicons)
    selector = LexiconSelector(sentences, lexicons, seed)
    names = selector.select_best()
    log_info(
        f"Word classes: {', '.join(names) or 'none'}. Cross-validated F1 {100 * selector.compute_f1(names):.1f}; "
        f"{100 * selector.compute_f1([]):.1f} with none"
    )
    fit_perceptron(sentences, {name: lexicons[name] for name in names}, seed, epochs).save(output_directory)
    selector.save_scores(output_directory, names)


def fit_perceptron(
    sentences: Sequence[Sentence], lexicons: Mapping[str, Lexicon], seed: int, epochs: int = 0
) -> Perceptron:
    """Train a model on `sentences` with all of `lexicons`, for `epochs` or else `DEFAULT_EPOCHS`."""
    examples = _Examples(sentences, lexicons)
    buckets, features = examples.build_features(list(lexicons))
    weights, transitions = _fit_weights(examples, features, np.arange(len(sentences)), seed, epochs or DEFAULT_EPOCHS)
    is_nonzero = weights.any(1)
    return Perceptron(lexicons, buckets[is_nonzero].astype(np.uint32), weights[is_nonzero], transitions)


class LexiconSelector:
    """Searches for the best combination of `lexicons` by 5-fold cross-validation on `sentences`, split by review."""

    def __init__(self, sentences: Sequence[Sentence], lexicons: Mapping[str, Lexicon], seed: int) -> None:
        sample = sorted(sentences, key=lambda sentence: hash_text(sentence.review_id))[:_MAX_SELECTION_SENTENCES]
        _, review_indices = np.unique([hash_text(sentence.review_id) for sentence in sample], return_inverse=True)
        self._folds = review_indices % _FOLD_COUNT  # (sentences,)
        self._examples = _Examples(sample, lexicons)
        self._lexicons, self._seed = lexicons, seed
        self._scores: dict[tuple[str, ...], float] = {}  # The F1 of every evaluated combination, by sorted names.

    def select_best(self) -> tuple[str, ...]:
        """Return the best combination of all lexicons, or none if they do not improve on the local features."""
        return max((), self.select_among(list(self._lexicons)), key=self.compute_f1)

    def select_among(self, names: Sequence[str]) -> tuple[str, ...]:
        """Return the best combination of the lexicons `names`, by greedy forward selection.

        Each is scored alone. The best are then added in turn, Brown lexicons last as in the paper, and are retained
        if they improve F1. That selection competes with the best single lexicon and with all of the best together.
        """
        single_f1 = {name: self.compute_f1([name]) for name in track_progress(names, "Trying each lexicon")}
        ranked = sorted(names, key=lambda name: -single_f1[name])[:_MAX_COMBINED_LEXICONS]
        brown_last = sorted(ranked, key=lambda name: self._lexicons[name].kind == "brown")
        selected: list[str] = []
        for name in track_progress(brown_last, "Combining lexicons"):
            selected = max(selected, [*selected, name], key=self.compute_f1)
        return tuple(sorted(max(ranked[:1], selected or ranked, ranked, key=self.compute_f1)))

    def compute_f1(self, names: Sequence[str]) -> float:
        """Return the cross-validated F1, from 0 to 1, with the lexicons `names`. Results are cached."""
        key = tuple(sorted(names))
        if key not in self._scores:
            self._scores[key] = self._cross_validate(key)
        return self._scores[key]

    def save_scores(self, directory: Path, selected: Sequence[str]) -> None:
        """Write the `selected` combination and the F1 of every evaluated one to `directory`."""
        trials = [{"lexicons": names, "f1": f1} for names, f1 in self._scores.items()]
        write_json(
            directory / _SELECTION_FILE, {"lexicons": selected, "f1": self.compute_f1(selected), "tried": trials}
        )

    def load_scores(self, directory: Path) -> None:
        """Fill the cache from `directory`, where a selector with the same arguments saved its scores."""
        for trial in read_json(directory / _SELECTION_FILE)["tried"]:
            self._scores[tuple(trial["lexicons"])] = trial["f1"]

    def _cross_validate(self, names: Sequence[str]) -> float:
        examples = self._examples
        _, features = examples.build_features(names)
        correct_count = predicted_count = gold_count = 0
        for fold in range(_FOLD_COUNT):
            is_held_out = self._folds == fold
            training, held_out = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
            weights, transitions = _fit_weights(examples, features, training, self._seed, _SELECTION_EPOCHS)
            held_out_features = features[is_held_out.repeat(np.diff(examples.offsets))]
            scores = weights.take(held_out_features.T, 0).sum(0)  # (held-out tokens, tags)
            predictions = decode_spans(scores, transitions, [examples.token_spans[index] for index in held_out])
            for index, spans in zip(held_out, predictions, strict=True):
                correct_count += len(set(spans).intersection(examples.term_spans[index]))
                predicted_count += len(spans)
                gold_count += len(examples.term_spans[index])
        return 2 * correct_count / max(predicted_count + gold_count, 1)


class _Examples:
    """Labelled `sentences` as arrays. Features are hashed once, and reused for any subset of `lexicons`."""

    def __init__(self, sentences: Sequence[Sentence], lexicons: Mapping[str, Lexicon]) -> None:
        self.token_spans, words = zip(*(tokenize(sentence.text) for sentence in sentences), strict=True)
        self.term_spans = [sentence.spans for sentence in sentences]
        self.offsets = np.cumsum([0, *map(len, words)])  # (sentences + 1,): each sentence's range of tokens.
        tags = chain.from_iterable(map(encode_tags, self.token_spans, self.term_spans, strict=True))
        self.tags = np.fromiter(tags, int)  # (tokens,)
        self._local_buckets, *lexicon_buckets = (
            np.stack(list(FeatureHasher([group]).generate_buckets(words)), 1)  # (tokens, features of the group)
            for group in (create_local_group(), *starmap(create_lexicon_group, lexicons.items()))
        )
        self._lexicon_buckets = dict(zip(lexicons, lexicon_buckets, strict=True))

    def build_features(self, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return the buckets that the lexicons `names` use, (buckets,), and indices into them, (tokens, features)."""
        buckets = np.hstack([self._local_buckets, *(self._lexicon_buckets[name] for name in names)])
        is_used = np.zeros(2**HASH_BITS, bool)
        is_used[buckets] = True
        return np.flatnonzero(is_used), (is_used.cumsum(dtype=np.uint32) - 1)[buckets]


def _fit_weights(
    examples: _Examples, features: np.ndarray, sentence_indices: np.ndarray, seed: int, epochs: int
) -> tuple[np.ndarray, np.ndarray]:
    """Train on the `sentence_indices` of `examples`, whose `features` are (tokens, features).

    Returns the averaged feature weights, (buckets, tags), and transition weights, (previous tag, next tag).
    """
    rng = np.random.default_rng(seed)
    feature_count = features.shape[1]
    subset_size = int(np.ceil(_FEATURE_KEEP_RATE * feature_count))
    schedule = np.concatenate([rng.permutation(sentence_indices) for _ in range(epochs)])
    subsets = np.sort(rng.random((_FEATURE_SUBSET_COUNT, feature_count)).argsort()[:, :subset_size]).astype(np.uint32)
    gold_margins = np.where(np.equal(TAGS, OUTSIDE), _OUTSIDE_MARGIN, _TERM_MARGIN)
    margins = gold_margins[:, None] * (1 - np.eye(_TAG_COUNT)) * feature_count
    weights, corrections = np.zeros((2, _TAG_COUNT + features.max(initial=0) + 1, _TAG_COUNT), np.float32)
    scores, predicted_tags = np.zeros((len(examples.tags), _TAG_COUNT)), examples.tags.copy()
    _run_updates(
        weights,
        corrections,
        features,
        examples.offsets,
        examples.tags,
        schedule,
        subsets,
        margins,
        scores,
        predicted_tags,
    )
    averaged = weights - corrections
    return averaged[:-_TAG_COUNT] * np.float32(subset_size / feature_count), averaged[-_TAG_COUNT:] + TRANSITION_MASK


@njit
def _run_updates(
    weights: np.ndarray,  # (buckets + tags, tags): the last rows are the transitions.
    corrections: np.ndarray,  # Like `weights`: the sum of each update times the fraction of training before it.
    features: np.ndarray,  # (tokens, features): rows of `weights`.
    offsets: np.ndarray,  # (sentences + 1,)
    gold_tags: np.ndarray,  # (tokens,)
    schedule: np.ndarray,  # (steps,): the sentence of each step.
    subsets: np.ndarray,  # (subsets, subset size): the columns of `features` that dropout retains.
    margins: np.ndarray,  # (gold tag, predicted tag)
    scores: np.ndarray,  # (tokens, tags): a buffer.
    predicted_tags: np.ndarray,  # (tokens,): a buffer.
) -> None:
    """Decode each sentence of `schedule`, and update `weights` and `corrections` in place."""
    for step, sentence in enumerate(schedule):
        start, end = offsets[sentence], offsets[sentence + 1]
        for token in range(start, end):
            for tag in range(_TAG_COUNT):
                scores[token, tag] = margins[gold_tags[token], tag]
            for column in subsets[(step + token) % _FEATURE_SUBSET_COUNT]:
                for tag in range(_TAG_COUNT):
                    scores[token, tag] += weights[features[token, column], tag]
        decode_sentence(scores[start:end], weights[-_TAG_COUNT:], predicted_tags[start:end])
        for tags, sign in ((gold_tags, 1), (predicted_tags, -1)):
            previous_tag, correction = OUTSIDE, sign * step / len(schedule)
            for token in range(start, end + 1):
                tag = tags[token] if token < end else OUTSIDE
                weights[previous_tag - _TAG_COUNT, tag] += sign
                corrections[previous_tag - _TAG_COUNT, tag] += correction
                previous_tag = tag
                if token < end and gold_tags[token] != predicted_tags[token]:
                    for column in subsets[(step + token) % _FEATURE_SUBSET_COUNT]:
                        weights[features[token, column], tag] += sign
                        corrections[features[token, column], tag] += correction


@njit
def decode_sentence(scores: np.ndarray, transitions: np.ndarray, tags: np.ndarray) -> None:
    """Write one sentence's Viterbi path to `tags`, (tokens,), overwriting `scores`, (tokens, tags).

    `transitions` is (previous tag, next tag). Serving uses `decode_tags` instead, so that it compiles nothing.
    """
    for token in range(len(scores)):
        for tag in range(_TAG_COUNT):
            best_score = -np.inf
            for previous_tag in range(_TAG_COUNT) if token else range(OUTSIDE, OUTSIDE + 1):
                path_score = scores[token - 1, previous_tag] if token else 0.0
                score = path_score + transitions[previous_tag, tag] + TRANSITION_MASK[previous_tag, tag]
                best_score = max(best_score, score)
            scores[token, tag] += best_score
    next_tag = OUTSIDE
    for token in range(len(scores) - 1, -1, -1):
        best_score = -np.inf
        for tag in range(_TAG_COUNT):
            score = scores[token, tag] + transitions[tag, next_tag] + TRANSITION_MASK[tag, next_tag]
            if score > best_score:
                best_score, tags[token] = score, tag
        next_tag = tags[token]
