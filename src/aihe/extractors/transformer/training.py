"""Train a transformer extractor from labels and a pretrained encoder: prune, fine-tune, export and calibrate."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from aihe.extractors.registry import CONFIG_FILE
from aihe.extractors.transformer.compression import prune_feed_forward, smooth_activations
from aihe.extractors.transformer.config import TRAINING_CONFIGS
from aihe.extractors.transformer.data import (
    Example,
    bucket_by_length,
    create_distillation_examples,
    create_examples,
    list_aspects,
    matches_aspect,
    substitute_terms,
)
from aihe.extractors.transformer.distillation import SoftLabel
from aihe.extractors.transformer.encoder import EMBEDDING_TABLE_KEY, Encoder, read_pretrained
from aihe.extractors.transformer.export import export_tagger, export_term_encoder, export_vocabulary
from aihe.extractors.transformer.inference import TOKENIZER_FILE, TransformerExtractor
from aihe.extractors.transformer.model import SubwordEmbeddings, TransformerTagger
from aihe.extractors.transformer.tokenization import SubwordTokenizer
from aihe.extractors.transformer.training_loop import fit_tagger
from aihe.records import Sentence
from aihe.storage.artifacts import write_json
from aihe.storage.locations import Location

_PRUNING_SAMPLE_SIZE = 400
_SMOOTHING_SAMPLE_SIZE = 24
_IDENTITY_CALIBRATION = {"term": [1.0, 0.0], "targetless": [1.0, 0.0]}  # Slope and intercept.
_PRIOR_LOGITS = np.array([-2.0, 0.0, 2.0, 4.0])
_PRIOR_WEIGHT = 10  # Pseudo-observations at each of `_PRIOR_LOGITS`.


def train_transformer(
    name: str,
    sentences: Sequence[Sentence],
    validation: Sequence[Sentence],
    encoder: Path,
    output_directory: Path,
    epochs: int,
    seed: int,
    soft_labels: Sequence[SoftLabel] = (),
    term_encoder: Path | None = None,
    checkpoint: Location | None = None,
) -> None:
    """Train the extractor `name` on `sentences` and a teacher's `soft_labels`, and save it in `output_directory`.

    `encoder` is the directory of the pretrained encoder, which also embeds terms unless `term_encoder` is another.
    `validation` is used only to calibrate confidences. Training saves its state to `checkpoint` and resumes from it.
    """
    config = TRAINING_CONFIGS[name]
    aspects = list_aspects(sentences)
    if term_encoder:
        read_pretrained(term_encoder)  # An invalid term encoder must fail before training, not at export.
    rng = random.Random(seed)
    torch.manual_seed(seed)

    encoder_config, weights = read_pretrained(encoder)
    table = weights[EMBEDDING_TABLE_KEY]
    tokenizer = SubwordTokenizer(encoder / TOKENIZER_FILE, config.verbatim)
    tagger = TransformerTagger(Encoder(encoder_config, weights, config.layer_count), len(aspects))
    del weights
    if config.retained_unit_ratio < 1:
        samples = _sample_encoder_inputs(sentences, _PRUNING_SAMPLE_SIZE, rng, tokenizer, table)
        # Pruning holds all activations in memory, and a long sentence has several windows.
        prune_feed_forward(tagger.encoder, islice(samples, _PRUNING_SAMPLE_SIZE), config.retained_unit_ratio)

    distillation_examples = create_distillation_examples(soft_labels, tokenizer)
    trainable_ids: set[int] = set()
    if config.embedding_learning_rate:
        for example in create_examples(sentences, tokenizer, aspects) + distillation_examples:
            trainable_ids.update(example.window.subword_ids)
    embeddings = SubwordEmbeddings(table, trainable_ids, config.token_dropout)
    steps_per_epoch = math.ceil((len(sentences) + len(distillation_examples)) / config.batch_size)

    def generate_batches() -> Iterator[list[Example]]:
        for _ in range(epochs):
            examples = create_examples(substitute_terms(sentences, rng), tokenizer, aspects)
            yield from bucket_by_length(examples + distillation_examples, steps_per_epoch, rng)

    fit_tagger(tagger, embeddings, config, generate_batches(), epochs * steps_per_epoch, seed, checkpoint)

    if config.smooth_quant:
        samples = _sample_encoder_inputs(sentences, _SMOOTHING_SAMPLE_SIZE, random.Random(seed), tokenizer, table)
        smooth_activations(tagger.encoder.cpu(), samples)
    export_tagger(tagger, output_directory)
    trained_embeddings = embeddings.compute_trained_embeddings() if trainable_ids else None
    export_vocabulary(encoder, output_directory, table, trained_embeddings)
    export_term_encoder(term_encoder or encoder, output_directory, shares_vocabulary=term_encoder in (None, encoder))

    # Calibration runs the exported extractor, so its config is written twice.
    opinions = [opinion for sentence in sentences for opinion in sentence.opinions]
    has_polarity = any(opinion.polarity for opinion in opinions)
    settings = {"name": name, "aspects": aspects, "has_polarity": has_polarity, "verbatim": config.verbatim}
    write_json(output_directory / CONFIG_FILE, {**settings, "calibration": _IDENTITY_CALIBRATION})
    calibration = _calibrate_confidence(TransformerExtractor(output_directory), validation)
    if all(opinion.span for opinion in opinions):
        calibration["targetless"] = [0.0, -10.0]  # No targetless opinion was labelled, so none may be predicted.
    write_json(output_directory / CONFIG_FILE, {**settings, "calibration": calibration})


def _sample_encoder_inputs(
    sentences: Sequence[Sentence], sample_size: int, rng: random.Random, tokenizer: SubwordTokenizer, table: Tensor
) -> Iterator[Tensor]:
    """Yield the (subwords, hidden_size) embeddings in `table` for each window of `sample_size` random `sentences`."""
    for sentence in rng.choices(sentences, k=sample_size):
        for window in tokenizer.split_windows(sentence.text):
            yield table[window.subword_ids]


def _calibrate_confidence(extractor: TransformerExtractor, sentences: Sequence[Sentence]) -> dict[str, list[float]]:
    """Return the Platt scaling of the int8 `extractor` on `sentences`, for terms and for targetless opinions.

    After scaling, about 80% of the predictions with a confidence of 0.8 are correct.
    """
    observations: dict[str, list[tuple[float, bool]]] = {"term": [], "targetless": []}
    for sentence in sentences:
        targetless_labels = [(opinion.category, opinion.attribute) for opinion in sentence.opinions if not opinion.span]
        for logit, span, _, aspect_index in extractor.predict_candidates(sentence.text):
            if span:
                observations["term"].append((logit, span in sentence.spans))
            elif sentence.labels_targetless:
                is_correct = any(matches_aspect(label, extractor.aspects[aspect_index]) for label in targetless_labels)
                observations["targetless"].append((logit, is_correct))
    return {kind: _fit_platt_scaling(pairs) for kind, pairs in observations.items()}


def _fit_platt_scaling(observations: list[tuple[float, bool]]) -> list[float]:
    """Return the slope and intercept for `observations`, pairs of a raw logit and whether it was correct."""
    # Pseudo-observations that agree with the raw logits regularize the fit when there are few real ones.
    prior = 1 / (1 + np.exp(-_PRIOR_LOGITS))
    logits = [*(logit for logit, _ in observations), *_PRIOR_LOGITS, *_PRIOR_LOGITS]
    labels = [*(is_correct for _, is_correct in observations), *[True] * len(prior), *[False] * len(prior)]
    sample_weights = [*[1.0] * len(observations), *(_PRIOR_WEIGHT * prior), *(_PRIOR_WEIGHT * (1 - prior))]
    regression = LogisticRegression(alpha=1e-4).fit(np.array(logits)[:, None], labels, sample_weights)
    return [float(regression.coef_[0, 0]), float(regression.intercept_[0])]
