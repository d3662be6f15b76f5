"""A review site on the loopback interface, and builders for its pages and profiles."""

import json
import threading
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    """An HTTP server that runs inside a `with` block and records the paths and user agents of its requests.

    `pages` maps a path to HTML, to (status, headers, body), or to a function that returns either.
    """

    def __init__(self, pages=None):
        self.pages = {} if pages is None else pages
        self.requests = []
        self.user_agents = set()
        self._closed = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self.path)
                site.user_agents.add(self.headers["User-Agent"])
                status, headers, body = site.get_response(self.path)
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def get_response(self, path):
        """Return the (status, headers, body) of the response for `path`."""
        page = self.pages.get(path, (404, {}, b"No such page"))
        page = page() if callable(page) else page
        return (200, {}, page.encode()) if isinstance(page, str) else page

    def block_until_closed(self):
        """Use this as a page to make its request time out."""
        self._closed.wait()
        return ""

    def write_profile(self, directory, **keys):
        """Write a profile for this site into `directory` and return its path. `keys` override the defaults."""
        keys = {"start": f"{self.url}/", "follow": ".restaurants"} | keys
        return write_profile(directory / f"site-{self._server.server_port}.toml", **keys)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()


def write_profile(path, **keys):
    """Write `keys` to `path` as TOML, and return the path as a source argument."""
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()), encoding="utf-8")
    return str(path)


def read_crawled_reviews(output_directory):
    return [json.loads(line) for line in (output_directory / "reviews.jsonl").read_bytes().splitlines()]


def read_sorted_texts(output_directory):
    return sorted(review["text"] for review in read_crawled_reviews(output_directory))


def create_review(text, author="REVIEWER-1", date="2024-03-01", rating=4, **properties):
    """Create a schema.org review. Tests search the output for REVIEWER to check that no author is stored."""
    return {
        "@type": "Review",
        "reviewBody": text,
        "author": {"@type": "Person", "name": author, "url": f"/guests/{author}"},
        "datePublished": date,
        "reviewRating": {"@type": "Rating", "ratingValue": rating},
    } | properties


def create_site_pages(restaurant_count):
    """Create a listing at / and `restaurant_count` restaurants at /r/INDEX, with one review each."""
    pages = {
        f"/r/{index}": render_json_ld(f"Restaurant {index}", [f"Review {index}"]) for index in range(restaurant_count)
    }
    return {"/": render_listing(pages)} | pages


def render_script(value):
    return f'<script type="application/ld+json">{json.dumps(value, ensure_ascii=False)}</script>'


def render_json_ld(name, reviews, street="Street 1", extra_html=""):
    """Render the page of the restaurant `name` with JSON-LD. `reviews` are texts or results of `create_review`."""
    address = {"streetAddress": street}
    restaurant = {"@type": "Restaurant", "name": name, "address": address, "review": _expand_reviews(reviews)}
    return f"<html><head>{render_script(restaurant)}</head><body>{extra_html}</body></html>"


def render_microdata(name, reviews, street="Street 1", extra_html=""):
    """Render the same content as `render_json_ld`, with microdata."""
    items = "".join(
        f"""<div itemprop="review" itemscope itemtype="https://schema.org/Review">
        <a itemprop="author" href="/guests/{review["author"]["name"]}">{review["author"]["name"]}</a>
        <time itemprop="datePublished" datetime="{review["datePublished"]}">some time ago</time>
        <span itemprop="reviewRating" itemscope itemtype="https://schema.org/Rating">
        <meta itemprop="ratingValue" content="{review["reviewRating"]["ratingValue"]}"></span>
        <p itemprop="reviewBody">{escape(review["reviewBody"])}</p></div>"""
        for review in _expand_reviews(reviews)
    )
    return f"""<html><body><div itemscope itemtype="https://schema.org/Restaurant"><h1 itemprop="name">{name}</h1>
        <p itemprop="address">{street}</p>{items}</div>{extra_html}</body></html>"""


def render_listing(paths, extra_html=""):
    """Render links to `paths` that the profile from `Site.write_profile` follows."""
    links = "".join(f'<li><a href="{path}">A restaurant</a></li>' for path in paths)
    return f'<html><body><ul class="restaurants">{links}</ul>{extra_html}</body></html>'


def render_next_link(path):
    return f'<a rel="next" href="{path}">More</a>'


def _expand_reviews(reviews):
    return [create_review(review) if isinstance(review, str) else review for review in reviews]
