"""The components of `aihe.stages.mentions`."""

from kfp.dsl import Dataset, Input, Model, Output

from components import component


@component
def extract(*, corpus: Input[Dataset], extractor: Input[Model], cache: str, mentions: Output[Dataset]) -> None:
    from aihe.stages.mentions import extract as run

    run(corpus=corpus.path, extractor=extractor.path, cache=cache, out=mentions.path)


@component
def cluster(
    *,
    mentions: Input[Dataset],
    extractor: Input[Model],
    fetched: Input[Model] = None,
    splits: Input[Dataset] = None,
    aligned: Input[Model] = None,
    embedded: Input[list[Model]] = None,
    topics: int,
    seed: int,
    clusterer: str,
    fit_on: str,
    merge: bool,
    cache: str,
    clusters: Output[Model],
) -> None:
    from aihe.stages.mentions import cluster as run

    run(
        mentions=mentions.path,
        extractor=extractor.path,
        fetched=fetched.path if fetched else "",
        splits=splits.path if splits else "",
        aligned=aligned.path if aligned else "",
        embedded=[artifact.path for artifact in embedded or ()],
        topics=topics,
        seed=seed,
        clusterer=clusterer,
        fit_on=fit_on,
        merge=merge,
        cache=cache,
        out=clusters.path,
    )
