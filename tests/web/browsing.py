"""Helpers for tests in a real browser."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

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


def role(page, name, which):
    return button(page.get_by_role("group", name=f"{name}’s role"), which)


def moves(page, count):
    return button(page.get_by_role("group", name="Moves", exact=True), str(count))


def choose(page, *names):
    """Press buttons in the open dialog, by how their names start."""
    for name in names:
        page.locator("dialog").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def fill_in(page, fields):
    """Fill in the open form, send it, and wait for it to be taken."""
    form = page.locator("dialog form")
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
