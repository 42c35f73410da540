"""Cactus plots as SVG: a curve passes through (n, t) if n cases each take at most t."""

import math
from html import escape

WIDTH, HEIGHT = 640, 400
LEFT, RIGHT, TOP, BOTTOM = 70, 620, 20, 350
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
MAX_TICKS = 10


def label(x: float, y: float, text: str, anchor: str, colour: str = "black") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">'
        f"{escape(text)}</text>"
    )


def line(points: list[tuple[float, float]], colour: str, width: int) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def cactus_plot(curves: dict[str, list[float | None]], timeout: float) -> str:
    """Each curve has the seconds of every case, or None for one that it did not decide."""
    decided = {name: sorted(filter(None, times)) for name, times in curves.items()}
    n_cases = max([1, *map(len, curves.values())])
    seconds = [timeout, *(each for times in decided.values() for each in times)]
    low = math.floor(math.log10(min(seconds)))
    high = max(low + 1, math.ceil(math.log10(max(seconds))))

    def x_of(count: int) -> float:
        return LEFT + (RIGHT - LEFT) * count / n_cases

    def y_of(power: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (power - low) / (high - low)

    shapes = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for power in range(low, high + 1):
        shapes.append(line([(LEFT, y_of(power)), (RIGHT, y_of(power))], "#ddd", 1))
        shapes.append(label(LEFT - 8, y_of(power) + 4, f"{10**power:g} s", "end"))
    step = next(size for size in (1, 5, 10, 25, 100, n_cases) if n_cases <= MAX_TICKS * size)
    for count in range(0, n_cases + 1, step):
        shapes.append(line([(x_of(count), TOP), (x_of(count), BOTTOM)], "#ddd", 1))
        shapes.append(label(x_of(count), BOTTOM + 18, str(count), "middle"))
    caption = f"cases decided within the time each, of {n_cases}"
    shapes.append(label((LEFT + RIGHT) / 2, HEIGHT - 10, caption, "middle"))
    for index, (name, times) in enumerate(decided.items()):
        colour = COLOURS[index % len(COLOURS)]
        points = [(x_of(count), y_of(math.log10(each))) for count, each in enumerate(times, 1)]
        shapes.append(line(points, colour, 2))
        legend = f"{name}: {len(times)}"
        shapes.append(label(LEFT + 10, TOP + 18 * (index + 1), legend, "start", colour))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif" font-size="13">'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])
