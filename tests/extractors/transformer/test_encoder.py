"""The encoder, and the steps that modify it: LoRA, pruning and SmoothQuant."""

import pytest
import torch
import transformers
from torch.nn import functional

from aihe.extractors.transformer.compression import prune_feed_forward, smooth_activations
from aihe.extractors.transformer.encoder import (
    EMBEDDING_TABLE_KEY,
    Encoder,
    add_lora_adapters,
    merge_lora_adapters,
    read_pretrained,
)


@pytest.mark.parametrize("architecture", ["Bert", "XLMRoberta"])
def test_encoder_matches_the_transformers_library(tmp_path, architecture):
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}
    reference_config = getattr(transformers, f"{architecture}Config")(vocab_size=50, initializer_range=0.3, **sizes)
    reference = getattr(transformers, f"{architecture}Model")(reference_config).eval()
    reference.save_pretrained(tmp_path)
    config, weights = read_pretrained(tmp_path)
    subword_ids = torch.arange(5, 14)
    states = Encoder(config, weights)(weights[EMBEDDING_TABLE_KEY][subword_ids])
    assert torch.allclose(states, reference(subword_ids[None]).last_hidden_state[0], atol=1e-4)


def test_merging_lora_adapters_preserves_the_trained_output(encoder):
    config, weights = read_pretrained(encoder)
    network = Encoder(config, weights)
    embeddings = torch.randn(7, network.hidden_size)
    pretrained_states = network(embeddings)

    add_lora_adapters(network, layer_count=1, use_bf16=False)
    trainable_weights = [weight for weight in network.parameters() if weight.requires_grad]
    assert len(trainable_weights) == 8
    assert torch.allclose(network(embeddings), pretrained_states)

    for weight in trainable_weights:
        torch.nn.init.normal_(weight, std=0.1)
    trained_states = network(embeddings)
    assert not torch.allclose(trained_states, pretrained_states, atol=0.1)

    merge_lora_adapters(network)
    assert torch.allclose(network(embeddings), trained_states, atol=1e-4)
    assert network.state_dict().keys() == Encoder(config, weights).state_dict().keys()


def test_pruning_redundant_units_preserves_the_output(encoder):
    network = Encoder(*read_pretrained(encoder))
    up_projection, down_projection = network.layers[0].up_projection, network.layers[0].down_projection
    embeddings = torch.randn(100, network.hidden_size)
    with torch.no_grad():
        up_projection.weight.copy_(up_projection.weight[:8].repeat(16, 1) * 5)  # Only 8 distinct units of 128.
        up_projection.bias.zero_()
        directions = functional.normalize(torch.randn_like(down_projection.weight), dim=0)
        down_projection.weight.copy_(directions * torch.rand(128))
    expected = network(embeddings)
    prune_feed_forward(network, [embeddings], retained_ratio=0.75)
    assert up_projection.weight.shape[0] == down_projection.weight.shape[1] == 96
    assert torch.allclose(network(embeddings), expected, atol=0.1)


def test_smoothing_scales_down_an_outlier_feature_and_preserves_the_output(encoder):
    config, weights = read_pretrained(encoder)
    weights["embeddings.LayerNorm.weight"][3] = 100
    network = Encoder(config, weights)
    embeddings = torch.randn(30, network.hidden_size)
    expected = network(embeddings)
    smooth_activations(network, [embeddings])
    assert network.layers[0].qkv_projection.input_scales[3] < 0.2
    assert torch.allclose(network(embeddings), expected, atol=1e-3)
