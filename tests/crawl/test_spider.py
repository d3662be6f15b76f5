"""Live crawls of a site on the loopback interface."""

import gzip
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest

from aihe.crawl import preview_page
from aihe.crawl.middleware import parse_retry_after
from aihe.crawl.sources import BUNDLED_PROFILES
from aihe.errors import AiheError
from aihe.ingest.crawl import crawl
from aihe.progress import set_listener
from tests.helpers.site import (
    Site,
    create_review,
    create_site_pages,
    read_crawled_reviews,
    read_sorted_texts,
    render_json_ld,
    render_listing,
    render_microdata,
    render_next_link,
)


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def output_directory(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def crawl_site(site, tmp_path, output_directory):
    def crawl_site(profile_keys=None, delay=0, **options):
        return crawl([site.write_profile(tmp_path, **profile_keys or {})], output_directory, delay=delay, **options)

    return crawl_site


@pytest.fixture
def log_lines():
    lines = []
    set_listener(lambda event: lines.append(event.text))
    yield lines
    set_listener(None)


def create_redirect(location):
    return 302, {"Location": location}, b""


def respond_in_sequence(*responses):
    """Create a page that returns `responses` in order, and then repeats the last one."""
    remaining = list(responses)
    return lambda: remaining.pop(0) if len(remaining) > 1 else remaining[0]


def test_crawl_follows_pagination_and_decodes_latin_1(site, crawl_site, output_directory):
    latin_1_page = render_microdata("Kääk", ["Hyvää ruokaa"]).encode("latin-1")
    site.pages |= {
        "/": render_listing(["/a"], render_next_link("/?p=2")),
        "/?p=2": render_listing(["/b", "/a#reviews"]),
        "/a": render_json_ld("A", ["One"], extra_html=render_next_link("/a/older")),
        "/a/older": render_json_ld("", ["Two"], street=""),
        "/b": (200, {"Content-Type": "text/html; charset=ISO-8859-1"}, latin_1_page),
    }
    summary = crawl_site(contact="ops@example.org")
    rows = {row["text"]: row for row in read_crawled_reviews(output_directory)}
    assert {text: row["restaurant"] for text, row in rows.items()} == {"One": "A", "Two": "A", "Hyvää ruokaa": "Kääk"}
    assert rows["One"]["restaurant_id"] == rows["Two"]["restaurant_id"]
    assert (summary.reviews, summary.pages, summary.failed_pages) == (3, 5, 0)
    assert site.requests[0] == "/robots.txt" and len(site.requests) == 6
    assert [agent.startswith("aihe/") and "ops@example.org" in agent for agent in site.user_agents] == [True]


@pytest.mark.parametrize(
    "page_after_last", [(404, {}, b""), render_listing([]), render_listing(["/r/1"]), create_redirect("/")]
)
def test_numbered_pagination_stops_after_the_last_page(site, crawl_site, output_directory, page_after_last):
    site.pages |= create_site_pages(2) | {f"/?page={n}": page_after_last for n in range(3, 9)}
    site.pages |= {"/": render_listing(["/r/0"]), "/?page=2": render_listing(["/r/1"])}
    assert crawl_site({"page_parameter": "page"}).failed_pages == 0
    assert read_sorted_texts(output_directory) == ["Review 0", "Review 1"]
    assert "/?page=4" not in site.requests


def test_bundled_profile_crawls_a_mock_of_its_site(site, tmp_path, output_directory):
    text = BUNDLED_PROFILES["eat.fi"].read_text().replace("https://eat.fi", site.url).replace('"www.eat.fi"', "")
    (profile := tmp_path / "copy.toml").write_text(text)
    info = '<div id="restaurant-info"><p class="street-address">Katu 1</p><p class="locality">Helsinki</p></div>'
    render_entries = '<div class="restaurant-entries"><a href="{}">x</a><a href="/map">map</a></div>'.format
    site.pages |= {
        "/fi/helsinki/restaurants": render_entries("/fi/helsinki/a") + '<a href="/fi/turku/restaurants">Turku</a>',
        "/fi/helsinki/restaurants?page=2": render_entries("/en/helsinki/a"),
        "/fi/turku/restaurants": render_entries("/fi/turku/a") + render_json_ld("A", ["A teaser…"]),
        "/fi/helsinki/a": render_microdata("A", ["Hyvä"], extra_html=info),
        "/en/helsinki/a": render_microdata("A in English", ["Hyvä"], extra_html=info),
        "/fi/turku/a": render_json_ld("A", ["Hyvä"], extra_html=info),
    }
    crawl([str(profile)], output_directory, delay=0)
    assert read_sorted_texts(output_directory) == ["Hyvä", "Hyvä"]
    assert len({row["restaurant_id"] for row in read_crawled_reviews(output_directory)}) == 2
    assert "/map" not in site.requests


def test_repeated_crawl_adds_new_reviews_and_retains_old_ones(site, crawl_site, output_directory):
    same_text_reviews = [create_review("Great food!", "REVIEWER-1"), create_review("Great food!", "REVIEWER-2")]
    site.pages |= {
        "/": render_json_ld("A", ["Old", same_text_reviews[0]], extra_html=render_next_link("/2")),
        "/2": render_json_ld("A", same_text_reviews[::-1]),
    }
    crawl_site()
    first_rows = read_crawled_reviews(output_directory)
    assert read_sorted_texts(output_directory) == ["Great food!", "Great food!", "Old"]
    site.pages["/"] = render_json_ld(
        "A, renamed", ["New", create_review("Great food!", "REVIEWER-3", "2024-05-05"), *same_text_reviews]
    )
    assert crawl_site().new_reviews == 2
    assert [row["review_id"] for row in read_crawled_reviews(output_directory)[:3]] == [
        row["review_id"] for row in first_rows
    ]
    assert len({row["restaurant_id"] for row in read_crawled_reviews(output_directory)}) == 1
    assert crawl_site().new_reviews == 0


def test_ids_are_deterministic_and_differ_between_sites(site, tmp_path):
    site.pages |= create_site_pages(2)
    with Site(create_site_pages(2)) as other_site:
        crawl([site.write_profile(tmp_path), other_site.write_profile(tmp_path)], tmp_path / "both", delay=0)
    crawl([site.write_profile(tmp_path)], tmp_path / "one", delay=0)
    all_ids, site_ids = (
        {row["review_id"] for row in read_crawled_reviews(tmp_path / name)} for name in ("both", "one")
    )
    assert len(all_ids) == 4 and len(site_ids) == 2 and site_ids < all_ids


def test_other_hosts_and_reviewer_pages_are_never_requested(site, crawl_site, output_directory, log_lines):
    with Site(create_site_pages(1)) as other_site:
        refresh = f'<meta http-equiv="refresh" content="0; url={other_site.url}/r/0">'
        site.pages |= {
            "/": render_listing(
                ["/a", "/away", "/refresh", f"{other_site.url}/r/0", "/users/REVIEWER-9", "file:///nothing"]
            ),
            "/a": f'<div class="restaurants">{render_microdata("A", ["Fine"])}</div>',
            "/away": create_redirect(f"{other_site.url}/r/0"),
            "/refresh": refresh,
        }
        assert crawl_site(max_lost=100).failed_pages == 2
        assert other_site.requests == []
    assert read_sorted_texts(output_directory) == ["Fine"]
    assert "REVIEWER" not in str(site.requests + log_lines)


def test_robots_txt_and_max_depth_skip_pages(site, crawl_site, output_directory, log_lines):
    site.pages |= create_site_pages(2) | {"/robots.txt": "User-agent: aihe\nDisallow: /r/1"}
    site.pages["/r/0"] = render_json_ld("A", ["Review 0"], extra_html=render_listing(["/deep"]))
    crawl_site(max_depth=1)
    assert site.requests == ["/robots.txt", "/", "/r/0"]
    assert {"1 × page skipped: forbidden by robots.txt", "1 × page skipped: deeper than --max-depth"} <= set(log_lines)


def test_unavailable_robots_txt_stops_the_crawl(site, crawl_site):
    site.pages |= create_site_pages(1) | {"/robots.txt": (503, {}, b"")}
    with pytest.raises(AiheError, match=r"robots.txt could not be read \(HTTP 503\)"):
        crawl_site()
    assert set(site.requests) == {"/robots.txt"}


@pytest.mark.parametrize("mechanism", ["Retry-After", "Crawl-delay", "delay"])
def test_retry_waits_for_the_rate_limit(site, crawl_site, output_directory, mechanism):
    min_interval = 1 if mechanism == "Retry-After" else 0.2
    request_times = []

    def serve_rate_limited_page():
        request_times.append(time.monotonic())
        if request_times[-1] - request_times[0] < min_interval * 0.9:
            return 429, {"Retry-After": 1} if mechanism == "Retry-After" else {}, b""
        return render_json_ld("A", ["Fine"])

    robots_txt = "User-agent: *\nCrawl-delay: 0.2" if mechanism == "Crawl-delay" else ""
    site.pages |= {"/": serve_rate_limited_page, "/robots.txt": robots_txt}
    crawl_site(retries=1, delay=0.2 if mechanism == "delay" else 0)
    assert read_sorted_texts(output_directory) == ["Fine"] and len(request_times) == 2


def test_long_retry_after_stops_the_crawl(site, crawl_site):
    site.pages["/"] = (503, {"Retry-After": formatdate(time.time() + 7200, usegmt=True)}, b"")
    with pytest.raises(AiheError, match="asks for a pause"):
        crawl_site()
    assert site.requests.count("/") == 1
    assert parse_retry_after("soon") == parse_retry_after("1 Jan 99999999999 00:00 GMT") == 0


def test_failures_are_retried_then_counted_by_reason(site, crawl_site, output_directory, log_lines):
    site.pages |= create_site_pages(8)
    site.pages |= {
        "/r/1": respond_in_sequence((500, {}, b""), site.pages["/r/1"]),
        "/r/2": (500, {}, b""),
        "/r/3": site.block_until_closed,
        "/r/4": create_redirect("/r/4"),
        "/r/5": (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2**25, 1)),
        "/r/6": (200, {"Content-Length": 2**30}, b"<html>"),
        "/r/7": (200, {"Content-Length": 9999}, site.pages["/r/7"].encode()),
    }
    assert crawl_site(retries=1, timeout=1.5, max_lost=100).failed_pages == 6
    assert read_sorted_texts(output_directory) == ["Review 0", "Review 1"]
    assert site.requests.count("/r/2") == 2 and site.requests.count("/r/4") == 6
    for count, reason in [(1, "HTTP 500"), (1, "timeout"), (1, "too many redirects"), (2, "larger than 10 MB")]:
        assert any(line.startswith(f"{count} × page failed: {reason}") for line in log_lines), log_lines


