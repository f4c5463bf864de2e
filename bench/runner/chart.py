"""A bar chart of Agendum's throughput against the best peer's."""

from . import targets
from .plan import POSTGRES, SHAPES, SQLITE
from .results import Results, number

WIDTH, LEFT, RIGHT, TOP = 760, 110, 130, 64
BAR, GAP = 15, 14
STYLE = f'width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#1f2328"'
TITLE = "Instances a second, as a multiple of the faster of Flowable and Operaton"
SERIES = {
    "Agendum on SQLite": "#1f6feb",
    "Agendum on PostgreSQL": "#54aeff",
    "Best peer": "#8c959f",
}


def svg(results: Results) -> str | None:
    """None unless a shape has been measured on both sides."""
    groups = {
        shape: [
            *(targets.loaded_rate(results, engine, shape) or 0 for engine in (SQLITE, POSTGRES)),
            peer,
        ]
        for shape in SHAPES
        if (peer := targets.best_peer_rate(results, shape))
    }
    if not any(any(rates[:-1]) for rates in groups.values()):
        return None
    scale = (WIDTH - LEFT - RIGHT) / max(max(rates) / rates[-1] for rates in groups.values())
    step = len(SERIES) * BAR + GAP
    height = TOP + len(groups) * step
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {STYLE}>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="12" y="22" font-size="15" font-weight="bold">{TITLE}</text>',
    ]
    for index, (name, colour) in enumerate(SERIES.items()):
        x = LEFT + index * 180
        parts += [_bar(x, 36, BAR - 2, colour), _text(x + BAR + 4, 36, name)]
    for index, (shape, rates) in enumerate(groups.items()):
        top = TOP + index * step
        parts.append(_text(12, top + BAR, shape))
        for line, (rate, colour) in enumerate(zip(rates, SERIES.values(), strict=True)):
            if rate:
                ratio, y = rate / rates[-1], top + line * BAR
                label = f"{ratio:.1f}× ({number(rate)}/s)"
                parts += [
                    _bar(LEFT, y, ratio * scale, colour),
                    _text(LEFT + ratio * scale + 6, y, label),
                ]
    return "\n".join([*parts, "</svg>\n"])


def _bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{BAR - 2}" fill="{colour}"/>'


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.1f}" y="{y + BAR - 4}">{text}</text>'
