"""The word clusterers, and assignment by majority vote."""

import numpy as np
import polars as pl
import pytest

from aihe.topics import clusterers
from aihe.topics.assignment import Topics
from aihe.topics.centroids import Centroids, Vote
from aihe.topics.clusterers import create_word_clusterer, find_exemplars, merge_clusters
from aihe.topics.clustering import fit_topics

WORD_VECTORS = {
    "en": {"wine": [1, 0, 0], "beer": [1, 0.2, 0], "waiter": [0, 1, 0], "staff": [0, 1, 0.1], "view": [0, 0.3, 1]},
    "fi": {"viini": [1, 0.1, 0], "tarjoilija": [0.1, 1, 0], "sauna": [0, 0, 1]},
}
AXIS_CENTROIDS = Centroids.from_vectors(np.eye(3))


def embed_words(words, languages):
    pairs = zip(words, languages, strict=True)
    return np.array([WORD_VECTORS[language].get(word, [0, 0, 0]) for word, language in pairs], np.float32)


def create_terms(language, *lemmas):
    return pl.DataFrame({"language": language, "lemma": lemmas, "term": lemmas})


def test_vote_selects_the_majority_and_breaks_ties_by_distance():
    terms = create_terms("en", "wine beer waiter", "beer waiter", "wine staff", "xyz view xyz")
    assert Vote(by_distance=True).assign_topics(terms, AXIS_CENTROIDS, embed_words) == [0, 1, 0, 2]


def test_random_tie_break_varies_between_terms_and_is_deterministic():
    terms = create_terms("en", *(f"wine waiter x{number}" for number in range(20)))
    topic_ids = Vote(by_distance=False).assign_topics(terms, AXIS_CENTROIDS, embed_words)
    assert set(topic_ids) == {0, 1}
    assert Vote(by_distance=False).assign_topics(terms.reverse(), AXIS_CENTROIDS, embed_words) == topic_ids[::-1]


def test_cluster_merges_by_majority_of_translations_or_gets_a_new_id():
    pairs = [("viini", "staff"), ("viini", "waiter"), ("viini", "wine"), ("tarjoilija", "view"), ("sauna", "unknown")]
    centroids = merge_clusters({"en": np.eye(3), "fi": np.eye(3)}, WORD_VECTORS, {"fi": pairs}, embed_words)
    assert centroids.ids == [0, 1, 2, 1, 2, 3]
    assert Vote(by_distance=True).assign_topics(create_terms("fi", "viini", "sauna"), centroids, embed_words) == [1, 3]


@pytest.mark.parametrize("cluster_count", [1, 4, 12])
def test_affinity_propagation_finds_the_requested_cluster_count(cluster_count, monkeypatch):
    monkeypatch.setattr(clusterers, "MAX_AFFINITY_WORDS", 120)
    rng = np.random.default_rng(0)
    vectors = np.eye(12)[np.arange(200) % cluster_count] + rng.normal(0, 0.05, (200, 12))
    exemplars = find_exemplars(vectors, cluster_count, seed=0)
    assert sorted(exemplars.argmax(1)) == list(range(cluster_count))
    assert all((vectors[:120] == exemplar).all(1).any() for exemplar in exemplars)


@pytest.mark.parametrize("name", ["kmeans", "affinity"])
def test_saved_word_clusters_span_languages_and_assign_unseen_terms(name, tmp_path):
    mentions = pl.concat(create_terms(language, *words) for language, words in WORD_VECTORS.items())
    fit_topics(mentions, embed_words, 3, 0, clusterer=create_word_clusterer(name, {}, embed_words)).save(tmp_path)
    english = create_terms("en", "wine beer", "staff", "view")
    finnish = create_terms("fi", "viini", "tarjoilija", "sauna")
    topic_ids = Topics.load(tmp_path).assign(pl.concat([english, finnish]), embed_words)["topic_id"].to_list()
    assert topic_ids[:3] == topic_ids[3:] and len(set(topic_ids)) == 3
