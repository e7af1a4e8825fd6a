"""The odds redrawn after an edit, beside a minute's click, in one browser on one server.

Each is timed in its page, from the event until the answer is laid out. The two take turns.
"""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tenfoot import files
from tests.web.serving import Server

GOAL = 2
WARM_UP, TURNS = 4, 24
REST_MS = 450
"""Long enough for whatever follows a click or an edit, such as the best pace, to be over."""

TIMED = """([control, typed, watched]) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now() - start);
    });
    observer.observe(document.querySelector(watched), {subtree: true, childList: true, characterData: true});
    const element = document.querySelector(control);
    const start = performance.now();
    if (typed === null) element.click();
    else Object.assign(element, {value: typed}).dispatchEvent(new Event("input"));
})"""


def opened(browser: Browser, link: str) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce").new_page()
    page.goto(link)
    return page


def side_by_side(browser: Browser, server: Server, origin: str, name: str) -> tuple[float, float]:
    """The median milliseconds of an edit to the starting threat, and of a click, in this location."""
    server.new({"origin": origin, "name": name})
    table, prep = opened(browser, server.dm_link), opened(browser, server.dm_link)
    prep.goto(f"http://127.0.0.1:{server.port}/prep?location={origin}/{name}&tab=pacing")
    prep.locator(".drawing").first.wait_for()
    edits, clicks = [], []
    for turn in range(WARM_UP + TURNS):
        edits.append(prep.evaluate(TIMED, ['[id="location/threat/start"]', str(3 + turn % 3), ".drawing"]))
        prep.wait_for_timeout(REST_MS)
        clicks.append(table.evaluate(TIMED, [".go", None, ".top .clock"]))
        table.wait_for_timeout(REST_MS / 3)
    for page in (table, prep):
        page.context.close()
    return median(edits[WARM_UP:]), median(clicks[WARM_UP:])


def main() -> None:
    shrine = files.location_path("orc-shrine").read_text(encoding="utf-8")
    pits = (f"  Pit {number}: {{where: {number % 10 + 1}, dc: 12}}\n" for number in range(100))
    hazards = "hazards:\n" + "".join(pits)
    places = [("bundled", name) for name in ("orc-shrine", "rising-water", "underclock")]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "locations").mkdir()
        Path(folder, "locations", "100-more-hazards.yaml").write_text(shrine + hazards, encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        server = Server(Path(folder))
        try:
            for origin, name in [*places, ("kept", "100-more-hazards")]:
                edit, click = side_by_side(browser, server, origin, name)
                times = f"edit {edit:5.1f} ms, click {click:5.1f} ms"
                print(f"{name:18} {times}: {edit / click:.2f}x (goal: at most {GOAL}x)")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
