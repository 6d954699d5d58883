"""Routes that give the words of a text their senses."""

from fastapi import Request, Response

from lexpath import limits
from lexpath.api.http.inputs import TagBody, TagEachBody
from lexpath.api.http.routing import answer, router_for
from lexpath.results import Tag

router = router_for("Senses in context")
_LETTERS_PER_PAIR = 10  # so that a text of more than a few paragraphs waits among the batches


@router.post("/tag", response_model=list[Tag])
async def tag(request: Request, body: TagBody) -> Response:
    """The sense of each content word and entry of a text. Offsets count Unicode characters."""
    size = len(body.text) // _LETTERS_PER_PAIR + len(body.targets or ())
    return await answer(request, lambda net: net.tag(body.text, body.targets), pairs=size)


@router.post("/tag/each", response_model=list[list[Tag]])
async def tag_each(request: Request, body: TagEachBody) -> Response:
    """As `/v1/tag`, for each of many texts."""
    letters = sum(map(len, body.texts))
    limits.REQUEST_TEXTS.check(len(body.texts))
    limits.REQUEST_TAGGED.check(letters)
    size = letters // _LETTERS_PER_PAIR + len(body.texts)
    return await answer(request, lambda net: net.tag_each(body.texts), pairs=size)
