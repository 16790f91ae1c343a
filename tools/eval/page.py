"""Uses the pages of summary_html() in headless Chromium, which must be on PATH.

Arguments: articles to try besides the bundled one. Screenshots go to build/scratch/page.
"""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tools.common import ROOT, connect, connect_with_mesh, report, scratch

FIXTURE = ROOT / "fixtures" / "articles" / "hypertension-trial.xml"
MARKUP = """<img src=x onerror="document.title='ran'"></script><b>"""
VIEWS: dict[str, tuple[int, int, Literal["light", "dark"]]] = {
    "light": (1280, 900, "light"),
    "dark": (1280, 900, "dark"),
    "phone": (375, 740, "light"),
}
OVERFLOWING_LABELS = """() => [...document.querySelectorAll('.concept')].filter((row) => {
    const [label, count] = [...row.querySelectorAll('text')].map((text) => text.getBBox());
    return count && label.x + label.width > count.x;
}).map((row) => row.dataset.name)"""


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(fault)


@contextmanager
def opened(browser: Browser, html: str, view: str) -> Iterator[Page]:
    """Fails if the page reports an error or asks for any other file."""
    path = scratch("page") / "page.html"
    path.parent.mkdir(exist_ok=True)
    path.write_text(html, encoding="utf-8")
    width, height, scheme = VIEWS[view]
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    events: list[str] = []
    page.on("pageerror", lambda error: events.append(error.message))
    page.on("console", lambda message: events.append(message.text))
    page.on("request", lambda request: events.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    require(events == [path.as_uri()], f"The page is not quiet: {events}")


def use_keyboard(page: Page) -> None:
    concept = page.locator(".concept").first
    page.locator(".phrases button").last.focus()
    page.keyboard.press("Tab")
    expect(concept).to_be_focused()
    page.keyboard.press("Enter")
    expect(concept).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".lit")).to_have_count(
        len((concept.get_attribute("data-sentences") or "").split())
    )
    page.keyboard.press("n")
    expect(page.locator(".lit").first).to_be_focused()
    expect(page.locator(".lit").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)
    expect(concept).to_be_focused()


def check_article(browser: Browser, connection: sqlite3.Connection, path: Path) -> None:
    html, chosen = connection.execute(
        "SELECT summary_html(:doc), count(*) FROM summarize(:doc)", {"doc": path.read_bytes()}
    ).fetchone()
    for view, (width, _, _) in VIEWS.items():
        with opened(browser, html, view) as page:
            expect(page.locator("mark")).to_have_count(chosen)
            expect(page.locator(".reasons li")).to_have_count(chosen)
            require(page.evaluate("document.documentElement.scrollWidth") <= width, "Too wide")
            overflowing = page.evaluate(OVERFLOWING_LABELS)
            require(not overflowing, f"Labels run into their counts: {overflowing}")
            page.screenshot(path=scratch("page") / f"{path.stem}-{view}.png")
            use_keyboard(page)
            page.locator(".concept.hub").first.click()
            page.locator("#next").click()
            page.screenshot(path=scratch("page") / f"{path.stem}-{view}-chosen.png")


def check_escaping(browser: Browser, connection: sqlite3.Connection) -> None:
    escaped = MARKUP.replace("<", "&lt;")
    doc = (
        f"<article><front><article-meta><title-group><article-title>{escaped}</article-title>"
        f"</title-group></article-meta></front><body><sec><title>{escaped}</title>"
        f"<p>Stroke {escaped} fell.</p></sec></body></article>"
    )
    (html,) = connection.execute("SELECT summary_html(?)", [doc]).fetchone()
    with opened(browser, html, "light") as page:
        expect(page).to_have_title(MARKUP)
        expect(page.locator("h3")).to_have_text(MARKUP)
        expect(page.locator("mark")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)


def main(*paths: str) -> None:
    chromium = shutil.which("chromium")
    require(chromium, "Chromium was not found: install the package chromium.")
    bundled = connect()
    bundled.execute("SELECT medsum_import(?)", [str(ROOT / "fixtures" / "vocabulary")])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        check_escaping(browser, bundled)
        check_article(browser, bundled, FIXTURE)
        mesh = connect_with_mesh() if paths else bundled
        for path in paths:
            check_article(browser, mesh, Path(path))
    report("Pages used in Chromium: light, dark and on a phone", 1 + len(paths))


if __name__ == "__main__":
    main(*sys.argv[1:])
