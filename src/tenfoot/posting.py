"""Posts and journals of an expedition. The save remembers how far players have been told."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from tenfoot.errors import Stale
from tenfoot.expedition import Expedition
from tenfoot.views import post as recaps
from tenfoot.views.post import Mark, Recap
from tenfoot.views.post_markup import MESSAGE_LIMIT, Format, document, messages

_EXTRA = "post"


class Post(Struct, frozen=True):
    """`messages` are ready to paste. It is a `repeat` of the last post when there is nothing new.

    `id` names the recap, whatever its format. With `has_map`, there is a players' map to go with it.
    """

    messages: list[str]
    dm_notes: list[str]
    repeat: bool
    corrects: bool
    id: str
    has_map: bool


class _Sent(Struct, frozen=True):
    """The last post, and the marks on either side of it."""

    before: Mark = Mark()
    after: Mark = Mark()
    recap: Recap | None = None


class Draft(Struct, frozen=True):
    """A recap as it once stood. It `follows` one record of the last post, and `leaves` another."""

    id: str
    recap: Recap
    dm_notes: list[str]
    repeat: bool
    follows: _Sent
    leaves: _Sent
    has_map: bool

    def written(self, format: Format, limit: int = MESSAGE_LIMIT, rolls: bool = False) -> Post:
        text = messages(self.recap.blocks(rolls), format, limit)
        corrects = bool(recaps.shown(self.recap.withdrawn, rolls))
        return Post(text, self.dm_notes, self.repeat, corrects, self.id, self.has_map)


def post(
    expedition: Expedition,
    format: Format = "markdown",
    *,
    limit: int = MESSAGE_LIMIT,
    preview: bool = False,
    replace: bool = False,
    rolls: bool = False,
) -> Post:
    """The recap since the last post. It rolls nothing, and with nothing new it is the last post again.

    A `preview` does not count as posted. `replace` is for when the last post was never sent. `rolls`
    adds the dice under each round.
    """
    with expedition.save.writing():
        made = _draft(expedition, replace)
        written = made.written(format, limit, rolls)
        if not preview:
            _mark(expedition, made)
    return written


def draft(expedition: Expedition, *, replace: bool = False) -> Draft:
    """The next post, to be marked as posted later."""
    with expedition.save.writing():
        return _draft(expedition, replace)


def mark_posted(expedition: Expedition, posted: Draft) -> None:
    """Whatever has happened since the draft was made is left for the next post."""
    with expedition.save.writing():
        _mark(expedition, posted)


def _draft(expedition: Expedition, replace: bool) -> Draft:
    save, sent = expedition.save, _last_sent(expedition)
    game = save.head.game
    mark = sent.before if replace else sent.after
    recap, after = recaps.recap(mark, save.head.id, game, save.log(), expedition.player_status())
    leaves, repeat = _Sent(mark, after, recap), False
    if sent.recap and not (replace or recap.news or recap.withdrawn or recap.closing != sent.recap.closing):
        mark, recap, leaves, repeat = sent.before, sent.recap, sent, True
    notes = [block.text for block in recaps.dm_notes(mark, game, save.log())]
    from hashlib import sha256  # It loads OpenSSL, which the log and the journal can do without.

    name = sha256(msgspec.msgpack.encode((sent, leaves))).hexdigest()[:16]
    chart = game.setting.charts.get(game.state.here)
    return Draft(name, recap, notes, repeat, sent, leaves, chart is not None and not chart.map.diagram)


def _mark(expedition: Expedition, posted: Draft) -> None:
    if (last := _last_sent(expedition)) == posted.leaves:
        return
    if last != posted.follows:
        raise Stale("Another recap has been marked as posted since this one was made. Ask for a new one.")
    expedition.save.set_extra(_EXTRA, msgspec.msgpack.encode(posted.leaves))


def _last_sent(expedition: Expedition) -> _Sent:
    kept = expedition.save.extra(_EXTRA)
    return msgspec.msgpack.decode(kept, type=_Sent) if kept else _Sent()


def journal(
    expedition: Expedition, format: Format = "markdown", *, for_dm: bool = False, rolls: bool = False
) -> str:
    """The whole expedition as one document, with no secrets unless it is `for_dm`."""
    return journal_writer(expedition, format, for_dm, rolls)()


def journal_writer(expedition: Expedition, format: Format, for_dm: bool, rolls: bool) -> Callable[[], str]:
    """The save is read now. The wording, which is most of the work, can be done in another thread."""
    told = expedition.game, expedition.events(), expedition.player_status()
    return lambda: document(recaps.shown(recaps.journal(*told, for_dm), rolls), format)
