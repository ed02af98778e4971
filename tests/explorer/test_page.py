"""The explorer's tasks, walked in Chromium. TRUCE_SCREENSHOTS names a folder for a picture of each."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium")]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, serve, request):
    address = serve()
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith((address, "blob:", "data:")) or faults.append(sent.url))
    page.goto(address)
    yield page
    if folder := os.environ.get("TRUCE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{request.node.name}.png", full_page=True)
    context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def square(page, name):
    return page.locator("#board").get_by_role("button", name=re.compile(rf"^{name}\b"))


def resize(page, side):
    page.get_by_label("Rows", exact=True).fill(str(side))
    page.get_by_label("Columns").fill(str(side))


def clipboard(page, button):
    press(page, button)
    expect(page.locator("#copied")).to_contain_text("is copied")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("example", "shown"),
    [
        ("Peaceful rooks", "Q(8) = 764"),
        ("Attacking knights", "By degrees"),
        ("Peaceful armies", "8 in each army, proved"),
    ],
)
def test_each_founding_problem_takes_one_click(page, example, shown):
    press(page, example)
    expect(page.locator("#answer")).to_contain_text(shown)
    expect(page.locator("#answer svg").first).to_be_visible()


def test_painting_shows_attacks_and_degrees_and_the_command_agrees(page, truce):
    square(page, "a1").click()
    square(page, "a5").click()
    expect(page.locator("#survey")).to_contain_text("1 attacking pair")
    page.get_by_label("Wall", exact=True).check()
    square(page, "a3").click()
    page.get_by_label("Hole", exact=True).check()
    square(page, "c3").click()
    page.get_by_label("Show degrees").check()
    expect(page.locator("#survey")).to_contain_text("at peace")
    expect(square(page, "d4")).to_have_accessible_name("d4, attacked, degree 26")
    press(page, "Answer")
    count = truce.text(clipboard(page, "Copy command").removeprefix("truce ")).strip()
    expect(page.locator("#answer .headline")).to_contain_text(f"{count} with k")


def test_drawn_moves_make_a_piece(page):
    page.get_by_text("Draw a piece's moves").click()
    page.get_by_role("button", name="step 1:2, no move").first.click()
    page.get_by_label("Pieces, k").fill("2")
    page.get_by_label("Attacking pairs").fill("all")
    press(page, "Answer")
    expect(page.locator("#answer .headline")).to_have_text("168 with k = 2")
    page.get_by_label("Formula").check()
    press(page, "Answer")
    expect(page.locator("#answer .equation").first).to_have_text("a(n)=4(n\u22121)(n\u22122)")


def test_stepping_drawing_and_downloading(page):
    resize(page, 7)
    page.get_by_label("Placements").check()
    for number in range(1, 19):
        press(page, "Next")
        expect(page.locator("#answer .headline")).to_contain_text(f"Placement {number}")
    press(page, "Previous")
    expect(page.locator("#answer .headline")).to_have_text("Placement 17 of 40")
    press(page, "Random")
    expect(page.locator("#answer .headline")).to_have_text("Drawn at random")
    with page.expect_download() as download:
        press(page, "Download SVG")
    assert len(ElementTree.parse(download.value.path()).findall(".//{*}use")) == 7


def test_armies_show_both_bounds_until_stopped(page):
    page.get_by_label("Piece", exact=True).first.fill("knight")
    resize(page, 16)
    page.get_by_label("Armies", exact=True).check()
    page.get_by_label("Number of armies").fill("5")
    press(page, "Answer")
    expect(page.locator("#answer .headline")).to_have_text(re.compile(r"At least \d+ and at most \d+, not proved"))
    press(page, "Stop")
    expect(page.locator("#status")).to_have_text("Stopped.")
    expect(page.locator("#answer > svg")).to_be_visible()


def test_a_link_carries_the_state(page):
    resize(page, 6)
    page.get_by_label("Wall", exact=True).check()
    square(page, "c3").click()
    press(page, "Answer")
    expect(page.locator("#answer .headline")).to_be_visible()
    shown = page.locator("#answer").inner_text()
    other = page.context.new_page()
    other.goto(clipboard(page, "Copy link"))
    expect(square(other, "c3")).to_have_accessible_name("c3, wall")
    expect(other.locator("#answer")).to_have_text(shown, use_inner_text=True)


def test_errors_show_in_place_as_text(page):
    piece = page.get_by_label("Piece", exact=True).first
    piece.fill("knigt")
    expect(page.locator("#board-error")).to_contain_text("knight")
    piece.fill("<img src=x>")
    press(page, "Answer")
    expect(page.locator("#error")).to_contain_text("<img")
    assert "'<img src=x>'" in page.locator("#command").inner_text()
    assert page.locator("img").count() == 0
    resize(page, 99)
    expect(page.locator("#board-error")).to_contain_text("from 1 to 32")
    piece.fill("queen")
    resize(page, 32)
    page.get_by_label("Pieces, k").fill("32")
    press(page, "Answer")
    expect(page.locator("#error")).to_contain_text("out of reach")


def test_the_keyboard_is_enough(page):
    page.get_by_role("button", name="Clear").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(square(page, "b7")).to_have_accessible_name("b7, piece")
    expect(page.locator("#answer .headline")).to_have_text("16 with k = 8")


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for example in ("Attacking knights", "Peaceful armies"):
        press(page, example)
        expect(page.locator("#answer svg").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
