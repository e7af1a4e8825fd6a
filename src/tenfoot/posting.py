"""Posts and journals of an expedition. The save remembers how far players have been told."""

import msgspec
from msgspec import Struct

from tenfoot.expedition import Expedition
from tenfoot.views import post as recaps
from tenfoot.views.post import Mark, Recap
from tenfoot.views.post_markup import MESSAGE_LIMIT, Format, document, messages

_EXTRA = "post"


class Post(Struct, frozen=True):
    """`messages` are ready to paste. It is a `repeat` of the last post when there is nothing new."""

    messages: list[str]
    dm_notes: list[str]
    repeat: bool
    corrects: bool


class _Sent(Struct, frozen=True):
    """The last post, and the marks on either side of it."""

    before: Mark = Mark()
    after: Mark = Mark()
    recap: Recap | None = None


def post(
    expedition: Expedition,
    format: Format = "markdown",
    *,
    limit: int = MESSAGE_LIMIT,
    preview: bool = False,
    replace: bool = False,
) -> Post:
    """The recap since the last post. It rolls nothing, and with nothing new it is the last post again.

    A `preview` does not count as posted. `replace` is for when the last post was never sent.
    """
    save = expedition.save
    with save.writing():
        game, sent = expedition.game, _last_sent(expedition)
        mark = sent.before if replace else sent.after
        recap, after = recaps.recap(mark, save.head.id, game, save.log(), expedition.player_status())
        repeat = False
        if sent.recap and not (
            replace or recap.news or recap.withdrawn or recap.closing != sent.recap.closing
        ):
            mark, recap, repeat = sent.before, sent.recap, True
        notes = [block.text for block in recaps.dm_notes(mark, game, save.log())]
        made = Post(messages(recap.blocks, format, limit), notes, repeat, bool(recap.withdrawn))
        if not (preview or repeat):
            save.set_extra(_EXTRA, msgspec.msgpack.encode(_Sent(mark, after, recap)))
    return made


def _last_sent(expedition: Expedition) -> _Sent:
    kept = expedition.save.extra(_EXTRA)
    return msgspec.msgpack.decode(kept, type=_Sent) if kept else _Sent()


def journal(expedition: Expedition, format: Format = "markdown", *, for_dm: bool = False) -> str:
    """The whole expedition as one document, with no secrets unless it is `for_dm`."""
    blocks = recaps.journal(expedition.game, expedition.events(), expedition.player_status(), for_dm)
    return document(blocks, format)
