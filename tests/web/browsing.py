"""Helpers for tests in a real browser."""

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
