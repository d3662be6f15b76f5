"""Utilities shared by the methods that train with torch: the learning rate schedule and ONNX export."""

import math
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR

_WARMUP_RATIO = 0.08


def create_linear_scheduler(optimizer: Optimizer, total_steps: int, completed_steps: int = 0) -> LambdaLR:
    """Create a linear warmup and decay schedule over `total_steps` that resumes at `completed_steps`."""
    warmup_steps = math.ceil(_WARMUP_RATIO * total_steps)
    decay_steps = max(1, total_steps - warmup_steps)

    def compute_factor(step: int) -> float:
        step += completed_steps
        return min((step + 1) / warmup_steps, (total_steps - step) / decay_steps)

    return LambdaLR(optimizer, compute_factor)


def export_onnx(
    module: nn.Module, example_inputs: dict[str, Tensor], dynamic_axes: dict[str, dict[int, str]], path: Path
) -> None:
    """Trace `module` on the CPU and write it to `path` as an ONNX file.

    The values of `example_inputs` are passed by position, and its keys name the graph's inputs. `dynamic_axes` names
    the variable-length axes of each input.
    """
    # The tracing exporter warns that it is deprecated, but it takes 1 s where the dynamo exporter takes 20 s.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.cpu().eval(),
            tuple(example_inputs.values()),
            path,
            input_names=list(example_inputs),
            dynamic_axes=dynamic_axes,
            opset_version=20,
            dynamo=False,
        )
