"""A BERT or XLM-R encoder that loads Hugging Face weights, and LoRA adapters for it.

The encoder takes embeddings, not subword IDs. The embedding table is four fifths of the weights, and it is stored
separately so that the tagger and the term encoder can share one copy.
"""

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from aihe.errors import AiheError
from aihe.storage.artifacts import read_json

Weights = dict[str, Tensor]
EMBEDDING_TABLE_KEY = "embeddings.word_embeddings.weight"
_LORA_RANK = 32


def read_pretrained(directory: Path) -> tuple[dict[str, Any], Weights]:
    """Return the config and the fp32 weights of the Hugging Face model in `directory`.

    The weights are memory-mapped, so this is also a fast way to validate an encoder.
    """
    try:
        config = read_json(directory / "config.json")
        weights = load_file(directory / "model.safetensors")
    except (ValueError, SafetensorError) as error:
        raise AiheError(f"The encoder in {directory} is damaged ({error}). Delete it and download it again.") from error
    model_type, activation = config.get("model_type"), config.get("hidden_act")
    if model_type not in ("bert", "xlm-roberta") or activation != "gelu":
        raise AiheError(
            f"The encoder in {directory} has model_type {model_type!r} and hidden_act {activation!r}. "
            "Use a BERT or XLM-R encoder with 'gelu'."
        )
    return config, {
        name.removeprefix("bert.").removeprefix("roberta."): weight.float() for name, weight in weights.items()
    }


class Encoder(nn.Module):
    """The first `layer_count` layers, by default all, of the model with the pretrained `config` and `weights`."""

    position_embeddings: Tensor  # (max_subwords, hidden_size), with the embedding of token type 0 added.

    def __init__(self, config: dict[str, Any], weights: Weights, layer_count: int | None = None) -> None:
        super().__init__()
        self.hidden_size: int = config["hidden_size"]
        first_position = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
        positions = weights["embeddings.position_embeddings.weight"][first_position:]
        self.register_buffer("position_embeddings", positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.embedding_norm = _load_layer_norm(config, weights, "embeddings.LayerNorm")
        indices = range(config["num_hidden_layers"])[:layer_count]
        self.layers = nn.ModuleList(_EncoderLayer(config, weights, f"encoder.layer.{index}.") for index in indices)

    def forward(self, embeddings: Tensor, mask: Tensor | None = None, features: Tensor | None = None) -> Tensor:
        """Return the last layer's hidden states, in the shape of `embeddings`.

        `embeddings` is either (batch, subwords, hidden_size), with a (batch, subwords) `mask` that is False at padding,
        or (subwords, hidden_size) with no mask. `features` has the same shape and is added after the embedding norm.
        """
        states = self.embedding_norm(embeddings + self.position_embeddings[: embeddings.shape[-2]])
        if features is not None:
            states = states + features
        for layer in self.layers:
            states = layer(states, mask)
        return states


class _EncoderLayer(nn.Module):
    """A post-norm transformer layer, loaded from the `weights` whose names start with `prefix`."""

    def __init__(self, config: dict[str, Any], weights: Weights, prefix: str) -> None:
        super().__init__()
        self.head_count = config["num_attention_heads"]
        self.hidden_size = config["hidden_size"]
        qkv_names = [f"{prefix}attention.self.{name}" for name in ("query", "key", "value")]
        self.qkv_projection = _load_linear(weights, *qkv_names)
        self.output_projection = _load_linear(weights, f"{prefix}attention.output.dense")
        self.attention_norm = _load_layer_norm(config, weights, f"{prefix}attention.output.LayerNorm")
        self.up_projection = _load_linear(weights, f"{prefix}intermediate.dense")
        self.down_projection = _load_linear(weights, f"{prefix}output.dense")
        self.feed_forward_norm = _load_layer_norm(config, weights, f"{prefix}output.LayerNorm")

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        """Transform ([batch,] subwords, hidden_size) `states`. `mask` is as in `Encoder.forward`."""
        head_size = self.hidden_size // self.head_count
        # Constant shapes for a single sequence keep shape arithmetic out of the exported graph.
        batch_shape = () if mask is None else (len(mask),)
        qkv = self.qkv_projection(states).reshape(*batch_shape, -1, 3 * self.head_count, head_size).transpose(-2, -3)
        query, key, value = qkv.split(self.head_count, dim=-3)  # Each is ([batch,] heads, subwords, head_size).
        scores = query @ key.transpose(-1, -2) * head_size**-0.5  # ([batch,] heads, subwords, subwords)
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -torch.inf)
        context = (scores.softmax(-1) @ value).transpose(-2, -3).reshape(*batch_shape, -1, self.hidden_size)
        states = self.attention_norm(states + self.output_projection(context))
        return self.feed_forward_norm(states + self.down_projection(functional.gelu(self.up_projection(states))))


class LoraLinear(nn.Module):
    """The frozen layer `base` plus a trainable low-rank update (Hu et al. 2021).

    A large encoder then needs neither gradients nor optimizer state for its pretrained weights.
    """

    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down_weight = nn.Parameter(torch.randn(_LORA_RANK, base.in_features) * base.in_features**-0.5)
        self.up_weight = nn.Parameter(torch.zeros(_LORA_RANK, base.out_features))

    def forward(self, states: Tensor) -> Tensor:
        """Project (..., in_features) `states` to (..., out_features)."""
        rows = states.flatten(0, -2).to(self.base.weight.dtype)
        outputs = self.base(rows).addmm(functional.linear(rows, self.down_weight), self.up_weight)
        return outputs.unflatten(0, states.shape[:-1])


def add_lora_adapters(encoder: Encoder, layer_count: int, use_bf16: bool) -> None:
    """Freeze `encoder`, and wrap the linear modules of its last `layer_count` layers in `LoraLinear`.

    `use_bf16` casts the frozen linear weights once, which autocast would otherwise do at every step.
    """
    encoder.requires_grad_(False)
    for index, layer in enumerate(reversed(encoder.layers)):
        for name, module in list(layer.named_children()):
            if isinstance(module, nn.Linear):
                module.to(torch.bfloat16 if use_bf16 else torch.float32)
                if index < layer_count:
                    setattr(layer, name, LoraLinear(module))


@torch.no_grad()
def merge_lora_adapters(encoder: Encoder) -> None:
    """Cast `encoder` to fp32 and merge any adapters into its weights, so that they add no cost to inference."""
    for layer in encoder.float().layers:
        for name, module in list(layer.named_children()):
            if isinstance(module, LoraLinear):
                module.base.weight += module.up_weight.T @ module.down_weight
                setattr(layer, name, module.base)


def _load_linear(weights: Weights, *names: str) -> nn.Linear:
    """Create one layer whose output concatenates the outputs of the pretrained layers `names`."""
    state = {key: torch.cat([weights[f"{name}.{key}"] for name in names]) for key in ("weight", "bias")}
    out_features, in_features = state["weight"].shape
    layer = nn.Linear(in_features, out_features)
    layer.load_state_dict(state)
    return layer


def _load_layer_norm(config: dict[str, Any], weights: Weights, name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(config["hidden_size"], config["layer_norm_eps"])
    layer.load_state_dict({key: weights[f"{name}.{key}"] for key in ("weight", "bias")})
    return layer
