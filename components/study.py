"""The components of `aihe.stages.study`."""

from kfp.dsl import HTML, Dataset, Input, Model, Output

from components import component


@component
def try_extractors(
    *,
    embedded: Input[Model],
    splits: Input[Dataset],
    classes: Input[Model] = None,
    extractors: list[str],
    epochs: int,
    seed: int,
    gpus: str,
    cache: str,
    trials: Output[Dataset],
) -> None:
    from aihe.stages.study import try_extractors as run

    run(
        embedded=embedded.path,
        splits=splits.path,
        classes=classes.path if classes else "",
        extractors=extractors,
        epochs=epochs,
        seed=seed,
        gpus=int(gpus or 0),
        cache=cache,
        out=trials.path,
    )


@component
def try_clusterers(
    *,
    trials: Input[list[Dataset]],
    embedded: Input[list[Model]],
    aligned: Input[Model],
    splits: Input[Dataset],
    clusterers: list[str],
    topics: int,
    seed: int,
    cache: str,
    sweep: Output[Dataset],
) -> None:
    from aihe.stages.study import try_clusterers as run

    run(
        trials=[artifact.path for artifact in trials],
        embedded=[artifact.path for artifact in embedded],
        aligned=aligned.path,
        splits=splits.path,
        clusterers=clusterers,
        topics=topics,
        seed=seed,
        cache=cache,
        out=sweep.path,
    )


@component
def tabulate(
    *, trials: Input[list[Dataset]], sweep: Input[Dataset], result: Output[Dataset], page: Output[HTML]
) -> None:
    from aihe.kubeflow.views import show_page
    from aihe.stages.study import tabulate as run

    run(trials=[artifact.path for artifact in trials], sweep=sweep.path, out=result.path)
    show_page(result.path, page)
