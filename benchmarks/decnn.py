"""DE-CNN's term F1, and its training time against the paper's settings: python -m benchmarks.decnn [accuracy|speed]"""

import copy
import math
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor

from aihe.extractors.decnn.inference import DecnnTagger
from aihe.extractors.decnn.training import (
    PADDING_TAG,
    Example,
    create_examples,
    export_network,
    initialize_network,
    pack_examples,
    shuffle_into_batches,
    train_step,
)
from aihe.extractors.decnn.training import train as train_decnn
from aihe.extractors.protocol import TrainingData
from aihe.hardware import select_device
from benchmarks.common import Row, publish_table, run_benchmarks
from benchmarks.paper_data import load_splits, load_training_data, score_tagged_terms

TEST_SETS = {  # By language: the title, the number of seeds and the paper's F1.
    "en": ("English, SemEval-2016", 3, 72.2),
    "es": ("Spanish, SemEval-2016", 1, ""),
    "fi": ("Finnish, model-written", 1, ""),
}
PAPER_EPOCHS, PAPER_BATCH_SIZE, PAPER_LEARNING_RATE = 200, 128, 1e-4

type Trainer = Callable[[TrainingData, Path, int], None]  # It takes the data, the output directory and the seed.


def measure_accuracy() -> None:
    """Publish the scores and training time of `decnn` on each of `TEST_SETS`, averaged over the seeds."""
    rows: list[Row] = [["Test set", "Precision", "Recall", "F1", "F1 by seed", "Paper's F1", "CPU seconds"]]
    for language, (title, seed_count, published_f1) in TEST_SETS.items():
        trials = [_run_trial(train_decnn, load_training_data(language), seed) for seed in range(seed_count)]
        means = {name: mean(trial[name] for trial in trials) for name in trials[0]}
        scores = [f"{means[metric]:.1f}" for metric in ("precision", "recall", "f1")]
        f1_by_seed = ", ".join(f"{trial['f1']:.1f}" for trial in trials)
        rows.append([title, *scores, f1_by_seed, published_f1, f"{means['seconds']:.0f}"])
    publish_table("decnn", rows)


def measure_speed() -> None:
    """Publish the English training times. The unoptimized baseline is extrapolated from one and three epochs."""
    data = load_training_data("en")
    one_epoch_seconds, three_epoch_seconds = (
        _run_trial(partial(_train_with_paper_settings, epochs=epochs, optimized=False), data, seed=0)["seconds"]
        for epochs in (1, 3)
    )
    baseline_seconds = one_epoch_seconds + (three_epoch_seconds - one_epoch_seconds) / 2 * (PAPER_EPOCHS - 1)
    rows: list[Row] = [
        ["Training", "F1", "CPU seconds", "Times faster"],
        ["Plain: the paper's settings, padded, fp32 (estimated)", "not run", f"{baseline_seconds:,.0f}", 1],
    ]
    for title, train in (("The paper's settings, packed", _train_with_paper_settings), ("`decnn`", train_decnn)):
        trial = _run_trial(train, data, seed=0)
        speedup = baseline_seconds / trial["seconds"]
        rows.append([title, f"{trial['f1']:.1f}", f"{trial['seconds']:,.0f}", f"{speedup:.0f}"])
    publish_table("decnn-speed", rows)


def _run_trial(train: Trainer, data: TrainingData, seed: int) -> dict[str, float]:
    """Return the test `precision`, `recall` and `f1` after `train`, and its CPU time as `seconds`."""
    test = load_splits(data.language).test
    with tempfile.TemporaryDirectory() as model_directory:
        start_time = time.process_time()
        train(data, Path(model_directory), seed)
        seconds = time.process_time() - start_time
        tagger = DecnnTagger(Path(model_directory), data.general, data.domain)
    return score_tagged_terms(test, tagger.tag([sentence.text for sentence in test])) | {"seconds": seconds}


def _train_with_paper_settings(
    data: TrainingData, output_directory: Path, seed: int, epochs: int = PAPER_EPOCHS, optimized: bool = True
) -> None:
    """Save the epoch with the lowest validation loss. Unless `optimized`, use fp32 and pad to the longest sentence."""
    examples, validation_examples = create_examples(data.training), create_examples(data.validation)
    torch.manual_seed(seed)
    network, embeddings, word_ids = initialize_network(examples + validation_examples, data)
    max_length = max(len(example.words) for example in examples)
    optimizer, rng = torch.optim.Adam(network.parameters(), PAPER_LEARNING_RATE), random.Random(seed)
    validation_ids, validation_tags = pack_examples(validation_examples, word_ids)
    best_loss, best_network = math.inf, network
    use_bf16 = optimized and select_device()[1]
    for _ in range(epochs):
        for batch in shuffle_into_batches(examples, math.ceil(len(examples) / PAPER_BATCH_SIZE), rng):
            inputs = pack_examples(batch, word_ids) if optimized else _pad_examples(batch, word_ids, max_length)
            train_step(network.train(), optimizer, embeddings, inputs, use_bf16)
        with torch.no_grad():
            logits = network.eval()(embeddings[validation_ids], validation_tags != PADDING_TAG)
            loss = torch.nn.functional.cross_entropy(logits[0], validation_tags[0]).item()
        if loss < best_loss:
            best_loss, best_network = loss, copy.deepcopy(network)
    export_network(best_network, output_directory)


def _pad_examples(examples: Sequence[Example], word_ids: dict[str, int], length: int) -> Tensor:
    """Return the `word_ids` and tags of `examples`, each padded to `length`, (2, examples, length)."""
    padded_ids = [[word_ids[word] for word in words] + [0] * (length - len(words)) for words, _ in examples]
    padded_tags = [tags + [PADDING_TAG] * (length - len(tags)) for _, tags in examples]
    return torch.tensor([padded_ids, padded_tags])


if __name__ == "__main__":
    run_benchmarks({"accuracy": measure_accuracy, "speed": measure_speed}, __doc__)
