"""report.html in Chromium. Every test also fails on a console error or a request."""

import shutil
from datetime import date

import polars as pl
import pytest
from playwright.sync_api import expect, sync_playwright

from aihe.records import Reject, Topic
from tests.helpers.reports import TOPICS, create_analysis, create_opinion_rows, create_town_rows

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Debian's chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """A function that opens an HTML file or an `Analysis`. `in_frame` embeds it like Kubeflow's dashboard does."""
    page, errors = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or errors.append(request.url))

    def open_page(source, width=1100, in_frame=False):
        if hasattr(source, "save"):
            source.save(tmp_path)
            source = tmp_path / "report.html"
        page.set_viewport_size({"width": width, "height": 800})
        if not in_frame:
            page.goto(source.as_uri())
            page.wait_for_selector("h1")
            return page
        page.set_content('<iframe sandbox="allow-scripts" style="width: 100%; height: 600px"></iframe>')
        page.eval_on_selector("iframe", "(frame, html) => frame.srcdoc = html", source.read_text("utf-8"))
        return page.frame_locator("iframe")

    yield open_page
    page.close()
    assert not errors


def locate_section(page, title):
    return page.locator(f"section:has(> h2:text-is('{title}'))")


def read_table(page, section_title):
    rows = locate_section(page, section_title).locator("tbody tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def search_restaurant(page, text):
    page.locator("#search").fill(text)
    page.locator("#search").press("Enter")


@pytest.mark.parametrize("in_frame", [False, True])
def test_search_opens_the_restaurant_and_counts_open_their_quotes(open_report, in_frame):
    page = open_report(create_analysis(create_town_rows()), in_frame=in_frame)
    search_restaurant(page, "cafe auro")
    expect(page.locator("h1")).to_have_text("Café Aurora")
    expect(page.locator(".card").first).to_contain_text("1. service26 complaints in 112 reviews2.0 ★ with")
    expect(locate_section(page, "Strengths")).to_contain_text("pizza▲ Strength58 praise · 0 complaints · ranks 1 of 6")
    expect(locate_section(page, "Over time")).to_contain_text("service▼ Worse since Jul 2024")
    expect(page.locator(".chart")).to_contain_text("worse from here")
    click_button(page, "26 complaints")
    expect(page.locator("dialog mark")).to_have_text(["service"] * 26)
    expect(page.locator("dialog blockquote").first).to_have_text("😀 Visit 111 to Café Aurora: service was negative")
    click_button(page, "Close")
    page.locator("#language").select_option("fi")
    click_button(page, "palvelu")
    expect(page.locator("h1")).to_have_text("palvelu")
    assert [row[:5] for row in read_table(page, "By language")] == [
        ["English", "112", "86", "26", "77%"],
        ["Finnish", "40", "0", "40", "0%"],
    ]
    assert read_table(page, "Lowest scores")[0][0] == "Café Aurora"


def test_displayed_counts_match_the_mentions(open_report, trained_directory):
    def count_mentions(mentions):
        all_ids = pl.col("review_id")
        ids_by_polarity = [all_ids.filter(pl.col("polarity") == polarity) for polarity in ("positive", "negative")]
        counts = pl.concat_list(ids.n_unique() for ids in [all_ids, *ids_by_polarity]).cast(pl.List(pl.String))
        return dict(mentions.group_by("topic").agg(counts).rows())

    def read_counts(title):
        return {row[0].split("▲")[0].split("▼")[0]: row[1:4] for row in read_table(page, title)}

    page = open_report(trained_directory / "report.html")
    mentions = pl.read_parquet(trained_directory / "mentions.parquet", glob=False)
    assert read_counts("Topics") == count_mentions(mentions) != {}
    expect(page.locator(".tiles")).to_contain_text(f"{mentions.height:,}opinions")
    name = mentions["restaurant"][0]
    search_restaurant(page, name)
    assert read_counts("All topics") == count_mentions(mentions.filter(restaurant=name))


def test_each_count_matches_the_review_count_in_its_dialog(open_report):
    page = open_report(create_analysis(create_town_rows()))
    script = """() => [...document.querySelectorAll("main .count-button")].map((button) => {
        button.click();
        const note = document.querySelector("dialog .heading p").textContent.split(" · ").pop();
        document.querySelector("dialog").close();
        return [note.split(" ")[0], button.textContent.match(/\\d+/)[0]];
    })"""
    for open_view in (lambda: None, lambda: click_button(page, "pizza"), lambda: search_restaurant(page, "aurora")):
        open_view()
        dialog_counts, button_counts = zip(*page.evaluate(script), strict=True)
        assert dialog_counts == button_counts


def test_keyboard_navigation_and_browser_history(open_report):
    page = open_report(create_analysis(create_town_rows()))
    for key in ["Tab"] * 4 + ["d", "u", "Enter", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("dialog")).to_contain_text("Dune · 8 reviews")
    page.keyboard.press("Escape")
    expect(page.locator(".card .count-button").first).to_be_focused()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Restaurants")


def test_five_restaurants_are_compared_in_a_narrow_viewport(open_report):
    page = open_report(create_analysis(create_town_rows()), width=360)
    search_restaurant(page, "dune")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    click_button(page, "Compare with others")
    for name in ("Café Aurora", "Borealis", "Cirrus", "Ember"):
        click_button(page, f"+ {name}")
    expect(page.locator(".chart .point")).to_have_count(11)
    expect(page.locator(".picker")).to_have_count(0)
    pizza = next(row for row in read_table(page, "All topics") if row[0] == "pizza")
    assert "12 praise · 8 complaints" in pizza[1] and "58 praise" in pizza[2]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_user_text_is_not_parsed_as_markup(open_report):
    markup = "</script><img src=x><b>&amp;"
    rows = create_opinion_rows(2, markup, "pizza", "negative") + create_opinion_rows(2, "B", "pizza", "positive")
    page = open_report(
        create_analysis(rows, [Topic(0, markup, {}), *TOPICS[1:]], rejects=[Reject("a", "b", markup, "")])
    )
    assert read_table(page, "What was skipped") == [[markup, "1"]]
    search_restaurant(page, "img")
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".card")).to_contain_text(f"1. {markup}")
    expect(page.locator(".card blockquote")).to_contain_text(markup)
    click_button(page, "Compare with others")
    click_button(page, "+ B")
    expect(page.locator(".chart .ytick")).to_have_text(markup[:22] + "…")
    expect(page.locator("img")).to_have_count(0)


def test_a_model_without_sentiment_shows_only_counts_and_a_note(open_report):
    rows = [row | {"opinions": [(term or "food", None) for term, _ in row["opinions"]]} for row in create_town_rows()]
    rejects = [Reject("reviews", "id 1", "review in a language not asked for", "de")] * 3
    page = open_report(create_analysis(rows, rejects=rejects))
    assert read_table(page, "What was skipped") == [["review in a language not asked for: German", "3"]]
    expect(page.locator("main")).to_contain_text("does not tell praise from complaints")
    click_button(page, "pizza")
    assert read_table(page, "Where it is mentioned most")[0][:2] == ["Café Aurora", "58"]
    click_button(page, "Café Aurora")
    assert read_table(page, "Dishes most mentioned") == [["pizza", "58"]]
    expect(page.locator(".chart .point")).to_have_count(4)
    expect(page.locator(".meter, .card, .negative")).to_have_count(0)


def test_a_single_restaurant_page_starts_at_the_restaurant_view(open_report, run_cli, tmp_path):
    create_analysis(create_town_rows()).save(tmp_path / "run")
    run_cli("report", tmp_path / "run", "--restaurant", "Dune", "--out", tmp_path / "dune.html")
    page = open_report(tmp_path / "dune.html")
    expect(page.locator("h1")).to_have_text("Dune")
    assert all(row[-1].endswith("of 6") for row in read_table(page, "All topics"))
    click_button(page, "Overview")
    assert [row[1] for row in read_table(page, "Topics")] == ["20", "20"]


@pytest.mark.parametrize(
    ("opinions", "text"), [([], "No opinions were found"), ([("pizza", "negative")], "no ratings")]
)
def test_reviews_without_metadata_are_rendered(open_report, opinions, text):
    page = open_report(create_analysis([{"restaurant": None, "opinions": opinions}] * 2))
    expect(page.locator("h1")).to_have_text("All reviews")
    expect(page.locator("main")).to_contain_text(text)
    click_button(page, "Overview")
    expect(page.locator(".tiles")).to_contain_text("2reviews")


def test_lowest_scores_are_below_the_peers_and_follow_the_significance_note(open_report):
    rows = [row for name in "ABCD" for row in create_opinion_rows(6, name, "pizza", "positive")]
    page = open_report(create_analysis(rows + create_opinion_rows(2, "D", "pizza", "negative")))
    click_button(page, "pizza")
    assert [row[0] for row in read_table(page, "Lowest scores")] == ["D"]
    text = page.inner_text("main")
    assert text.index("more than chance explains") < text.index("Best restaurants")


def test_a_review_with_no_restaurant_is_not_counted_as_a_peer(open_report):
    rows = create_opinion_rows(40, "A", "pizza", "positive") + create_opinion_rows(30, "A", "service", "negative")
    page = open_report(create_analysis(rows + create_opinion_rows(1, None, "pizza", "positive")))
    expect(page.locator("h1")).to_have_text("A")
    expect(locate_section(page, "Strengths")).to_contain_text("Clearly better than its other topics")
    click_button(page, "Overview")
    expect(page.locator(".tiles")).to_contain_text("71reviews1restaurant1")
    expect(page.locator("main")).to_contain_text("No restaurant is named in 1 review,")


@pytest.mark.parametrize(
    ("last_date", "period_count", "gap_label"),
    [(date(2019, 1, 28), 4, "Week of 14 Jan 2019"), (date(2024, 1, 7), 21, "Jun 2019")],
)
def test_empty_periods_are_gaps_in_the_chart(open_report, last_date, period_count, gap_label):
    rows = create_opinion_rows(5, "A", "pizza", "positive", date=date(2019, 1, 7))
    rows += create_opinion_rows(5, "A", "pizza", "positive", date=last_date)
    page = open_report(create_analysis(rows))
    page.wait_for_selector(".chart .point")
    bars = page.eval_on_selector(".chart", "chart => chart.data[0]")
    assert bars["y"] == [5, *[0] * (period_count - 2), 5] and bars["x"][1].endswith(gap_label)
