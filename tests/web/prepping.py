"""Helpers for tests of the prep page."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import button, choose


def part(within, name):
    return within.get_by_role("group", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def settled(page):
    expect(page.get_by_role("main")).to_have_attribute("aria-busy", "false")


def kept_file(page, server, kind="location"):
    settled(page)
    name = re.search(f"{kind}=kept/([^&]+)", page.url)[1]
    return server.home / ("locations" if kind == "location" else "parties") / f"{name}.yaml"


def downloaded(page, click, path):
    with page.expect_download() as download:
        click()
    download.value.save_as(path)
    return Path(path)


def turn_to(page, name):
    """A tab, or a part of the Pacing tab."""
    is_part = name in ("Threat", "Danger", "House rules", "Party")
    button(part(page, "Tabs"), re.compile("Pacing" if is_part else name)).click()
    if is_part:
        button(part(page, "Parts"), re.compile(name)).click()


def more(page, entry):
    button(page, "More").click()
    choose(page, entry)


def type_slowly(page, box, text):
    """Each key is saved, and the page drawn again, before the next."""
    box.click()
    page.keyboard.press("ControlOrMeta+a")
    for key in text:
        page.keyboard.type(key)
        settled(page)


def a_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def paste_on(page, text):
    """As Ctrl+V does outside any field."""
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )


def out_of_reach(page):
    """The controls that, once scrolled to, are covered, cut off or too small to tap."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#page :is(button, a, select)")].filter((control) => {
            if (!control.getClientRects().length) return false;
            control.scrollIntoView({block: "center"});
            const {left, top, right, width, height} = control.getBoundingClientRect();
            const y = top + height / 2;
            const isOwn = (x) => control.contains(document.elementFromPoint(x, y));
            const covered = ![left + 3, right - 3].every(isOwn);
            const spills = !control.matches("select, .whole")
                && control.scrollWidth > control.clientWidth + 1;
            return covered || spills || Math.min(width, height) < 39.5;
        }).map((control) => control.getAttribute("aria-label") || control.textContent)"""
    )
