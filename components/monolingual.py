"""The components of `aihe.stages.monolingual`."""

from kfp.dsl import Dataset, Input, Model, Output

from components import component


@component
def choose_languages(
    *,
    corpus: Input[Dataset],
    splits: Input[Dataset],
    tagger: str,
    languages: list[str],
    vectors: list[str],
    dictionaries: list[str],
    lexicons: list[str],
) -> list[str]:
    from aihe.stages.monolingual import choose_languages as run

    return run(
        corpus=corpus.path,
        splits=splits.path,
        tagger=tagger,
        languages=languages,
        vectors=vectors,
        dictionaries=dictionaries,
        lexicons=lexicons,
    )


@component
def train_tagger(
    *,
    embedded: Input[Model],
    splits: Input[Dataset],
    classes: Input[Model] = None,
    tagger: str,
    epochs: int,
    seed: int,
    gpus: str,
    cache: str,
    trained: Output[Model],
) -> None:
    from aihe.stages.monolingual import train_tagger as run

    run(
        embedded=embedded.path,
        splits=splits.path,
        classes=classes.path if classes else "",
        tagger=tagger,
        epochs=epochs,
        seed=seed,
        gpus=int(gpus or 0),
        cache=cache,
        out=trained.path,
    )


@component
def assemble(
    *,
    trained: Input[list[Model]],
    embedded: Input[list[Model]],
    aligned: Input[Model],
    splits: Input[Dataset],
    extractor: Output[Model],
) -> None:
    from aihe.stages.monolingual import assemble as run

    run(
        trained=[artifact.path for artifact in trained],
        embedded=[artifact.path for artifact in embedded],
        aligned=aligned.path,
        splits=splits.path,
        out=extractor.path,
    )
