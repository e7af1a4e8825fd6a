"""Helpers for tests in a real browser."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP, TABLET, TV, PHONE = (1366, 768), (1024, 768), (1920, 1080), (390, 844)


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (fault["id"], [node["html"][:200] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def scrolls(page, selector=":root"):
    return page.locator(selector).evaluate(
        "box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1"
    )


@contextmanager
def taps(page, at_most):
    """Counts the presses that the page itself receives."""
    page.evaluate("() => { window.taps = 0; onpointerdown = onkeydown = () => { window.taps++; }; }")
    yield
    assert 1 <= page.evaluate("window.taps") <= at_most


def starting(within, words):
    """The button whose name starts so."""
    return button(within, re.compile(f"^{re.escape(words)}"))


def main_button(page):
    return page.locator(".go")


def way_out(page, name):
    return page.locator(".exit", has_text=name)


def card(page, words):
    return page.locator(".needs .card", has_text=words)


def at_minute(page, number):
    expect(page.locator(".top .clock .serif")).to_have_text(f"Minute {number}")


def give(page, name, what):
    """Give a character a role or a task."""
    starting(page.locator(".party"), name).click()
    choose(page, what)


def caught_up(page, view):
    """Wait until the play screen has that view. Until then it would be told that the game moved on."""
    page.evaluate(
        """async (revision) => {
          const { game } = await import("/static/js/play/game.js");
          for (let tries = 0; game.view.revision < revision; tries++) {
            if (tries > 2000) throw new Error(`The screen never reached revision ${revision}.`);
            await new Promise((done) => setTimeout(done, 10));
          }
        }""",
        view["revision"],
    )


def choose(page, *names):
    """Press buttons in the open dialog, by how their names start."""
    for name in names:
        page.locator("dialog").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def fill_in(page, fields):
    """Fill in the open form, send it, and wait for it to be taken."""
    form = page.locator("dialog form:has(.main)")
    form.wait_for()
    for name, value in fields.items():
        control = form.locator(f"[name={name}]")
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(str(value))
    form.locator(".main").click()
    form.wait_for(state="detached")
