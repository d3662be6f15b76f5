"""The stages that read a run's inputs: reviews and labels."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import polars as pl

from aihe.data import SAMPLE_FILE
from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.records import create_rejects_table, log_rejects, require_reviews, save_sentences
from aihe.stages.artifacts import DATA_SETS_DIRECTORY, SPLIT_NAMES, TEST_FILES_FILE, describe_files, read_table
from aihe.stages.context import StageContext
from aihe.stages.options import COLUMN_FIELDS, Cache, Ingested, InputArtifact, Languages, Option, Output
from aihe.stages.specification import stage
from aihe.storage.artifacts import write_json
from aihe.storage.locations import parse_location


@stage(cpu="500m")
def crawl(
    context: StageContext,
    *,
    out: Output,
    crawl: Annotated[
        Sequence[str],
        Option(
            "Sources to crawl first: profile names, profile files, directories of saved pages or WARC files.",
            metavar="SOURCE",
            location="crawl",
        ),
    ] = (),
    crawl_folder: Annotated[
        str,
        Option(
            "The directory that keeps the crawl, so that the next run adds to it. `aihe run` defaults to OUT/crawl.",
            metavar="DIR",
            location="path",
        ),
    ] = "",
    crawl_options: Annotated[
        Mapping[str, Any], Option('Options of `aihe crawl`, as in {"delay": 2}.', default={}, flag="crawl-option")
    ],
) -> None:
    """Collect reviews from sites and saved pages."""
    if not crawl:
        log_info("No crawl source was specified.")
        return
    from aihe.crawl.locations import crawl_to_location

    location = parse_location(crawl_folder or context.scratch.create_directory())
    summary = crawl_to_location(crawl, location, **_convert_crawl_options(crawl_options))
    log_info(f"{summary.reviews:,} reviews, {summary.new_reviews:,} of them new")
    (location / summary.path.name).download(context.output_directory / "crawled.jsonl")


def _convert_crawl_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The command line passes strings, and KFP turns the integers in a mapping into floats."""
    from aihe.crawl.options import CrawlOptions

    types = {name: type(default) for name, default in asdict(CrawlOptions()).items()}
    values = {name.replace("-", "_"): value for name, value in options.items()}
    try:
        return {name: types[name](value) for name, value in values.items()}
    except (KeyError, ValueError, TypeError, OverflowError) as error:
        raise AiheError(f"Invalid crawl option ({error}). The options are {', '.join(types)}.") from error


@stage(cpu="1", memory="1Gi")
def ingest(
    context: StageContext,
    *,
    out: Output,
    reviews: Annotated[
        Sequence[str],
        Option(
            "Review files or directories, as paths or bucket URIs. With none and no crawl, an invented sample.",
            group=None,
            location="path",
        ),
    ] = (),
    crawled: Annotated[str, InputArtifact("crawl")] = "",
    columns: Annotated[
        Mapping[str, str],
        Option(
            'The names of the text, restaurant, date and rating columns, if they are unusual: {"text": "Arvio"}.',
            default={},
            group=None,
        ),
    ],
    cache: Cache,
) -> None:
    """Read review files into one table, with a table of the rejected rows."""
    from aihe.ingest.columns import ColumnNames
    from aihe.ingest.io import list_files
    from aihe.ingest.reviews import read_reviews

    column_names = {field: str(name) for field, name in sorted(columns.items()) if name}
    if unknown_fields := set(column_names).difference(COLUMN_FIELDS):
        raise AiheError(f"columns: {min(unknown_fields)!r} is not one of {', '.join(COLUMN_FIELDS)}.")
    paths = [context.scratch.fetch(uri) for uri in reviews]
    if crawled:
        paths += context.read_artifact(crawled=crawled).glob("*.jsonl")
    if not paths:
        log_info("No reviews were given: using the bundled sample of invented reviews.")
        paths = [SAMPLE_FILE]
    files = [(file, file.relative_to(path.parent).as_posix()) for path in paths for file in list_files(path)]
    context.parameters |= {"reviews": describe_files(paths, [file for file, _ in files]), "columns": column_names}
    if context.restore_from_cache(["babel", "chardet", "openpyxl"], reviews=files, columns=column_names):
        return
    table, rejects = read_reviews(paths, ColumnNames(**column_names))
    rejects_table = create_rejects_table(rejects)
    log_info(f"{table.height:,} reviews")
    log_rejects(rejects_table)
    table.write_parquet(context.output_directory / "reviews.parquet")
    rejects_table.write_parquet(context.output_directory / "rejects.parquet")