def test_incomplete_crawl_writes_nothing_and_retries_only_failed_pages(site, crawl_site, output_directory):
    site.pages |= create_site_pages(1)
    crawl_site()
    site.pages |= create_site_pages(6) | {"/r/4": (500, {}, b""), "/r/5": (403, {}, b"")}
    with pytest.raises(AiheError, match=r"not complete\. 2 of 7 pages failed"):
        crawl_site()
    assert read_sorted_texts(output_directory) == ["Review 0"]
    site.pages |= create_site_pages(6)
    site.requests.clear()
    assert crawl_site().reviews == 6
    assert sorted(site.requests) == ["/r/4", "/r/5", "/robots.txt"]


def test_one_dead_link_is_tolerated_but_a_failed_listing_page_is_not(site, crawl_site):
    site.pages |= create_site_pages(15) | {"/r/3": (404, {}, b"")}
    assert crawl_site().failed_pages == 1
    site.pages |= create_site_pages(15) | {"/2": (500, {}, b"")}
    site.pages["/"] += render_next_link("/2")
    with pytest.raises(AiheError, match="not complete"):
        crawl_site()


def test_failure_in_the_only_review_pagination_makes_the_crawl_incomplete(site, crawl_site):
    site.pages |= {
        f"/{n}": render_json_ld("A", [f"Review {n}"], extra_html=render_next_link(f"/{n + 1}")) for n in range(20)
    }
    with pytest.raises(AiheError, match=r"not complete\. 1 of 21 pages failed"):
        crawl_site({"start": f"{site.url}/0"})


