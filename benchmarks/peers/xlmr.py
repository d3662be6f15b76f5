"""xlm-roberta-base as a token classifier, served by `transformers.pipeline` and by ONNX Runtime in int8."""

import random
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

from aihe.extractors.training import create_linear_scheduler, export_onnx
from aihe.hardware import select_device
from aihe.records import Sentence, Span
from benchmarks.peers import SpanPredictor

ENCODER = "FacebookAI/xlm-roberta-base"
BATCH_SIZE, EPOCHS, LEARNING_RATE = 32, 4, 7e-5
OUTSIDE, BEGIN, INSIDE = range(3)
TAG_NAMES = {OUTSIDE: "O", BEGIN: "B-TERM", INSIDE: "I-TERM"}
IGNORED_TAG = -100  # The default `ignore_index` of torch's loss.
INT8_MODEL_FILE = "int8.onnx"


def train_model(sentences: list[Sentence], output_directory: Path) -> None:
    """Fine-tune the encoder on `sentences`, and save it in `output_directory` for both predictors."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModelForTokenClassification.from_pretrained(ENCODER, id2label=TAG_NAMES).train()
    model.get_input_embeddings().requires_grad_(False)
    sentences = sorted(sentences, key=lambda sentence: len(sentence.text))
    batches = [sentences[start : start + BATCH_SIZE] for start in range(0, len(sentences), BATCH_SIZE)]
    trainable_parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trainable_parameters, LEARNING_RATE, fused=True)
    scheduler, rng = create_linear_scheduler(optimizer, EPOCHS * len(batches)), random.Random(0)
    _, use_bf16 = select_device()
    for _ in range(EPOCHS):
        for batch in rng.sample(batches, len(batches)):
            texts = [sentence.text for sentence in batch]
            inputs = tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
            labels = torch.tensor(list(map(_encode_tags, batch, inputs.pop("offset_mapping").tolist(), strict=True)))
            with torch.autocast("cpu", torch.bfloat16, enabled=use_bf16):
                loss = model(**inputs, labels=labels).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            scheduler.step()
            optimizer.zero_grad()
    model.save_pretrained(output_directory)
    tokenizer.save_pretrained(output_directory)

    example_inputs = dict(tokenizer(["Nice soup", "The wine list was short"], padding=True, return_tensors="pt"))
    dynamic_axes = {name: {0: "batch", 1: "subwords"} for name in example_inputs}
    onnx_path = output_directory / INT8_MODEL_FILE
    model.set_attn_implementation("eager")
    export_onnx(_ExportWrapper(model), example_inputs, dynamic_axes, onnx_path)
    quantize_dynamic(onnx_path, onnx_path, ["MatMul"], weight_type=QuantType.QInt8, per_channel=True)


def load_pipeline_predictor(directory: Path) -> SpanPredictor:
    """Load the fp32 model in `directory` with `transformers.pipeline`."""
    tagger = pipeline("token-classification", str(directory), aggregation_strategy="simple", device="cpu")

    def predict_spans(texts: list[str]) -> list[list[Span]]:
        predictions: list[Any] = tagger(texts, batch_size=BATCH_SIZE)  # Its annotation omits the batch axis.
        return [[(term["start"], term["end"]) for term in terms] for terms in predictions]

    return predict_spans


def load_int8_predictor(directory: Path) -> SpanPredictor:
    """Load the quantized model in `directory` with ONNX Runtime."""
    tokenizer = AutoTokenizer.from_pretrained(directory)
    session = onnxruntime.InferenceSession(directory / INT8_MODEL_FILE)

    def predict_spans(texts: list[str]) -> list[list[Span]]:
        predictions: list[list[Span]] = []
        for start in range(0, len(texts), BATCH_SIZE):
            batch = texts[start : start + BATCH_SIZE]
            inputs = tokenizer(batch, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="np")
            subword_spans = inputs.pop("offset_mapping").tolist()
            logits = session.run(None, dict(inputs))[0]  # (batch, subwords, tags)
            predictions += map(_decode_spans, logits.argmax(-1).tolist(), subword_spans, strict=True)
        return predictions

    return predict_spans


class _ExportWrapper(torch.nn.Module):
    """Makes `model` traceable: it builds the additive attention mask, and returns only the logits."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        """Map `input_ids` and `attention_mask`, (batch, subwords), to logits, (batch, subwords, tags)."""
        additive_mask = (1.0 - attention_mask[:, None, None].float()) * -1e4
        return self.model(input_ids=input_ids, attention_mask=additive_mask).logits


def _encode_tags(sentence: Sentence, subword_spans: list[Span]) -> list[int]:
    """Return the BIO tag of each of `subword_spans`. Special tokens and padding have empty spans."""

    def get_tag(start: int, end: int) -> int:
        for term_start, term_end in sentence.spans:
            if start < term_end and end > term_start:
                return INSIDE if start > term_start else BEGIN
        return OUTSIDE

    return [get_tag(start, end) if start < end else IGNORED_TAG for start, end in subword_spans]


def _decode_spans(tags: list[int], subword_spans: list[Span]) -> list[Span]:
    term_spans: list[Span] = []
    previous_is_term = False
    for tag, (start, end) in zip(tags, subword_spans, strict=True):
        is_term = tag != OUTSIDE and start < end
        if is_term:
            term_start = term_spans.pop()[0] if tag == INSIDE and previous_is_term else start
            term_spans.append((term_start, end))
        previous_is_term = is_term
    return term_spans
