"""RCSLS's memory, and Finnish-English alignment on MUSE: python -m benchmarks.alignment [memory|accuracy]"""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from aihe.embeddings.alignment import align_vectors, compute_precision_at_1
from aihe.embeddings.dictionaries import build_seed_dictionary, list_seed_words
from aihe.embeddings.formats import read_vectors
from aihe.embeddings.vectors import WordVectors
from aihe.topics.glossary import load_bundled_entries
from benchmarks.common import Row, publish_table, run_benchmarks
from benchmarks.paper_data import SPACY_PACKAGES, read_muse_dictionary

# The size of the memory benchmark, which is that of the largest vocabularies.
WORD_COUNT, DIMENSION, PAIR_COUNT = 200_000, 300, 7_000


def measure_accuracy() -> None:
    """Publish each method's translation precision on the test pairs, and its CPU time."""
    all_pairs = read_muse_dictionary("fi")
    training_pairs, test_pairs = read_muse_dictionary("fi", "0-5000"), read_muse_dictionary("fi", "5000-6500")
    finnish_words, english_words = [word for word, _ in all_pairs], [word for _, word in all_pairs]
    source, target = _read_vectors_of_words("fi", finnish_words), _read_vectors_of_words("en", english_words)
    glossary = load_bundled_entries()
    extended_source = _read_vectors_of_words("fi", finnish_words + list_seed_words(glossary, "fi"))
    extended_target = _read_vectors_of_words("en", english_words + list_seed_words(glossary, "en"))
    methods = {
        "Procrustes": lambda: align_vectors(source, target, training_pairs, iterations=0),
        "RCSLS, orthogonal": lambda: align_vectors(source, target, training_pairs),
        "RCSLS, spectral": lambda: align_vectors(source, target, training_pairs, spectral=True),
        "RCSLS, orthogonal, with no dictionary": lambda: align_vectors(
            extended_source, extended_target, build_seed_dictionary(extended_source, extended_target, glossary, "fi")
        ),
    }
    rows = [["Method", "P@1, nearest neighbour", "P@1, CSLS", "Test words", "CPU seconds"]]
    for title, fit_mapping in methods.items():
        start_time = time.process_time()
        mapping = fit_mapping()
        seconds = time.process_time() - start_time
        scores = compute_precision_at_1(source.apply_mapping(mapping), target, test_pairs)
        precisions = [f"{100 * scores[retrieval]:.1f}" for retrieval in ("nearest", "csls")]
        rows.append([title, *precisions, f"{scores['words']:,}", f"{seconds:.0f}"])
    publish_table("alignment", rows)


def measure_memory() -> None:
    """Publish the peak memory and CPU time of one RCSLS iteration, in a new process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        seconds, peak_gigabytes = executor.submit(_align_random_vectors, WORD_COUNT, PAIR_COUNT).result()
    rows: list[Row] = [
        ["Words", "Pairs", "Iterations", "Peak memory, GB", "CPU seconds"],
        [f"{WORD_COUNT:,} × {WORD_COUNT:,}", f"{PAIR_COUNT:,}", 1, f"{peak_gigabytes:.2f}", f"{seconds:.0f}"],
    ]
    publish_table("alignment-memory", rows)


def _read_vectors_of_words(language: str, words: list[str]) -> WordVectors:
    """Return spaCy's vectors for those of `words` that have one, in the order of `words`."""
    vectors = read_vectors(SPACY_PACKAGES[language], words, top=0)
    vocabulary = [word for word in dict.fromkeys(words) if word in vectors.word_indices]
    return WordVectors(vocabulary, vectors.lookup(vocabulary))


def _align_random_vectors(word_count: int, pair_count: int) -> tuple[float, float]:
    """Return the CPU seconds of the alignment, and the peak memory of this process in GB."""
    rng, words = np.random.default_rng(0), [str(index) for index in range(word_count)]
    source, target = (WordVectors(words, rng.standard_normal((word_count, DIMENSION), np.float32)) for _ in range(2))
    start_time = time.process_time()
    align_vectors(source, target, [(word, word) for word in words[:pair_count]], iterations=1)
    return time.process_time() - start_time, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


if __name__ == "__main__":
    run_benchmarks({"memory": measure_memory, "accuracy": measure_accuracy}, __doc__)
