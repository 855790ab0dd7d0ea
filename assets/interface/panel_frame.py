"""A nine-slice panel. Only the corners hold detail, so the edges and the middle stretch cleanly."""

import math

from painting import Point, Texel, coverage, crescent, leaf, over

SIZE = 192

NIGHT = (0.06, 0.07, 0.12)
GOLD = (0.9, 0.8, 0.55)

RADIUS = 30
# Eight texels are three pixels at 720p, so these put the line on exactly one pixel there, and on three at 4K.
LINE_INSET = 8
LINE_WIDTH = 8 / 3


def ornament(point: Point) -> float:
    """A crescent between two leaves. It ends well short of the slices at 64, where filtering would smear it."""
    mirrored = max(point), min(point)
    moon = crescent(point, (30, 30), 12, (34, 34), 9.8)
    return min(moon, leaf(mirrored, (43, 21), (59, 17.5), 6.5))


def paint(point: Point) -> Texel:
    x, y = min(point[0], SIZE - point[0]), min(point[1], SIZE - point[1])
    depth = RADIUS - math.hypot(max(RADIUS - x, 0), max(RADIUS - y, 0))
    line = abs(depth - LINE_INSET - LINE_WIDTH / 2) - LINE_WIDTH / 2
    texel = NIGHT, 0.94 * coverage(-depth)
    return over(texel, GOLD, 0.92 * coverage(min(line, ornament((x, y)))))
