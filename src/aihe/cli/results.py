"""The commands that write and read result directories: `aihe analyze`, `report` and `compare`."""

import json
import re
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor

import aihe
from aihe.cli.arguments import add_review_arguments, add_server_arguments, get_column_names
from aihe.cli.console import format_table
from aihe.progress import log_info
from aihe.storage.locations import Location, parse_location
from aihe.storage.transfers import open_scratch_space

_RUN_ID_PATTERN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def configure_analyze(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe analyze` to `parser`."""
    add_review_arguments(parser, reviews_required=True, out_required=True)
    parser.add_argument("--model", required=True, help="the model directory that `aihe run` wrote, or a model store")
    parser.set_defaults(handler=_analyze_reviews)


def _analyze_reviews(arguments: Namespace) -> str:
    from aihe.ingest.io import list_files
    from aihe.storage.results import ANALYSIS_FILES, replace_atomically, require_disk_space
    from aihe.text.language import list_known_languages

    column_options = {f"{field}_column": name for field, name in get_column_names(arguments).items()}
    with open_scratch_space() as scratch:
        paths = [scratch.fetch(uri) for uri in arguments.reviews]
        input_megabytes = sum(file.stat().st_size for path in paths for file in list_files(path)) // 2**20
        with replace_atomically(arguments.out, ANALYSIS_FILES) as staging_directory:
            require_disk_space(staging_directory, 1 + input_megabytes)
            with ThreadPoolExecutor(1) as executor:
                executor.submit(list_known_languages)  # This unpacks the language identifier while the model loads.
                model = aihe.load(arguments.model)
            analysis = model.analyze(paths, languages=arguments.languages or (), **column_options)
            analysis.write_files(staging_directory)
    log_info(f"{analysis.mentions.height:,} opinions in {analysis.reviews.height:,} reviews")
    return f"Report: {parse_location(arguments.out) / 'report.html'}"


def configure_report(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe report` to `parser`."""
    parser.add_argument(
        "run", metavar="RUN", help="the --out directory of `aihe run` or `aihe analyze`, or its bucket URI"
    )
    parser.add_argument("--restaurant", required=True, metavar="NAME", help="its name, or its restaurant_id")
    parser.add_argument("--out", metavar="FILE", help="the page to write (default: NAME.html in the working directory)")
    parser.set_defaults(handler=_write_restaurant_page)


def _write_restaurant_page(arguments: Namespace) -> str:
    from aihe.report.restaurant import write_restaurant_page

    output = parse_location(arguments.out) if arguments.out else None
    return f"Report: {write_restaurant_page(parse_location(arguments.run), arguments.restaurant, output)}"


def configure_compare(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe compare` to `parser`."""
    parser.add_argument("first", metavar="RUN", help="a result directory, its bucket URI or a Kubeflow run id")
    parser.add_argument("others", nargs="+", metavar="RUN")
    parser.add_argument("--json", action="store_true", help="print every figure as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write a page with plots")
    add_server_arguments(parser)
    parser.set_defaults(handler=_compare_runs)


def _compare_runs(arguments: Namespace) -> str:
    from aihe.evaluation.comparison import Run, compare_runs
    from aihe.report.comparison import list_sections, write_comparison

    first, *others = (Run.load(name, _find_result(name, arguments)) for name in (arguments.first, *arguments.others))
    comparisons = [compare_runs(first, other) for other in others]
    if arguments.html:
        write_comparison(comparisons, parse_location(arguments.html))
    if arguments.json:
        return json.dumps(comparisons, indent=2)
    blocks = []
    for comparison in comparisons:
        blocks.append(f"From {comparison['before']} to {comparison['after']}")
        for title, lines, header, rows in list_sections(comparison):
            table = [format_table(header, rows)] if rows else []
            blocks.append("\n".join([title, *lines, *table]))
    return "\n\n".join(blocks)


def _find_result(name: str, arguments: Namespace) -> Location:
    """`name` is a Kubeflow run id if it has that form and is not an existing path."""
    location = parse_location(name)
    if not _RUN_ID_PATTERN.fullmatch(name) or (location.path and location.path.exists()):
        return location
    from aihe.kubeflow.server import connect_to_server

    with connect_to_server(arguments.host, arguments.namespace) as server:
        return server.find_result(name, arguments.pipeline_root)
