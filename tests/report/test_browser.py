"""The page as a reader meets it, in headless Chromium."""

import contextlib
import shutil
from pathlib import Path

import pytest

import searchyard as sy
from batches import AWKWARD, batch

BUNDLED = sorted((Path(__file__).parents[2] / "experiments").glob("*.yaml"))
QUICKER_UNCOMPILED = ("grid-heuristics",)
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        yield launched
        launched.close()


@contextlib.contextmanager
def opened(browser, path):
    """The finished page. It must log no error and ask for nothing but itself."""
    page, troubles = browser.new_page(), []
    page.set_default_timeout(120_000)
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("request", lambda asked: asked.url == path.as_uri() or troubles.append(asked.url))
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-ready]")
    yield page
    page.close()
    assert not troubles


def column(table, heading):
    place = table.locator("th").all_inner_texts().index(heading) + 1
    return table.locator(f"td:nth-child({place})").all_inner_texts()


def sort_by(table, heading):
    table.locator("th").get_by_text(heading, exact=True).click()


@pytest.mark.filterwarnings("error:Plugin .* failed in a report")
@pytest.mark.parametrize("spec", BUNDLED, ids=lambda path: path.stem)
def test_each_bundled_report_draws_its_charts_and_sorts(browser, spec, tmp_path):
    runs = sy.run(spec, jobs=1, engine="python" if spec.stem in QUICKER_UNCOMPILED else None)
    with opened(browser, sy.report(runs, tmp_path / "report.html")) as page:
        assert page.locator(".alert").count() == 0
        assert "left out" not in page.inner_text("header")
        charts = page.locator(".chart").count()
        assert page.locator(".chart:has(svg .role-mark path)").count() == charts > 0
        table = page.locator("#coverage table")
        sort_by(table, "config")
        ascending = column(table, "config")
        sort_by(table, "config")
        assert column(table, "config") == ascending[::-1] != ascending
        page.set_viewport_size({"width": 380, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_numbers_sort_as_numbers_and_lead_down_to_a_run(browser, tmp_path):
    runs = batch({"a": [1000, 7], "ab": [9, "error"], "c": [20, 7]})
    runs.loc[3, "error"] = "ValueError: <broken>"
    with opened(browser, sy.report(runs, tmp_path / "report.html")) as page:
        means, listed = page.locator("#mean-effort table"), page.locator("#run_table")
        sort_by(means, "expanded")
        assert column(means, "expanded") == ["9", "20", "1,000"]
        listed.locator("tbody tr").first.click()
        assert "ValueError: <broken>" in page.inner_text("dialog")
        page.keyboard.press("Escape")
        sort_by(listed, "expanded")
        assert column(listed, "expanded") == ["7", "7", "9", "20", "1,000", ""]
        means.get_by_text("a", exact=True).click()
        assert column(listed, "config") == ["a", "a"]
        listed.locator("tbody tr").first.click()
        assert "up left up left" in page.inner_text("dialog")
        page.keyboard.press("Escape")
        page.fill("#run_filter", "error")
        assert column(listed, "config") == ["ab"]


def test_labels_stay_text(browser, tmp_path):
    label = AWKWARD[0]
    runs = batch({name: [place + 1] * 6 for place, name in enumerate(AWKWARD)}, suite=label)
    facts = dict.fromkeys(["name", "description", "spec", "command"], label)
    runs.attrs["batches"] = [facts | {"planned": 42, "finished": 42}]
    with opened(browser, sy.report(runs, tmp_path / "report.html")) as page:
        assert page.title() == page.inner_text("h1") == label
        assert column(page.locator("#coverage table"), "config") == list(AWKWARD)
        legend = page.locator("#cactus-plot-of-nodes-expanded .role-legend-label text")
        assert {text.strip() for text in legend.all_text_contents()} == set(AWKWARD)
        page.locator("[id*=against] .role-mark.mark-symbol path").last.hover()
        assert f"{label}: 6" in page.inner_text("#vg-tooltip-element")
        assert page.locator("b").count() == 0
