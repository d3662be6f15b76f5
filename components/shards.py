"""The components of `aihe.stages.shards`."""

from kfp.dsl import HTML, Dataset, Input, Model, Output

from components import component


@component
def split(*, ingested: Input[Dataset], shards: int) -> list[str]:
    from aihe.stages.shards import split as run

    return run(ingested=ingested.path, shards=shards)


@component
def analyze(
    *, ingested: Input[Dataset], fetched: Input[Model], shard: str, languages: list[str], part: Output[Dataset]
) -> None:
    from aihe.stages.shards import analyze as run

    run(ingested=ingested.path, fetched=fetched.path, shard=shard, languages=languages, out=part.path)


@component
def merge(
    *,
    parts: Input[list[Dataset]],
    ingested: Input[Dataset],
    fetched: Input[Model],
    result: Output[Dataset],
    page: Output[HTML],
) -> None:
    from aihe.kubeflow.views import show_page
    from aihe.stages.shards import merge as run

    run(parts=[artifact.path for artifact in parts], ingested=ingested.path, fetched=fetched.path, out=result.path)
    show_page(result.path, page)
