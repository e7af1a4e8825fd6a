"""What can really be seen and pressed on a page."""

_WORDS = """
  const words = [];
  const top = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && !node.parentElement.closest("svg, select, textarea")) words.push(node);
  }
"""


def drawn(page):
    """The page once its next frame is drawn, which is when text is fitted."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => done(null)))")
    return page


def text_cut_off(page, scrolling=False):
    """Text that runs past the window or past any box around it. A phone is `scrolling` downwards."""
    return drawn(page).evaluate(
        """scrolling => {"""
        + _WORDS
        + """
        const bottom = scrolling ? Infinity : innerHeight;
        return words.filter((node) => {
          const range = new Range();
          range.selectNode(node);
          const text = range.getBoundingClientRect();
          const frames = [{ left: 0, top: -scrollY, right: innerWidth, bottom }];
          for (let box = node.parentElement; box; box = box.parentElement) {
            if (getComputedStyle(box).overflow !== "visible") frames.push(box.getBoundingClientRect());
          }
          return !text.width || frames.some(({ left, top, right, bottom }) =>
            text.left < left - 2 || text.top < top - 2 || text.right > right + 2 || text.bottom > bottom + 2);
        }).map((node) => node.data);
        }""",
        scrolling,
    )


def smallest_text(page):
    size = "(node) => parseFloat(getComputedStyle(node.parentElement).fontSize)"
    return drawn(page).evaluate(f"() => {{ {_WORDS} return Math.min(...words.map({size})); }}")


def buttons_out_of_reach(page):
    """Controls that are clipped, covered, out of view, or smaller than a finger."""
    return drawn(page).evaluate(
        """() => [...(document.querySelector("dialog[open]") ?? document)
          .querySelectorAll("button, input, select")]
        .filter((control) => {
          const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
          const [x, y] = [left + width / 2, top + height / 2];
          const edges = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
          const covered = edges.some((at) => !control.contains(document.elementFromPoint(...at)));
          return covered || Math.min(width, height) < 43.5;
        }).map((control) => control.textContent || control.getAttribute("aria-label") || control.name)"""
    )
