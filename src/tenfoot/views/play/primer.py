"""The rules, for a DM who has not read the articles: the screen's own words, then the reference."""

from msgspec.structs import replace

from tenfoot.model.base import with_article
from tenfoot.model.location import Location
from tenfoot.rules.play import Play
from tenfoot.views.reference import Section, reference
from tenfoot.views.reference_location import location_sections
from tenfoot.views.shared import for_the_latest, game_view
from tenfoot.views.wording import plural, sentence


def primer(play: Play) -> list[Section]:
    words = play.location.words
    word, threat, patrol = words.round, words.threat, with_article(words.patrol)
    own = Section(
        "How to play",
        (),
        [
            (
                f"Each {word}",
                "Read out what has an amber rule, and ask the players what they do. Choose that on the "
                "screen, and press the amber button. Violet is for you alone.",
            ),
            (
                threat.capitalize(),
                f"How roused the place is. Haste and noise raise it, and the higher it is, the likelier "
                f"{patrol}.",
            ),
            (
                "Pace",
                "Careful is the free move, and Steady the whole cautious distance: both are cautious. Hurry "
                "is hurried, and Sprint is running.",
            ),
            ("Roles and tasks", "Tap a name. A scout checks for danger ahead. One on watch is quick to act."),
            (
                "Needs you",
                f"Each card is a decision. {sentence(patrol)} can be talked to, fought or hidden from.",
            ),
        ],
    )
    game = game_view(play)
    has = {threat.capitalize(): game.threat, "Pace": game.paces, "Roles and tasks": game.roles}
    own = replace(own, rows=[row for row in own.rows if has.get(row[0], True)])
    return [own, *dangers(play), *reference(play.rules, play.location)]


def dangers(play: Play) -> list[Section]:
    """How threat works in this location, and who it brings."""
    return _dangers_of(play.location)


@for_the_latest
def _dangers_of(location: Location) -> list[Section]:
    words = location.words
    wanted = (f"Each {words.round}", "Thresholds", sentence(plural(words.patrol)))
    return [section for section in location_sections(location, []) if section.title in wanted]