def test_consecutive_failures_stop_the_crawl(site, crawl_site):
    site.pages |= create_site_pages(80) | {f"/r/{n}": (403, {}, b"") for n in range(80)}
    with pytest.raises(AiheError, match="25 pages in a row failed"):
        crawl_site()
    assert len(site.requests) < 40


def test_reaching_max_pages_makes_the_crawl_incomplete(site, crawl_site, output_directory):
    site.pages |= create_site_pages(5)
    with pytest.raises(AiheError, match="more than 3 pages"):
        crawl_site(max_pages=3)
    assert not (output_directory / "reviews.jsonl").exists()
    assert crawl_site(max_pages=6).reviews == 5


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        ({}, "No page could be read .*HTTP 404"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "forbidden by robots.txt"),
        ({"/": "<p>Redesigned</p>"}, "No link was followed .* check `follow`"),
        ({"/": render_listing(["/a"]), "/a": render_json_ld("A", [""])}, "Pages read: 2; .*review with no text"),
    ],
)
def test_crawl_without_reviews_fails_with_a_reason(site, crawl_site, output_directory, pages, message):
    site.pages |= pages
    with pytest.raises(AiheError, match=f"no reviews were found.*{message}"):
        crawl_site()
    assert not (output_directory / "reviews.jsonl").exists()


