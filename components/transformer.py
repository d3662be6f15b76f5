"""The components of `aihe.stages.transformer`."""

from kfp.dsl import Dataset, Input, Model, Output

from components import component


@component
def train_extractor(
    *,
    splits: Input[Dataset],
    lessons: Input[Dataset] = None,
    transformer: str,
    encoder: str,
    term_encoder: str,
    epochs: int,
    seed: int,
    gpus: str,
    cache: str,
    extractor: Output[Model],
) -> None:
    from aihe.stages.transformer import train_extractor as run

    run(
        splits=splits.path,
        lessons=lessons.path if lessons else "",
        transformer=transformer,
        encoder=encoder,
        term_encoder=term_encoder,
        epochs=epochs,
        seed=seed,
        gpus=int(gpus or 0),
        cache=cache,
        out=extractor.path,
    )


@component
def teach(
    *,
    corpus: Input[Dataset],
    splits: Input[Dataset],
    extractor: Input[Model],
    sentences: int,
    cache: str,
    lessons: Output[Dataset],
) -> None:
    from aihe.stages.transformer import teach as run

    run(
        corpus=corpus.path,
        splits=splits.path,
        extractor=extractor.path,
        sentences=sentences,
        cache=cache,
        out=lessons.path,
    )
