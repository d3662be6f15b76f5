"""The Python API and the command, with saved pages, WARC archives, profiles and an existing output directory."""

import gzip
import subprocess
import sys

import pytest

from aihe.errors import AiheError
from aihe.ingest.columns import ColumnNames
from aihe.ingest.crawl import crawl
from aihe.ingest.reviews import read_reviews
from tests.helpers.site import (
    Site,
    create_site_pages,
    read_crawled_reviews,
    read_sorted_texts,
    render_json_ld,
    render_microdata,
)


def create_warc_record(url, body, headers="", status=200):
    body = body.encode() if isinstance(body, str) else body
    block = f"HTTP/1.1 {status} X\r\nContent-Type: text/html\r\n{headers}\r\n".encode() + body
    warc_header = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(block)}"
    return warc_header.encode() + b"\r\n\r\n" + block + b"\r\n\r\n"


def encode_chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


GZIP_CHUNKED_HEADERS = "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"
WARC_RECORDS = [
    create_warc_record("http://one.test/a", "Try later", status=503),
    create_warc_record("http://one.test/a", render_json_ld("A", ["One"])),
    create_warc_record("http://one.test/a", render_json_ld("A", ["Two", "One"])),
    create_warc_record("http://one.test/old", "", status=301),
    create_warc_record(
        "http://two.test/a",
        encode_chunked(gzip.compress(render_microdata("A", ["One"]).encode())),
        GZIP_CHUNKED_HEADERS,
    ),
]


@pytest.fixture
def saved_page(tmp_path):
    (page := tmp_path / "page.html").write_text(render_json_ld("A", ["Fine"]))
    return str(page)


def test_documented_python_api_returns_the_path_and_counts(tmp_path, saved_page):
    """The import, the keyword options and the result's attributes are those of the example in docs/crawling.md."""
    assert crawl.__module__ == "aihe.ingest.crawl"
    crawl([saved_page], tmp_path / "crawled")
    (directory := tmp_path / "saved").mkdir()
    (directory / "empty.html").touch()
    (directory / "b.html").write_text(render_json_ld("B", ["One", "Two", "Three"]))
    with Site(create_site_pages(1)) as site:
        profile = site.write_profile(tmp_path)
        summary = crawl([profile, f"{profile}={directory}"], tmp_path / "crawled", delay=0, max_lost=100)
    assert summary.path == tmp_path / "crawled" / "reviews.jsonl"
    assert (summary.reviews, summary.new_reviews, summary.pages, summary.failed_pages) == (5, 4, 3, 1)


def test_a_failed_saved_page_counts_as_one_page(tmp_path):
    (directory := tmp_path / "saved").mkdir()
    (directory / "empty.html").touch()
    for index in range(19):
        (directory / f"{index}.html").write_text(render_json_ld(f"Restaurant {index}", ["Fine"]))
    assert crawl([str(directory)], tmp_path / "default").reviews == 19
    with pytest.raises(AiheError, match=" 5%"):
        crawl([str(directory)], tmp_path / "strict", max_lost=4)


def test_crawled_directory_can_be_ingested(tmp_path):
    (directory := tmp_path / "saved" / "deep").mkdir(parents=True)
    (directory / "a.HTML").write_text(render_json_ld("A", ["One"]))
    (directory / "a?page=2").write_text(render_microdata("A", ["Two", "One"]))
    (directory / "b.html.gz").write_bytes(gzip.compress(render_json_ld("B", ["One"]).encode()))
    (directory / "logo.png").write_bytes(b"\x89PNG")
    assert crawl([str(directory.parent)], tmp_path / "out").pages == 3
    table, rejects = read_reviews([tmp_path / "out" / "reviews.jsonl"], ColumnNames())
    assert sorted(table.select("restaurant", "text", "rating").rows()) == [
        ("A", "One", 4),
        ("A", "Two", 4),
        ("B", "One", 4),
    ]
    assert table["date"].null_count() == 0 and not rejects