@pytest.mark.parametrize("stop_method", ["kill", "terminate"])
def test_killed_crawl_resumes_after_its_directory_is_moved(site, crawl_site, tmp_path, output_directory, stop_method):
    request_received = threading.Event()
    site.pages |= create_site_pages(20) | {"/r/17": lambda: request_received.set() or site.block_until_closed()}
    arguments = ["crawl", site.write_profile(tmp_path), "--out", tmp_path / "first", "--delay", "0"]
    with subprocess.Popen([sys.executable, "-m", "aihe", *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert request_received.wait(120)
        finally:
            getattr(process, stop_method)()
        stderr = process.communicate()[1]
    assert "Traceback" not in stderr and (stop_method == "kill" or stderr.endswith("aihe: interrupted.\n"))
    (tmp_path / "first").rename(output_directory)
    assert not (output_directory / "reviews.jsonl").exists()
    stored_bytes = b"".join(file.read_bytes() for file in output_directory.rglob("*") if file.is_file())
    assert b"Review 3" in stored_bytes and b"REVIEWER" not in stored_bytes and bytes(tmp_path) not in stored_bytes
    site.pages |= create_site_pages(20)
    site.requests.clear()
    crawl_site()
    assert read_sorted_texts(output_directory) == sorted(f"Review {n}" for n in range(20))
    assert not {"/", *(f"/r/{n}" for n in range(16))} & set(site.requests)


def test_preview_fetches_one_page_and_only_from_the_profile_hosts(site, tmp_path):
    site.pages |= create_site_pages(3)
    report = preview_page(f"{site.url}/", site.write_profile(tmp_path), delay=0)
    assert "follow = '.restaurants': 1 found" in report and f"Links to follow: 3\n  {site.url}/r/0" in report
    assert site.requests == ["/robots.txt", "/"]
    assert "2024-03-01 | 4 | Review 1" in preview_page(f"{site.url}/r/1", delay=0)
    with Site() as other_site, pytest.raises(AiheError, match="not one of the profile's hosts"):
        preview_page(other_site.url, site.write_profile(tmp_path))
