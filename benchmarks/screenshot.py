"""Retake the docs' screenshot of a restaurant's page: python -m benchmarks.screenshot [RESULT_DIRECTORY]"""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import ViewportSize, sync_playwright

from benchmarks.common import REPOSITORY_ROOT

RESTAURANT_NAME = "Pizzeria Kuuhullu Kapybara (invented)"  # In the bundled sample.
VIEWPORT = ViewportSize(width=1100, height=860)


def take_screenshot(report_path: Path, output_path: Path, chromium_path: str) -> None:
    """Open `report_path` with the browser at `chromium_path`, and save the restaurant's page as `output_path`."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path)
        page = browser.new_page(viewport=VIEWPORT, color_scheme="light", locale="en-US")
        page.goto(report_path.resolve().as_uri())
        page.wait_for_selector("h1")
        page.fill("#search", RESTAURANT_NAME)
        page.press("#search", "Enter")
        try:
            page.get_by_role("heading", name=RESTAURANT_NAME, level=1).wait_for()
        except PlaywrightTimeoutError:
            raise SystemExit(f"{report_path} has no page for {RESTAURANT_NAME!r} of the bundled sample.") from None
        page.evaluate("document.activeElement.blur()")  # Hide the focus ring.
        page.screenshot(path=output_path, type="png", animations="disabled")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.screenshot", description="Retake the report's screenshot.")
    parser.add_argument(
        "result_directory",
        nargs="?",
        type=Path,
        default=REPOSITORY_ROOT / "out" / "demo",
        metavar="RESULT_DIRECTORY",
        help="the result of a run on the bundled sample (default: out/demo)",
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=REPOSITORY_ROOT / "docs" / "report.png",
        metavar="FILE",
        help="the PNG file to write (default: docs/report.png)",
    )
    arguments = parser.parse_args()
    report_path = arguments.result_directory / "report.html"
    if not report_path.is_file():
        parser.error(f"{report_path} does not exist. Run `make demo`, or pass another result directory.")
    chromium_path = shutil.which("chromium")
    if not chromium_path:
        parser.error("chromium is not on PATH. Install it, for example with `apt install chromium`.")
    take_screenshot(report_path, arguments.output, chromium_path)
    print(f"Wrote {arguments.output} ({arguments.output.stat().st_size / 1e3:.0f} kB).")


if __name__ == "__main__":
    main()
