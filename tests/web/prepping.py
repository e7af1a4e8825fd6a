"""Helpers for tests of the prep page."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import button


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


def turn_to(page, tab):
    button(part(page, "Parts"), re.compile(tab)).click()
