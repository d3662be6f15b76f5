"""A whole crawl: read each source, check that it is complete, then replace the reviews file once."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aihe.crawl.archives import read_saved_pages
from aihe.crawl.merge import load_existing_reviews, write_merged_reviews
from aihe.crawl.options import CrawlOptions, CrawlSummary
from aihe.crawl.profile import Profile, load_profile
from aihe.crawl.records import hash_parts
from aihe.crawl.sources import BUNDLED_PROFILES, is_profile_name, parse_saved_path, split_source
from aihe.crawl.state import PageTable, clear_state, open_state
from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.storage.results import replace_atomically

_REVIEWS_FILE = "reviews.jsonl"
_MAX_REPORTED_REASONS = 10


@dataclass
class _Source:
    name: str  # for messages
    profile: Profile
    saved_paths: list[Path] = field(default_factory=list)  # empty for a live site


def run_crawl(source_arguments: Sequence[str], output_directory: Path, options: CrawlOptions) -> CrawlSummary:
    """Add the reviews of `source_arguments` to `reviews.jsonl` in `output_directory`, resuming any unfinished crawl.

    If a source has no reviews or loses over `options.max_lost` percent of its pages, this raises `AiheError` and leaves
    the file unchanged.
    """
    sources = _parse_sources(source_arguments)
    output_directory = output_directory.expanduser()
    reviews_path = output_directory / _REVIEWS_FILE
    source_settings = [(asdict(source.profile), [path.name for path in source.saved_paths]) for source in sources]
    sources_hash = hash_parts(options.max_depth, source_settings)
    # `replace_atomically` would first move the old file aside. It is the only copy of the earlier reviews, so it is
    # replaced here in one rename.
    with replace_atomically(output_directory, ()) as scratch, open_state(output_directory, sources_hash) as db:
        existing_count = load_existing_reviews(db, reviews_path)
        read_count = failed_count = 0
        for source_index, source in enumerate(sources):
            pages = PageTable(db, source_index)
            _read_source(source, pages, options)
            _require_complete_source(source, pages, options.max_lost)
            read_count += pages.count_pages("read")
            failed_count += pages.count_pages("failed")
        review_count = write_merged_reviews(db, scratch / _REVIEWS_FILE)
        (scratch / _REVIEWS_FILE).replace(reviews_path)
        clear_state(db)
    return CrawlSummary(reviews_path, review_count, review_count - existing_count, read_count, failed_count)


def _parse_sources(arguments: Sequence[str]) -> list[_Source]:
    """A profile without a path is a live site. Saved paths that share a profile form one source, like a directory."""
    if not arguments:
        raise AiheError(f"Nothing to crawl. Pass a profile ({', '.join(BUNDLED_PROFILES)}, a .toml) or saved pages.")
    live_sources: dict[Profile, _Source] = {}
    saved_sources: dict[Profile, _Source] = {}
    for argument in map(str, arguments):
        parts = split_source(argument)
        if len(parts) == 1 and is_profile_name(argument):
            profile = load_profile(argument)
            if not profile.start:
                raise AiheError(f"{argument} has no `start` pages. Add them, or pass saved pages as {argument}=PATH.")
            live_sources.setdefault(profile, _Source(argument, profile))
        else:
            profile = load_profile(parts[0]) if len(parts) == 2 else Profile()
            source = saved_sources.setdefault(profile, _Source(argument, profile))
            source.saved_paths.append(parse_saved_path(parts[-1]))
            if len(source.saved_paths) == 2:
                source.name += " and others"
    return [*saved_sources.values(), *live_sources.values()]  # saved pages first, because they fail sooner


def _read_source(source: _Source, pages: PageTable, options: CrawlOptions) -> None:
    if source.saved_paths:
        log_info(f"reading {source.name}")
        read_saved_pages(source.saved_paths, source.profile, pages)
    else:
        log_info(f"crawling {source.name}")
        from aihe.crawl.fetch import run_with_scrapy
        from aihe.crawl.spider import SiteCrawler

        run_with_scrapy(source.profile, options, SiteCrawler(source.name, source.profile, pages, options).visit_pages)


def _require_complete_source(source: _Source, pages: PageTable, max_lost_percent: float) -> None:
    """Raise `AiheError` if `source` has no reviews or lost too many pages. Otherwise log its counts by reason."""
    failure_lines = _format_page_reasons(pages, "failed")
    detail_lines = failure_lines + _format_page_reasons(pages, "skipped")
    detail_lines += [f"{count:,} × left out: {reason}" for count, reason in pages.sum_drop_counts()]
    if not pages.has_page("reviews > 0"):
        explanation = _explain_missing_reviews(source, pages, detail_lines)
        with pages.db:
            pages.delete_pages()  # there is nothing to resume
        raise AiheError(f"{source.name}: no reviews were found. {explanation}")
    read_count, failed_count = pages.count_pages("read"), pages.count_pages("failed")
    lost_percent = 100 * _estimate_lost_fraction(pages)
    if lost_percent > max_lost_percent:
        remedy = "Repair or remove those files" if source.saved_paths else "Run the same command to retry those pages"
        raise AiheError(
            f"{source.name}: the crawl is not complete. {failed_count:,} of {read_count + failed_count:,} pages "
            f"failed, a loss of up to {lost_percent:.0f}% including the pages that they link to: "
            f"{'; '.join(failure_lines)}. {remedy}, or accept the loss with a higher --max-lost."
        )
    log_info(f"pages: {read_count:,} read, {failed_count:,} failed")
    for line in detail_lines:
        log_info(line)


def _estimate_lost_fraction(pages: PageTable) -> float:
    """Assume that a failed page leads to as many pages, by pagination and by links, as the others at its depth."""
    if pages.has_page("status = 'failed' AND in_listing"):
        return 1  # the length of the rest of the listing is unknown
    counts_by_depth = pages.select_rows(
        "count(*), sum(kind IN ('link', 'file')), sum(status = 'failed')",
        "AND status IN ('read', 'failed') GROUP BY depth ORDER BY depth DESC",
    )
    lost_count = 0
    cumulative_count = 0  # of the pages at this depth or deeper
    for page_count, linked_count, failed_count in counts_by_depth:
        cumulative_count += page_count
        lost_count += cumulative_count * failed_count / max(linked_count, 1)
    return min(lost_count / max(cumulative_count, 1), 1)


def _format_page_reasons(pages: PageTable, status: str) -> list[str]:
    # With min(rowid) in the query, SQLite takes `url` from the first row of each group.
    rows = pages.select_rows(
        "count(*), reason, url, min(rowid)", f"AND status = '{status}' GROUP BY reason ORDER BY 1 DESC"
    )
    return [
        f"{count:,} × page {status}: {reason}" + (f" (first: {url})" if url else "")
        for count, reason, url, _ in rows[:_MAX_REPORTED_REASONS]
    ]


def _explain_missing_reviews(source: _Source, pages: PageTable, detail_lines: list[str]) -> str:
    details = f" ({'; '.join(detail_lines)})" if detail_lines else ""
    read_count = pages.count_pages("read")
    if not read_count:
        return f"No page could be read{details}. Check the {'files' if source.saved_paths else 'start pages'}."
    expected = "a schema.org review with text"
    if source.profile.review:
        expected = f"a match for `review` and `text`, or {expected}"
    message = f"Pages read: {read_count:,}; none has {expected}{details}."
    if not source.saved_paths and not pages.has_page("depth > 0"):
        message += (
            f" No link was followed from the start pages: {'check' if source.profile.follow else 'set'} `follow`."
        )
    return f"{message} Inspect one page with `aihe crawl PROFILE --check PAGE`, and set the profile's selectors."
