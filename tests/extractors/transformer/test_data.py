"""The inputs of training: windows, augmentation and soft labels."""

import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from aihe.extractors.crf import TAG_COUNT, compute_span_probabilities
from aihe.extractors.transformer.data import create_distillation_examples, substitute_terms
from aihe.extractors.transformer.distillation import SoftLabel, select_unlabelled_sentences
from aihe.extractors.transformer.model import SCORES_PER_ASPECT, compute_span_loss
from aihe.extractors.transformer.tokenization import MAX_WINDOW_SUBWORDS, SubwordTokenizer
from aihe.labels.reader import read_labels
from aihe.records import hash_text
from aihe.text.tokens import find_token_spans


@pytest.fixture(scope="module")
def tokenizer(encoder):
    return SubwordTokenizer(encoder / "tokenizer.json")


def list_labelled_terms(sentences):
    return [
        (sentence.text[slice(*opinion.span)], opinion.category)
        for sentence in sentences
        for opinion in sentence.opinions
        if opinion.span
    ]


@given(st.lists(st.sampled_from(["a", "pizza", ",", "xq" * 40, "👍"]), max_size=400).map(" ".join))
def test_every_word_is_predicted_by_exactly_one_window(tokenizer, text):
    windows = list(tokenizer.split_windows(text))
    assert [window.words[index] for window in windows for index in window.predicted_words] == find_token_spans(text)
    assert all(len(window.subword_ids) <= MAX_WINDOW_SUBWORDS for window in windows)


def test_substitution_keeps_every_span_on_a_term_of_its_category(english_labels):
    sentences = read_labels(english_labels)[0]
    original_terms = list_labelled_terms(sentences)
    augmented_terms = list_labelled_terms(substitute_terms(sentences, random.Random(0)))
    assert augmented_terms != original_terms
    assert len(augmented_terms) == len(original_terms)
    assert set(augmented_terms) <= set(original_terms)


def test_selection_alternates_languages_and_excludes_labelled_sentences():
    english = [("en", f"Good {number}") for number in range(50)]
    finnish = [("fi", "Hyvä"), ("fi", "hyvä "), ("fi", "Testi")]
    selected_texts = select_unlabelled_sentences(english + finnish, {hash_text("Testi")}, max_count=5)
    assert len(selected_texts) == 5
    assert [text.strip().lower() for text in selected_texts if "Good" not in text] == ["hyvä"]


def test_span_loss_has_zero_gradient_when_the_student_matches_the_teacher(tokenizer, monkeypatch):
    monkeypatch.setattr("aihe.extractors.crf._MIN_SPAN_PROBABILITY", 0)
    text = "the fish soup was good"
    (window,) = tokenizer.split_windows(text)
    teacher_scores = np.random.default_rng(0).normal(0, 2, (5, TAG_COUNT))
    predictions = compute_span_probabilities(teacher_scores)
    soft_label = SoftLabel(
        text,
        spans=[[window.words[first][0], window.words[last][1]] for first, last, _ in predictions],
        probabilities=[probability for *_, probability in predictions],
        opinion_scores=np.zeros(SCORES_PER_ASPECT * (len(predictions) + 1), np.float32),
    )
    (example,) = create_distillation_examples([soft_label], tokenizer)
    student_scores = torch.tensor(teacher_scores[None], requires_grad=True)
    word_mask = torch.ones(1, 5, dtype=torch.bool)
    compute_span_loss(student_scores, torch.tensor(example.tag_targets[None]), word_mask).backward()
    assert student_scores.grad.abs().max() < 1e-5
