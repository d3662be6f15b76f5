"""The stages that train a transformer extractor, and that label sentences with one for distillation."""

from typing import Annotated

import polars as pl

from aihe.errors import AiheError
from aihe.extractors.registry import TRANSFORMERS, list_libraries, read_libraries
from aihe.progress import log_info
from aihe.records import hash_text
from aihe.stages.artifacts import SPLIT_NAMES, list_text_tables, load_splits, read_sentence_texts, read_table
from aihe.stages.context import StageContext, prepare_torch
from aihe.stages.options import (
    Cache,
    Corpus,
    Encoder,
    Epochs,
    Extractor,
    GpuCount,
    InputArtifact,
    Option,
    Output,
    Seed,
    Splits,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import hash_artifact, read_json, write_json


@stage(cpu="2", memory="4Gi", supports_gpu=True, long_running=True)
def train_extractor(
    context: StageContext,
    *,
    splits: Splits,
    out: Output,
    encoder: Encoder,
    epochs: Epochs,
    seed: Seed,
    gpus: GpuCount,
    cache: Cache,
    transformer: Annotated[str, Option("The extractor to train.", group=None, choices=TRANSFORMERS)] = "compact",
    term_encoder: Annotated[
        str,
        Option(
            "The pretrained encoder that embeds terms for the topics: a small one that was trained on whole phrases.",
            group="large extractors",
            metavar="NAME",
            location="encoder",
        ),
    ] = "",
    lessons: Annotated[str, InputArtifact("teach")] = "",
) -> None:
    """Fine-tune a transformer extractor, on a GPU if there is one, and export it in int8."""
    from aihe.extractors.transformer.config import TRAINING_CONFIGS
    from aihe.extractors.transformer.pretrained import ENCODER_FILES, fetch_encoder

    if transformer == "distilled" and not lessons:
        raise AiheError("The distilled extractor needs --lessons, which the teach stage writes.")
    config = TRAINING_CONFIGS[transformer]
    splits_directory = context.read_artifact(splits=splits)
    soft_labels_directory = context.read_artifact(lessons=lessons) if lessons else None
    if soft_labels_directory and read_json(soft_labels_directory / "splits.json") != hash_artifact(splits_directory):
        raise AiheError("The soft labels in --lessons come from other splits. Pass the same --splits to every stage.")
    encoder = encoder or config.encoder
    term_encoder = term_encoder or config.term_encoder or encoder
    encoder_directory = fetch_encoder(encoder, context.scratch)
    has_term_encoder = term_encoder != encoder
    term_encoder_directory = fetch_encoder(term_encoder, context.scratch) if has_term_encoder else encoder_directory
    size = read_json(splits_directory / "size.json")
    epochs = epochs or config.select_epoch_count(size["sentences"], size["own_share"])
    context.parameters |= {"transformer": transformer, "encoder": encoder, "term_encoder": term_encoder}
    context.parameters |= {"epochs": epochs, "seed": seed}
    if context.restore_from_cache(
        list_libraries(transformer),
        labels=[splits_directory / "train.json", splits_directory / "validation.json"],
        lessons=soft_labels_directory,
        encoder=[encoder_directory / name for name in ENCODER_FILES],
        term_encoder=[term_encoder_directory / name for name in ENCODER_FILES] if has_term_encoder else None,
        extractor=transformer,
        training_settings=repr(config).split(),
        epochs=epochs,
        seed=seed,
    ):
        return
    prepare_torch(gpus)
    from aihe.extractors.training_hashes import save_training_hashes
    from aihe.extractors.transformer.distillation import load_soft_labels
    from aihe.extractors.transformer.training import train_transformer

    log_info(f"Extractor: {transformer}. Epochs: {epochs}")
    training, validation = load_splits(splits_directory, "train"), load_splits(splits_directory, "validation")
    train_transformer(
        transformer,
        training,
        validation,
        encoder_directory,
        context.output_directory,
        epochs,
        seed,
        soft_labels=load_soft_labels(read_table(soft_labels_directory, "lessons")) if soft_labels_directory else [],
        term_encoder=term_encoder_directory,
        checkpoint=context.get_checkpoint_location("term_encoder"),
    )
    save_training_hashes(training + validation, context.output_directory)


@stage(cpu="2", memory="2Gi", long_running=True)
def teach(
    context: StageContext,
    *,
    corpus: Corpus,
    splits: Splits,
    extractor: Extractor,
    out: Output,
    sentences: Annotated[
        int,
        Option("The maximum number of review sentences that the teacher labels.", group="large extractors", minimum=0),
    ] = 40_000,
    cache: Cache,
) -> None:
    """Label the reviews' sentences with a teacher's probabilities, for a student to learn from."""
    corpus_directory = context.read_artifact(corpus=corpus)
    splits_directory = context.read_artifact(splits=splits)
    teacher_directory = context.read_artifact(extractor=extractor)
    # The student's `encoder` and `epochs` replace the teacher's in the recorded parameters.
    context.parameters |= {
        "teacher": context.parameters.get("encoder"),
        "teacher_epochs": context.parameters.get("epochs"),
        "sentences": sentences,
    }
    if context.restore_from_cache(
        read_libraries(teacher_directory),
        reviews=list_text_tables(corpus_directory),
        labels=splits_directory,
        teacher=teacher_directory,
        sentences=sentences,
    ):
        return
    from aihe.data import STARTER_FILES
    from aihe.extractors.loading import load_extractor
    from aihe.extractors.transformer.distillation import (
        predict_soft_labels,
        save_soft_labels,
        select_unlabelled_sentences,
    )
    from aihe.extractors.transformer.inference import TransformerExtractor

    teacher = load_extractor(teacher_directory)
    if not isinstance(teacher, TransformerExtractor):
        raise AiheError("The teacher must come from the train-extractor stage.")
    review_texts = read_sentence_texts(corpus_directory)
    # The starter set's text keeps the student working in languages that the reviews lack.
    starter_texts = pl.concat(pl.read_ndjson(path.read_bytes(), schema=review_texts.schema) for path in STARTER_FILES)
    excluded_keys = {sentence.key for sentence in load_splits(splits_directory, *SPLIT_NAMES)}
    from_reviews = select_unlabelled_sentences(review_texts.iter_rows(), excluded_keys, sentences)
    excluded_keys.update(map(hash_text, from_reviews))
    from_starter = select_unlabelled_sentences(starter_texts.iter_rows(), excluded_keys, starter_texts.height)
    starter_text = f" and {len(from_starter):,} of the starter set" if from_starter else ""
    log_info(f"Labelling {len(from_reviews):,} sentences of the reviews{starter_text}")
    soft_labels = predict_soft_labels(teacher, from_reviews + from_starter)
    save_soft_labels(soft_labels, context.output_directory / "lessons.parquet")
    write_json(context.output_directory / "splits.json", hash_artifact(splits_directory))
