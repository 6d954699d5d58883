"""How drawings look. Colours are written out, since many SVG editors know no CSS variables."""

from string import Template

# name: light, dark
_COLOURS = {
    "paper": ("#ffffff", "#171b24"),
    "ink": ("#1b2130", "#e8ebf2"),
    "muted": ("#5a6377", "#a0a9bc"),
    "line": ("#8b94a7", "#717b91"),
    "rule": ("#dfe3eb", "#323949"),
    "wash": ("#f4f6fa", "#202633"),
    "accent": ("#4350d6", "#97a2ff"),
    "word": ("#ebedff", "#292f58"),
    "synset": ("#fff8e8", "#2e291d"),
    "synset_edge": ("#dcb45e", "#93783a"),
    "second": ("#087f73", "#4fd1c0"),
    "second_wash": ("#e0f5f1", "#153a38"),
    "against": ("#c2382f", "#ff8f85"),
}
_SHAPES = {
    "": "font-family:Helvetica,Arial,'Liberation Sans',sans-serif",
    "text": "font-size-adjust:ch-width 0.556",  # any other font is scaled to Helvetica's width
    ".bold": "font-weight:700",
    ".middle": "text-anchor:middle",
    ".end": "text-anchor:end",
    ".edge": "fill:none;stroke-linecap:round;stroke-linejoin:round",
    ".dashed": "stroke-dasharray:5 5",
    ".dotted": "stroke-dasharray:1 4",
    ".faint": "opacity:0.16",
}
_PAINT = {
    "text": "fill:$ink",
    ".paper": "fill:$paper",
    ".wash": "fill:$wash",
    ".rule": "fill:$rule",
    ".card": "fill:$paper;stroke:$rule",
    ".muted": "fill:$muted",
    ".accent": "fill:$accent",
    ".second": "fill:$second",
    ".against": "fill:$against",
    ".inverse": "fill:$paper",
    ".word": "fill:$word;stroke:$accent",
    ".word.chief": "fill:$accent",
    ".synset": "fill:$synset;stroke:$synset_edge",
    ".synset.chief": "stroke-width:3",
    ".shared": "fill:$second_wash;stroke:$second",
    ".edge": "fill:none;stroke:$line",
    ".edge.accent": "stroke:$accent",
    ".edge.second": "stroke:$second",
    ".edge.against": "stroke:$against",
}


def _rules(rules: dict[str, str], scheme: int = 0) -> str:
    """Scoped, because an inline SVG's styles reach the whole of its page."""
    css = "".join(f".lexpath {selector}{{{body}}}" for selector, body in rules.items())
    return Template(css).substitute({name: pair[scheme] for name, pair in _COLOURS.items()})


STYLE = f"{_rules(_SHAPES)}{_rules(_PAINT)}@media(prefers-color-scheme:dark){{{_rules(_PAINT, 1)}}}"
PAGE_STYLE = (
    ":root{{color-scheme:light dark}}body{{margin:0;background:light-dark({},{})}}"
    "svg{{display:block;margin:auto;max-width:100%;height:auto}}"
).format(*_COLOURS["paper"])
