"""The components of `aihe.stages.inputs`."""

from kfp.dsl import Dataset, Input, Output

from components import component


@component
def crawl(*, crawl: list[str], crawl_folder: str, crawl_options: dict, crawled: Output[Dataset]) -> None:
    from aihe.stages.inputs import crawl as run

    run(crawl=crawl, crawl_folder=crawl_folder, crawl_options=crawl_options, out=crawled.path)


@component
def ingest(
    *, reviews: list[str], crawled: Input[Dataset] = None, columns: dict, cache: str, ingested: Output[Dataset]
) -> None:
    from aihe.stages.inputs import ingest as run

    run(reviews=reviews, crawled=crawled.path if crawled else "", columns=columns, cache=cache, out=ingested.path)


@component
def preprocess(*, ingested: Input[Dataset], languages: list[str], cache: str, corpus: Output[Dataset]) -> None:
    from aihe.stages.inputs import preprocess as run

    run(ingested=ingested.path, languages=languages, cache=cache, out=corpus.path)


@component
def prepare_labels(
    *, labels: list[str], test: list[str], starter: bool, cache: str, apart: bool, splits: Output[Dataset]
) -> None:
    from aihe.stages.inputs import prepare_labels as run

    run(labels=labels, test=test, starter=starter, cache=cache, apart=apart, out=splits.path)
