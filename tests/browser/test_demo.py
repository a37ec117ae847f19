"""`spadework demo`, as one real process in one real Chromium."""

import re
import shutil

import pytest

from bot.demo.scenery import scene_named
from bot.terminal.demo import SCENES
from tests.help.test_demo_steps import MOVE

playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
pages = pytest.importorskip("tests.browser.pages")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
expect = playwright.expect
TOO_WIDE = """[...document.querySelectorAll("body *")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth + 0.5)
    .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def demo():
    with pages.demo_process("empty") as address, pages.chromium() as browser:
        yield browser, address


@pytest.fixture
def visit(demo):
    visitors = []

    def visit(scene, size=pages.DESKTOP):
        visitors.append(pages.Visitor(*demo, size))
        visitors[-1].begin(scene)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.close()
        assert not visitor.faults


def assert_in_view(visitor, answer):
    expect(visitor.problem).to_be_empty()
    if visitor.page.locator("#form").is_visible():
        return
    assert answer
    message = visitor.message(answer[-1])
    if not message.locator(".embed").count():  # a card may start with a warning, as the board does
        expect(message).not_to_contain_text(re.compile("^SSpadework[^⚠]{0,40}⚠️"))  # a refusal
    expect(message.locator(".author")).to_be_in_viewport(ratio=1)
    if message.bounding_box()["height"] < message.locator("..").bounding_box()["height"]:
        expect(message).to_be_in_viewport(ratio=0.98)


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_plays_by_its_own_steps_on_a_phone(visit, scene):
    visitor = visit(scene, pages.PHONE)
    page = visitor.page
    for (who, step), shown in zip(
        scene_named(scene).steps, page.locator("#steps li").all(), strict=True
    ):
        visitor.become(who)
        for command, label in MOVE.findall(step):
            if command:
                answer = visitor.type(command)
            else:
                shown.get_by_role("button", name=label, exact=True).click()
                answer = visitor.move(page.locator(".pointed:focus").click)
            if not label.startswith("Wait "):
                assert_in_view(visitor, answer)
            assert page.evaluate(TOO_WIDE) == []
            page.keyboard.press("Escape")


def test_mentions_and_deadlines_show_in_both_channels(visit):
    visitor = visit("post", pages.PHONE)
    page = visitor.page
    expect(visitor.table.locator(".notifies")).to_contain_text("Notified Ann")
    visitor.become("GM")
    expect(visitor.table).to_contain_text("Notified Ann and Bob")
    expect(visitor.table.locator(".notifies")).to_have_count(0)
    for _ in range(2):
        visitor.move(page.locator("#waiting").get_by_text("Wait a day").click)
    assert page.evaluate(TOO_WIDE) == []
    page.locator("#tabs .news", has_text="# aside").click()
    expect(visitor.aside).to_contain_text("round 3")
    visitor.type("Anyone here?")
    expect(visitor.aside.get_by_text("Anyone here?")).to_be_in_viewport()
    expect(visitor.table).not_to_contain_text("Anyone here?")


def test_a_tap_moves_the_hidden_total_which_a_players_view_never_holds(visit):
    visitor = visit("lock")
    page = visitor.page
    total = visitor.dms.get_by_text(re.compile(r"^\d+ of 38$"))
    before = total.inner_text()
    for _ in range(3):
        visitor.tap("Work again")
    expect(total).not_to_have_text(before)
    expect(total).to_be_in_viewport()
    expect(page.locator("#dms-note")).to_contain_text("For the GM alone")

    step = page.locator("#steps").get_by_role("button", name="/gm")
    assert_in_view(visitor, visitor.move(step.click))
    expect(page.locator("#table-note")).to_have_text("as the GM sees it")
    (card,) = visitor.type("/task new name:vault skill:Lockpicking points:437")[-1:]
    expect(visitor.message(card)).to_contain_text(re.compile("437.*Only GM can see this"))
    visitor.become("Ann")
    expect(visitor.table).to_contain_text("vault")
    page.get_by_role("button", name="Show Ann’s instead").click()
    expect(visitor.dms).to_be_empty()
    assert not re.search(r"\b437\b", page.content())
    for place in ("table", "dms"):
        assert not re.search(r"\b437\b", page.request.get(f"{page.url}as/Ann/{place}").text())


def test_the_keyboard_completes_and_a_reload_keeps_the_place(visit):
    visitor = visit("lock")
    page = visitor.page
    visitor.become("GM")
    for typed, offered in (("/task mile", "/task milestones"), ("ta", "task:"), ("do", "door")):
        visitor.box.press_sequentially(typed)
        expect(page.get_by_role("option").first).to_contain_text(offered)
        visitor.box.press("Tab")
    page.reload()
    visitor.wait()
    expect(visitor.box).to_have_value("/task milestones task:door ")
    visitor.move(lambda: visitor.box.press("Enter"))
    page.locator("#form textarea").fill("50%: <img src=x> **clicks**")
    page.reload()
    visitor.wait()
    assert_in_view(visitor, visitor.move(page.get_by_role("button", name="Submit").click))
    expect(visitor.dms).to_contain_text("<img src=x> **clicks**")

    visitor.dms.locator("summary").last.press("Enter")
    page.keyboard.press("Tab")
    assert_in_view(visitor, visitor.move(lambda: page.keyboard.press("Enter")))


def test_a_form_takes_a_file_or_several_picks(visit):
    visitor = visit("lock")
    page, submit = visitor.page, visitor.page.get_by_role("button", name="Submit")

    def start(*labels):
        for label in labels:
            visitor.table.locator("summary").last.click()
            visitor.tap(label)

    visitor.become("GM")
    visitor.type("/gm")
    start("An award")
    page.locator("#form [name=points]").fill("2")
    page.locator("#form [name=who]").select_option(["Hilda", "Murdock"])
    visitor.move(submit.click)
    expect(visitor.table).to_contain_text("Hilda and Murdock")
    visitor.become("Ann")
    visitor.type("/me")
    start("Character…", "Bring or update")
    sheet = {"name": "dai.txt", "mimeType": "text/plain", "buffer": b"Dai\nST 8; DX 15; IQ 12."}
    page.locator("#form [type=file]").set_input_files(sheet)
    visitor.move(submit.click)
    expect(visitor.table).to_contain_text("Imported Dai")


def test_a_players_own_dms_are_flagged_while_the_gms_are_shown(visit):
    visitor = visit("lock")
    visitor.become("GM")
    visitor.type("/campaign gm user:@Ann")
    visitor.type("/task new name:vault points:40")
    visitor.become("Ann")
    visitor.page.locator("#peek.news").click()
    expect(visitor.dms).to_contain_text("vault")
    expect(visitor.page.locator("#peek.news")).to_have_count(0)


def test_a_slip_is_explained_and_stays_in_the_box(visit):
    visitor = visit("empty")
    visitor.type("/task new name:vault ponts:400")
    expect(visitor.problem).to_contain_text("Did you mean points?")
    expect(visitor.box).to_have_value("/task new name:vault ponts:400")
    expect(visitor.table).to_be_empty()

    visitor.type("/help For players")
    visitor.table.locator(".command:has(+ code)", has_text="/character set").first.click()
    expect(visitor.box).to_have_value(re.compile("^/character set name:"))


def test_files_go_down_and_up_and_a_slow_chart_shows_that_it_is_working(visit, tmp_path):
    visitor = visit("wall")
    page = visitor.page
    visitor.become("GM")
    visitor.type("/adventure export")
    with page.expect_download() as download:
        visitor.table.locator(".file").last.click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    assert "The footings are in" in saved.read_text(encoding="utf-8")
    page.locator("#file").set_input_files(saved)
    answer = visitor.type("/adventure import")
    assert_in_view(visitor, answer)
    expect(visitor.message(answer[-1])).to_contain_text("wall")

    held = []
    page.route("**/send", lambda route: held.append(route))
    visitor.box.fill("/task odds wall")
    visitor.box.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("working")
    (chart,) = visitor.move(lambda: held[0].continue_())
    picture = visitor.message(chart).locator("img")
    assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") > 300
    expect(page.locator("#working")).to_be_hidden()