def test_saved_pages_with_a_profile_send_no_request_and_match_a_live_crawl(tmp_path):
    with Site(create_site_pages(1)) as site:
        (page := tmp_path / "a.html").write_text(site.pages["/r/0"] + site.pages["/"])
        crawl([f"{site.write_profile(tmp_path)}={page}"], tmp_path / "out")
        assert site.requests == []
        assert crawl([site.write_profile(tmp_path)], tmp_path / "out", delay=0).new_reviews == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.warc", b"".join(WARC_RECORDS)),
        ("a.warc.gz", b"".join(map(gzip.compress, WARC_RECORDS))),
        ("a.warc.gz", gzip.compress(b"".join(WARC_RECORDS))),
    ],
    ids=["plain", "gzip by record", "gzip whole"],
)
def test_warc_is_read_with_any_compression(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert crawl([str(tmp_path / name)], tmp_path / "out").failed_pages == 0
    sites_and_texts = sorted(
        (row["review_id"].split(":")[0], row["text"]) for row in read_crawled_reviews(tmp_path / "out")
    )
    assert sites_and_texts == [("one.test", "One"), ("one.test", "Two"), ("two.test", "One")]


def test_bundled_profile_reads_only_its_hosts_from_a_warc(tmp_path):
    html = render_microdata("A", ["Hyvä"], extra_html='<div id="restaurant-info"></div>')
    urls = ["https://web.archive.org/web/2015/http://eat.fi/fi/espoo/a", "http://www.eat.fi/en/espoo/a"]
    (warc := tmp_path / "a.warc").write_bytes(
        b"".join([*WARC_RECORDS, *(create_warc_record(url, html) for url in urls)])
    )
    assert crawl([f"eat.fi={warc}"], tmp_path / "out").pages == 2
    assert read_sorted_texts(tmp_path / "out") == ["Hyvä"]


GZIPPED_ZEROS = gzip.compress(bytes(2**24))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.warc", b"".join(WARC_RECORDS)[:-40], "complete WARC"),
        ("a.warc", WARC_RECORDS[1] + WARC_RECORDS[2][:30], "complete WARC"),
        ("a.warc", WARC_RECORDS[1].replace(b"One", b"One and more"), "complete WARC"),
        ("a.warc.gz", b"".join(map(gzip.compress, WARC_RECORDS))[:-40], "complete WARC"),
        ("a.warc", b"<html>", "complete WARC"),
        ("a.warc.gz", gzip.compress(b"WARC/1.0\r\n") + GZIPPED_ZEROS, "header of over 1 MB"),
        (
            "a.warc.gz",
            gzip.compress(b"WARC/1.0\r\nContent-Length: 9999999999\r\n\r\n") + GZIPPED_ZEROS * 30,
            "200 times",
        ),
        (
            "a.warc",
            create_warc_record("http://one.test/", encode_chunked(GZIPPED_ZEROS * 200), GZIP_CHUNKED_HEADERS),
            "larger than 10 MB",
        ),
        ("a.html.gz", GZIPPED_ZEROS * 200, "larger than 10 MB"),
        ("a.html.gz", b"not gzip", "damaged file"),
        ("a.csv", b"text\nFine", "contains no HTML or WARC"),
    ],
    ids=range(11),
)
def test_damaged_file_or_decompression_bomb_is_rejected(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AiheError, match=message):
        crawl([str(tmp_path / name)], tmp_path / "out")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("start: x", "is not TOML"),
        ("a = " + "[" * 5000, "is not TOML"),
        ("folow = 'a'", "'folow' is not a key .* follow"),
        ("start = 'site.test'", "`start` .* http://"),
        ("start = 'http://name:secret@site.test'", "contain no password"),
        ("follow = 'a['", "`follow` cannot be used"),
        ("follow = 'svg|a'", "`follow` cannot be used"),
        ("follow = 3", "not a string"),
        ("skip = '('", "`skip` cannot be used"),
        ("restaurant_path = 'a'", "no .group."),
        ("best_rating = 0", "not an integer"),
        ("text = 'p'", "needs a `review`"),
        ("review = 'p'", "needs a `text`"),
        ("", "no `start` pages"),
    ],
    ids=range(14),
)
def test_invalid_profile_is_rejected(tmp_path, text, message):
    (profile := tmp_path / "site.toml").write_text(text)
    with pytest.raises(AiheError, match=message):
        crawl([str(profile)], tmp_path / "out")


@pytest.mark.parametrize(
    ("sources", "options", "message"),
    [
        ([], {}, "Nothing to crawl"),
        (["missing"], {}, "does not exist"),
        (["missing.toml"], {}, "No such file"),
        (["eat.fi="], {}, "does not exist"),
        ([], {"delay": float("nan")}, "--delay"),
        ([], {"contact": "a\r\nb"}, "--contact"),
    ],
)
def test_invalid_source_or_option_is_rejected(tmp_path, sources, options, message):
    with pytest.raises(AiheError, match=message):
        crawl(sources, tmp_path / "out", **options)


def test_reviews_file_in_another_format_is_not_overwritten(tmp_path, saved_page):
    (existing_file := tmp_path / "reviews.jsonl").write_text('{"text": "Mine"}\n')
    with pytest.raises(AiheError, match="line 1: not in the format that a crawl writes"):
        crawl([saved_page], tmp_path)
    assert existing_file.read_text() == '{"text": "Mine"}\n'


def test_reviews_survive_deletion_of_the_state(tmp_path, saved_page):
    output_directory = tmp_path / "out"
    crawl([saved_page], output_directory)
    (output_directory / "crawl.sqlite").write_text("damaged" * 99)
    with pytest.raises(AiheError, match=r"is damaged\. Delete it"):
        crawl([saved_page], output_directory)
    (output_directory / "crawl.sqlite").unlink()
    assert crawl([saved_page], output_directory).new_reviews == 0


def test_missing_extra_is_named_in_the_error(tmp_path, saved_page, monkeypatch):
    monkeypatch.setitem(sys.modules, "scrapy", None)
    with pytest.raises(AiheError, match=r"needs scrapy\. .*\[crawl\]"):
        crawl([saved_page], tmp_path)


def test_crawl_command_previews_crawls_and_reports_failure(run_subprocess, tmp_path, saved_page):
    assert "2024-03-01 | 4 | Fine" in run_subprocess("crawl", "--check", saved_page).stdout
    assert run_subprocess("crawl", saved_page, "--out", tmp_path).stdout == f"Reviews: {tmp_path / 'reviews.jsonl'}\n"
    result = run_subprocess("crawl", f"eat.fi={saved_page}", "--out", tmp_path)
    assert result.returncode == 1 and "`restaurant_page` does not match" in result.stderr


def test_command_line_and_crawl_api_import_no_heavy_library():
    modules = "aihe.cli.main, aihe.crawl.options, aihe.crawl.locations, aihe.ingest.crawl"
    code = f"import sys, {modules}; print({{'scrapy', 'lxml', 'polars'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
