"""The commands that download data: `aihe crawl` and `aihe data fetch`."""

import sys
from argparse import ArgumentParser, Namespace

from aihe.cli.arguments import add_action
from aihe.crawl import preview_page
from aihe.crawl.options import CrawlOptions
from aihe.data.fetch import download_files, get_data_directory, list_missing_files, read_data_set_listing
from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.storage.locations import parse_location

# The placeholder and the help of each field of CrawlOptions.
_CRAWL_FLAGS = {
    "delay": ("SECONDS", "the minimum time between requests; 0 turns throttling off"),
    "timeout": ("SECONDS", "the maximum time for one request"),
    "retries": ("N", "retries for a page that fails"),
    "max_depth": ("N", "the maximum number of links from a start page, not counting pagination"),
    "max_pages": ("N", "stop, incomplete, after this many pages of one site"),
    "max_lost": ("PERCENT", "the share of a source that may be lost to failed pages"),
    "contact": ("ADDRESS", "your email or web address, sent in the user agent"),
}


def configure_crawl(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe crawl` to `parser`."""
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a profile to crawl (eat.fi or a .toml file); saved pages (HTML, WARC or a directory); "
        "or PROFILE=PATH for saved pages read with a profile",
    )
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument(
        "--out", metavar="DIR", help="the directory or bucket URI for reviews.jsonl; a later crawl adds to it"
    )
    mode.add_argument("--check", metavar="PAGE", help="show what the profile finds at one address or in one file")
    for name, (metavar, text) in _CRAWL_FLAGS.items():
        default = getattr(CrawlOptions, name)
        text += f" (default: {default:g})" if default else ""
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=type(default), default=default, metavar=metavar, help=text
        )
    parser.set_defaults(handler=_crawl_sources)


def _crawl_sources(arguments: Namespace) -> str:
    from aihe.crawl.locations import crawl_to_location

    options = {name: getattr(arguments, name) for name in _CRAWL_FLAGS}
    if arguments.check is not None:
        if len(arguments.sources) > 1:
            raise AiheError("--check tries one profile. Name one, or none to read schema.org alone.")
        return preview_page(arguments.check, *arguments.sources, **options)
    output = parse_location(arguments.out)
    summary = crawl_to_location(arguments.sources, output, **options)
    log_info(f"{summary.reviews:,} reviews, {summary.new_reviews:,} of them new")
    return f"Reviews: {output / summary.path.name}"


def configure_data(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe data` to `parser`."""
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    summary = "download a data set into AIHE_DATA_DIR, after showing its terms"
    fetch = add_action(actions, "fetch", summary, _fetch_data_set)
    fetch.add_argument("name", choices=["semeval", "vectors", "muse"])
    fetch.add_argument("--yes", action="store_true", help="accept the terms without being asked")


def _fetch_data_set(arguments: Namespace) -> str:
    terms, files = read_data_set_listing(arguments.name)
    directory = get_data_directory() / arguments.name
    print(terms)
    if missing_files := list_missing_files(files, directory):
        if not arguments.yes:
            print(f"Download {len(missing_files)} files to {directory} on these terms? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise AiheError("Nothing was downloaded. Answer y, or pass --yes, to accept the terms.")
        download_files(missing_files, directory)
    verified_count = sum(bool(file.sha256) for file in files)
    return f"{len(files)} files, {verified_count} of them checked by sha256, are in {directory}"
