"""The components of `aihe.stages.results`."""

from kfp.dsl import HTML, ClassificationMetrics, Dataset, Input, Metrics, Model, Output

from components import component


@component
def evaluate(
    *,
    splits: Input[Dataset],
    extractor: Input[Model],
    clusters: Input[Model],
    cache: str,
    scores: Output[Dataset],
    metrics: Output[Metrics],
    confusion: Output[ClassificationMetrics],
) -> None:
    from aihe.kubeflow.views import show_scores
    from aihe.stages.results import evaluate as run

    run(splits=splits.path, extractor=extractor.path, clusters=clusters.path, cache=cache, out=scores.path)
    show_scores(scores.path, metrics, confusion)


@component
def bundle(*, extractor: Input[Model], clusters: Input[Model], scores: Input[Dataset], bundled: Output[Model]) -> None:
    from aihe.stages.results import bundle as run

    run(extractor=extractor.path, clusters=clusters.path, scores=scores.path, out=bundled.path)


@component
def report(
    *,
    corpus: Input[Dataset],
    splits: Input[Dataset],
    clusters: Input[Model],
    scores: Input[Dataset],
    verdict: Input[Dataset] = None,
    result: Output[Dataset],
    page: Output[HTML],
) -> None:
    from aihe.kubeflow.views import show_page
    from aihe.stages.results import report as run

    run(
        corpus=corpus.path,
        splits=splits.path,
        clusters=clusters.path,
        scores=scores.path,
        verdict=verdict.path if verdict else "",
        out=result.path,
    )
    show_page(result.path, page)


@component
def export(*, result: Input[Dataset], bundled: Input[Model] = None, fetched: Input[Model] = None, out: str) -> None:
    from aihe.stages.results import export as run

    run(result=result.path, bundled=bundled.path if bundled else "", fetched=fetched.path if fetched else "", out=out)
