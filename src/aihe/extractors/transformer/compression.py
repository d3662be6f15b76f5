"""Speed up the encoder: prune its feed-forward layers before training, and prepare it for int8 afterwards.

Both steps modify the encoder in place. They are calibrated on `samples`, each a (subwords, hidden_size) encoder input.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn

from aihe.extractors.transformer.encoder import Encoder

_RIDGE_STRENGTH = 0.01  # Relative to the mean variance of the retained units.


@torch.no_grad()
def prune_feed_forward(encoder: Encoder, samples: Iterable[Tensor], retained_ratio: float) -> None:
    """Retain `retained_ratio` of the units in the feed-forward layers, which take most of the time of `encoder`.

    The units that contribute most on `samples` are retained, and their output weights are refitted to replace the rest.
    """
    activations = _record_inputs(encoder, ["down_projection"], samples, lambda inputs: inputs)
    for layer in encoder.layers:
        up_projection, down_projection = _get_linear(layer, "up_projection"), _get_linear(layer, "down_projection")
        unit_count = round(retained_ratio * up_projection.out_features)
        _prune_units(up_projection, down_projection, torch.cat(activations[down_projection]), unit_count)


@torch.no_grad()
def smooth_activations(encoder: Encoder, samples: Iterable[Tensor]) -> None:
    """Apply SmoothQuant (Xiao et al. 2023) to `encoder`. In exact arithmetic its output does not change.

    A few of XLM-R's features are so large that int8 has no resolution left for the others. The square root of each
    feature's excess magnitude on `samples` is moved from the activations into the weights.
    """
    names = ["qkv_projection", "up_projection"]
    sample_maxima = _record_inputs(encoder, names, samples, lambda inputs: inputs.abs().amax(0))
    for layer in encoder.layers:
        for name in names:
            linear = _get_linear(layer, name)
            max_magnitudes = torch.stack(sample_maxima[linear]).amax(0).clamp(min=1e-6)
            setattr(layer, name, _SmoothedLinear(linear, max_magnitudes))


class _SmoothedLinear(nn.Module):
    """`linear`, with the input features whose (in_features,) `max_magnitudes` exceed the median scaled down."""

    def __init__(self, linear: nn.Linear, max_magnitudes: Tensor) -> None:
        super().__init__()
        weight_scales = (max_magnitudes / max_magnitudes.median()).clamp(min=1).sqrt()
        linear.weight *= weight_scales
        self.linear = linear
        self.input_scales = nn.Parameter(1 / weight_scales)

    def forward(self, states: Tensor) -> Tensor:
        """Project (..., in_features) `states` to (..., out_features)."""
        return self.linear(states * self.input_scales)


def _record_inputs(
    encoder: Encoder, names: list[str], samples: Iterable[Tensor], transform: Callable[[Tensor], Tensor]
) -> dict[nn.Module, list[Tensor]]:
    """Run `encoder` on `samples`, and record the inputs of the linear modules `names` in every layer.

    Each module gets one record per sample: `transform` of its (subwords, in_features) input.
    """
    records: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def record_input(module: nn.Module, inputs: tuple[Tensor]) -> None:
        records[module].append(transform(inputs[0]))

    modules = [_get_linear(layer, name) for layer in encoder.layers for name in names]
    hooks = [module.register_forward_pre_hook(record_input) for module in modules]
    for embeddings in samples:
        encoder(embeddings)
    for hook in hooks:
        hook.remove()
    return records


def _get_linear(layer: nn.Module, name: str) -> nn.Linear:
    module = layer.get_submodule(name)
    assert isinstance(module, nn.Linear)
    return module


def _prune_units(up_projection: nn.Linear, down_projection: nn.Linear, activations: Tensor, unit_count: int) -> None:
    """Reduce one feed-forward layer to `unit_count` units, using their (subwords, units) `activations`."""
    mean = activations.mean(0)  # (units,)
    covariance = activations.T.cov()  # (units, units)
    weight = down_projection.weight  # (hidden_size, units)
    importance = covariance.diag() * weight.square().sum(0)
    retained = importance.topk(unit_count).indices.sort().values
    # Ridge regression, regularized towards the original weights where the samples do not determine the solution.
    ridge = _RIDGE_STRENGTH * covariance.diag()[retained].mean()
    gram = covariance[retained][:, retained] + ridge * torch.eye(unit_count)
    refitted_weight = torch.linalg.solve(gram, covariance[retained] @ weight.T + ridge * weight[:, retained].T).T
    down_projection.bias.add_(weight @ mean - refitted_weight @ mean[retained])
    down_projection.weight = nn.Parameter(refitted_weight.contiguous())
    up_projection.weight = nn.Parameter(up_projection.weight[retained])
    up_projection.bias = nn.Parameter(up_projection.bias[retained])
    up_projection.out_features = down_projection.in_features = unit_count