@stage(cpu="1", memory="1Gi")
def preprocess(context: StageContext, *, ingested: Ingested, out: Output, languages: Languages, cache: Cache) -> None:
    """Detect each review's language and split it into sentences."""
    context.parameters["languages"] = languages
    ingested_directory = context.read_artifact(ingested=ingested)
    if context.restore_from_cache(["nltk", "py3langid"], reviews=ingested_directory, languages=languages):
        return
    from aihe.text.preprocess import preprocess_reviews

    reviews, sentences, rejects = preprocess_reviews(read_table(ingested_directory, "reviews"), languages)
    rejects_table = create_rejects_table(rejects)
    require_reviews(reviews, rejects_table)
    counts = reviews["language"].value_counts().sort("count", "language", descending=[True, False])
    counts_text = ", ".join(f"{language} {count:,}" for language, count in counts.rows())
    log_info(f"{sentences.height:,} sentences; reviews in {counts_text}")
    log_rejects(rejects_table)
    reviews.write_parquet(context.output_directory / "reviews.parquet")
    sentences.write_parquet(context.output_directory / "sentences.parquet")
    all_rejects = pl.concat([read_table(ingested_directory, "rejects"), rejects_table])
    all_rejects.write_parquet(context.output_directory / "rejects.parquet")


@stage()
def prepare_labels(
    context: StageContext,
    *,
    out: Output,
    labels: Annotated[
        Sequence[str],
        Option(
            "Label files to train on: SemEval XML, JSON Lines, CoNLL, or a doccano or Label Studio export.",
            metavar="FILE",
            location="path",
        ),
    ] = (),
    test: Annotated[
        Sequence[str],
        Option(
            "Label files to score on, in place of a split held out from the labels.", metavar="FILE", location="path"
        ),
    ] = (),
    starter: Annotated[bool, Option("Train on the bundled, model-labelled starter set too.")] = True,
    cache: Cache,
    apart: Annotated[bool, Option("Also keep each label file as a data set of the study.", group=None)] = False,
) -> None:
    """Read label files and split them into training, validation and test sentences."""
    from aihe.ingest.io import require_file

    label_files = [require_file(context.scratch.fetch(uri)) for uri in labels]
    test_files = [require_file(context.scratch.fetch(uri)) for uri in test]
    context.parameters |= {
        "labels": describe_files(label_files),
        "test": describe_files(test_files),
        "starter": starter,
    }
    if context.restore_from_cache(
        ["chardet", "nltk", "py3langid"],
        labels=label_files,
        test=test_files,
        file_names=[path.name for path in label_files + test_files],
        starter=starter,
        apart=apart,
    ):
        return
    from aihe.labels.splits import create_data_sets, create_splits

    if apart:
        data_sets, splits = create_data_sets(label_files, test_files, starter)
    else:
        data_sets, splits = [], create_splits(label_files, test_files, starter)
    output_directory = context.output_directory
    for index, data_set in enumerate(data_sets):
        directory = output_directory / DATA_SETS_DIRECTORY / f"{index:03}"
        directory.mkdir(parents=True)
        write_json(directory / "about.json", {key: value for key, value in vars(data_set).items() if key != "parts"})
        for name, sentences in data_set.parts.items():
            save_sentences(sentences, directory / f"{name}.json")
    log_info(f"Training on {splits.trained_on}.")
    log_info(f"Scoring on {splits.scored_on}.")
    rejects_table = create_rejects_table(splits.rejects)
    log_rejects(rejects_table)
    for name in SPLIT_NAMES:
        save_sentences(getattr(splits, name), output_directory / f"{name}.json")
    rejects_table.write_parquet(output_directory / "rejects.parquet")
    write_json(output_directory / "sources.json", {"trained_on": splits.trained_on, "scored_on": splits.scored_on})
    write_json(output_directory / "size.json", {"sentences": len(splits.train), "own_share": splits.user_label_share})
    write_json(output_directory / "own-languages.json", splits.user_label_languages)
    if test_files:
        write_json(output_directory / TEST_FILES_FILE, [path.name for path in test_files])
