"""The components of `aihe.stages.embeddings`."""

from kfp.dsl import Dataset, Input, Model, Output

from components import component


@component
def train_fasttext(
    *,
    corpus: Input[Dataset],
    splits: Input[Dataset],
    language: str,
    vectors: list[str],
    dictionaries: list[str],
    encoder: str,
    seed: int,
    cache: str,
    embedded: Output[Model],
) -> None:
    from aihe.stages.embeddings import train_fasttext as run

    run(
        corpus=corpus.path,
        splits=splits.path,
        language=language,
        vectors=vectors,
        dictionaries=dictionaries,
        encoder=encoder,
        seed=seed,
        cache=cache,
        out=embedded.path,
    )


@component
def word_classes(
    *,
    embedded: Input[Model] = None,
    text: list[str],
    kind: str,
    count: int,
    lexicons: list[str],
    extractors: list[str],
    seed: int,
    cache: str,
    classes: Output[Model],
) -> None:
    from aihe.stages.embeddings import word_classes as run

    run(
        embedded=embedded.path if embedded else "",
        text=text,
        kind=kind,
        count=count,
        lexicons=lexicons,
        extractors=extractors,
        seed=seed,
        cache=cache,
        out=classes.path,
    )


@component
def align(
    *,
    embedded: Input[list[Model]],
    dictionaries: list[str],
    alignment: str,
    gpus: str,
    cache: str,
    aligned: Output[Model],
) -> None:
    from aihe.stages.embeddings import align as run

    run(
        embedded=[artifact.path for artifact in embedded],
        dictionaries=dictionaries,
        alignment=alignment,
        gpus=int(gpus or 0),
        cache=cache,
        out=aligned.path,
    )
