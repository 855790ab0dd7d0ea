"""One of the gardener's hearts: the berry that gives it back."""

from painting import Point, Texel, blend, coverage, disc, leaf, over

SIZE = 128

RED, WINE = (1.0, 0.42, 0.4), (0.78, 0.14, 0.27)
GREEN = (0.47, 0.78, 0.3)
OUTLINE = (0.2, 0.06, 0.14)


def heart(point: Point) -> float:
    # The two lobes, and a square that stands on its corner.
    x, y = abs(point[0] - 64), point[1] - 75
    return min(disc((x, y), (18, -18), 26), (x + abs(y) - 36) * 0.707)


def paint(point: Point) -> Texel:
    to_heart, to_leaf = heart(point), leaf(point, (64, 38), (88, 12), 13)
    texel = OUTLINE, coverage(min(to_heart, to_leaf) - 5)
    texel = over(texel, blend(RED, WINE, (point[1] - 40) / 60), coverage(to_heart))
    texel = over(texel, (1.0, 0.9, 0.86), 0.8 * coverage(leaf(point, (29, 58), (47, 40), 8)))
    return over(texel, GREEN, coverage(to_leaf))
