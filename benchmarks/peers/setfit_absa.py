"""SetFit ABSA with its smallest usual components: spaCy's nouns as candidates, and all-MiniLM-L6-v2 for both models."""

from pathlib import Path

import torch
from datasets import Dataset
from setfit import AbsaModel, AbsaTrainer, TrainingArguments

from aihe.hardware import select_device
from aihe.records import Sentence, Span
from benchmarks.peers import SpanPredictor

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SPACY_MODEL = "en_core_web_sm"


def train_model(sentences: list[Sentence], output_directory: Path) -> None:
    """Train the aspect and polarity models on `sentences`, and save them in `output_directory`."""
    rows = []
    for sentence in sentences:
        polarities = {opinion.span: opinion.polarity for opinion in sentence.opinions if opinion.span}
        for (start, end), polarity in polarities.items():
            if term := sentence.text[start:end]:
                ordinal = sentence.text.count(term, 0, start)
                rows.append({"text": sentence.text, "span": term, "label": polarity, "ordinal": ordinal})
    model = AbsaModel.from_pretrained(ENCODER, spacy_model=SPACY_MODEL)
    arguments = TrainingArguments(
        str(output_directory / "work"),
        save_strategy="no",
        report_to="none",
        seed=0,
        num_iterations=1,
        batch_size=32,
        body_learning_rate=1e-4,
    )
    trainer = AbsaTrainer(model, arguments, train_dataset=Dataset.from_list(rows))
    _, use_bf16 = select_device()
    with torch.autocast("cpu", torch.bfloat16, enabled=use_bf16, cache_enabled=False):
        trainer.train(polarity_args=arguments.update({"max_steps": 1}))  # Polarity is timed, but not scored.
    model.save_pretrained(output_directory / "aspect", output_directory / "polarity")


def load_predictor(directory: Path) -> SpanPredictor:
    """Load the models that `train_model` saved in `directory`."""
    model = AbsaModel.from_pretrained(str(directory / "aspect"), str(directory / "polarity"), spacy_model=SPACY_MODEL)

    def predict_spans(texts: list[str]) -> list[list[Span]]:
        """Run the steps of `AbsaModel.predict`, which itself returns no offsets."""
        documents, candidates = model.aspect_extractor(texts)
        aspects = model.aspect_model(documents, candidates)
        model.polarity_model(documents, aspects)
        return [
            [(document[token_slice].start_char, document[token_slice].end_char) for token_slice in token_slices]
            for document, token_slices in zip(documents, aspects, strict=True)
        ]

    return predict_spans
