"""The demo's page in Chromium, and what a person does on it."""

import contextlib
import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1280, "height": 760}
PHONE = {"width": 320, "height": 640}
PATIENCE_MS = 30_000
MAIN = """
import sys
from bot.cli import main
from bot.demo.page import stage
from tests.dice import ScriptedDice

stage.SystemDice = lambda: ScriptedDice(**{rolls})
sys.exit(main())
"""


@contextlib.contextmanager
def chromium():
    with sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextlib.contextmanager
def demo_process(*arguments, **rolls):
    """Runs `spadework demo` with seeded dice, or the rolls given, and gives its address."""
    main = MAIN.format(rolls=rolls)
    command = [sys.executable, "-c", main, "demo", *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(line.strip() for line in process.stdout if "http://" in line)
        finally:
            process.terminate()
    assert process.returncode == 0


class Visitor:
    def __init__(self, browser, address, size=DESKTOP):
        self.page = browser.new_page(viewport=size, reduced_motion="reduce")
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults = []  # script errors, and whatever the content security policy stopped
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", self._note_blocked)
        self.table, self.aside, self.dms = (
            self.page.locator(f"[data-place={name}]") for name in ("table", "aside", "dms")
        )
        self.box = self.page.get_by_role("combobox", name="Command or message")
        self.problem = self.page.locator("#problem")
        self.page.goto(address)
        self.wait()

    def _note_blocked(self, line):
        if "Content Security Policy" in line.text:
            self.faults.append(line.text)

    def wait(self):
        expect(self.page.locator("body")).to_have_attribute(
            "aria-busy", "false", timeout=PATIENCE_MS
        )

    def move(self, act):
        """Does something that asks the bot, and gives the ids of the messages that answer."""
        with self.page.expect_response(re.compile(r"/(send|tap|form|wait/\d+)$")) as asked:
            act()
        self.wait()
        return asked.value.json().get("answer", [])

    def begin(self, scene):
        self.page.get_by_role("button", name="Scenes").click()
        self.page.locator(f"#scene-cards [value={scene}]").click()
        self.wait()

    def become(self, name):
        self.page.get_by_role("group", name="Play as").get_by_text(name).click()

    def type(self, command):
        if not self.box.is_visible():
            self.page.get_by_role("button", name="# table").click()
        self.box.fill(command)
        return self.move(lambda: self.box.press("Enter"))

    def tap(self, label, pane=None):
        return self.move((pane or self.table).get_by_role("button", name=label).last.click)

    def message(self, message_id):
        return self.page.locator(f'article[data-id="{message_id}"]')
