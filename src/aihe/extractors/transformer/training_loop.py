"""The optimization loop, and the checkpoints from which an interrupted training resumes."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save_file
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from aihe.extractors.training import create_linear_scheduler
from aihe.extractors.transformer.config import TrainingConfig
from aihe.extractors.transformer.data import Batch, Example, collate_examples
from aihe.extractors.transformer.encoder import Weights, add_lora_adapters, merge_lora_adapters
from aihe.extractors.transformer.model import (
    SubwordEmbeddings,
    TransformerTagger,
    compute_opinion_loss,
    compute_span_loss,
)
from aihe.hardware import select_device
from aihe.progress import log_info, track_progress
from aihe.storage.locations import Location

_HEAD_LEARNING_RATE = 1e-3  # Of all weights that are not pretrained.
_MAX_GRADIENT_NORM = 5.0
_CHECKPOINT_INTERVAL_SECONDS = 60


def fit_tagger(
    tagger: TransformerTagger,
    embeddings: SubwordEmbeddings,
    config: TrainingConfig,
    batches: Iterator[list[Example]],
    total_steps: int,
    seed: int,
    checkpoint: Location | None,
) -> None:
    """Train `tagger` and `embeddings` in place for `total_steps`, with one of `batches` per step.

    A run that resumes from `checkpoint` gives the same weights as an uninterrupted one: it skips the completed batches,
    and every step derives its random state from `seed`.
    """
    device, use_bf16 = select_device()
    log_info(f"{total_steps:,} steps on {device.type.upper()} in {'bf16' if use_bf16 else 'fp32'}")
    if config.lora_layer_count:
        add_lora_adapters(tagger.encoder, config.lora_layer_count, use_bf16)
        # Training the shape embeddings would backpropagate through the layers that have no adapters.
        tagger.shape_embeddings.requires_grad_(config.lora_layer_count >= len(tagger.encoder.layers))
    tagger.to(device).train()
    embeddings.to(device)
    parameters = [*tagger.named_parameters(), *embeddings.named_parameters("embeddings")]
    weights: Weights = {name: weight for name, weight in parameters if weight.requires_grad}
    initial_weights = {name: weight.detach().clone() for name, weight in weights.items() if name.startswith("encoder.")}

    optimizer = _create_optimizer(weights, config)
    completed_steps = _load_checkpoint(checkpoint, weights, optimizer) if checkpoint else 0
    if completed_steps:
        log_info(f"Resuming from the checkpoint of step {completed_steps:,}")
    scheduler = create_linear_scheduler(optimizer, total_steps, completed_steps)
    last_save_time = time.monotonic()
    steps = track_progress(range(completed_steps, total_steps), "Training")
    for step, examples in zip(steps, islice(batches, completed_steps, None), strict=False):
        torch.manual_seed(seed * total_steps + step)
        loss = _compute_loss(tagger, embeddings, collate_examples(examples, device), use_bf16)
        (loss / config.batch_size).backward()
        nn.utils.clip_grad_norm_(weights.values(), _MAX_GRADIENT_NORM, foreach=True)
        optimizer.step()
        scheduler.step()
        optimizer.zero_grad()
        if checkpoint and time.monotonic() - last_save_time > _CHECKPOINT_INTERVAL_SECONDS:
            _save_checkpoint(checkpoint, weights, optimizer, step + 1)
            last_save_time = time.monotonic()

    for name, initial_weight in initial_weights.items():
        weights[name].detach().lerp_(initial_weight, config.pretrained_weight)
    merge_lora_adapters(tagger.encoder)


def _create_optimizer(weights: Weights, config: TrainingConfig) -> Optimizer:
    rate_by_module = {"encoder": config.learning_rate, "embeddings": config.embedding_learning_rate}
    weights_by_rate = defaultdict(list)
    for name, weight in weights.items():
        module_name = name.partition(".")[0]
        weights_by_rate[rate_by_module.get(module_name, _HEAD_LEARNING_RATE)].append(weight)
    groups = [{"params": group, "lr": learning_rate} for learning_rate, group in weights_by_rate.items()]
    return AdamW(groups, betas=(0.9, 0.98), fused=True)


def _compute_loss(tagger: TransformerTagger, embeddings: SubwordEmbeddings, batch: Batch, use_bf16: bool) -> Tensor:
    """Return the span loss plus the opinion loss, summed over `batch`."""
    inputs = embeddings(batch.subword_ids)  # (batch, subwords, hidden_size)
    with torch.autocast(inputs.device.type, torch.bfloat16, enabled=use_bf16):
        outputs = tagger(inputs, batch.shape_ids, batch.first_subword_indices, batch.mask)
    tag_scores, word_scores, targetless_scores = (output.float() for output in outputs)
    term_scores = batch.term_pooling @ word_scores.flatten(0, 1)  # (terms, aspects * 4)
    opinion_scores = torch.cat([term_scores, targetless_scores[:, 0]])  # (terms + batch, aspects * 4)
    span_loss = compute_span_loss(tag_scores, batch.tag_targets, word_mask=batch.first_subword_indices > 0)
    return span_loss + compute_opinion_loss(opinion_scores, batch.opinion_targets)


def _save_checkpoint(location: Location, weights: Weights, optimizer: Optimizer, completed_steps: int) -> None:
    """Write `weights`, the state of `optimizer` and `completed_steps` to `location` as one safetensors file."""
    tensors = {f"weights/{name}": weight.detach() for name, weight in weights.items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    tensors["done"] = torch.tensor(completed_steps)
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "state")
        # The tensors are copied because an LSTM's weights share memory on a GPU, which safetensors rejects.
        save_file({name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()}, path)
        location.upload(path)


@torch.no_grad()
def _load_checkpoint(location: Location, weights: Weights, optimizer: Optimizer) -> int:
    """Restore `weights` and `optimizer` from `location`. Return the completed steps, or 0 with no valid checkpoint."""
    if not location.is_file():
        return 0
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "state")
        location.download(path)
        try:
            tensors = load(path.read_bytes())
        except SafetensorError:
            tensors = {}
    if any(tensors.get(f"weights/{name}", torch.empty(0)).shape != weight.shape for name, weight in weights.items()):
        log_info(f"The checkpoint {location} is damaged or belongs to another architecture. Training restarts.")
        return 0
    for name, weight in weights.items():
        weight.copy_(tensors[f"weights/{name}"])
    optimizer_state: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for key, value in tensors.items():
        if key.startswith("optimizer/"):
            _, index, name = key.split("/")
            optimizer_state[int(index)][name] = value
    optimizer.load_state_dict(optimizer.state_dict() | {"state": dict(optimizer_state)})
    return int(tensors["done"])
