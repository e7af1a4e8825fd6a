"""Import time as an adventure grows, beside the time that the Markdown parser alone takes."""

from markdown_it import MarkdownIt

from benchmarks.light import timed
from tenfoot.files.importing import import_text, location_yaml
from tests.importing.adventures import large, printed


def fresh(text):
    return location_yaml(import_text(text).location)


def main():
    fresh(large(20))
    for form, saved in [("Markdown", str), ("PDF text", lambda text: printed(text, page=50))]:
        few, many = saved(large(200)), saved(large(2000))
        small, big = (min(timed(fresh, text)[0] for _ in range(3)) for text in (few, many))
        parser, _ = timed(MarkdownIt().parse, many)
        location = import_text(many).location
        assert len(location.rooms) == 2000
        again, _ = timed(lambda text=many, into=location: import_text(text, into=into))
        print(
            f"{form}: 200 rooms in {small:.0f} ms, 2,000 in {big:.0f} ms; {big / small / 10:.2f}x the time "
            f"per room (goal: about 1), {big / parser:.1f}x the parser alone. Again: {again:.0f} ms"
        )


if __name__ == "__main__":
    main()
