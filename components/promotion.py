"""The components of `aihe.stages.promotion`."""

from kfp.dsl import Dataset, Input, Markdown, Metrics, Model, Output

from components import component


@component
def fetch_model(*, model: str, publish: bool, cache: str, fetched: Output[Model]) -> str:
    from aihe.stages.promotion import fetch_model as run

    return run(model=model, publish=publish, cache=cache, out=fetched.path)


@component
def gate(
    *,
    bundled: Input[Model],
    fetched: Input[Model],
    splits: Input[Dataset],
    tolerance: float,
    languages: list[str],
    verdict: Output[Dataset],
    changes: Output[Metrics],
    summary: Output[Markdown],
) -> None:
    from aihe.kubeflow.views import show_verdict
    from aihe.stages.promotion import gate as run

    run(
        bundled=bundled.path,
        fetched=fetched.path,
        splits=splits.path,
        tolerance=tolerance,
        languages=languages,
        out=verdict.path,
    )
    show_verdict(verdict.path, changes, summary)


@component
def publish(*, bundled: Input[Model], verdict: Input[Dataset], fetched: Input[Model], publish: bool) -> None:
    from aihe.stages.promotion import publish as run

    run(bundled=bundled.path, verdict=verdict.path, fetched=fetched.path, publish=publish)
