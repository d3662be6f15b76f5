"""Train DE-CNN, with the paper's layer sizes, on batches that pack sentences into one sequence to avoid padding."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from aihe.errors import AiheError
from aihe.extractors.decnn.inference import BEGIN, INSIDE, NETWORK_FILE, OUTSIDE, concatenate_vectors
from aihe.extractors.protocol import TrainingData
from aihe.extractors.training import create_linear_scheduler, export_onnx
from aihe.hardware import select_device
from aihe.progress import log_info, track_progress
from aihe.records import Sentence
from aihe.text.corpus import tokenize
from aihe.text.tokens import find_token_ranges

PADDING_TAG = -100  # The default `ignore_index` of torch's loss.
_KERNEL_RADIUS = 2  # The number of words on each side that a layer reads.
_FILTER_COUNT, _DROPOUT = 256, 0.55
_INPUT_STD = 0.5
_DEFAULT_EPOCHS, _MIN_STEPS = 25, 300
_BATCH_SIZE, _LEARNING_RATE = 32, 1e-3
_LENGTH_MULTIPLE = 32  # Batches are padded to a multiple of this, since CPU kernels are recompiled for each length.


class Example(NamedTuple):
    """A tokenized sentence, with a BIO tag for each word."""

    words: list[str]
    tags: list[int]


class DecnnNetwork(nn.Module):
    """Four convolutional layers and a linear classifier. `mean` and `scale`, (dimension,), standardize the input."""

    def __init__(self, mean: Tensor, scale: Tensor) -> None:
        super().__init__()
        # The attribute names are the tensor names in the ONNX file.
        self.centre, self.scale = nn.Buffer(mean[:, None]), nn.Buffer(scale[:, None])
        self.first = nn.ModuleList(
            _create_convolution(len(mean), _FILTER_COUNT // 2, radius) for radius in (_KERNEL_RADIUS, 1)
        )
        self.later = nn.ModuleList(_create_convolution(_FILTER_COUNT, _FILTER_COUNT, _KERNEL_RADIUS) for _ in range(3))
        self.tags = nn.Linear(_FILTER_COUNT, 3)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """Map `vectors`, (batch, words, dimension), to the logits of Outside, Begin and Inside, (batch, words, 3).

        Every layer reads zeros where `mask`, (batch, words), is false. Sentences that are `_KERNEL_RADIUS` masked
        positions apart can therefore share a sequence without affecting each other.
        """
        states = self._apply_dropout_and_mask((vectors.transpose(1, 2) - self.centre) * self.scale, mask)
        states = torch.cat([layer(states) for layer in self.first], 1).relu()  # (batch, filters, words)
        for layer in self.later:
            states = layer(self._apply_dropout_and_mask(states, mask)).relu()
        return self.tags(states.transpose(1, 2))

    def _apply_dropout_and_mask(self, states: Tensor, mask: Tensor | None) -> Tensor:
        if self.training:  # On a CPU this is faster than torch's dropout.
            states = states * (torch.rand(states.shape, device=states.device) > _DROPOUT) / (1 - _DROPOUT)
        return states if mask is None else states * mask[:, None]


def train(data: TrainingData, output_directory: Path, seed: int, epochs: int = 0) -> None:
    """Train on the labels of `data` and save to `output_directory`. With 0 `epochs` the data size sets their number.

    The learning rate decays to zero and the final weights are saved, so the validation sentences are trained on too.
    """
    examples = create_examples([*data.training, *data.validation])
    if not any(BEGIN in example.tags for example in examples):
        raise AiheError(f"The labels in {data.language!r} mark no term. Add labels in that language.")
    torch.manual_seed(seed)
    network, embeddings, word_ids = initialize_network(examples, data)
    steps_per_epoch = math.ceil(len(examples) / _BATCH_SIZE)
    epochs = epochs or max(_DEFAULT_EPOCHS, math.ceil(_MIN_STEPS / steps_per_epoch))
    device, use_bf16 = select_device()
    log_info(f"DE-CNN: {epochs} epochs of {len(examples):,} sentences on {device.type.upper()}")
    network, embeddings = network.to(device), embeddings.to(device)
    optimizer = torch.optim.Adam(network.parameters(), _LEARNING_RATE, fused=True)
    scheduler = create_linear_scheduler(optimizer, epochs * steps_per_epoch)
    rng = random.Random(seed)
    for _ in track_progress(range(epochs), "Training"):
        for batch in shuffle_into_batches(examples, steps_per_epoch, rng):
            train_step(network, optimizer, embeddings, pack_examples(batch, word_ids), use_bf16)
            scheduler.step()
    export_network(network, output_directory)


def create_examples(sentences: Iterable[Sentence]) -> list[Example]:
    """Tokenize and tag the labelled `sentences`, skipping empty ones."""
    examples = []
    for sentence in sentences:
        spans, words = tokenize(sentence.text)
        tags = [OUTSIDE] * len(words)
        for term in find_token_ranges(spans, sentence.spans):
            tags[term.start : term.stop] = [BEGIN] + [INSIDE] * (len(term) - 1)
        if words:
            examples.append(Example(words, tags))
    return examples


def initialize_network(examples: Sequence[Example], data: TrainingData) -> tuple[DecnnNetwork, Tensor, dict[str, int]]:
    """Return a new network, the embeddings of the words of `examples`, (vocabulary, dimension), and the words' ids.

    The network centres the general and the domain vectors of `data` and scales both to the same standard deviation,
    so that one learning rate suits vectors from any source.
    """
    vocabulary = list(dict.fromkeys(word for example in examples for word in example.words))
    embeddings = torch.from_numpy(concatenate_vectors(vocabulary, data.general, data.domain))
    mean = embeddings.mean(0)
    spaces = (embeddings - mean).split([data.general.dimension, data.domain.dimension], 1)
    scale = torch.cat([(_INPUT_STD / (space.square().mean().sqrt() + 1e-4)).expand(space.shape[1]) for space in spaces])
    return DecnnNetwork(mean, scale), embeddings, {word: index for index, word in enumerate(vocabulary)}


def shuffle_into_batches(examples: Sequence[Example], batch_count: int, rng: random.Random) -> Iterator[list[Example]]:
    """Shuffle `examples` with `rng` and split them into `batch_count` batches of nearly equal size."""
    shuffled = rng.sample(examples, len(examples))
    return (shuffled[start::batch_count] for start in range(batch_count))


def pack_examples(examples: Sequence[Example], word_ids: dict[str, int]) -> Tensor:
    """Concatenate `examples`, with padding after each, and return their `word_ids` and tags, (2, 1, positions)."""
    padding = [(0, PADDING_TAG)]
    positions: list[tuple[int, int]] = []
    for words, tags in examples:
        positions += zip(map(word_ids.__getitem__, words), tags, strict=True)
        positions += padding * _KERNEL_RADIUS
    return torch.tensor(positions + padding * (-len(positions) % _LENGTH_MULTIPLE)).T[:, None]


def train_step(
    network: DecnnNetwork, optimizer: torch.optim.Optimizer, embeddings: Tensor, batch: Tensor, use_bf16: bool
) -> None:
    """Update `network` on a `batch` from `pack_examples`, whose ids index `embeddings`, (vocabulary, dimension)."""
    word_ids, tags = batch.to(embeddings.device)
    with torch.autocast(embeddings.device.type, torch.bfloat16, enabled=use_bf16):
        logits = network(embeddings[word_ids], tags != PADDING_TAG)
    nn.functional.cross_entropy(logits.float().flatten(0, 1), tags.flatten()).backward()
    nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()


def export_network(network: DecnnNetwork, output_directory: Path) -> None:
    """Write `network` to `output_directory` as ONNX, for one sentence of any length."""
    output_directory.mkdir(parents=True, exist_ok=True)
    example_inputs = {"vectors": torch.zeros(1, 5, len(network.centre))}
    export_onnx(network, example_inputs, {"vectors": {1: "words"}}, output_directory / NETWORK_FILE)


def _create_convolution(input_channels: int, output_channels: int, radius: int) -> nn.Conv1d:
    return nn.Conv1d(input_channels, output_channels, 2 * radius + 1, padding=radius)
