"""CPU time of word classes and tagging, against peers: python -m benchmarks.perceptron_speed classes|tagging"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import islice, starmap
from pathlib import Path

from aihe.embeddings.classes.training import train_lexicon
from aihe.extractors.perceptron.features import create_lexicon_group, create_local_group
from aihe.extractors.perceptron.inference import Perceptron, PerceptronTagger
from aihe.extractors.perceptron.training import train as train_perceptron
from aihe.text.corpus import read_corpus
from benchmarks.common import Row, publish_table, select_benchmark
from benchmarks.crfsuite import CrfsuiteTagger, train_crfsuite
from benchmarks.lexicons import create_perceptron_data, prepare_lexicons
from benchmarks.paper_data import load_splits, prepare_corpus, score_tagged_terms

PEER_SENTENCE_COUNT, PEER_CLASS_COUNT = 10_000, 200
WARMUP_SENTENCE_COUNT, WARMUP_CLASS_COUNT = 20, 5
TAGGED_SENTENCE_COUNT = 20_000
REPEAT_COUNT = 3

type LexiconTrainer = Callable[[int, Path, Path], None]  # It takes the class count, the corpus and the output path.


def measure_word_classes(scratch_directory: Path) -> None:
    """Publish the time to cluster the English corpus, and a part of it, into lexicons in `scratch_directory`."""
    import numba
    from brown_clustering import BigramCorpus, BrownClustering

    def train_peer(class_count: int, corpus: Path, _output_path: Path) -> None:
        sentences = [[word.lower() for word in words] for words in read_corpus(corpus)]
        BrownClustering(BigramCorpus(sentences, alpha=0.5, min_count=2), class_count).train()

    numba.set_num_threads(1)
    full_corpus, output_path = prepare_corpus("en"), scratch_directory / "lexicon.txt"
    warmup_corpus = _truncate_corpus(full_corpus, WARMUP_SENTENCE_COUNT, scratch_directory)
    peer_corpus = _truncate_corpus(full_corpus, PEER_SENTENCE_COUNT, scratch_directory)
    cases: list[tuple[str, LexiconTrainer, int, Path]] = [
        ("Brown", partial(train_lexicon, "brown"), 1000, full_corpus),
        ("Clark", partial(train_lexicon, "clark"), 200, full_corpus),
        ("word2vec and k-means", partial(train_lexicon, "word2vec"), 400, full_corpus),
        ("Brown", partial(train_lexicon, "brown"), PEER_CLASS_COUNT, peer_corpus),
        ("`brown-clustering`", train_peer, PEER_CLASS_COUNT, peer_corpus),
    ]
    rows = [["Classes", "Tokens", "Seconds"]]
    for title, train, class_count, corpus in cases:
        if corpus == peer_corpus:  # The comparison with the peer excludes both sides' JIT compilation.
            train(WARMUP_CLASS_COUNT, warmup_corpus, output_path)
        token_count = sum(map(len, read_corpus(corpus)))
        seconds = _measure_cpu_seconds(train, class_count, corpus, output_path)
        rows.append([f"{title}, {class_count:,}", f"{token_count:,}", f"{seconds:.1f}"])
    publish_table("classes-speed", rows)


def measure_tagging(scratch_directory: Path) -> None:
    """Publish the training time, throughput and F1 of both taggers, whose models go in `scratch_directory`."""
    splits, peer_model_path = load_splits("en"), scratch_directory / "peer"
    texts = [" ".join(words) for words in islice(read_corpus(prepare_corpus("en")), TAGGED_SENTENCE_COUNT)]
    rows: list[Row] = [["Tagger", "Features a token", "Training, seconds", "Sentences a second", "F1"]]
    for title, lexicon_files in (("Local features", []), ("With word classes", prepare_lexicons("en"))):
        data = create_perceptron_data("en", splits, lexicon_files)
        perceptron_seconds = _measure_cpu_seconds(train_perceptron, data, scratch_directory, 0)
        selected_lexicons = Perceptron.load(scratch_directory).lexicons
        groups = [create_local_group(), *starmap(create_lexicon_group, selected_lexicons.items())]
        feature_count = sum(len(templates) for group in groups for templates in group.templates)
        peer_seconds = _measure_cpu_seconds(train_crfsuite, splits.train + splits.validation, groups, peer_model_path)
        cases: list[tuple[str, float, Callable[[], PerceptronTagger | CrfsuiteTagger]]] = [
            (title, perceptron_seconds, partial(PerceptronTagger, scratch_directory)),
            ("python-crfsuite, the same features", peer_seconds, partial(CrfsuiteTagger, groups, peer_model_path)),
        ]
        for name, training_seconds, load_tagger in cases:
            throughput = len(texts) / min(_measure_cpu_seconds(load_tagger().tag, texts) for _ in range(REPEAT_COUNT))
            f1 = score_tagged_terms(splits.test, load_tagger().tag([sentence.text for sentence in splits.test]))["f1"]
            rows.append([name, feature_count, f"{training_seconds:.1f}", f"{throughput:,.0f}", f"{f1:.1f}"])
    print(f"{sum(len(text.split()) for text in texts) / len(texts):.1f} tokens per sentence")
    publish_table("tagging-speed", rows)


def _measure_cpu_seconds(function: Callable[..., object], *arguments: object) -> float:
    start_time = time.process_time()
    function(*arguments)
    return time.process_time() - start_time


def _truncate_corpus(corpus: Path, sentence_count: int, output_directory: Path) -> Path:
    output_path = output_directory / f"corpus-{sentence_count}.txt"
    with corpus.open("rb") as lines:
        output_path.write_bytes(b"".join(islice(lines, sentence_count)))
    return output_path


def main() -> None:
    benchmark = select_benchmark({"classes": measure_word_classes, "tagging": measure_tagging}, __doc__)
    with tempfile.TemporaryDirectory() as scratch_directory:
        benchmark(Path(scratch_directory))


if __name__ == "__main__":
    main()
