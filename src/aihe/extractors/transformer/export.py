"""Export trained weights as the int8 files that `inference` loads."""

import shutil
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import save
from torch import Tensor, nn

from aihe.extractors.training import export_onnx
from aihe.extractors.transformer.encoder import EMBEDDING_TABLE_KEY, Encoder, read_pretrained
from aihe.extractors.transformer.inference import (
    EMBEDDINGS_FILE,
    TAGGER_FILE,
    TERM_ENCODER_FILE,
    TERM_VOCABULARY_DIRECTORY,
    TOKENIZER_FILE,
)
from aihe.extractors.transformer.model import TransformerTagger

_TRACE_LENGTH = 5  # Subwords in the example input. The exported graphs accept any length.


def export_vocabulary(
    encoder_directory: Path, output_directory: Path, table: Tensor, trained: tuple[Tensor, Tensor] | None = None
) -> None:
    """Write the tokenizer of `encoder_directory` and the int8 embeddings to `output_directory`. See `Vocabulary`.

    `table` is the pretrained (vocabulary_size, hidden_size) table. If training changed embeddings, `trained` holds
    their (trained,) subword IDs and their (trained, hidden_size) values.
    """
    shutil.copyfile(encoder_directory / TOKENIZER_FILE, output_directory / TOKENIZER_FILE)
    tensors = {}
    if trained:
        subword_ids, embeddings = trained
        tensors["rows"] = torch.arange(len(table), dtype=torch.int32)
        tensors["rows"][subword_ids] = len(table) + torch.arange(len(subword_ids), dtype=torch.int32)
        table = torch.cat([table, embeddings])
    scales = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    tensors |= {"values": (table / scales).round_().to(torch.int8), "scales": scales}
    (output_directory / EMBEDDINGS_FILE).write_bytes(save(tensors))


def export_tagger(tagger: TransformerTagger, output_directory: Path) -> None:
    """Write `tagger` to `output_directory` as a graph that takes one window."""
    example_inputs = {
        "vectors": torch.zeros(_TRACE_LENGTH, tagger.encoder.hidden_size),
        "shapes": torch.zeros(_TRACE_LENGTH, dtype=torch.long),
        "firsts": torch.arange(1, _TRACE_LENGTH - 1),
    }
    _export_quantized(tagger, example_inputs, output_directory / TAGGER_FILE)


def export_term_encoder(encoder_directory: Path, output_directory: Path, shares_vocabulary: bool) -> None:
    """Write the whole pretrained encoder in `encoder_directory` to `output_directory`, for embedding terms.

    Its tokenizer and embeddings are written too, unless it `shares_vocabulary` with the tagger.
    """
    config, weights = read_pretrained(encoder_directory)
    encoder = Encoder(config, weights)
    example_inputs = {"vectors": torch.zeros(_TRACE_LENGTH, encoder.hidden_size)}
    _export_quantized(encoder, example_inputs, output_directory / TERM_ENCODER_FILE)
    if not shares_vocabulary:
        vocabulary_directory = output_directory / TERM_VOCABULARY_DIRECTORY
        vocabulary_directory.mkdir()
        export_vocabulary(encoder_directory, vocabulary_directory, weights[EMBEDDING_TABLE_KEY])


def _export_quantized(module: nn.Module, example_inputs: dict[str, Tensor], path: Path) -> None:
    # The names of the inputs and axes are part of the saved format.
    dynamic_axes = {name: {0: "words" if name == "firsts" else "pieces"} for name in example_inputs}
    export_onnx(module, example_inputs, dynamic_axes, path)
    # The quantizer skips Gemm nodes unless its input is a file, which it can rewrite.
    quantize_dynamic(
        path,
        path,
        op_types_to_quantize=["MatMul", "LSTM"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Full-range weights overflow on processors without VNNI.
    )
