"""Throughput and accuracy against peers, on an idle machine: python -m benchmarks.peers [train]

It needs the runs accurate, distilled and compact of `benchmarks.accuracy`. The peers are trained once and cached.
"""

import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from aihe.evaluation.spans import score_terms
from aihe.labels.splits import read_label_files
from benchmarks.accuracy import read_metrics
from benchmarks.common import RUNS_DIRECTORY, get_semeval_file, publish_table, run_aihe
from benchmarks.peers import SpanPredictor, setfit_absa, xlmr
from benchmarks.reviews import select_held_out_reviews

SENTENCE_COUNT, PEER_SENTENCE_COUNT = 20_000, 800
ROUND_COUNT = 3
TRAINERS = {"xlmr": xlmr.train_model, "setfit_absa": setfit_absa.train_model}
REFERENCE_TITLE = "Reference: xlm-roberta-base, `transformers.pipeline`"
PEERS = {  # By title: the key in `TRAINERS`, and the function that loads that model.
    REFERENCE_TITLE: ("xlmr", xlmr.load_pipeline_predictor),
    "xlm-roberta-base, ONNX Runtime int8": ("xlmr", xlmr.load_int8_predictor),
    "SetFit ABSA": ("setfit_absa", setfit_absa.load_predictor),
}


def measure_throughput(scratch_directory: Path) -> None:
    """Publish the English F1 and throughput of the peers and of aihe, whose files go in `scratch_directory`."""
    reviews, sentences = select_held_out_reviews(SENTENCE_COUNT)
    subset_reviews, subset_sentences = select_held_out_reviews(SENTENCE_COUNT // 10)
    reviews_path, subset_path = scratch_directory / "all.parquet", scratch_directory / "subset.parquet"
    reviews.write_parquet(reviews_path)
    subset_reviews.write_parquet(subset_path)
    peer_sentences = _sample_batches(sentences)

    def measure_aihe(run_name: str) -> float:
        path, texts = (subset_path, subset_sentences) if run_name == "accurate" else (reviews_path, sentences)
        model_directory = RUNS_DIRECTORY / run_name / "model"
        usage = run_aihe("analyze", path, "--model", model_directory, "--out", scratch_directory / "out")
        return len(texts) / usage.seconds

    def measure_peer(predict_spans: SpanPredictor) -> float:
        return len(peer_sentences) / timeit.timeit(partial(predict_spans, peer_sentences), number=1)

    predictors = {title: load_predictor(_prepare_model(name)) for title, (name, load_predictor) in PEERS.items()}
    f1_scores = {title: _compute_english_f1(predictor) for title, predictor in predictors.items()}
    measurements: dict[str, Callable[[], float]] = {
        title: partial(measure_peer, predictor) for title, predictor in predictors.items()
    }
    for run_name in ("accurate", "compact", "distilled"):
        title = f"`aihe analyze`, `{run_name}`"
        f1_scores[title] = read_metrics(run_name)["spans"]["languages"]["en"]["term_f1"]
        measurements[title] = partial(measure_aihe, run_name)
    # The rounds are interleaved, so that a change in the machine's speed affects all rows.
    rounds = [{title: measure() for title, measure in measurements.items()} for _ in range(ROUND_COUNT)]
    throughputs = {title: median(results[title] for results in rounds) for title in measurements}
    input_size = f"{len(sentences):,} sentences of {reviews.height:,} reviews"
    rows = [[input_size, "English F1", "Sentences a second", "Ratio"]]
    for title, throughput in throughputs.items():
        speedup = throughput / throughputs[REFERENCE_TITLE]
        rows.append([title, f"{100 * f1_scores[title]:.1f}", f"{throughput:,.0f}", f"{speedup:.1f}"])
    publish_table("throughput", rows)


def _prepare_model(name: str) -> Path:
    """Return the model directory of the peer `name`. Train it on SemEval's English labels if it has no model."""
    directory = RUNS_DIRECTORY / "peers" / name
    completion_marker = directory / "done"
    if not completion_marker.exists():
        TRAINERS[name](read_label_files([get_semeval_file("train")], []), directory)
        completion_marker.touch()
    return directory


def _compute_english_f1(predict_spans: SpanPredictor) -> float:
    gold = sorted(read_label_files([get_semeval_file("test")], []), key=lambda sentence: len(sentence.text))
    return score_terms(gold, predict_spans([sentence.text for sentence in gold]))["f1"]


def _sample_batches(sentences: list[str]) -> list[str]:
    """Return evenly spaced whole batches of `sentences` sorted by length, which pad as little as in a full run."""
    sorted_sentences, stride = sorted(sentences, key=len), len(sentences) // PEER_SENTENCE_COUNT
    starts = range(0, len(sentences), xlmr.BATCH_SIZE)[stride // 2 :: stride]
    return [sentence for start in starts for sentence in sorted_sentences[start : start + xlmr.BATCH_SIZE]]


def main() -> None:
    if sys.argv[1:] == ["train"]:
        print(*map(_prepare_model, TRAINERS), sep="\n")
    elif sys.argv[1:]:
        sys.exit(__doc__)
    else:
        with tempfile.TemporaryDirectory() as scratch_directory:
            measure_throughput(Path(scratch_directory))


if __name__ == "__main__":
    main()
